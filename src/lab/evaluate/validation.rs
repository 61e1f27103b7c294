//! The validation curve: one model's score on the whole table at each value of the swept setting.

use super::{Leaderboard, Model, Protocol};
use crate::sample::mean;
use crate::scenario::params::{LEARNER, TUNE, VALUES};
use crate::scenario::{Flexibility, OwnedParam};
use crate::schedule::View;
use crate::study::Experiment;
use crate::tally::{Estimate, mean_and_variance};

pub struct ValidationCurve<'a> {
    pub param: &'a OwnedParam,
    pub model: &'a Model,
    /// Those that have a score so far, in rising order of the setting.
    pub points: Vec<CurvePoint>,
    /// Every value of the setting that will be scored.
    pub values: Vec<f64>,
    /// Once all are in, if the setting is the model's own.
    pub choice: Option<ChosenValues>,
}

pub struct CurvePoint {
    pub value: f64,
    pub estimate: Estimate,
    pub repeats: Vec<f64>,
    pub folds: Vec<f64>,
    score: f64,
    /// The textbook one: the deviation of a repeat's fold scores over √k.
    standard_error: f64,
}

/// Places among the points.
pub struct ChosenValues {
    pub best: usize,
    /// The simplest whose score is no worse than `limit`, which is one standard error from the best score.
    pub simplest: usize,
    pub limit: f64,
}

impl Protocol {
    /// The first model that has this setting, or else the first of all.
    pub fn model_with(&self, key: &str) -> &Model {
        self.models.iter().find(|model| model.keys().get(key).is_some()).unwrap_or(&self.models[0])
    }
}

impl<'a> ValidationCurve<'a> {
    /// None unless the scenario sweeps. It asks the view for its runs.
    pub fn of(experiment: &'a Experiment, view: &View) -> Option<Self> {
        let (protocol, key) = (experiment.study.evaluation()?, experiment.swept_key()?);
        let (param, model) = (&experiment.scenario.entry(key)?.param, protocol.model_with(key));
        let keeps_tune = model.name == protocol.models[0].name && experiment.scenario.text(TUNE.key) != key;
        let (mut points, mut values, mut is_complete) = (Vec::new(), Vec::new(), true);
        for (value, query) in experiment.along(key, None) {
            let query = match keeps_tune {
                true => query,
                false => query.with(LEARNER.key, &model.name).without(TUNE.key).without(VALUES.key),
            };
            let Some(leaderboard) = view.full(&query).and_then(|run| run.progress_as::<Leaderboard>()) else {
                continue;
            };
            values.push(value);
            is_complete &= leaderboard.runs[0].is_finished();
            points.extend(CurvePoint::of(value, leaderboard));
        }
        let is_chosen = is_complete && model.keys().get(key).is_some();
        let choice = is_chosen.then(|| ChosenValues::among(&points, param, protocol)).flatten();
        Some(Self { param, model, points, values, choice })
    }
}

impl CurvePoint {
    fn of(value: f64, Leaderboard { protocol, runs, .. }: &Leaderboard) -> Option<Self> {
        let placing = runs[0].placing(protocol.metric)?;
        let score = placing.score?;
        let rounds =
            || runs[0].rounds.iter().filter_map(|round| Some(&round.score(protocol.metric, protocol)?.0));
        let error = |folds: &[f64]| {
            let known: Vec<f64> = folds.iter().copied().filter(|fold| !fold.is_nan()).collect();
            if known.len() > 1 { (mean_and_variance(&known).1 / known.len() as f64).sqrt() } else { 0.0 }
        };
        Some(Self {
            value,
            estimate: placing.estimate,
            repeats: rounds().map(|round| round.value).collect(),
            folds: score.alone,
            score: score.value,
            standard_error: mean(&rounds().map(|round| error(&round.folds)).collect::<Vec<_>>()),
        })
    }
}

impl ChosenValues {
    fn among(points: &[CurvePoint], param: &OwnedParam, protocol: &Protocol) -> Option<Self> {
        let mut simplest_first: Vec<usize> = (0..points.len()).collect();
        if param.flexibility == Flexibility::Falls {
            simplest_first.reverse();
        }
        let sign = if protocol.metric.higher_is_better { -1.0 } else { 1.0 };
        let loss = |at: usize| sign * points[at].score;
        let best = simplest_first.iter().copied().min_by(|&a, &b| loss(a).total_cmp(&loss(b)))?;
        let limit = loss(best) + points[best].standard_error;
        Some(Self {
            best,
            simplest: simplest_first.into_iter().find(|&at| loss(at) <= limit)?,
            limit: sign * limit,
        })
    }
}
