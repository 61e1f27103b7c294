//! What one trial's gen_i add up to, and how far to trust their covariance.

use crate::learner::{Folds, Model};
use crate::tally::{Estimate, Estimates, Measured};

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

/// Estimates from means of squares and the like, each with the mean that it needs to have seen vary.
pub struct Varying<'a> {
    pub estimates: Estimates,
    model: &'a Model,
}

impl<'a> Varying<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { estimates: Estimates::default(), model }
    }

    pub fn add(&mut self, name: &str, label: &str, needs: &Measured, value: &Measured) {
        self.estimates.add(name, label, if_varied(needs, self.model, value));
    }

    /// The two variances, from the means of `mean_square` and of `gen_cv` squared, and how they compare.
    pub fn add_variances(&mut self, holdout: &Measured, cv: &Measured) {
        let ideal = holdout / self.model.sizes.k as f64;
        self.add("ratio", "var(gen_cv) over var(gen_1)/k", holdout, &(cv / ideal));
        self.add("holdouts_worth", "Independent holdouts that the folds are worth", holdout, &(holdout / cv));
        self.add("var_gen_1", "Variance of one holdout, var(gen_1)", holdout, holdout);
        self.add("var_gen_cv", "Variance of k-fold, var(gen_cv)", holdout, cv);
    }

    pub fn add_error_rate(&mut self, error_rate: &Measured) {
        self.add("error_rate", "True error rate of a fold's hypothesis", error_rate, error_rate);
    }

    /// In `shared_trials`, at least two folds missed.
    pub fn doubting_rare_pairs(mut self, shared_trials: f64) -> Self {
        doubt_rare_pairs(&mut self.estimates, shared_trials);
        self
    }

    /// Adds theory's doubt about heavy tails, if it has one.
    pub fn finish(mut self) -> Estimates {
        if let Some(caution) = self.model.theory().heavy_tails {
            self.estimates.caution_all(caution);
        }
        self.estimates
    }
}

/// A mean of squares, unless all that it has seen is zero or rounding: that is no evidence of a zero.
pub fn if_varied(squares: &Measured, model: &Model, derived: &Measured) -> Estimate {
    let rounding = rounding(model);
    if squares.value > rounding * rounding {
        derived.estimate()
    } else {
        Estimate::undefined("undefined: nothing has varied in any trial so far")
    }
}

/// Until folds have missed together, the covariance is 0 in every trial, and the ratio looks like exactly 1.
fn doubt_rare_pairs(estimates: &mut Estimates, shared_trials: f64) {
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
