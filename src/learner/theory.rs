//! What can be proved about a learner at given sizes.

use crate::problem::Problem;
use crate::resample::EqualFolds;
use crate::tally::{Quantity, names};

#[derive(Default)]
pub struct Theory {
    /// M, the largest possible loss.
    pub loss_bound: Option<f64>,
    /// A proven constant of uniform stability at training size N.
    pub uniform_stability: Option<f64>,
    /// Estimates that are known exactly.
    pub closed_forms: Vec<(Quantity, f64)>,
    /// Its loss on its own training examples is always 0.
    pub interpolates: bool,
    /// Why averages or their errors may not exist.
    pub heavy_tails: Option<&'static str>,
}

impl Theory {
    /// For a learner that never predicts beyond the range of y.
    pub fn within_labels(problem: &dyn Problem) -> Self {
        let loss_bound =
            if problem.classes() > 0 { Some(1.0) } else { problem.line().and_then(|line| line.loss_bound()) };
        Self { loss_bound, ..Self::default() }
    }

    pub fn bounded(loss_bound: f64) -> Self {
        Self { loss_bound: Some(loss_bound), ..Self::default() }
    }

    /// Adds var(gen_1) and the covariance, with all that follows from them by Equation 1.
    pub fn with_moments(mut self, sizes: EqualFolds, variance: f64, covariance: f64) -> Self {
        let k = sizes.k as f64;
        let of_mean = (variance + (k - 1.0) * covariance) / k;
        let ratio = k * of_mean / variance;
        let forms = [
            (names::VAR_GEN_1, variance),
            (names::COV_12, covariance),
            (names::VAR_GEN_CV, of_mean),
            (names::RATIO, ratio),
        ];
        self.closed_forms.extend(forms);
        self
    }

    #[inline(never)]
    pub fn with(mut self, quantity: Quantity, value: f64) -> Self {
        self.closed_forms.push((quantity, value));
        self
    }

    pub fn closed_form(&self, quantity: Quantity) -> Option<f64> {
        self.closed_forms.iter().find(|form| form.0 == quantity).map(|form| form.1)
    }
}
