//! One round of folds, scored: every metric, and what the figures draw.

use super::Setup;
use super::held_out::{HeldOut, Remarks};
use super::roc::curves;
use super::score::{SMALLEST_FOLD, Score};
use crate::metric::{Confusion, Loss, Measure, Metric, RestsOn};
use crate::tally::Estimate;

/// Below these counts the interval is not to be relied on.
const FEWEST_ERRORS: f64 = 10.0;
const FEWEST_GROUPS: f64 = 20.0;
const FEWEST_ROWS: f64 = 30.0;
const FEWEST_DEGREES: f64 = 4.0;
const NO_SKILL: f64 = 0.15;

const DRAWN_ROWS: usize = 1500;

pub struct Round {
    /// One for each metric that suits the task.
    scores: Vec<Option<Score>>,
    pub remarks: Remarks,
    pub confusion: Option<Confusion>,
    /// The share of positives found at each step in false alarms: averaged over the folds, and in the first few.
    pub roc: Vec<Vec<[f64; 2]>>,
    /// Some of the rows' truths and predictions.
    pub scatter: Vec<[f64; 2]>,
    pub rows: usize,
    units: f64,
    /// How many units hold a mistake or, if fewer, a right answer.
    errors: f64,
    /// How many hold the positive class, the rarest class, and a row that is called positive.
    positives: f64,
    rarest: f64,
    called: f64,
}

impl Round {
    pub fn of(held: HeldOut, setup: &Setup) -> Round {
        let (all, as_one) = (held.all(setup.positive), setup.has_foreign_folds());
        let holding = |terms: &mut dyn Iterator<Item = f64>| {
            held.by_unit(terms).iter().filter(|&&sum| sum > 0.0).count() as f64
        };
        let holding_class =
            |class: usize| holding(&mut held.y.iter().map(|&y| f64::from(y as usize == class)));
        let units = holding(&mut held.y.iter().map(|_| 1.0));
        let mut round = Round {
            scores: setup.metrics().map(|metric| Score::of(metric, &held, setup.positive, as_one)).collect(),
            remarks: Remarks::default(),
            confusion: None,
            roc: Vec::new(),
            scatter: Vec::new(),
            rows: held.y.len(),
            units,
            errors: f64::MAX,
            positives: units,
            rarest: units,
            called: units,
        };
        if setup.classes.is_empty() {
            let step = held.y.len().div_ceil(DRAWN_ROWS).max(1);
            round.scatter = all.each().step_by(step).map(|(said, y)| [y, said[0]]).collect();
        } else {
            let losses: Vec<f64> = all.each().map(|(said, y)| Loss::ZeroOne.of_any(said, y)).collect();
            round.errors =
                holding(&mut losses.iter().copied()).min(holding(&mut losses.iter().map(|loss| 1.0 - loss)));
            let confusion = Confusion::of(all);
            let present = || (0..confusion.classes).filter(|&class| confusion.actual(class) > 0.0);
            let rarest = present().min_by_key(|&class| confusion.actual(class) as usize).unwrap_or(0);
            let least_called = present().min_by_key(|&class| confusion.named(class) as usize).unwrap_or(0);
            let called = setup.positive.unwrap_or(least_called) as f64;
            (round.positives, round.rarest) =
                (holding_class(setup.positive.unwrap_or(rarest)), holding_class(rarest));
            round.called = holding(&mut all.each().map(|(said, _)| 1.0 - Loss::ZeroOne.of_any(said, called)));
            round.confusion = Some(confusion);
            let folds = held.folds.iter().map(|rows| held.predictions(rows.clone(), setup.positive));
            round.roc = curves(&if as_one { vec![all] } else { folds.collect() });
        }
        Round { remarks: held.remarks, ..round }
    }
}

/// A metric's mean over some rounds, with its estimate.
pub fn summary(rounds: &[Round], metric: &Metric, setup: &Setup) -> (Option<Score>, Estimate) {
    let place = setup.metrics().position(|other| other.name == metric.name).unwrap_or(0);
    let scores: Option<Vec<&Score>> = rounds.iter().map(|round| round.scores[place].as_ref()).collect();
    let first = &rounds[0];
    if metric.needs_probabilities && setup.chosen().names_classes_only() {
        return (
            None,
            Estimate::undefined("undefined: it needs probabilities, and this column names classes"),
        );
    }
    let Some(score) = scores.map(|scores| Score::mean(&scores)) else {
        let why = match metric.measure {
            _ if first.rows == 0 => "undefined: the rows that have a target are all in one fold",
            Measure::WithinFolds(..) if first.rows < SMALLEST_FOLD * setup.k => {
                "undefined: AUC is taken within each fold, and these folds have fewer than three rows"
            }
            Measure::WithinFolds(..) => "undefined: no fold holds both the positive class and another",
            _ if setup.classes.is_empty() => "undefined: the held-out targets do not vary",
            _ if first.positives == 0.0 => "undefined: no held-out row is positive",
            _ => "undefined: no row is called positive",
        };
        return (None, Estimate::undefined(why));
    };
    let evidence = match metric.rests_on {
        RestsOn::All => first.units,
        RestsOn::Rarest => first.rarest,
        RestsOn::Positives => first.positives,
        RestsOn::Called => first.called,
    };
    let estimate = score.estimate(metric, setup.level, evidence);
    // R² sets a model against the mean, and where the two are alike its first-order terms cancel.
    let is_relative = metric.range.0 == f64::NEG_INFINITY;
    let doubts = [
        (rounds.iter().any(|round| round.remarks.unconverged), "the solver stopped short of the best fit"),
        (
            setup.group.is_some() && first.units < FEWEST_GROUPS,
            "with fewer than 20 groups, the interval is rough",
        ),
        (setup.rows < FEWEST_ROWS as usize, "with fewer than 30 rows, the interval is rough"),
        (
            !setup.classes.is_empty() && evidence < FEWEST_ERRORS,
            "it rests on fewer than ten cases of one class, so the interval is rough",
        ),
        (first.errors < FEWEST_ERRORS, "with fewer than ten mistakes, the interval is rough"),
        (is_relative && score.value.abs() < NO_SKILL, "with an R² so near to zero, the interval is rough"),
        (score.freedom < FEWEST_DEGREES, "a few rows make up most of the loss, so the interval is rough"),
    ];
    let caution = doubts.into_iter().find(|doubt| doubt.0).map(|doubt| doubt.1);
    (Some(score), caution.into_iter().fold(estimate, Estimate::cautioned))
}
