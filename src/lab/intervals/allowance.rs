//! Coverage on a table, where the true error is itself a mean over the undrawn rows.
//!
//! The sampling error of that mean adds to every distance, so a correct 95% interval would seem to hold as little as 83% of
//! the time. The distance from centre to truth is its folds' generalisation error plus a remainder, such as the effect of refitting.
//! The first part is scaled down by the one factor that takes the sampling variance out of the mean squared distance.
//! That factor is known only from the whole run, so each trial records whether its intervals hold on a grid of factors.

use super::{Interval, Method, Truth};
use crate::study::gen_errors::{BELOW_NOISE, Rounding};
use crate::tally::{Estimate, Measured, Moments, Recorder, Tally};
use crate::validate::Folds;

const RECORD: &str = "Allowance";
/// The grid runs from 0 to 1 in this many steps.
const STEPS: usize = 10;
/// After the grid come the generalisation error's square, its product with the distance, and the truth's sampling variance.
const FIELDS: usize = STEPS + 4;

/// One record for each method and each truth.
pub struct Allowance(Vec<Recorder<FIELDS>>);

/// gen_1 for one holdout, and otherwise gen_cv, from all of one trial's intervals.
fn generalisation_error(intervals: &[Interval], method: Method) -> f64 {
    let scored = intervals[if method == Method::Nested { Method::AllPairs } else { method } as usize];
    scored.centre - scored.truths[Truth::Folds as usize]
}

/// One method's interval, with the true errors moved so that the generalisation error is `factor` times as large.
pub fn allowed(intervals: &[Interval], method: Method, factor: f64) -> Interval {
    let (interval, shift) =
        (intervals[method as usize], (1.0 - factor) * generalisation_error(intervals, method));
    Interval { truths: interval.truths.map(|truth| truth + shift), ..interval }
}

/// Solves E[(distance − (1 − factor)·gen)²] = E[miss²] − E[noise]. None while the noise outweighs what was measured.
fn factor<'a>([.., square, product, noise]: &[Measured<'a>; FIELDS]) -> Option<Measured<'a>> {
    let slope = product / square;
    let discriminant = &slope * &slope - noise / square;
    let factor = discriminant.sqrt() - slope + 1.0;
    (discriminant.value > 0.0 && (0.0..=1.0).contains(&factor.value)).then_some(factor)
}

impl Allowance {
    pub fn new(methods: usize) -> Self {
        Self(vec![Recorder::new(RECORD); methods * Truth::ALL.len()])
    }

    pub fn push(&mut self, intervals: &[Interval], folds: &Folds, rounding: Rounding) {
        for (method, recorders) in Method::ALL.into_iter().zip(self.0.chunks_mut(Truth::ALL.len())) {
            let (interval, error) = (intervals[method as usize], generalisation_error(intervals, method));
            for (truth, recorder) in Truth::ALL.into_iter().zip(recorders) {
                let noise = match (truth, method) {
                    (Truth::Refit, _) => folds.refit.variance,
                    (Truth::Folds, Method::Holdout) => folds.truths[0].variance,
                    (Truth::Folds, _) => folds.mean_truth_variance,
                };
                let (mut values, distance) =
                    ([0.0; FIELDS], interval.centre - interval.truths[truth as usize]);
                for (step, holds) in values[..=STEPS].iter_mut().enumerate() {
                    *holds = f64::from(
                        allowed(intervals, method, step as f64 / STEPS as f64).holds(truth, rounding),
                    );
                }
                values[STEPS + 1..].copy_from_slice(&[error * error, error * distance, noise]);
                recorder.push(values);
            }
        }
    }

    pub fn finish(&self) -> impl Iterator<Item = Moments> {
        self.0.iter().map(Recorder::finish)
    }

    /// None where the true error has no sampling variance beyond rounding.
    fn means(tally: &Tally, method: Method, truth: Truth) -> Option<[Measured<'_>; FIELDS]> {
        let means: [_; FIELDS] =
            tally.groups_of(RECORD).nth(method as usize * Truth::ALL.len() + truth as usize)?.means();
        let [.., square, _, noise] = &means;
        (noise.value > 1e-12 * square.value).then_some(means)
    }

    pub fn factor(tally: &Tally, method: Method, truth: Truth) -> f64 {
        Self::means(tally, method, truth).and_then(|means| factor(&means)).map_or(1.0, |factor| factor.value)
    }

    /// Read off the grid at the run's factor, whose own error is part of the standard error. None if no allowance is due.
    pub fn coverage(tally: &Tally, method: Method, truth: Truth) -> Option<Estimate> {
        let means = Self::means(tally, method, truth)?;
        Some(factor(&means).map_or(Estimate::undefined(BELOW_NOISE), |factor| {
            let place = factor * STEPS as f64;
            let step = (place.value as usize).min(STEPS - 1);
            (&means[step] + (&means[step + 1] - &means[step]) * (place - step as f64)).adjusted_share()
        }))
    }
}
