//! The area under the ROC curve, by Mann and Whitney's count of pairs.

use super::{Guessing, Measure, Metric, Predictions, RestsOn, SensitiveTo, quotient};
use crate::sample::Task;
use crate::tally::order_of;

pub static METRIC: Metric = Metric {
    name: "auc",
    title: "AUC",
    about: "The area under the ROC curve: the chance that a positive row gets a higher probability than a negative row. \
            Guessing scores 0.5, and a perfect model scores 1.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: true,
    rests_on: RestsOn::Positives,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Scores(0.5),
    measure: Measure::WithinFolds(mean_area, influence),
};

fn mean_area(predictions: Predictions) -> Option<f64> {
    let areas: Vec<f64> =
        predictions.positives().filter_map(|class| Some(placements(predictions, class)?.0)).collect();
    quotient(areas.iter().sum(), areas.len() as f64)
}

/// `score` is the mean over all the folds, so this fold's distance from it counts too.
fn influence(predictions: Predictions, score: f64) -> Vec<f64> {
    let classes: Vec<_> =
        predictions.positives().filter_map(|class| placements(predictions, class)).collect();
    let count = classes.len() as f64;
    let distance = classes.iter().map(|class| class.0).sum::<f64>() / count - score;
    let term = |row: usize| {
        classes.iter().map(|(area, rows)| (rows[row].share - area + distance) / rows[row].peers).sum::<f64>()
            / count
    };
    (0..predictions.y.len()).map(term).collect()
}

/// DeLong's placement of a row.
#[derive(Clone, Default)]
struct Placement {
    /// The share of the other side's rows that it is rightly ranked against.
    share: f64,
    /// The number of rows on its own side.
    peers: f64,
}

/// The area for one class against the rest, with each row's placement. None unless both sides have a row.
fn placements(predictions: Predictions, class: usize) -> Option<(f64, Vec<Placement>)> {
    let is_positive = |row: &usize| predictions.y[*row] as usize == class;
    let probability = |row: usize| predictions.predicted[row * predictions.outputs() + class];
    let order: Vec<usize> = order_of((0..predictions.y.len()).map(probability)).collect();
    let positives = order.iter().copied().filter(is_positive).count() as f64;
    let negatives = order.len() as f64 - positives;
    let mut rows = vec![Placement::default(); order.len()];
    let (mut positives_below, mut negatives_below, mut wins) = (0.0, 0.0, 0.0);
    for tied in order.chunk_by(|&a, &b| probability(a) == probability(b)) {
        let hits = tied.iter().copied().filter(is_positive).count() as f64;
        let others = tied.len() as f64 - hits;
        let beaten = negatives_below + 0.5 * others;
        for row in tied {
            rows[*row] = if is_positive(row) {
                Placement { share: beaten / negatives, peers: positives }
            } else {
                Placement { share: 1.0 - (positives_below + 0.5 * hits) / positives, peers: negatives }
            };
        }
        wins += hits * beaten;
        (positives_below, negatives_below) = (positives_below + hits, negatives_below + others);
    }
    Some((quotient(wins, positives * negatives)?, rows))
}
