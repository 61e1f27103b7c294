//! Nearest neighbours among many inputs. Examples tied at the last distance share its votes.

use super::index::{Index, Neighbour, row_of};
use crate::learner::cost::{BRANCH, CALL, PRODUCT, STEP};
use crate::learner::{Cost, Fallible, Learner};
use crate::problem::{Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Matrix, Sample, Subset};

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
        // Counting in parts of a vote keeps the sums whole, so that equal shares are equal to the last digit.
        let (share, parts) = if count > left { (left as f64, count as f64) } else { (1.0, 1.0) };
        if count > left {
            prediction.iter_mut().for_each(|votes| *votes *= parts);
        }
        for row in tied.iter().map(|&neighbour| row_of(neighbour)) {
            let (slot, value) =
                if voters.classes == 0 { (0, voters.y[row]) } else { (voters.y[row] as usize, 1.0) };
            prediction[slot] += share * copies(row) as f64 * value;
        }
        left = left.saturating_sub(count);
        if left == 0 {
            prediction.iter_mut().for_each(|votes| *votes /= t as f64 * parts);
            return Some(taken);
        }
    }
    None
}

#[derive(Default)]
struct KnnFit {
    t: usize,
    index: Index,
    copies: Vec<u32>,
    /// Only its targets are kept.
    sample: Sample,
}

impl Predictor for KnnFit {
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
    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let KnnFit { t, index, copies, sample } = hypothesis.other();
        (*t, sample.classes) = (self.t.min(train.len()), train.sample.classes);
        sample.y.clone_from(&train.sample.y);
        train.count(copies);
        index.fill(train.sample.inputs(), (0..copies.len() as u32).filter(|&row| copies[row as usize] > 0));
        Ok(())
    }

    fn degrees_of_freedom(&mut self, sample: &Sample, _: &Hypothesis) -> Option<f64> {
        Some(sample.len() as f64 / self.t as f64)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (size, width) = (examples - left_out, self.width as f64);
        let predicting = size * (1.0 + width) * 2.0 * PRODUCT + 3.0 * CALL + 12.0 * BRANCH * self.t as f64;
        Cost { fitting: CALL + size * (2.0 + width) * STEP, predicting, ..Cost::default() }
    }
}
