//! The outcome of one round of splits.

use crate::problem::TrueError;
use crate::resample::Splits;

#[derive(Default)]
pub struct Folds {
    /// Each split's mean held-out loss. NaN for one that holds nothing out.
    pub scores: Vec<f64>,
    /// Its fit's true error, if that was asked for.
    pub truths: Vec<TrueError>,
    /// The sampling variance of the mean of those true errors, which share their undrawn rows.
    pub mean_truth_variance: f64,
    /// The true error of the fit to the whole sample.
    pub refit: TrueError,
    /// Each example's loss while it was held out, and 0 if it was not.
    pub losses: Vec<f64>,
}

impl Folds {
    pub fn start(&mut self, examples: usize) {
        self.scores.clear();
        self.truths.clear();
        self.mean_truth_variance = 0.0;
        crate::sample::zeroed(&mut self.losses, examples);
    }

    /// For a SIMD path, which overwrites each fold's results.
    #[inline]
    pub fn resize(&mut self, k: usize) {
        if self.truths.len() != k {
            (self.scores, self.truths) = (vec![0.0; k], vec![TrueError::default(); k]);
        }
    }

    /// For a fast path that has written the `losses`.
    pub fn score_losses(&mut self, splits: &Splits) {
        let mean =
            |test: &[u32]| test.iter().map(|&row| self.losses[row as usize]).sum::<f64>() / test.len() as f64;
        self.scores.extend(splits.iter().map(|split| mean(split.test)));
    }

    pub fn error_rates(&self) -> impl Iterator<Item = f64> {
        self.truths.iter().map(|truth| truth.rate)
    }

    /// gen_1, …, gen_k.
    pub fn generalisation_errors(&self) -> impl Iterator<Item = f64> {
        self.scores.iter().zip(self.error_rates()).map(|(score, error_rate)| score - error_rate)
    }
}
