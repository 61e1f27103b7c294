//! The mean of the classes' own error rates.

use super::{Confusion, Guessing, Measure, Metric, RestsOn, SensitiveTo, chance_of_predicting, quotient};
use crate::sample::Task;

pub static METRIC: Metric = Metric {
    name: "balanced_error",
    title: "Balanced error",
    about: "The mean of the classes’ error rates, so that a rare class counts as much as a common one.",
    task: Task::Classes,
    higher_is_better: false,
    range: (0.0, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::Rarest,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Varies,
    measure: Measure::Pooled(
        |predictions| {
            let confusion = Confusion::of(predictions);
            let recalls: Vec<f64> =
                (0..confusion.classes).filter_map(|class| confusion.recall(class)).collect();
            quotient(recalls.iter().map(|recall| 1.0 - recall).sum(), recalls.len() as f64)
        },
        |predictions, _| {
            let confusion = Confusion::of(predictions);
            let classes: Vec<_> = (0..confusion.classes)
                .map(|class| confusion.recall(class).map(|recall| (recall, confusion.actual(class))))
                .collect();
            let present = classes.iter().flatten().count() as f64;
            let term = |(prediction, y): (&[f64], f64)| {
                classes[y as usize].map_or(0.0, |(recall, rows)| {
                    (recall - chance_of_predicting(prediction, y as usize)) / rows / present
                })
            };
            predictions.each().map(term).collect()
        },
    ),
};
