//! The area under the ROC curve, by Mann and Whitney's count of pairs.

use super::{Measure, Metric, RestsOn, quotient};
use crate::sample::Task;

use crate::tally::order_of;

pub static METRIC: Metric = Metric {
    name: "auc",
    title: "AUC",
    about: "The chance that a positive row gets a higher probability than another row. Guessing gets ½.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: true,
    rests_on: RestsOn::Positives,
    measure: Measure::WithinFolds(
        |predictions| {
            let chance = |row: usize| predictions.said[row * predictions.outputs() + predictions.positive];
            let order: Vec<usize> = order_of((0..predictions.y.len()).map(chance)).collect();
            let (mut positives, mut negatives, mut wins) = (0.0, 0.0, 0.0);
            for tied in order.chunk_by(|&a, &b| chance(a) == chance(b)) {
                let hits =
                    tied.iter().filter(|&&row| predictions.y[row] as usize == predictions.positive).count()
                        as f64;
                let others = tied.len() as f64 - hits;
                wins += hits * (negatives + 0.5 * others);
                (positives, negatives) = (positives + hits, negatives + others);
            }
            quotient(wins, positives * negatives)
        },
        |predictions, area| {
            // DeLong's placements: the share of the other side's rows that a row is on the right side of.
            let is_hit = |row: &usize| predictions.y[*row] as usize == predictions.positive;
            let chance = |row: usize| predictions.said[row * predictions.outputs() + predictions.positive];
            let order: Vec<usize> = order_of((0..predictions.y.len()).map(chance)).collect();
            let positives = order.iter().copied().filter(is_hit).count() as f64;
            let negatives = order.len() as f64 - positives;
            let (mut terms, mut hits_below, mut others_below) = (vec![0.0; order.len()], 0.0, 0.0);
            for tied in order.chunk_by(|&a, &b| chance(a) == chance(b)) {
                let hits = tied.iter().copied().filter(is_hit).count() as f64;
                let others = tied.len() as f64 - hits;
                let of_hit = ((others_below + 0.5 * others) / negatives - area) / positives;
                let of_other = (1.0 - (hits_below + 0.5 * hits) / positives - area) / negatives;
                tied.iter().for_each(|row| terms[*row] = if is_hit(row) { of_hit } else { of_other });
                (hits_below, others_below) = (hits_below + hits, others_below + others);
            }
            terms
        },
    ),
};
