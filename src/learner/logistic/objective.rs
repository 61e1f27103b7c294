//! The penalised log loss of a training set: its slopes and its curvature.

use super::softmax::{BATCH, find_chances, transpose};
use crate::learner::linear::Cholesky;
use crate::sample::{Matrix, Sample};
use wide::f64x4;

#[derive(Default)]
pub struct Objective {
    pub lambda: f64,
    /// The inputs, and one more for the intercept.
    pub width: usize,
    batches: Vec<f64x4>,
    /// For each batch, its rows' shares of the training set and their classes.
    targets: Vec<[f64x4; 2]>,
    /// The classes that have weights.
    scored: Vec<f64>,
    chances: Vec<f64x4>,
    sums: Vec<f64x4>,
}

/// In a fixed order, so that the digits are the same everywhere.
fn total(lanes: f64x4) -> f64 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}

impl Objective {
    pub fn new(lambda: f64) -> Self {
        Self { lambda, ..Self::default() }
    }

    pub fn prepare(&mut self, features: Matrix) {
        self.width = features.width + 1;
        self.batches.clear();
        self.batches.resize(features.rows().len().div_ceil(BATCH) * self.width, f64x4::ONE);
        for (rows, batch) in
            features.cells.chunks(BATCH * features.width).zip(self.batches.chunks_mut(self.width))
        {
            transpose(rows, features.width, batch);
        }
    }

    pub fn train_on(&mut self, sample: &Sample, copies: &[u32], seen: &mut Vec<usize>) {
        let share = 1.0 / f64::from(copies.iter().sum::<u32>());
        self.targets.clear();
        self.targets.resize(sample.len().div_ceil(BATCH), [f64x4::ZERO; 2]);
        let rows = || sample.y.iter().zip(copies);
        for (row, (&y, &copies)) in rows().enumerate() {
            let [shares, classes] = &mut self.targets[row / BATCH];
            shares.as_mut_array()[row % BATCH] = f64::from(copies) * share;
            classes.as_mut_array()[row % BATCH] = y;
        }
        seen.clear();
        seen.extend(
            (0..sample.classes).filter(|&class| rows().any(|(&y, &copies)| copies > 0 && y == class as f64)),
        );
        self.scored.clear();
        self.scored.extend(seen[1..].iter().map(|&class| class as f64));
        self.chances.resize(self.scored.len(), f64x4::ZERO);
    }

    /// The penalty's second derivative, by one input's weights for two classes. Past two classes it is on all
    /// their vectors, the first's too, and that is least when they are measured from their mean.
    fn penalty(&self, input: usize, is_same_class: bool) -> f64 {
        let centring = if self.scored.len() > 1 { 1.0 / (self.scored.len() + 1) as f64 } else { 0.0 };
        if input + 1 == self.width { 0.0 } else { 2.0 * self.lambda * (f64::from(is_same_class) - centring) }
    }

    pub fn gradient(&mut self, weights: &[f64], gradient: &mut [f64]) {
        let Self { width, batches, targets, scored, chances, sums, .. } = self;
        sums.clear();
        sums.resize(weights.len(), f64x4::ZERO);
        for (batch, &[shares, classes]) in batches.chunks_exact(*width).zip(&*targets) {
            find_chances(batch, weights, chances);
            for (vector, (&chance, &class)) in chances.iter().zip(&*scored).enumerate() {
                let residual = chance * shares - (classes.simd_eq(f64x4::splat(class)) & shares);
                for (sum, &input) in sums[vector * *width..].iter_mut().zip(batch) {
                    *sum += residual * input;
                }
            }
        }
        for input in 0..self.width {
            let places = (0..self.scored.len()).map(|vector| vector * self.width + input);
            let (own, other) = (self.penalty(input, true), self.penalty(input, false));
            let all: f64 = places.clone().map(|at| weights[at]).sum();
            places.for_each(|at| {
                gradient[at] = total(self.sums[at]) + (own - other) * weights[at] + other * all
            });
        }
    }

    /// Factors the Hessian.
    pub fn curvature(&mut self, weights: &[f64], cholesky: &mut Cholesky) {
        let Self { width, batches, targets, chances, sums, .. } = self;
        sums.clear();
        sums.resize(weights.len() * (weights.len() + 1) / 2, f64x4::ZERO);
        for (batch, &[shares, _]) in batches.chunks_exact(*width).zip(&*targets) {
            find_chances(batch, weights, chances);
            let mut filled = 0;
            for (own, &chance) in chances.iter().enumerate() {
                for (input, &x) in batch.iter().enumerate() {
                    for (other, &rival) in chances[..=own].iter().enumerate() {
                        let factor = shares * x * chance * (f64::from(own == other) - rival);
                        let inputs = if own == other { &batch[..=input] } else { batch };
                        for (sum, &x) in sums[filled..].iter_mut().zip(inputs) {
                            *sum += factor * x;
                        }
                        filled += inputs.len();
                    }
                }
            }
        }
        for row in 0..weights.len() {
            let entry = |at: usize| {
                let (input, is_same_class) = (at % self.width, at / self.width == row / self.width);
                let penalty =
                    if input == row % self.width { self.penalty(input, is_same_class) } else { 0.0 };
                total(self.sums[row * (row + 1) / 2 + at]) + penalty
            };
            cholesky.push((0..row).map(entry), entry(row), self.lambda);
        }
    }
}
