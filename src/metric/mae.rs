//! The absolute error.

use super::{Guessing, Loss, Measure, Metric, RestsOn, SensitiveTo};
use crate::sample::Task;

pub static METRIC: Metric = Metric {
    name: "mae",
    title: "Mean absolute error",
    about: "The mean distance between the predicted and the actual value, in the units of the target.",
    task: Task::Numbers,
    higher_is_better: false,
    range: (0.0, f64::INFINITY),
    needs_probabilities: false,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Varies,
    measure: Measure::Mean(Loss::Insensitive(0.0)),
};
