//! Minus the logarithm of the probability given to the right class.

use super::{Loss, Measure, Metric, RestsOn};
use crate::sample::Task;

/// scikit-learn's floor, which keeps a sure mistake finite.
const LEAST_PROBABILITY: f64 = f64::EPSILON;

pub static METRIC: Metric = Metric {
    name: "log_loss",
    title: "Log loss",
    about: "Minus the logarithm of the probability given to the right class. A sure mistake costs 36.",
    task: Task::Classes,
    higher_is_better: false,
    range: (0.0, f64::INFINITY),
    needs_probabilities: true,
    rests_on: RestsOn::All,
    measure: Measure::Mean(Loss::Other(|said, y| 0.0 - libm::log(said[y as usize].max(LEAST_PROBABILITY)))),
};
