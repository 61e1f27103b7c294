//! Scores of predictions: one file each, and one row in [`METRICS`].

mod auc;
mod average_precision;
mod balanced_error;
mod brier;
mod confusion;
mod cuts;
mod error;
mod linearised;
mod log_loss;
mod loss;
mod mae;
mod no_information;
mod r2;
mod retrieval;
mod squared;

pub use auc::METRIC as AUC;
pub use average_precision::METRIC as AVERAGE_PRECISION;
pub use balanced_error::METRIC as BALANCED_ERROR;
pub use brier::METRIC as BRIER;
pub use confusion::Confusion;
pub use error::METRIC as ERROR;
pub use log_loss::LEAST_PROBABILITY;
pub use loss::{Loss, chance_of_predicting, likeliest};
pub use mae::METRIC as MAE;
pub use squared::{MSE, RMSE};

use crate::sample::Task;

/// A fold of two rows has one pair at most, and so an AUC of 0 or 1. A metric that is taken within folds needs this many.
pub const SMALLEST_FOLD: usize = 3;

/// The first for each task is its usual one.
pub static METRICS: &[&Metric] = &[
    &error::METRIC,
    &balanced_error::METRIC,
    &log_loss::METRIC,
    &brier::METRIC,
    &auc::METRIC,
    &retrieval::PRECISION,
    &retrieval::RECALL,
    &retrieval::F1,
    &average_precision::METRIC,
    &squared::MSE,
    &squared::RMSE,
    &mae::METRIC,
    &r2::METRIC,
];

#[derive(Debug)]
pub struct Metric {
    pub name: &'static str,
    pub title: &'static str,
    /// One sentence on what it measures.
    pub about: &'static str,
    pub task: Task,
    pub higher_is_better: bool,
    /// The least and the most that it can be.
    pub range: (f64, f64),
    pub measure: Measure,
    /// A predicted class without its probability will not do.
    pub needs_probabilities: bool,
    pub rests_on: RestsOn,
    pub sensitive_to: SensitiveTo,
    pub guessing: Guessing,
}

/// The true score of predictions that ignore the features, where that is the same on any data.
#[derive(Debug)]
pub enum Guessing {
    Varies,
    Scores(f64),
    AtMost(f64),
}

/// What a score's interval must allow for.
#[derive(Debug, PartialEq)]
pub enum SensitiveTo {
    /// Only which rows happen to be in the table.
    Rows,
    /// Also the noise that fits have learnt, since the score of a constant prediction hardly depends on the rows.
    Noise,
    /// Also how readily a fit predicts the positive class. The score's denominator gives the predicted positives this
    /// weight, and the actual ones the rest.
    Threshold(f64),
}

/// The rows whose number limits how well a score is known.
#[derive(Debug)]
pub enum RestsOn {
    All,
    Rarest,
    Positives,
    /// Those that are predicted to be positive.
    Predicted,
}

/// Given a score, how far each row moves it, to first order. The spread of these terms gives the score's error.
type InfluenceFn = fn(Predictions, f64) -> Vec<f64>;

/// What a prediction and its truth add above and below the line of a ratio.
type Terms<'a> = &'a dyn Fn(&[f64], f64) -> (f64, f64);

#[derive(Debug)]
pub enum Measure {
    /// The mean of a loss.
    Mean(Loss),
    /// Taken once over all the held-out predictions of a run.
    Pooled(fn(Predictions) -> Option<f64>, InfluenceFn),
    /// Taken within each fold and averaged, since different fits' predictions are not comparable.
    WithinFolds(fn(Predictions) -> Option<f64>, InfluenceFn),
}

#[derive(Clone, Copy)]
pub struct Predictions<'a> {
    /// For each example a number, or each class's probability.
    pub predicted: &'a [f64],
    pub y: &'a [f64],
    /// The class that AUC, precision and recall are about. With none, they are macro averages: means over the classes.
    pub positive: Option<usize>,
}

impl<'a> Predictions<'a> {
    pub fn outputs(self) -> usize {
        (self.predicted.len() / self.y.len().max(1)).max(1)
    }

    pub fn each(self) -> impl Iterator<Item = (&'a [f64], f64)> {
        self.predicted.chunks_exact(self.outputs()).zip(self.y.iter().copied())
    }

    /// The positive class, or every class.
    pub fn positives(self) -> std::ops::Range<usize> {
        self.positive.map_or(0..self.outputs(), |class| class..class + 1)
    }

    /// For a `ratio` of two sums, to which `terms` gives each row's parts.
    fn ratio_influence(self, ratio: f64, terms: Terms) -> Vec<f64> {
        let terms: Vec<(f64, f64)> = self.each().map(|(prediction, y)| terms(prediction, y)).collect();
        let total = terms.iter().map(|term| term.1).sum::<f64>().max(f64::MIN_POSITIVE);
        terms.iter().map(|(above, below)| (above - ratio * below) / total).collect()
    }

    pub fn mean(self, loss: Loss) -> Option<f64> {
        let total: f64 = self.each().map(|(prediction, y)| loss.of_any(prediction, y)).sum();
        quotient(total, self.y.len() as f64)
    }
}

impl Metric {
    pub fn suiting(task: Task) -> impl Iterator<Item = &'static Metric> {
        METRICS.iter().copied().filter(move |metric| metric.task.and(task).is_some())
    }

    /// None where it does not exist, as precision does not if nothing is predicted to be positive.
    pub fn of(&self, predictions: Predictions) -> Option<f64> {
        match self.measure {
            Measure::Mean(loss) => predictions.mean(loss),
            Measure::Pooled(measure, _) | Measure::WithinFolds(measure, _) => measure(predictions),
        }
    }

    pub fn influence(&self, predictions: Predictions, score: f64) -> Vec<f64> {
        match self.measure {
            Measure::Mean(loss) => {
                predictions.ratio_influence(score, &|prediction, y| (loss.of_any(prediction, y), 1.0))
            }
            Measure::Pooled(_, influence) | Measure::WithinFolds(_, influence) => {
                influence(predictions, score)
            }
        }
    }

    /// Whether it depends only on which class is predicted, and so on the threshold.
    pub fn depends_on_threshold(&self) -> bool {
        self.task == Task::Classes && !self.needs_probabilities
    }

    pub fn is_share(&self) -> bool {
        self.range == (0.0, 1.0)
    }

    /// One mistake that was made with certainty can outweigh all the other rows.
    pub fn punishes_certainty(&self) -> bool {
        self.needs_probabilities && self.range.1 == f64::INFINITY
    }

    pub fn perfect(&self) -> f64 {
        if self.higher_is_better { self.range.1 } else { self.range.0 }
    }

    /// The loss whose mean is this metric, or its distance from a perfect score if higher is better.
    pub fn loss(&'static self, positive: Option<usize>) -> Loss {
        if let Measure::Mean(loss) = self.measure { loss } else { Loss::Linearised(self, positive) }
    }

    pub fn is_within_folds(&self) -> bool {
        matches!(self.measure, Measure::WithinFolds(..))
    }
}

fn quotient(above: f64, below: f64) -> Option<f64> {
    (below > 0.0).then(|| above / below)
}
