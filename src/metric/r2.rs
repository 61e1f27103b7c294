//! The coefficient of determination.

use super::{Guessing, Loss, Measure, Metric, RestsOn, SensitiveTo, quotient};
use crate::sample::Task;

pub static METRIC: Metric = Metric {
    name: "r2",
    title: "R²",
    about: "The share of the target’s variance that the predictions explain. Always predicting the mean scores about 0.",
    task: Task::Numbers,
    higher_is_better: true,
    range: (f64::NEG_INFINITY, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Noise,
    guessing: Guessing::AtMost(0.0),
    measure: Measure::Pooled(
        |predictions| {
            let (y, count) = (predictions.y, predictions.y.len() as f64);
            let mean = y.first()? + y.iter().map(|value| value - y[0]).sum::<f64>() / count;
            let variance = y.iter().map(|&value| Loss::Squared.of(mean, value)).sum::<f64>() / count;
            Some(1.0 - quotient(predictions.mean(Loss::Squared)?, variance)?)
        },
        |predictions, score| {
            let mean = predictions.y.iter().sum::<f64>() / predictions.y.len() as f64;
            predictions.ratio_influence(score - 1.0, &|prediction, y| {
                (-Loss::Squared.of_any(prediction, y), Loss::Squared.of(mean, y))
            })
        },
    ),
};
