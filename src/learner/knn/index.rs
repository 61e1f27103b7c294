//! Finds the rows nearest to some inputs, by trying them all.

use crate::sample::{Matrix, dot};
use wide::{f32x4, f64x2};

/// Distances to this many examples are summed side by side.
const BLOCK: usize = 8;
/// So many inputs are searched for together, while a block is in the cache.
const QUERIES: usize = 32;
/// With so many rows, few are near, and it pays to rule blocks out in single precision first.
const FEWEST_SIFTED: usize = 2000;

/// A distance in the high half and a row in the low half, so that sorting needs no comparator. Single precision
/// lets distances tie that differ only by the rounding of standardisation.
pub type Neighbour = u64;

pub fn neighbour(squared: f32, row: u32) -> Neighbour {
    u64::from(squared.to_bits()) << 32 | u64::from(row)
}

pub fn row_of(neighbour: Neighbour) -> usize {
    neighbour as u32 as usize
}

/// Some rows of a sample, laid out for searching.
#[derive(Default)]
pub struct Index {
    rows: Vec<u32>,
    /// For each block of rows, each input of them all.
    blocks: Vec<[f64x2; BLOCK / 2]>,
    /// The same in single precision, for each two blocks. Empty if there are few.
    rough: Vec<[f32x4; BLOCK / 2]>,
}

/// What has been found for one input so far.
#[derive(Default)]
struct Neighbourhood {
    nearest: Vec<Neighbour>,
    /// The squared distance that another must be within.
    reach: f64,
    /// How long the list may grow before it is pruned.
    room: usize,
    rough: Vec<f32x4>,
    /// The most that rounding to single precision can add to a distance.
    slack: f64,
    rough_reach: f32,
}

impl Neighbourhood {
    fn start(&mut self, x: &[f64], wanted: usize, is_sifted: bool) {
        self.nearest.clear();
        (self.reach, self.rough_reach, self.room) = (f64::MAX, f32::INFINITY, wanted);
        self.rough.clear();
        if is_sifted {
            self.rough.extend(x.iter().map(|&value| f32x4::splat(value as f32)));
            self.slack = 2.0 * f64::from(f32::EPSILON) * dot(x, x).sqrt() + 1e-18;
        }
    }

    #[inline]
    fn is_far_from(&self, rough: &[[f32x4; BLOCK / 2]]) -> bool {
        let mut sums = [f32x4::ZERO; BLOCK / 2];
        for (fours, &value) in rough.iter().zip(&self.rough) {
            for (sum, &four) in sums.iter_mut().zip(fours) {
                *sum += (four - value) * (four - value);
            }
        }
        let reach = f32x4::splat(self.rough_reach);
        let [a, b, c, d] = sums;
        (a.simd_gt(reach) & b.simd_gt(reach) & c.simd_gt(reach) & d.simd_gt(reach)).all()
    }

    #[inline]
    fn meet(&mut self, x: &[f64], block: &[[f64x2; BLOCK / 2]], rows: &[u32], wanted: usize) {
        let mut sums = [f64x2::ZERO; BLOCK / 2];
        for (pairs, &value) in block.iter().zip(x) {
            for (sum, &pair) in sums.iter_mut().zip(pairs) {
                *sum += (pair - value) * (pair - value);
            }
        }
        let least = sums[0].fast_min(sums[1]).fast_min(sums[2].fast_min(sums[3]));
        if !least.simd_le(f64x2::splat(self.reach)).any() {
            return;
        }
        for (&squared, &row) in bytemuck::cast_ref::<_, [f64; BLOCK]>(&sums).iter().zip(rows) {
            if squared <= self.reach {
                self.nearest.push(neighbour(squared as f32, row));
            }
        }
        if self.nearest.len() >= self.room {
            (self.reach, self.room) = (prune(&mut self.nearest, wanted), 2 * self.nearest.len());
            let (loose, rounding) =
                (self.reach.sqrt() + self.slack, (x.len() + 8) as f64 * f64::from(f32::EPSILON));
            self.rough_reach = (loose * loose * (1.0 + rounding)) as f32;
        }
    }
}

/// Keeps the `wanted` nearest and any that tie with the last, and gives the distance that others must be within.
#[inline(never)]
pub fn prune(nearest: &mut Vec<Neighbour>, wanted: usize) -> f64 {
    nearest.sort_unstable();
    let Some(last) = nearest.get(wanted - 1).map(|last| last >> 32) else { return f64::MAX };
    nearest.truncate(nearest.partition_point(|neighbour| neighbour >> 32 <= last));
    f64::from(f32::from_bits(last as u32).next_up())
}

impl Index {
    pub fn fill(&mut self, inputs: Matrix, rows: impl Iterator<Item = u32>) {
        self.rows.clear();
        self.rows.extend(rows);
        self.blocks.clear();
        for rows in self.rows.chunks(BLOCK) {
            let at = |place: usize, input| {
                rows.get(place).map_or(f64::INFINITY, |&row| inputs.row(row as usize)[input])
            };
            let pairs = |input| {
                std::array::from_fn(|pair| f64x2::from_array([at(2 * pair, input), at(2 * pair + 1, input)]))
            };
            self.blocks.extend((0..inputs.width).map(pairs));
        }
        self.rough.clear();
        if self.rows.len() >= FEWEST_SIFTED {
            self.rough.resize(
                self.rows.len().div_ceil(2 * BLOCK) * inputs.width,
                [f32x4::splat(f32::INFINITY); BLOCK / 2],
            );
            for (place, &row) in self.rows.iter().enumerate() {
                let fours = self.rough[place / (2 * BLOCK) * inputs.width..].iter_mut();
                for (fours, &value) in fours.zip(inputs.row(row as usize)) {
                    bytemuck::cast_mut::<_, [f32; 2 * BLOCK]>(fours)[place % (2 * BLOCK)] = value as f32;
                }
            }
        }
    }

    /// Calls `visit` for each input in turn with its `wanted` nearest rows, in order, and any that tie with the last.
    pub fn search(&self, inputs: Matrix, wanted: usize, visit: &mut dyn FnMut(&[Neighbour])) {
        let (mut found, width): ([Neighbourhood; QUERIES], _) = (Default::default(), inputs.width);
        for queries in inputs.cells.chunks(QUERIES * width).map(|cells| Matrix { cells, width }) {
            queries
                .rows()
                .zip(&mut found)
                .for_each(|(x, query)| query.start(x, wanted, !self.rough.is_empty()));
            for (pair, rows) in self.rows.chunks(2 * BLOCK).enumerate() {
                let rough = self.rough.get(pair * width..(pair + 1) * width);
                for (x, query) in queries.rows().zip(&mut found) {
                    if !rough.is_some_and(|rough| query.is_far_from(rough)) {
                        for (half, rows) in rows.chunks(BLOCK).enumerate() {
                            query.meet(x, &self.blocks[(2 * pair + half) * width..][..width], rows, wanted);
                        }
                    }
                }
            }
            for (_, query) in queries.rows().zip(&mut found) {
                prune(&mut query.nearest, wanted);
                visit(&query.nearest);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, Stream};

    #[test]
    fn sifting_loses_no_neighbour_and_no_tie() {
        let mut stream = Stream::new(1, 0, Purpose::Examples);
        // Far from 0, single precision cannot tell the rows apart.
        for (width, offset, step) in
            [(1, 0.0, 0.1), (3, 0.0, 0.3), (30, 0.0, 0.7), (4, 1e3, 1e-5), (2, 0.0, 1e-24)]
        {
            let cells: Vec<_> = (0..2103 * width).map(|_| offset + step * stream.below(9) as f64).collect();
            let (mut index, mut lists) = (Index::default(), [Vec::new(), Vec::new()]);
            index.fill(Matrix { cells: &cells, width }, 100..2103);
            assert!(!index.rough.is_empty());
            for lists in &mut lists {
                index.search(Matrix { cells: &cells[..100 * width], width }, 5, &mut |found| {
                    lists.push(found.to_vec())
                });
                index.rough.clear();
            }
            assert_eq!(lists[0], lists[1], "{width} inputs");
        }
    }
}
