//! What one trial's gen_i add up to, and how far to trust their covariance.

use super::Model;
use crate::problem::Problem;
use crate::tally::names::{COV_12, HOLDOUTS_WORTH, RATIO, VAR_GEN_1, VAR_GEN_CV};
use crate::tally::{Estimate, Estimates, Measured, Quantity, Tally, names, record};
use crate::validate::Folds;

const UNMEASURED: &str = "undefined: no two folds have yet missed in the same trial";
const ALL_DRAWN: &str = "undefined: every trial so far has drawn every row";
const CONSTANT: &str = "undefined: nothing has varied in any trial so far";
pub const SO_FAR: &str = "it has been the same in every trial so far, but a rare trial may differ";
const NO_ERROR: &str = "no two folds have yet missed in the same trial, so this has no standard error";
const RARE: &str = "two folds have so seldom missed in the same trial that the standard error is rough";

/// Tells a difference between two losses from the error of computing them.
#[derive(Clone, Copy, Default)]
pub struct Rounding {
    /// The loss of a prediction that is right but for its last digits.
    floor: f64,
}

impl Rounding {
    pub fn of(model: &Model) -> Self {
        Self::on(&*model.problem)
    }

    pub fn on(problem: &dyn Problem) -> Self {
        Self { floor: 1e-24 * problem.loss_scale() }
    }

    /// The largest difference that means nothing, between losses of this size.
    #[inline]
    pub fn near(self, loss: f64) -> f64 {
        1e-13 * loss + self.floor
    }
}

record! { pub Unseen { error_rate } }

impl Unseen {
    /// None unless the trial left some of a table's rows undrawn.
    #[inline]
    pub fn of(model: &Model, folds: &Folds) -> Option<Self> {
        model.problem.rows()?;
        let error_rate =
            folds.truths.iter().map(|truth| truth.unseen).sum::<f64>() / folds.truths.len() as f64;
        (!error_rate.is_nan()).then_some(Self { error_rate })
    }
}

pub struct GenErrors {
    pub gen_cv: f64,
    pub mean_square: f64,
    /// 1 if at least two folds missed at all, and otherwise 0.
    pub shared: f64,
}

impl GenErrors {
    #[inline]
    pub fn of(folds: &Folds, rounding: Rounding) -> Self {
        let (mut sum, mut squares, mut count) = (0.0, 0.0, 0);
        for (gen_i, error_rate) in folds.generalisation_errors().zip(folds.error_rates()) {
            (sum, squares, count) = (
                sum + gen_i,
                squares + gen_i * gen_i,
                count + u32::from(gen_i.abs() > rounding.near(error_rate)),
            );
        }
        let share = 1.0 / folds.scores.len() as f64;
        Self { gen_cv: share * sum, mean_square: share * squares, shared: f64::from(count > 1) }
    }
}

/// Estimates from means of squares and the like, each with the mean that it needs to have seen vary.
pub struct LossEstimates<'a> {
    pub estimates: Estimates,
    model: &'a Model,
    /// A mean square below the square of this is rounding.
    rounding: f64,
    /// The labels are coin flips, so every hypothesis errs half the time and some values really are constant.
    coin_flips: bool,
}

impl<'a> LossEstimates<'a> {
    pub fn new(model: &'a Model, error_rate: &Measured) -> Self {
        let rounding = Rounding::of(model).near(error_rate.value);
        Self {
            estimates: Estimates::default(),
            model,
            rounding,
            coin_flips: (error_rate.value - 0.5).abs() <= rounding,
        }
    }

    /// Undefined while all that `squares` has seen is zero or rounding: that is no evidence of a zero.
    pub fn if_varied(&self, squares: &Measured, estimate: Estimate) -> Estimate {
        if squares.value.sqrt() > self.rounding { estimate } else { Estimate::undefined(CONSTANT) }
    }

    pub fn add(&mut self, quantity: Quantity, squares: &Measured, estimate: Estimate) {
        self.estimates.add(quantity, self.if_varied(squares, estimate));
    }

    /// The two variances, from the means of `mean_square` and of `gen_cv` squared, and how they compare.
    pub fn add_variances(&mut self, holdout: &Measured, cv: &Measured) {
        let ideal = holdout / self.model.sizes.k as f64;
        self.add(RATIO, holdout, (cv / ideal).estimate());
        self.add(HOLDOUTS_WORTH, holdout, (holdout / cv).estimate());
        self.add(VAR_GEN_1, holdout, holdout.estimate());
        self.add(VAR_GEN_CV, holdout, cv.estimate());
    }

    /// On a table the true error counts rows that were trained on, so it says so, beside the error on the others.
    pub fn add_fold_errors(&mut self, error_rate: &Measured, tally: &Tally) {
        self.add_error(names::ERROR_RATE, error_rate);
        if self.model.problem.rows().is_some() {
            if let Some(named) = self.estimates.0.last_mut() {
                named.label =
                    "Mean loss of a fold's hypothesis on all rows, those it was trained on included".into();
            }
            match Unseen::means(tally).error_rate {
                unseen if unseen.trials() > 0 => self.add_error(names::ERROR_RATE_UNSEEN, &unseen),
                _ => self.estimates.add(names::ERROR_RATE_UNSEEN, Estimate::undefined(ALL_DRAWN)),
            }
        }
    }

    /// A mean loss, unless no loss has been seen.
    pub fn add_error(&mut self, quantity: Quantity, error: &Measured) {
        let seen = error.value > Rounding::of(self.model).floor;
        self.estimates.add(quantity, if seen { error.estimate() } else { Estimate::undefined(CONSTANT) });
    }

    /// In `shared_trials`, at least two folds missed.
    pub fn doubting_rare_pairs(mut self, shared_trials: f64) -> Self {
        doubt_rare_pairs(&mut self.estimates, shared_trials);
        self
    }

    /// Doubts what has been the same in every trial, and adds theory's doubt about heavy tails if it has one.
    pub fn finish(mut self) -> Estimates {
        let constant = |it: &Estimate| {
            !it.is_cautioned() && it.pair().is_some_and(|(value, se)| se <= 1e-15 * value.abs())
        };
        for named in self.estimates.0.iter_mut().filter(|named| !self.coin_flips && constant(&named.estimate))
        {
            named.estimate = named.estimate.clone().cautioned(SO_FAR);
        }
        if let Some(caution) = self.model.theory().heavy_tails {
            self.estimates.caution_all(caution);
        }
        self.estimates
    }
}

/// Until folds have missed together, the covariance is 0 in every trial, and the ratio looks like exactly 1.
fn doubt_rare_pairs(estimates: &mut Estimates, shared_trials: f64) {
    let on_pairs = |name: &str| [COV_12, RATIO, HOLDOUTS_WORTH].iter().any(|pairs| pairs.name() == name);
    for named in estimates.0.iter_mut().filter(|named| shared_trials < 9.5 && on_pairs(&named.name)) {
        named.estimate = match named.estimate.pair() {
            Some(_) if shared_trials > 0.5 && !named.estimate.is_cautioned() => {
                named.estimate.clone().cautioned(RARE)
            }
            Some(_) if shared_trials < 0.5 && named.name == COV_12.name() => Estimate::undefined(UNMEASURED),
            Some((value, _)) if shared_trials < 0.5 => Estimate::without_error(value, NO_ERROR),
            _ => continue,
        };
    }
}
