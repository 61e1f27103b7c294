//! Some of a sample's examples, without copying them.

use super::Sample;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Indices<'a> {
    /// Each example once, except these. A learner may subtract them from what it knows of the whole sample.
    AllBut(&'a [u32]),
    /// A multiset: an example that is listed twice counts twice.
    Listed(&'a [u32]),
}

#[derive(Clone, Copy)]
pub struct Subset<'a> {
    pub sample: &'a Sample,
    pub indices: Indices<'a>,
}

impl Subset<'_> {
    pub fn len(self) -> usize {
        match self.indices {
            Indices::AllBut(left_out) => self.sample.len() - left_out.len(),
            Indices::Listed(rows) => rows.len(),
        }
    }

    /// How often each example of the sample is in it.
    pub fn count(self, copies: &mut Vec<u32>) {
        copies.resize(self.sample.len(), 0);
        let (usual, (eights, rest)) =
            (u32::from(matches!(self.indices, Indices::AllBut(_))), copies.as_chunks_mut());
        eights.iter_mut().for_each(|eight| *eight = wide::u32x8::splat(usual).to_array());
        rest.fill(usual);
        match self.indices {
            Indices::AllBut(left_out) => left_out.iter().for_each(|&row| copies[row as usize] = 0),
            Indices::Listed(rows) => rows.iter().for_each(|&row| copies[row as usize] += 1),
        }
    }

    pub fn list(self, rows: &mut Vec<u32>) {
        match self.indices {
            Indices::Listed(listed) => listed.clone_into(rows),
            Indices::AllBut(left_out) => {
                rows.clear();
                rows.extend(0..self.sample.len() as u32);
                left_out.iter().for_each(|&row| rows[row as usize] = u32::MAX);
                rows.retain(|&row| row != u32::MAX);
            }
        }
    }

    pub fn rows(self) -> Vec<u32> {
        let mut rows = Vec::new();
        self.list(&mut rows);
        rows
    }
}
