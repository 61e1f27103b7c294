//! A training set's inputs as one byte each. The bins come from the training inputs alone.

use crate::learner::sorted::Sorter;
use crate::sample::Sample;

/// An input with no more distinct values than this has a bin for each.
pub const MOST_BINS: usize = 255;

#[derive(Default)]
pub struct Bins {
    /// Each example's bins, and the same an input at a time.
    pub by_row: Vec<u8>,
    pub by_input: Vec<u8>,
    /// For each input, the least and the greatest training value in each bin.
    pub edges: Vec<Vec<[f64; 2]>>,
    sorter: Sorter,
    values: Vec<f64>,
    order: Vec<u32>,
}

impl Bins {
    /// How many bins an input gets if it has too many values. On a small table the search through the bins is most
    /// of the work, and bins of under eight rows gain nothing.
    pub fn wanted(rows: usize, width: usize) -> usize {
        (rows / 8).max(1024 / width.max(1)).clamp(64, MOST_BINS)
    }

    pub fn fill(&mut self, sample: &Sample, rows: &[u32]) {
        let Self { by_row, by_input, edges, sorter, values, order } = self;
        let (count, width) = (rows.len(), sample.width);
        by_row.resize(count * width, 0);
        by_input.resize(count * width, 0);
        edges.resize(width, Vec::new());
        for (input, (edges, bins)) in edges.iter_mut().zip(by_input.chunks_exact_mut(count)).enumerate() {
            values.clear();
            values.extend(rows.iter().map(|&row| sample.x[row as usize * width + input]));
            order.clear();
            sorter.order(values, order);
            let ties = || order.chunk_by(|&a, &b| values[a as usize] == values[b as usize]);
            let (is_binned, wanted) = (ties().nth(MOST_BINS).is_some(), Self::wanted(count, width));
            let (mut left, mut room) = (count, 0);
            edges.clear();
            for tied in ties() {
                let value = values[tied[0] as usize];
                // Each new bin takes an equal share of the rows that are left.
                if !is_binned || tied.len() > 2 * room && edges.len() < wanted {
                    room = if is_binned { left.div_ceil(wanted - edges.len()) } else { 0 };
                    edges.push([value; 2]);
                }
                let bin = edges.len() - 1;
                edges[bin][1] = value;
                tied.iter().for_each(|&row| bins[row as usize] = bin as u8);
                (left, room) = (left - tied.len(), room.saturating_sub(tied.len()));
            }
            by_row[input..].iter_mut().step_by(width).zip(&*bins).for_each(|(cell, &bin)| *cell = bin);
        }
    }
}
