//! One round of folds, scored: every metric, and what the figures draw.

use super::cautions::Diagnostics;
use super::curves;
use super::interval::ScoreInterval;
use super::out_of_fold::{OutOfFold, Pick};
use super::score::Score;
use super::{Model, Protocol};
use crate::metric::{Measure, Metric, SMALLEST_FOLD};
use crate::scenario::params::THRESHOLD;
use crate::tally::Estimate;
use std::rc::Rc;

const DRAWN_ROWS: usize = 1500;

pub struct Round {
    /// One for each metric that suits the task.
    scores: Vec<Option<(Score, ScoreInterval)>>,
    pub diagnostics: Diagnostics,
    pub picks: Vec<Pick>,
    /// The mean ROC curve, and those of the first few folds.
    pub roc: Vec<Vec<[f64; 2]>>,
    pub precision_recall: Vec<[f64; 2]>,
    /// Some of the rows' actual and predicted values.
    pub scatter: Vec<[f64; 2]>,
    pub rows: usize,
}

impl Round {
    pub fn of(held: OutOfFold, model: &Model, protocol: &Protocol) -> Round {
        let (all, as_one) = (held.all(protocol.positive), protocol.has_foreign_folds(model));
        let has_moved = protocol.threshold != THRESHOLD.default && !model.has_no_probabilities();
        let moved =
            protocol.positive.filter(|_| has_moved).map(|class| held.decided_at(protocol.threshold, class));
        let decided = moved.as_ref().unwrap_or(&held);
        let diagnostics = Diagnostics::of(&held, decided, model, protocol);
        let scored = |metric: &Metric| {
            let scored = if metric.depends_on_threshold() { decided } else { &held };
            let score = Score::of(metric, scored, protocol.positive, as_one)?;
            let interval = ScoreInterval::of(metric, &score, &held, model, protocol, &diagnostics);
            Some((score, interval))
        };
        let (mut roc, mut precision_recall, mut scatter) = Default::default();
        if protocol.classes.is_empty() {
            let step = held.y.len().div_ceil(DRAWN_ROWS).max(1);
            scatter = all.each().step_by(step).map(|(prediction, y)| [y, prediction[0]]).collect();
        } else {
            let folds = held.folds.iter().map(|rows| held.stretch(rows.clone(), protocol.positive));
            roc = curves::roc(&if as_one { vec![all] } else { folds.collect() });
            precision_recall = curves::precision_recall(all);
        }
        let scores = protocol.metrics().map(scored).collect();
        Round { scores, diagnostics, rows: held.y.len(), picks: held.picks, roc, precision_recall, scatter }
    }

    pub fn score(&self, metric: &Metric, protocol: &Protocol) -> Option<&(Score, ScoreInterval)> {
        self.scores[protocol.metrics().position(|other| other.name == metric.name)?].as_ref()
    }

    fn why_undefined(&self, metric: &Metric, model: &Model, protocol: &Protocol) -> &'static str {
        match metric.measure {
            _ if self.rows == 0 => {
                "undefined: the rows that have a target cannot be split into training rows and test rows"
            }
            Measure::WithinFolds(..)
                if self.rows < SMALLEST_FOLD * protocol.k && !protocol.has_foreign_folds(model) =>
            {
                "undefined: AUC is taken within each fold, and these folds have fewer than three rows"
            }
            Measure::WithinFolds(..) => "undefined: no fold holds both the positive class and another",
            _ if protocol.classes.is_empty() => "undefined: the held-out targets do not vary",
            _ if self.diagnostics.positives == 0.0 => "undefined: no held-out row is positive",
            _ => "undefined: no row is predicted to be positive",
        }
    }
}

/// A metric's mean over some rounds, with its estimate.
pub fn summary(
    rounds: &[Rc<Round>],
    metric: &Metric,
    model: &Model,
    protocol: &Protocol,
) -> (Option<Score>, Estimate) {
    if metric.needs_probabilities && model.has_no_probabilities() {
        return (
            None,
            Estimate::undefined("undefined: it needs probabilities, and this column holds predicted classes"),
        );
    }
    let Some(scored) = rounds.iter().map(|round| round.score(metric, protocol)).collect::<Option<Vec<_>>>()
    else {
        return (None, Estimate::undefined(rounds[0].why_undefined(metric, model, protocol)));
    };
    let score = Score::mean(&scored.iter().map(|it| &it.0).collect::<Vec<_>>());
    let mean = |part: fn(&ScoreInterval) -> f64| {
        scored.iter().map(|it| part(&it.1)).sum::<f64>() / scored.len() as f64
    };
    let estimate =
        Estimate::new(score.value, mean(|it| it.se)).with_interval(mean(|it| it.low), mean(|it| it.high));
    // One repeat in many would raise a doubt by chance, so most of them must.
    let caution = |(round, scored): (&Rc<Round>, &&(Score, ScoreInterval))| {
        round.diagnostics.caution(metric, &score, &scored.1, protocol)
    };
    let cautions: Vec<_> = rounds.iter().zip(&scored).filter_map(caution).collect();
    let caution = cautions.first().filter(|_| 2 * cautions.len() >= rounds.len());
    (Some(score), caution.into_iter().copied().fold(estimate, Estimate::cautioned))
}
