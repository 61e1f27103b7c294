//! Precision, recall and their harmonic mean, for the positive class against the rest.

use super::{Confusion, Measure, Metric, Predictions, RestsOn, chance_of_naming, quotient};
use crate::sample::Task;

pub static PRECISION: Metric = Metric {
    name: "precision",
    title: "Precision",
    about: "Of the rows called positive, the share that are.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::Called,
    measure: Measure::Pooled(
        |predictions| {
            let (confusion, class) = (Confusion::of(predictions), predictions.positive);
            quotient(confusion.count(class, class), confusion.named(class))
        },
        |predictions, score| influence(predictions, score, 1.0),
    ),
};

pub static RECALL: Metric = Metric {
    name: "recall",
    title: "Recall",
    about: "Of the positive rows, the share that are called so.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::Positives,
    measure: Measure::Pooled(
        |predictions| Confusion::of(predictions).recall(predictions.positive),
        |predictions, score| influence(predictions, score, 0.0),
    ),
};

pub static F1: Metric = Metric {
    name: "f1",
    title: "F1",
    about: "The harmonic mean of precision and recall.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::Positives,
    measure: Measure::Pooled(
        |predictions| {
            let (confusion, class) = (Confusion::of(predictions), predictions.positive);
            quotient(2.0 * confusion.count(class, class), confusion.named(class) + confusion.actual(class))
        },
        |predictions, score| influence(predictions, score, 0.5),
    ),
};

/// Each of the three is the hits over a blend of the rows called positive, with this weight, and those that are.
fn influence(predictions: Predictions, score: f64, weight: f64) -> Vec<f64> {
    predictions.ratio_influence(score, &|said, y| {
        let (called, is) =
            (chance_of_naming(said, predictions.positive), f64::from(y as usize == predictions.positive));
        (called * is, weight * called + (1.0 - weight) * is)
    })
}
