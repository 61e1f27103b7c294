use crate::metric::{Guessing, Loss, Measure, Metric, RestsOn, SensitiveTo};
use crate::sample::Task;

pub static METRIC: Metric = Metric {
    name: "cubed",
    title: "Mean cubed error",
    about: "The mean cube of the distance between the predicted and the actual value.",
    task: Task::Numbers,
    higher_is_better: false,
    range: (0.0, f64::INFINITY),
    needs_probabilities: false,
    rests_on: RestsOn::All,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Varies,
    measure: Measure::Mean(Loss::Other(|prediction, y| libm::pow((prediction[0] - y).abs(), 3.0))),
};
