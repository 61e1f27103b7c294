//! Equation 1: var(gen_cv) = var(gen_1)/k + (1 − 1/k)·cov(gen_1, gen_2).

pub use crate::study::statistics::{correlation, covariance_term, ideal};

impl super::FoldFit {
    /// How far the fold's score is from its fit's true error.
    pub fn gen_i(&self) -> f64 {
        self.score - self.error_rate
    }
}
