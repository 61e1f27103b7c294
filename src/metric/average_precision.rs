//! The area under the precision–recall curve, as scikit-learn's `average_precision_score` takes it.

use super::{Guessing, Measure, Metric, Predictions, RestsOn, SensitiveTo, quotient};
use crate::sample::{Task, add_scaled, mean};

pub static METRIC: Metric = Metric {
    name: "average_precision",
    title: "Average precision",
    about: "The area under the precision–recall curve. Guessing scores the share of the rows that are positive, and a \
            perfect model scores 1.",
    task: Task::Classes,
    higher_is_better: true,
    range: (0.0, 1.0),
    needs_probabilities: true,
    rests_on: RestsOn::Positives,
    sensitive_to: SensitiveTo::Rows,
    guessing: Guessing::Varies,
    measure: Measure::Pooled(mean_area, |predictions, _| influence(predictions)),
};

fn mean_area(predictions: Predictions) -> Option<f64> {
    let area = |class| {
        let cuts = predictions.cuts(class).1;
        quotient(cuts.iter().map(|cut| cut.new_hits * cut.precision()).sum(), cuts.last()?.hits)
    };
    let areas: Vec<f64> = predictions.positives().filter_map(area).collect();
    quotient(areas.iter().sum(), areas.len() as f64)
}

/// The few rows with the highest probabilities move the area a lot, so a derivative would understate their influence.
/// This is the jackknife: the exact change when each row is left out.
fn influence(predictions: Predictions) -> Vec<f64> {
    let (mut terms, mut classes) = (vec![0.0; predictions.y.len()], 0.0);
    for without in predictions.positives().filter_map(|class| areas_without_each(predictions, class)) {
        let centre = mean(&without);
        add_scaled(&mut terms, 1.0, &without.iter().map(|area| centre - area).collect::<Vec<_>>());
        classes += 1.0;
    }
    terms.iter().map(|term| term / f64::max(classes, 1.0)).collect()
}

fn areas_without_each(predictions: Predictions, class: usize) -> Option<Vec<f64>> {
    let (order, cuts) = predictions.cuts(class);
    let positives = cuts.last().map(|cut| cut.hits).filter(|&hits| hits > 0.0)?;
    // Precisions are summed over the positive rows. Those above a row stay as they are when it is left out. Those
    // below it change in one way if it is negative, and in another if it is positive.
    let mut above: f64 = cuts.iter().map(|cut| cut.new_hits * cut.precision()).sum();
    let (mut below, mut areas) = ([0.0; 2], vec![0.0; order.len()]);
    for cut in cuts.iter().rev() {
        above -= cut.new_hits * cut.precision();
        let precisions = [0.0, 1.0].map(|own| (cut.hits - own) / (cut.rows.end as f64 - 1.0).max(1.0));
        below = [0, 1].map(|own| below[own] + cut.new_hits * precisions[own]);
        for &row in &order[cut.rows.clone()] {
            areas[row] = match predictions.y[row] as usize == class {
                true => (above + below[1] - precisions[1]) / (positives - 1.0).max(1.0),
                false => (above + below[0]) / positives,
            };
        }
    }
    Some(areas)
}
