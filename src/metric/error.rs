//! The 0-1 loss.

use super::{Guessing, Loss, Measure, Metric, RestsOn, SensitiveTo};
use crate::sample::Task;

pub static METRIC: Metric = Metric {
    name: "error",
    title: "Error rate",
    about: "The share of the rows whose class is predicted wrongly.",
    task: Task::Classes,
    higher_is_better: false,
    range: (0.0, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Varies,
    measure: Measure::Mean(Loss::ZeroOne),
};
