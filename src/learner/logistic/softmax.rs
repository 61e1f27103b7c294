//! The fitted model. Only differences of scores matter, so the first class seen always scores 0.

use crate::problem::Predictor;
use crate::sample::{Matrix, exp};
use wide::f64x4;

/// Rows are worked on this many at a time.
pub const BATCH: usize = 4;

#[derive(Clone, Default)]
pub struct Softmax {
    pub classes: usize,
    /// The classes in the training set. The best intercept for any other is −∞.
    pub seen: Vec<usize>,
    /// Weights and then an intercept for each class seen but the first.
    pub weights: Vec<f64>,
}

/// Puts a batch of rows into lanes, an input at a time. Lanes past the last row repeat it.
#[inline]
pub fn transpose(rows: &[f64], width: usize, batch: &mut [f64x4]) {
    let row = |lane: usize| &rows[(lane * width).min(rows.len() - width)..][..width];
    let (a, b, c, d, batch) = (row(0), row(1), row(2), row(3), &mut batch[..width]);
    for input in 0..width {
        batch[input] = f64x4::from_array([a[input], b[input], c[input], d[input]]);
    }
}

/// Writes the probability of each class but the first, and returns the first's. The batch ends in a 1.
#[inline(always)]
pub fn find_chances(batch: &[f64x4], mut weights: &[f64], chances: &mut [f64x4]) -> f64x4 {
    let mut total = f64x4::ONE;
    for odds in chances.iter_mut() {
        let (own, others) = weights.split_at(batch.len());
        let mut score = f64x4::ZERO;
        for (&input, &weight) in batch.iter().zip(own) {
            score += input * weight;
        }
        (*odds, weights) = (exp(score), others);
        total += *odds;
    }
    let first = 1.0 / total;
    for odds in chances {
        *odds *= first;
    }
    first
}

impl Predictor for Softmax {
    fn weights(&self) -> Option<&[f64]> {
        Some(self.weights.split_last().filter(|_| self.classes == 2)?.1)
    }

    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        let start = predictions.len();
        predictions.resize(start + inputs.rows().len() * self.classes, 0.0);
        let mut lanes = vec![f64x4::ONE; inputs.width + 1 + self.seen.len()];
        let (batch, chances) = lanes.split_at_mut(inputs.width + 1);
        let outputs = predictions[start..].chunks_mut(BATCH * self.classes);
        for (rows, outputs) in inputs.cells.chunks(BATCH * inputs.width).zip(outputs) {
            transpose(rows, inputs.width, batch);
            chances[0] = find_chances(batch, &self.weights, &mut chances[1..]);
            for (chances, &class) in chances.iter().zip(&self.seen) {
                for (lane, &chance) in chances.as_array().iter().enumerate() {
                    if let Some(output) = outputs.get_mut(lane * self.classes + class) {
                        *output = chance;
                    }
                }
            }
        }
    }
}
