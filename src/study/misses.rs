//! What one trial's gen_i add up to, and how far to trust their covariance.

use crate::learner::{Folds, Model};
use crate::tally::{Estimate, Estimates};

const UNMEASURED: &str = "undefined: no two folds have yet missed in the same trial";
const NO_ERROR: &str = "no two folds have yet missed in the same trial, so this has no standard error";
const RARE: &str = "two folds have so seldom missed in the same trial that the standard error is rough";

/// The size below which a miss is rounding.
pub fn rounding(model: &Model) -> f64 {
    1e-13 * model.problem.loss_scale()
}

pub struct Misses {
    pub gen_cv: f64,
    pub mean_square: f64,
    /// 1 if at least two folds missed at all, and otherwise 0.
    pub shared: f64,
}

impl Misses {
    #[inline]
    pub fn of(folds: &Folds, rounding: f64) -> Self {
        let (mut sum, mut squares, mut count) = (0.0, 0.0, 0);
        for gen_i in folds.generalisation_errors() {
            (sum, squares, count) =
                (sum + gen_i, squares + gen_i * gen_i, count + u32::from(gen_i.abs() > rounding));
        }
        let share = 1.0 / folds.sizes.k as f64;
        Self { gen_cv: share * sum, mean_square: share * squares, shared: f64::from(count > 1) }
    }
}

/// Until folds have missed together, the covariance is 0 in every trial, and the ratio looks like exactly 1.
pub fn doubt_rare_pairs(estimates: &mut Estimates, shared_trials: f64) {
    let on_pairs = |name: &str| ["cov_12", "ratio", "holdouts_worth"].contains(&name);
    for named in estimates.0.iter_mut().filter(|named| shared_trials < 9.5 && on_pairs(&named.name)) {
        named.estimate = match named.estimate.pair() {
            Some(_) if shared_trials > 0.5 && named.estimate.caution.is_none() => {
                named.estimate.clone().cautioned(RARE)
            }
            Some(_) if shared_trials < 0.5 && named.name == "cov_12" => Estimate::undefined(UNMEASURED),
            Some((value, _)) if shared_trials < 0.5 => Estimate::without_error(value, NO_ERROR),
            _ => continue,
        };
    }
}
