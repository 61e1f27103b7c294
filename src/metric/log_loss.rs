//! Minus the logarithm of the probability given to the right class.

use super::{Guessing, Loss, Measure, Metric, RestsOn, SensitiveTo};
use crate::sample::Task;

/// scikit-learn's floor, which keeps a sure mistake finite.
pub const LEAST_PROBABILITY: f64 = f64::EPSILON;

pub static METRIC: Metric = Metric {
    name: "log_loss",
    title: "Log loss",
    about: "The mean of minus the logarithm of the probability given to the actual class. A probability of 0 counts as a loss of 36.",
    task: Task::Classes,
    higher_is_better: false,
    range: (0.0, f64::INFINITY),
    needs_probabilities: true,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Noise,
    guessing: Guessing::Varies,
    measure: Measure::Mean(Loss::Other(|prediction, y| {
        0.0 - libm::log(prediction[y as usize].max(LEAST_PROBABILITY))
    })),
};
