//! From each trial's scores to each scheme's bias, spread and correlation, and to paired comparisons.

use super::names::{BIAS, CORRELATION, FITS, MSE, NEAR, NEAR_WITHIN, RMSE, SCORE, SIZE, SPREAD};
use super::{ComparedScheme, Splitting};
use crate::problem::TrueError;
use crate::resample::{SCHEMES, TRAINING};
use crate::study::gen_errors::Rounding;
use crate::tally::{Estimate, Estimates, Measured, Moments, Recorder, SO_FAR, Tally, names, record};

const NO_ERROR: &str = "undefined: the estimate has equalled the true error in every trial so far";
const NO_LOSS: &str = "undefined: the model has made no error in any trial so far";
const CONSTANT: &str = "undefined: the estimate or the true error has been the same in every trial";
/// A variance below this share of the mean square is rounding.
const LEAST_VARIANCE: f64 = 1e-13;

const SQUARED_ERRORS: &str = "SquaredErrors";
const MOST: usize = SCHEMES.len();

record! { Refit { truth } }
record! { Nearness { near } }
record! {
    /// One for each method.
    Scored { score, truth, error, squared_score, squared_truth, squared_error, product }
}

pub struct Records {
    refit: Recorder<{ Refit::FIELDS }>,
    scored: Vec<Recorder<{ Scored::FIELDS }>>,
    nearness: Vec<Recorder<{ Nearness::FIELDS }>>,
    /// Every method's together, so that any two can be compared in pairs.
    squared_errors: Recorder<MOST>,
}

impl Records {
    pub fn new(methods: usize) -> Self {
        let (scored, nearness) = (vec![Scored::recorder(); methods], vec![Nearness::recorder(); methods]);
        Self { refit: Refit::recorder(), scored, nearness, squared_errors: Recorder::new(SQUARED_ERRORS) }
    }

    /// A trial whose resamples left no example out gives the bootstrap no score. That says nothing of its examples.
    pub fn push(&mut self, TrueError { rate: truth, variance, .. }: TrueError, scores: &[f64]) {
        let mut squared_errors = [0.0; MOST];
        for ((recorder, &score), squared_error) in self.scored.iter_mut().zip(scores).zip(&mut squared_errors)
        {
            let (error, squared_score, squared_truth) =
                (score - truth, score * score, truth * truth - variance);
            *squared_error = error * error - variance;
            if !error.is_nan() {
                let (squared_error, product) = (*squared_error, score * truth);
                recorder.push(Scored {
                    score,
                    truth,
                    error,
                    squared_score,
                    squared_truth,
                    squared_error,
                    product,
                });
            }
        }
        for (recorder, score) in self.nearness.iter_mut().zip(scores) {
            recorder.push(Nearness { near: f64::from((score - truth).abs() <= NEAR_WITHIN * truth) });
        }
        self.refit.push(Refit { truth });
        if !squared_errors.iter().any(|squared| squared.is_nan()) {
            self.squared_errors.push(squared_errors);
        }
    }

    pub fn finish(&self) -> Vec<Moments> {
        let scored =
            self.scored.iter().map(Recorder::finish).chain(self.nearness.iter().map(Recorder::finish));
        scored.chain([self.refit.finish(), self.squared_errors.finish()]).collect()
    }
}

/// None if it is only rounding.
fn variance<'a>(mean: &Measured<'a>, mean_square: &Measured<'a>) -> Option<Measured<'a>> {
    Some(mean_square - mean * mean).filter(|it| it.value > LEAST_VARIANCE * mean_square.value)
}

fn of_method(study: &Splitting, method: &ComparedScheme, means: Scored<Measured>) -> Estimates {
    let Scored { score, truth, error, squared_score, squared_truth, squared_error, product } = means;
    let rounding = Rounding::on(&*study.problem).near(truth.value);
    let has_erred = error.trials() == 0 || squared_error.value.sqrt() > rounding;
    // An error that never varies has no spread, but one trial does not show that.
    let spread = variance(&error, &squared_error).map_or_else(
        || (&error * 0.0).estimate(),
        |_| error.variance().scaled(1.0 - 1.0 / error.trials() as f64).sqrt(),
    );
    let variances = variance(&score, &squared_score).zip(variance(&truth, &squared_truth));
    let correlation =
        variances.filter(|_| has_erred).map(|(a, b)| (product - &score * &truth) / (a.sqrt() * b.sqrt()));

    let theory = |training| study.validator.theory(&*study.problem, training);
    let is_training = method.kind.name == TRAINING.name;
    let is_flat = !is_training && variance(&score, &squared_score).is_none();
    // Only theory can show that a learner always fits its own examples.
    let may_be_exact = is_training && theory(study.scope.examples).interpolates;
    let mut list = Estimates::default();
    let [root, square, bias, score] =
        [squared_error.sqrt(), squared_error, error, score].map(|it| it.estimate());
    for (family, estimate) in [(RMSE, root), (MSE, square), (BIAS, bias), (SPREAD, spread), (SCORE, score)] {
        let estimate = if has_erred { estimate } else { Estimate::undefined(NO_ERROR) };
        list.add(
            method.quantity(family),
            if may_be_exact { estimate } else { estimate.cautioned_if_constant() },
        );
    }
    list.add(
        method.quantity(CORRELATION),
        correlation.map_or(Estimate::undefined(CONSTANT), |it| it.estimate()),
    );
    if let Some(caution) = theory(method.plan.training as usize).heavy_tails.or(is_flat.then_some(SO_FAR)) {
        list.caution_all(caution);
    }
    list.add(method.quantity(FITS), Estimate::exact(method.plan.fits() as f64));
    list.add(method.quantity(SIZE), Estimate::exact(method.plan.training));
    list
}

pub fn of(study: &Splitting, tally: &Tally) -> Estimates {
    let (mut list, Refit { truth }) = (Estimates::default(), Refit::means(tally));
    let has_lost = truth.value > Rounding::on(&*study.problem).near(0.0);
    let error_rate = if study.problem.is_coin_flips() {
        truth.estimate()
    } else {
        truth.estimate().cautioned_if_constant()
    };
    list.add(names::ERROR_RATE_REFIT, if has_lost { error_rate } else { Estimate::undefined(NO_LOSS) });
    let each = study.methods.iter().zip(Scored::each(tally));
    let each: Vec<_> = each.map(|(method, means)| of_method(study, method, means).0).collect();
    // Lists each quantity for all the methods in turn.
    for place in 0..each[0].len() {
        list.0.extend(each.iter().map(|estimates| estimates[place].clone()));
    }
    for (method, nearness) in study.methods.iter().zip(Nearness::each(tally)) {
        list.add(method.quantity(NEAR), nearness.near.share());
    }
    if let Some(caution) = study.validator.theory(&*study.problem, study.scope.examples).heavy_tails {
        let inexact = list.0.iter_mut().filter(|it| it.estimate.pair().is_none_or(|pair| pair.1 > 0.0));
        inexact.for_each(|named| named.estimate = named.estimate.clone().cautioned(caution));
    }
    list
}

impl Splitting {
    /// One method's RMSE over another's, from the same trials. It is cautioned if either of them is.
    pub fn rmse_ratio(&self, tally: &Tally, estimates: &Estimates, pair: [usize; 2]) -> Estimate {
        let means = tally.groups_of(SQUARED_ERRORS).next().expect("the study's own record").means::<MOST>();
        let ratio = (&means[pair[0]] / &means[pair[1]]).sqrt().estimate();
        let caution =
            pair.iter().find_map(|&method| estimates.get(self.methods[method].quantity(RMSE)).remark());
        match caution.filter(|_| ratio.pair().is_some()) {
            Some(caution) => ratio.cautioned(caution),
            None => ratio,
        }
    }
}
