//! The mean of the classes' own error rates.

use super::{Confusion, Measure, Metric, quotient};
use crate::sample::Task;

pub static METRIC: Metric = Metric {
    name: "balanced_error",
    title: "Balanced error",
    about: "The mean of the classes’ error rates, so that a rare class counts as much as a common one.",
    task: Task::Classes,
    higher_is_better: false,
    range: (0.0, 1.0),
    measure: Measure::Pooled(|predictions| {
        let confusion = Confusion::of(predictions);
        let recalls: Vec<f64> = (0..confusion.classes).filter_map(|class| confusion.recall(class)).collect();
        quotient(recalls.iter().map(|recall| 1.0 - recall).sum(), recalls.len() as f64)
    }),
};
