//! The area under the ROC curve, by Mann and Whitney's count of pairs.

use super::{Measure, Metric, quotient};
use crate::sample::Task;

use crate::tally::order_of;

pub static METRIC: Metric = Metric {
    name: "auc",
    title: "AUC",
    about: "The chance that a positive row gets a higher probability than another row. Guessing gets ½.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    measure: Measure::WithinFolds(|predictions| {
        let chance = |row: usize| predictions.said[row * predictions.outputs() + predictions.positive];
        let order: Vec<usize> = order_of((0..predictions.y.len()).map(chance)).collect();
        let (mut positives, mut negatives, mut wins) = (0.0, 0.0, 0.0);
        for tied in order.chunk_by(|&a, &b| chance(a) == chance(b)) {
            let hits = tied.iter().filter(|&&row| predictions.y[row] as usize == predictions.positive).count()
                as f64;
            let others = tied.len() as f64 - hits;
            wins += hits * (negatives + 0.5 * others);
            (positives, negatives) = (positives + hits, negatives + others);
        }
        quotient(wins, positives * negatives)
    }),
};
