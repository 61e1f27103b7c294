//! What a first-order interval leaves out, each measured from the held-out predictions.

use super::interval::wilson;
use super::out_of_fold::OutOfFold;
use super::score::{Score, WIDENING};
use super::{Model, Protocol};
use crate::learner::Trait;
use crate::metric::{Confusion, Metric, RestsOn, SensitiveTo};
use crate::sample::{dot, mean};
use crate::tally::mean_and_variance;
use crate::tally::quantile::normal;

/// Of the tables from a long-tailed source, those that escape the caution lack their share of large losses. This
/// stretches the worse end as the tail's `length` nears its limit, and more so with few rows to judge it by.
pub fn for_tail(length: f64, rows: usize) -> f64 {
    let length = length.min(1.0);
    1.0 + 0.8 * (100.0 / rows as f64).clamp(1.0, 2.5) * length * length * length
}

/// A row's noise enters a score twice: in its own loss, and through the fits that predict the other rows. This is the
/// standard error of the second part, as a share of the squared error. It follows from the variance of the
/// predictions that the targets do not share.
pub fn learnt_noise(held: &OutOfFold, units: f64) -> f64 {
    let (mut unshared, mut squares) = (0.0, 0.0);
    for output in 0..held.outputs() {
        let mean = held.column(output).map(|(_, actual)| actual).sum::<f64>() / held.y.len() as f64;
        for (predicted, actual) in held.column(output) {
            unshared += (predicted - mean) * (predicted - actual);
            squares += (predicted - actual) * (predicted - actual);
        }
    }
    let share = if squares > 0.0 { (unshared / squares).clamp(0.0, 1.0) } else { 0.0 };
    2.0 * (share / units / (held.outputs().max(2) - 1) as f64).sqrt()
}

/// The deviation of the fits' true scores that follows from their rates of predicting the positive class.
pub fn between_thresholds(
    metric: &Metric,
    score: &Score,
    held: &OutOfFold,
    confusion: &Confusion,
    protocol: &Protocol,
) -> Option<f64> {
    let SensitiveTo::Threshold(weight) = metric.sensitive_to else { return None };
    let (class, rates) = (
        protocol.positive?,
        Some(held.positive_rates_at(protocol.threshold)).filter(|rates| rates.len() > 1)?,
    );
    let rows = held.y.len() as f64;
    let (actual, predicted) = (confusion.actual(class) / rows, confusion.predicted(class) / rows);
    // A row that fits disagree on is positive half the time or, where the features say nothing, as often as any row.
    let precision = confusion.count(class, class) / confusion.predicted(class).max(1.0);
    let doubtful = precision.clamp(actual.min(0.5), actual.max(0.5));
    let slope = (doubtful - weight * score.value) / (weight * predicted + (1.0 - weight) * actual);
    Some(slope.abs() * mean_and_variance(&rates).1.sqrt())
}

/// Fits that each ignore some class can between them predict every class. A mean over the classes is then better on
/// their pooled predictions than for any one fit. This is by how much, unless chance explains the missing classes.
pub fn pooling_gain(score: &Score, held: &OutOfFold, pooled: &Confusion) -> f64 {
    let (count, mut missing, mut scores) = (held.y.len() as f64, 0.0, Vec::new());
    for (rows, &alone) in held.folds.iter().zip(&score.alone) {
        let own = Confusion::of(held.stretch(rows.clone(), None));
        let ignored = (0..pooled.classes).filter(|&class| own.predicted(class) == 0.0);
        let is_constant = rows.len() >= 8 && ignored.clone().count() + 1 == pooled.classes;
        let expected = ignored.map(|class| pooled.predicted(class) * rows.len() as f64 / count);
        let expected =
            if is_constant { rows.len() as f64 } else { expected.filter(|&times| times >= 3.0).sum() };
        missing += expected;
        scores.extend((expected > 0.0).then_some(alone));
    }
    if missing < (count / 15.0).max(8.0) { 0.0 } else { (score.value - mean(&scores)).max(0.0) }
}

/// The deviation of the folds' scores beyond what their rows explain. It must be clear, unless it is to be expected:
/// in the probabilities of fits that were tuned to different values, and in the log loss of a tree.
pub fn between_folds(metric: &Metric, score: &Score, held: &OutOfFold, model: &Model) -> f64 {
    let folds: Vec<f64> = score.folds.iter().copied().filter(|fold| !fold.is_nan()).collect();
    let (count, plain, picks) = (folds.len() as f64, score.se / WIDENING, &held.picks);
    let is_retuned = metric.sensitive_to == SensitiveTo::Noise
        && metric.needs_probabilities
        && picks.iter().any(|pick| pick.value != picks[pick.grid].value);
    let is_likely =
        is_retuned || (metric.punishes_certainty() && model.learns() && model.has(Trait::Unstable));
    let margin = if is_likely { 0.0 } else { 3.0 } * (2.0 / (count - 1.0)).sqrt();
    let excess = mean_and_variance(&folds).1 - count * plain * plain * (1.0 + margin);
    excess.max(0.0).sqrt()
}

/// A class that is never found, or always, adds nothing to the first-order error of a mean over classes. So each
/// class's recall gets Wilson's interval, and these are combined as Zou and Donner (2008) do.
pub fn class_by_class(metric: &Metric, confusion: &Confusion, protocol: &Protocol) -> Option<[f64; 2]> {
    let is_mean = match metric.rests_on {
        RestsOn::All => false,
        RestsOn::Rarest => true,
        _ => protocol.positive.is_none() && metric.depends_on_threshold(),
    };
    if !is_mean {
        return None;
    }
    let (mut squares, mut classes) = ([0.0; 2], 0.0);
    for (class, recall) in (0..confusion.classes).filter_map(|class| Some((class, confusion.recall(class)?)))
    {
        let trials = confusion.actual(class) / (WIDENING * WIDENING);
        let [low, high] = wilson(recall, trials, normal(protocol.level));
        squares =
            [squares[0] + (high - recall) * (high - recall), squares[1] + (recall - low) * (recall - low)];
        classes += 1.0;
    }
    Some(squares.map(|sum: f64| sum.sqrt() / classes))
}

/// The square of the last stretches' mean residual, beyond what chance gives, as a share of the squared error. A
/// level that has just moved may move as far again, so it counts twice.
pub fn recent_bias(held: &OutOfFold) -> f64 {
    let recent = held.y.len().div_ceil(8);
    let (mut excess, mut squares) = (0.0, 0.0);
    for output in 0..held.outputs() {
        let residuals = held.residuals(output);
        let (mean, variance) = mean_and_variance(&residuals[residuals.len() - recent..]);
        excess += mean * mean - variance / recent as f64;
        squares += dot(&residuals, &residuals) / residuals.len() as f64;
    }
    2.0 * (excess / squares).max(0.0)
}

/// Forward fits grow block by block, so their scores trace the learning curve, and any drift. This is how far that
/// trend takes the next block's score from their mean.
pub fn over_time(score: &Score) -> f64 {
    let log_size = |fold: usize| libm::log((fold + 1) as f64);
    let known = score.folds.iter().enumerate().filter(|fold| !fold.1.is_nan());
    let (sizes, scores): (Vec<f64>, Vec<f64>) = known.map(|(fold, &score)| (log_size(fold), score)).unzip();
    if sizes.len() < 2 {
        return 0.0;
    }
    let (centre, variance) = mean_and_variance(&sizes);
    let moment: f64 = sizes.iter().zip(&scores).map(|(size, score)| (size - centre) * score).sum();
    let change = moment / (variance * (sizes.len() - 1) as f64) * (log_size(score.folds.len()) - centre);
    // A change that chance could well give counts for less.
    (change.abs() - 0.5 * score.se).max(0.0).copysign(change)
}
