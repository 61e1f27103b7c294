//! What one trial's gen_i add up to, and how far to trust their covariance.

use super::CrossValidation;
use crate::problem::{Problem, TrueError};
use crate::tally::names::{COV_12, HOLDOUTS_WORTH, RATIO, VAR_GEN_1, VAR_GEN_CV};
use crate::tally::{Estimate, Estimates, Measured, Quantity, Tally, names, record};
use crate::validate::Folds;

const UNMEASURED: &str =
    "undefined: so far, in every trial, at most one fold’s score has differed from its true error";
const ALL_DRAWN: &str =
    "undefined: every sample so far has included all the rows, so none was left to test on";
const CONSTANT: &str = "undefined: nothing has varied in any trial so far";
pub const BELOW_NOISE: &str =
    "undefined: so far this value is smaller than the uncertainty in measuring the true errors";
const NO_ERROR: &str = "so far, in every trial, at most one fold’s score has differed from its true error, so this has \
               no standard error";
const RARE: &str =
    "in most trials nearly every fold’s score exactly equals its true error, so the standard error is rough";

/// Tells a difference between two losses from the error of computing them.
#[derive(Clone, Copy, Default)]
pub struct Rounding {
    /// The loss of a prediction that is right but for its last digits.
    floor: f64,
}

impl Rounding {
    pub fn on(problem: &dyn Problem) -> Self {
        Self { floor: 1e-24 * problem.loss_scale() }
    }

    /// The largest difference that means nothing, between losses of this size.
    #[inline]
    pub fn near(self, loss: f64) -> f64 {
        1e-13 * loss + self.floor
    }
}

record! {
    pub Undrawn {
        error_rate,
        /// The sampling variances that were taken out of the mean of the gen_i², and out of gen_cv².
        holdout_noise,
        cv_noise,
    }
}

impl Undrawn {
    /// None unless the trial has undrawn examples.
    #[inline]
    pub fn of(model: &CrossValidation, folds: &Folds) -> Option<Self> {
        (model.problem.rows().is_some() || model.problem.estimates_truth()).then_some(())?;
        let mean = |part: fn(&TrueError) -> f64| {
            folds.truths.iter().map(part).sum::<f64>() / folds.truths.len() as f64
        };
        let (error_rate, holdout_noise) = (mean(|truth| truth.unseen), mean(|truth| truth.variance));
        (!error_rate.is_nan()).then_some(Self {
            error_rate,
            holdout_noise,
            cv_noise: folds.mean_truth_variance,
        })
    }
}

/// The squares are unbiased: any sampling variance of the true errors has been taken out.
pub struct GenErrors {
    pub gen_cv: f64,
    pub squared_gen_cv: f64,
    pub mean_square: f64,
    /// 1 if at least two gen_i are not zero, and otherwise 0.
    pub shared: f64,
}

impl GenErrors {
    #[inline]
    pub fn of(folds: &Folds, rounding: Rounding) -> Self {
        let (mut sum, mut squares, mut count) = (0.0, 0.0, 0);
        for (gen_i, truth) in folds.generalisation_errors().zip(&folds.truths) {
            (sum, squares, count) = (
                sum + gen_i,
                squares + (gen_i * gen_i - truth.variance),
                count + u32::from(gen_i.abs() > rounding.near(truth.rate)),
            );
        }
        let share = 1.0 / folds.scores.len() as f64;
        let gen_cv = share * sum;
        let squared_gen_cv = gen_cv * gen_cv - folds.mean_truth_variance;
        Self { gen_cv, squared_gen_cv, mean_square: share * squares, shared: f64::from(count > 1) }
    }
}

/// Estimates from means of squares and the like, each with the mean that it needs to have seen vary.
pub struct LossEstimates<'a> {
    pub estimates: Estimates,
    model: &'a CrossValidation,
    /// A mean square below the square of this is rounding.
    rounding: f64,
    /// The labels are coin flips, so every hypothesis errs half the time and some values really are constant.
    coin_flips: bool,
}

impl<'a> LossEstimates<'a> {
    pub fn new(model: &'a CrossValidation, error_rate: &Measured) -> Self {
        let rounding = Rounding::on(&*model.problem).near(error_rate.value);
        Self {
            estimates: Estimates::default(),
            model,
            rounding,
            coin_flips: (error_rate.value - 0.5).abs() <= rounding,
        }
    }

    /// Undefined while all that `squares` has seen is zero or rounding: that is no evidence of a zero.
    pub fn if_varied(&self, squares: &Measured, estimate: Estimate) -> Estimate {
        match squares.value {
            value if value.sqrt() > self.rounding => estimate,
            value if (-value).sqrt() > self.rounding => Estimate::undefined(BELOW_NOISE),
            _ => Estimate::undefined(CONSTANT),
        }
    }

    #[inline(never)]
    pub fn add(&mut self, quantity: Quantity, squares: &Measured, estimate: Estimate) {
        self.estimates.add(quantity, self.if_varied(squares, estimate));
    }

    /// The two variances, from the means of `mean_square` and of `gen_cv` squared, and how they compare.
    pub fn add_variances(&mut self, holdout: &Measured, cv: &Measured) {
        let ideal = holdout / self.model.sizes.k as f64;
        let both = if cv.value < 0.0 && holdout.value > 0.0 { cv } else { holdout };
        self.add(RATIO, both, (cv / ideal).estimate());
        self.add(HOLDOUTS_WORTH, both, (holdout / cv).estimate());
        self.add(VAR_GEN_1, holdout, holdout.estimate());
        self.add(VAR_GEN_CV, both, cv.estimate());
    }

    /// The score's mean squared distance from the refitted model's error. On a table it can come out below zero.
    pub fn add_mse_refit(&mut self, miss: &Measured, holdout: &Measured) {
        self.add(names::MSE_REFIT, if miss.value < 0.0 { miss } else { holdout }, miss.estimate());
    }

    /// With replacement the true error counts rows that were trained on, so it says so, beside the error on the others.
    pub fn add_fold_errors(&mut self, error_rate: &Measured, tally: &Tally) {
        self.add_error(names::ERROR_RATE, error_rate);
        if self.model.problem.rows().is_some() {
            if let Some(named) = self.estimates.0.last_mut().filter(|_| !self.model.problem.estimates_truth())
            {
                named.label = "Mean loss of a fold’s model on all rows, including its training rows".into();
            }
            match Undrawn::means(tally).error_rate {
                unseen if unseen.trials() > 0 => self.add_error(names::ERROR_RATE_UNSEEN, &unseen),
                _ => self.estimates.add(names::ERROR_RATE_UNSEEN, Estimate::undefined(ALL_DRAWN)),
            }
        }
    }

    /// A mean loss, unless no loss has been seen.
    pub fn add_error(&mut self, quantity: Quantity, error: &Measured) {
        let seen = error.value > Rounding::on(&*self.model.problem).floor;
        self.estimates.add(quantity, if seen { error.estimate() } else { Estimate::undefined(CONSTANT) });
    }

    /// Until two gen_i of one trial have been other than zero, the covariance is 0 in every trial, and the ratio looks like exactly 1.
    pub fn caution_rare_pairs(&mut self, shared: &Measured) {
        let shared_trials = shared.value * shared.trials() as f64;
        let on_pairs = |name: &str| [COV_12, RATIO, HOLDOUTS_WORTH].iter().any(|pairs| pairs.name() == name);
        for named in self.estimates.0.iter_mut().filter(|named| shared_trials < 9.5 && on_pairs(&named.name))
        {
            named.estimate = match named.estimate.pair() {
                Some(_) if shared_trials > 0.5 && !named.estimate.is_cautioned() => {
                    named.estimate.clone().cautioned(RARE)
                }
                Some(_) if shared_trials < 0.5 && named.name == COV_12.name() => {
                    Estimate::undefined(UNMEASURED)
                }
                Some((value, _)) if shared_trials < 0.5 => Estimate::without_error(value, NO_ERROR),
                _ => continue,
            };
        }
    }

    /// Cautions what has been the same in every trial, and adds theory's caution about heavy tails if it has one.
    pub fn finish(mut self) -> Estimates {
        for named in self.estimates.0.iter_mut().filter(|_| !self.coin_flips) {
            named.estimate = named.estimate.clone().cautioned_if_constant();
        }
        if let Some(caution) = self.model.theory().heavy_tails {
            self.estimates.caution_all(caution);
        }
        self.estimates
    }
}
