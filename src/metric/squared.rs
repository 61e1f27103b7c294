//! The mean squared error, and its root.

use super::{Guessing, Loss, Measure, Metric, RestsOn, SensitiveTo};
use crate::sample::Task;

pub static MSE: Metric = Metric {
    name: "mse",
    title: "Mean squared error",
    about: "The mean of the squared differences between predicted and actual values. Large errors count the most.",
    task: Task::Numbers,
    higher_is_better: false,
    range: (0.0, f64::INFINITY),
    needs_probabilities: false,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Varies,
    measure: Measure::Mean(Loss::Squared),
};

pub static RMSE: Metric = Metric {
    name: "rmse",
    title: "Root mean squared error",
    about: "The square root of the mean squared error. It is in the units of the target.",
    task: Task::Numbers,
    higher_is_better: false,
    range: (0.0, f64::INFINITY),
    needs_probabilities: false,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Varies,
    measure: Measure::Pooled(
        |predictions| predictions.mean(Loss::Squared).map(f64::sqrt),
        |predictions, root| {
            let squares = MSE.influence(predictions, root * root);
            squares.iter().map(|term| term / (2.0 * root).max(f64::MIN_POSITIVE)).collect()
        },
    ),
};
