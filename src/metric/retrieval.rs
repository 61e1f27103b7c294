//! Precision, recall and their harmonic mean, for the positive class against the rest, or averaged over the classes.

use super::{Confusion, Guessing, Measure, Metric, Predictions, RestsOn, SensitiveTo, likeliest, quotient};
use crate::sample::Task;

pub static PRECISION: Metric = Metric {
    name: "precision",
    title: "Precision",
    about: "The share of the rows predicted to be positive that are actually positive.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::Predicted,
    sensitive_to: SensitiveTo::Threshold(1.0),
    guessing: Guessing::Varies,
    measure: Measure::Pooled(
        |predictions| score(predictions, 1.0),
        |predictions, _| influence(predictions, 1.0),
    ),
};

pub static RECALL: Metric = Metric {
    name: "recall",
    title: "Recall",
    about: "The share of the actually positive rows that are predicted to be positive.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: false,
    rests_on: RestsOn::Positives,
    sensitive_to: SensitiveTo::Threshold(0.0),
    guessing: Guessing::Varies,
    measure: Measure::Pooled(
        |predictions| score(predictions, 0.0),
        |predictions, _| influence(predictions, 0.0),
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
    sensitive_to: SensitiveTo::Threshold(0.5),
    guessing: Guessing::Varies,
    measure: Measure::Pooled(
        |predictions| score(predictions, 0.5),
        |predictions, _| influence(predictions, 0.5),
    ),
};

/// Each of the three is a class's true positives over a blend of its predicted rows, with `weight`, and its actual
/// rows. This gives each class with its score and that blend. As in scikit-learn, a macro average counts an
/// undefined score as 0, and leaves out a class that is neither present nor predicted.
fn by_class(predictions: Predictions, weight: f64) -> Vec<(usize, f64, f64)> {
    let confusion = Confusion::of(predictions);
    let scored = |class: usize| {
        let (predicted, actual) = (confusion.predicted(class), confusion.actual(class));
        let blend = weight * predicted + (1.0 - weight) * actual;
        let counts_as_zero = predictions.positive.is_none() && predicted + actual > 0.0;
        Some((
            class,
            quotient(confusion.count(class, class), blend).or(counts_as_zero.then_some(0.0))?,
            blend,
        ))
    };
    predictions.positives().filter_map(scored).collect()
}

fn score(predictions: Predictions, weight: f64) -> Option<f64> {
    let classes = by_class(predictions, weight);
    quotient(classes.iter().map(|class| class.1).sum(), classes.len() as f64)
}

fn influence(predictions: Predictions, weight: f64) -> Vec<f64> {
    let classes = by_class(predictions, weight);
    let term = |(prediction, y): (&[f64], f64)| {
        let predicted: Vec<(usize, f64)> = likeliest(prediction).collect();
        let of_class = |&(class, score, blend): &(usize, f64, f64)| {
            let predicted_share = predicted.iter().find(|it| it.0 == class).map_or(0.0, |it| it.1);
            let is = f64::from(y as usize == class);
            quotient(predicted_share * is - score * (weight * predicted_share + (1.0 - weight) * is), blend)
        };
        classes.iter().filter_map(of_class).sum::<f64>() / classes.len() as f64
    };
    predictions.each().map(term).collect()
}
