//! Nearest neighbours among many inputs. Examples tied at the last distance share its votes.

use crate::learner::cost::{BRANCH, CALL, PRODUCT, STEP};
use crate::learner::{Cost, Learner};
use crate::problem::{Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Matrix, Sample, Subset};
use wide::f64x2;

/// Distances to this many examples are summed side by side.
const BLOCK: usize = 8;
/// So many inputs are searched for together, while a block is in the cache.
const QUERIES: usize = 32;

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
    }

    /// Calls `visit` for each input in turn with its `wanted` nearest rows, in order, and any that tie with the last.
    pub fn search(&self, inputs: Matrix, wanted: usize, visit: &mut dyn FnMut(&[Neighbour])) {
        let mut found: [(Vec<Neighbour>, f64, usize); QUERIES] = Default::default();
        for queries in inputs.cells.chunks(QUERIES * inputs.width).map(|cells| Matrix { cells, ..inputs }) {
            for (nearest, reach, room) in &mut found {
                nearest.clear();
                (*reach, *room) = (f64::MAX, wanted);
            }
            for (block, rows) in self.blocks.chunks_exact(inputs.width).zip(self.rows.chunks(BLOCK)) {
                for (x, (nearest, reach, room)) in queries.rows().zip(&mut found) {
                    let mut sums = [f64x2::ZERO; BLOCK / 2];
                    for (pairs, &value) in block.iter().zip(x) {
                        for (sum, &pair) in sums.iter_mut().zip(pairs) {
                            *sum += (pair - value) * (pair - value);
                        }
                    }
                    if !sums[0]
                        .fast_min(sums[1])
                        .fast_min(sums[2].fast_min(sums[3]))
                        .simd_le(f64x2::splat(*reach))
                        .any()
                    {
                        continue;
                    }
                    let near = bytemuck::cast::<_, [f64; BLOCK]>(sums)
                        .into_iter()
                        .zip(rows)
                        .filter(|it| it.0 <= *reach);
                    nearest.extend(near.map(|(squared, &row)| neighbour(squared as f32, row)));
                    if nearest.len() >= *room {
                        (*reach, *room) = (prune(nearest, wanted), 2 * nearest.len());
                    }
                }
            }
            for (_, (nearest, ..)) in queries.rows().zip(&mut found) {
                prune(nearest, wanted);
                visit(nearest);
            }
        }
    }
}

/// Shares `t` votes among the first of `nearest`, where a row of `voters` has `copies`. Gives how many of the list
/// that took, or None if it is too short.
#[inline]
pub fn poll(
    voters: &Sample,
    t: usize,
    nearest: &[Neighbour],
    copies: impl Fn(usize) -> usize,
    prediction: &mut [f64],
) -> Option<usize> {
    prediction.fill(0.0);
    let (mut left, mut taken) = (t, 0);
    for tied in nearest.chunk_by(|a, b| a >> 32 == b >> 32) {
        taken += tied.len();
        let count: usize = tied.iter().map(|&neighbour| copies(row_of(neighbour))).sum();
        if count == 0 {
            continue;
        }
        let share = if count > left { left as f64 / count as f64 } else { 1.0 };
        for row in tied.iter().map(|&neighbour| row_of(neighbour)) {
            let (slot, say) =
                if voters.classes == 0 { (0, voters.y[row]) } else { (voters.y[row] as usize, 1.0) };
            prediction[slot] += share * copies(row) as f64 * say;
        }
        left = left.saturating_sub(count);
        if left == 0 {
            prediction.iter_mut().for_each(|votes| *votes /= t as f64);
            return Some(taken);
        }
    }
    None
}

#[derive(Default)]
struct Voters {
    t: usize,
    index: Index,
    copies: Vec<u32>,
    /// Only its targets are kept.
    sample: Sample,
}

impl Predictor for Voters {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        self.index.search(inputs, self.t, &mut |nearest| {
            let start = predictions.len();
            predictions.resize(start + self.sample.outputs(), 0.0);
            poll(&self.sample, self.t, nearest, |row| self.copies[row] as usize, &mut predictions[start..]);
        });
    }
}

pub struct Search {
    pub t: usize,
    pub width: usize,
}

impl Learner for Search {
    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) {
        let Voters { t, index, copies, sample } = hypothesis.other();
        (*t, sample.classes) = (self.t.min(train.len()), train.sample.classes);
        sample.y.clone_from(&train.sample.y);
        train.count(copies);
        index.fill(train.sample.inputs(), (0..copies.len() as u32).filter(|&row| copies[row as usize] > 0));
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (size, width) = (examples - left_out, self.width as f64);
        let predicting = size * (1.0 + width) * 2.0 * PRODUCT + 3.0 * CALL + 12.0 * BRANCH * self.t as f64;
        Cost { fitting: CALL + size * (2.0 + width) * STEP, predicting, ..Cost::default() }
    }
}
