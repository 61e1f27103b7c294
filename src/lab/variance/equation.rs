//! Equation 1: var(gen_cv) = var(gen_1)/k + (1 − 1/k)·cov(gen_1, gen_2).

use crate::tally::{Estimate, Estimates, names};

/// The first term, which is the variance that independent folds would have.
pub fn ideal(estimates: &Estimates, k: f64) -> Estimate {
    estimates.get(names::VAR_GEN_1).scaled(1.0 / k)
}

pub fn covariance_term(estimates: &Estimates, k: f64) -> Estimate {
    estimates.get(names::COV_12).scaled(1.0 - 1.0 / k)
}

/// Of gen_1 and gen_2. It is a linear function of the ratio, so its error is exact.
pub fn correlation(estimates: &Estimates, k: f64) -> Estimate {
    estimates.get(names::RATIO).minus(&Estimate::exact(1.0)).scaled(1.0 / (k - 1.0))
}

impl super::FoldFit {
    /// How far the fold's score is from its fit's true error.
    pub fn gen_i(&self) -> f64 {
        self.score - self.error_rate
    }
}
