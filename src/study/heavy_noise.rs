//! Which estimates Student's t noise leaves without a trustworthy standard error, or without a finite value.
//!
//! The mean of the noise's p-th power is finite only for p < df. An estimate that averages p-th powers therefore
//! exists if p < df, and has a finite variance if 2p < df.

use super::Study;
use crate::metric::Loss;
use crate::tally::{Estimates, NOISE_NEVER_SETTLES};

const INFINITE_VARIANCE: &str = "the noise has such heavy tails that this estimate has an infinite variance, so its \
                                 standard error cannot be trusted";

/// Estimates whose names start like this are shares of the trials, which are bounded.
const SHARES: [&str; 6] = ["cover_", "near_", "picked", "says_", "zero_width", "uniform_lower_bound"];
/// These rest on the squares of losses. All others rest on the losses themselves.
const SQUARES: [&str; 16] = [
    "var_",
    "cov_",
    "ratio",
    "holdouts_worth",
    "beta",
    "gamma",
    "bound_",
    "steele_",
    "rung_",
    "volatility",
    "loss_variance",
    "error_rate_change",
    "mse_",
    "rmse_",
    "spread_",
    "correlation_",
];

impl Study {
    pub fn caution_heavy_noise(&self, estimates: &mut Estimates) {
        let Some(subject) = self.subject() else { return };
        let df = subject.problem.first_infinite_moment();
        let is_squared = subject.validators.iter().any(|validator| matches!(validator.loss, Loss::Squared));
        let of_loss = if is_squared { 2.0 } else { 1.0 };
        for named in estimates.0.iter_mut().filter(|_| df.is_finite()) {
            let is_among = |names: &[&str]| names.iter().any(|name| named.name.starts_with(name));
            let is_exact = named.estimate.pair().is_some_and(|(_, se)| se == 0.0);
            let power = if is_among(&SQUARES) { 2.0 * of_loss } else { of_loss };
            if 2.0 * power >= df && !is_exact && !is_among(&SHARES) && !named.estimate.never_settles() {
                let caution = if power >= df { NOISE_NEVER_SETTLES } else { INFINITE_VARIANCE };
                named.estimate = named.estimate.clone().cautioned(caution);
            }
        }
    }
}
