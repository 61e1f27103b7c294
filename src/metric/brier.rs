//! The squared error of probabilities.

use super::{Guessing, Loss, Measure, Metric, RestsOn, SensitiveTo};
use crate::sample::Task;

pub static METRIC: Metric = Metric {
    name: "brier",
    title: "Brier score",
    about: "The mean squared error of the predicted probabilities. With three or more classes, it is summed over the classes.",
    task: Task::Classes,
    higher_is_better: false,
    range: (0.0, 2.0),
    needs_probabilities: true,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Noise,
    guessing: Guessing::Varies,
    measure: Measure::Mean(Loss::Other(|prediction, y| {
        let square =
            |(class, &chance): (usize, &f64)| Loss::Squared.of(chance, f64::from(class == y as usize));
        prediction.iter().enumerate().map(square).sum::<f64>() * if prediction.len() == 2 { 0.5 } else { 1.0 }
    })),
};
