//! Precision, recall and their harmonic mean, for the positive class against the rest.

use super::{Confusion, Measure, Metric, quotient};
use crate::sample::Task;

pub static PRECISION: Metric = Metric {
    name: "precision",
    title: "Precision",
    about: "Of the rows called positive, the share that are.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    measure: Measure::Pooled(|predictions| {
        let (confusion, class) = (Confusion::of(predictions), predictions.positive);
        quotient(confusion.count(class, class), confusion.named(class))
    }),
};

pub static RECALL: Metric = Metric {
    name: "recall",
    title: "Recall",
    about: "Of the positive rows, the share that are called so.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    measure: Measure::Pooled(|predictions| Confusion::of(predictions).recall(predictions.positive)),
};

pub static F1: Metric = Metric {
    name: "f1",
    title: "F1",
    about: "The harmonic mean of precision and recall.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    measure: Measure::Pooled(|predictions| {
        let (confusion, class) = (Confusion::of(predictions), predictions.positive);
        quotient(2.0 * confusion.count(class, class), confusion.named(class) + confusion.actual(class))
    }),
};
