//! When an interval cannot be relied on, and why.

use super::drift::Drift;
use super::interval::ScoreInterval;
use super::out_of_fold::OutOfFold;
use super::score::Score;
use super::tails::TailShape;
use super::{Model, Protocol};
use crate::learner::Trait;
use crate::metric::{Confusion, LEAST_PROBABILITY, Loss, Metric, RestsOn};
use crate::scenario::{Param, params};

const FEWEST_CASES: f64 = 10.0;
const FEWEST_UNITS: f64 = 20.0;
const FEWEST_ROWS: usize = 30;
const FEWEST_SURE_MISTAKES: f64 = 5.0;
const FEWEST_DEGREES: f64 = 4.0;

/// What one round of held-out predictions rests on. Counts are of units: rows, groups or stretches of time.
#[derive(Default)]
pub struct Diagnostics {
    units: f64,
    pub confusion: Option<Confusion>,
    /// How many hold the positive class, the rarest class, and a row that is predicted to be positive.
    pub positives: f64,
    rarest: f64,
    predicted: f64,
    /// How many rows have a class with a probability of about 0, and how many are in a class with exactly 0.
    sure: f64,
    sure_mistakes: f64,
    pub target_tail: TailShape,
    residual_tail: TailShape,
    pub drift: Option<Drift>,
    unconverged: bool,
}

impl Diagnostics {
    /// `decided` is `held` at the protocol's threshold.
    pub fn of(held: &OutOfFold, decided: &OutOfFold, model: &Model, protocol: &Protocol) -> Diagnostics {
        let holding = |terms: &mut dyn Iterator<Item = f64>| {
            held.by_unit(terms).iter().filter(|&&sum| sum > 0.0).count() as f64
        };
        let mut diagnostics = Diagnostics {
            units: holding(&mut held.y.iter().map(|_| 1.0)),
            drift: protocol.is_forward().then(|| Drift::of(held)).flatten(),
            unconverged: held.unconverged,
            ..Diagnostics::default()
        };
        let confusion = (!protocol.classes.is_empty()).then(|| Confusion::of(decided.all(None)));
        if let Some(confusion) = &confusion {
            let of_class =
                |class: usize| holding(&mut held.y.iter().map(|&y| f64::from(y as usize == class)));
            let fewest = |count: fn(&Confusion, usize) -> f64| {
                let present = (0..confusion.classes).filter(|&class| confusion.actual(class) > 0.0);
                present.min_by_key(|&class| count(confusion, class) as usize).unwrap_or(0)
            };
            diagnostics.rarest = of_class(fewest(Confusion::actual));
            diagnostics.positives = protocol.positive.map_or(diagnostics.rarest, of_class);
            let class = protocol.positive.unwrap_or_else(|| fewest(Confusion::predicted)) as f64;
            diagnostics.predicted = holding(
                &mut decided
                    .all(None)
                    .each()
                    .map(|(prediction, _)| 1.0 - Loss::ZeroOne.of_any(prediction, class)),
            );
            let least = LEAST_PROBABILITY + few_votes(model);
            for (prediction, y) in held.all(None).each() {
                diagnostics.sure += f64::from(prediction.iter().any(|&probability| probability <= least));
                diagnostics.sure_mistakes += f64::from(prediction[y as usize] <= LEAST_PROBABILITY);
            }
        } else {
            diagnostics.target_tail = TailShape::of(held.y.clone());
            diagnostics.residual_tail = TailShape::of(held.residuals(0));
        }
        Diagnostics { confusion, ..diagnostics }
    }

    /// The number of units that limits how well this metric is known.
    pub fn behind(&self, metric: &Metric) -> f64 {
        match metric.rests_on {
            RestsOn::All => self.units,
            RestsOn::Rarest => self.rarest,
            RestsOn::Positives => self.positives,
            RestsOn::Predicted => self.predicted,
        }
    }

    /// The longer of the target's tail and the residuals'.
    pub fn tail_length(&self, metric: &Metric) -> f64 {
        self.target_tail.length(metric).max(self.residual_tail.length(metric))
    }

    pub fn caution(
        &self,
        metric: &Metric,
        score: &Score,
        interval: &ScoreInterval,
        protocol: &Protocol,
    ) -> Option<&'static str> {
        let has_few_units = self.units < FEWEST_UNITS;
        let is_of_predicted = matches!(metric.rests_on, RestsOn::Predicted);
        let cases = if is_of_predicted { self.positives } else { self.behind(metric) };
        let is_few = !protocol.classes.is_empty() && cases < FEWEST_CASES;
        // Sure mistakes may have been missed by luck: up to half of the sure predictions, but no more than three.
        let unseen = -libm::log(LEAST_PROBABILITY) * (self.sure * 0.5).min(3.0) / protocol.rows as f64;
        let reasons = [
            (self.unconverged, "the fitting stopped before it found the best weights"),
            (
                self.drift == Some(Drift::Trend),
                "the target drifts over time, so the error may still be rising",
            ),
            (
                self.drift == Some(Drift::Wandering),
                "the errors change slowly over time, so the next rows may be much easier or harder to predict",
            ),
            (
                self.target_tail.defeats(metric),
                "the target has a long tail, so the true error may be far larger than this score",
            ),
            (
                protocol.is_panel(),
                "all the test rows come from one period of time, and the interval does not allow for a later \
                 period being different",
            ),
            (protocol.rows < FEWEST_ROWS, "there are fewer than 30 rows, so the interval is rough"),
            (
                protocol.group.is_some() && has_few_units,
                "there are fewer than 20 groups, so the interval is rough",
            ),
            (
                protocol.is_forward() && has_few_units,
                "fewer than 20 different times are tested, so the interval is rough",
            ),
            (is_few, "a class has fewer than ten rows or groups, so the interval is rough"),
            (
                metric.punishes_certainty() && self.sure_mistakes < FEWEST_SURE_MISTAKES && unseen > score.se,
                "this model gives some classes a probability of 0, and one such mistake can dominate the log loss",
            ),
            (
                self.residual_tail.defeats(metric),
                "the residuals have a long tail, so the true error may be far larger than this score",
            ),
            (
                protocol.positive.is_none() && is_of_predicted && self.predicted < FEWEST_CASES,
                "a class is predicted fewer than ten times, so the interval is rough",
            ),
            (
                interval.is_unstable,
                "this score changes a lot from fit to fit, so the final model may score outside the interval",
            ),
            (score.freedom < FEWEST_DEGREES, "a few rows cause most of the error, so the interval is rough"),
        ];
        reasons.into_iter().find(|reason| reason.0).map(|reason| reason.1)
    }
}

/// A model that gives a class this share of its votes in one row may well give it none in the next.
fn few_votes(model: &Model) -> f64 {
    let share = |(voters, votes): (Param, f64)| {
        let is_fixed = model.grids.iter().all(|grid| grid.param.key != voters.key);
        Some((votes + 0.01) / model.keys().get(voters.key).filter(|_| is_fixed)?.parse::<f64>().ok()?)
    };
    // Boosting has trees too, but they do not vote.
    let voters = if model.has(Trait::Randomised) { (params::TREES, 2.0) } else { (params::T, 1.0) };
    share(voters).unwrap_or(0.0)
}
