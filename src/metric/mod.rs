//! Scores of predictions: one file each, and one row in [`METRICS`].

mod auc;
mod balanced_error;
mod brier;
mod confusion;
mod error;
mod log_loss;
mod loss;
mod mae;
mod r2;
mod retrieval;
mod squared;

pub use confusion::Confusion;
pub use loss::{Loss, chance_of_naming};

use crate::sample::Task;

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
    &squared::MSE,
    &squared::RMSE,
    &mae::METRIC,
    &r2::METRIC,
];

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
}

pub enum Measure {
    /// The mean of a loss, which the simulation labs can use on a table too.
    Mean(Loss),
    /// Taken once over all the held-out predictions of a run.
    Pooled(fn(Predictions) -> Option<f64>),
    /// Taken within each fold and averaged, since different fits' predictions are not comparable.
    WithinFolds(fn(Predictions) -> Option<f64>),
}

#[derive(Clone, Copy)]
pub struct Predictions<'a> {
    /// For each example a number, or each class's probability.
    pub said: &'a [f64],
    pub y: &'a [f64],
    /// The class that AUC, precision and recall are about.
    pub positive: usize,
}

impl<'a> Predictions<'a> {
    pub fn outputs(self) -> usize {
        (self.said.len() / self.y.len().max(1)).max(1)
    }

    pub fn each(self) -> impl Iterator<Item = (&'a [f64], f64)> {
        self.said.chunks_exact(self.outputs()).zip(self.y.iter().copied())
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

    /// None where it does not exist, as precision does not if nothing is called positive.
    pub fn of(&self, predictions: Predictions) -> Option<f64> {
        match self.measure {
            Measure::Mean(loss) => predictions.mean(loss),
            Measure::Pooled(measure) | Measure::WithinFolds(measure) => measure(predictions),
        }
    }

    pub fn loss(&self) -> Option<Loss> {
        if let Measure::Mean(loss) = self.measure { Some(loss) } else { None }
    }
}

fn quotient(above: f64, below: f64) -> Option<f64> {
    (below > 0.0).then(|| above / below)
}
