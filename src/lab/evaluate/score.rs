//! A metric over held-out predictions, with its statistical error to first order.
//!
//! Each metric is, to first order, a sum of one term for each held-out row. The terms are added up within each
//! unit (a row, a group or a stretch of time), and the units are taken as independent.

use super::out_of_fold::OutOfFold;
use crate::metric::{Metric, SMALLEST_FOLD};
use crate::sample::add_scaled;
use std::ops::Range;

/// Folds share their training rows, so their losses are correlated. By simulation, the usual error of a mean
/// falls short by up to about this factor, for stable and unstable learners alike.
pub const WIDENING: f64 = 1.2;
pub const BUCKETS: usize = 128;

/// One metric over one round of folds, or its mean over several.
#[derive(Clone, Default)]
pub struct Score {
    pub value: f64,
    pub se: f64,
    /// Degrees of freedom of `se`, which are few if a few units make up most of it.
    pub freedom: f64,
    /// What each fold says of the score, to first order, for the paired test. NaN where it says nothing.
    pub folds: Vec<f64>,
    /// The metric of each fold by itself, which differs only if the metric is not a mean.
    pub alone: Vec<f64>,
    /// The units' terms, added up in `BUCKETS` fixed sets. They show how two models' errors are correlated.
    pub buckets: Vec<f64>,
}

impl Score {
    /// `as_one` takes a metric over all the rows even if it is usually taken within folds.
    pub fn of(metric: &Metric, held: &OutOfFold, positive: Option<usize>, as_one: bool) -> Option<Score> {
        held.y.first()?;
        let fold = |rows: &Range<usize>| held.stretch(rows.clone(), positive);
        let alone: Vec<f64> =
            held.folds.iter().map(|rows| metric.of(fold(rows)).unwrap_or(f64::NAN)).collect();
        let (value, folds, terms) = if metric.is_within_folds() && !as_one {
            let scored = || held.folds.iter().zip(&alone).filter(|fold| !fold.1.is_nan());
            let count = scored().count() as f64;
            if count == 0.0 || held.y.len() < SMALLEST_FOLD * held.folds.len() {
                return None;
            }
            let (value, mut terms) = (scored().map(|fold| fold.1).sum::<f64>() / count, Vec::new());
            for (rows, _) in scored() {
                terms.resize(rows.start, 0.0);
                terms.extend(metric.influence(fold(rows), value).iter().map(|term| term / count));
            }
            (value, alone.clone(), terms)
        } else {
            let value = metric.of(held.all(positive))?;
            let terms = metric.influence(held.all(positive), value);
            let shift = |rows: &Range<usize>| {
                terms[rows.clone()].iter().sum::<f64>() * terms.len() as f64 / rows.len() as f64
            };
            (value, held.folds.iter().map(|rows| value + shift(rows)).collect(), terms)
        };
        let sums = held.by_unit(terms.iter().copied());
        let units = sums.len() as f64;
        // Dividing by the largest first keeps fourth powers in range, whatever the target's unit.
        let largest = sums.iter().fold(f64::MIN_POSITIVE, |largest, sum| largest.max(sum.abs()));
        let squares = || sums.iter().map(|sum| (sum / largest) * (sum / largest));
        let (second, fourth) = (squares().sum::<f64>(), squares().map(|square| square * square).sum::<f64>());
        let se = WIDENING * largest * (second * units / (units - 1.0).max(1.0)).sqrt();
        // Satterthwaite's. A share's error follows from the share itself, so it is not in doubt in this way.
        let freedom = if metric.is_share() {
            f64::MAX
        } else {
            2.0 * second * second / (fourth - second * second / units).max(0.0)
        };
        let mut buckets = vec![0.0; BUCKETS];
        terms.iter().zip(&held.units).for_each(|(term, &unit)| buckets[bucket(unit as usize)] += term);
        Some(Score { value, se, freedom: freedom.min(units - 1.0).max(1.0), folds, alone, buckets })
    }

    /// Repeats use the same rows, so they steady the score but do not narrow its error.
    pub fn mean(rounds: &[&Score]) -> Score {
        let count = rounds.len() as f64;
        let mean = |part: fn(&Score) -> f64| rounds.iter().map(|round| part(round)).sum::<f64>() / count;
        let mut buckets = vec![0.0; BUCKETS];
        rounds.iter().for_each(|round| add_scaled(&mut buckets, 1.0 / count, &round.buckets));
        Score {
            value: mean(|it| it.value),
            se: mean(|it| it.se),
            freedom: mean(|it| it.freedom),
            folds: rounds.iter().flat_map(|round| round.folds.iter().copied()).collect(),
            alone: rounds.iter().flat_map(|round| round.alone.iter().copied()).collect(),
            buckets,
        }
    }
}

/// Each pass round the buckets starts at another one, so that a pattern in the file's rows does not gather in one.
fn bucket(unit: usize) -> usize {
    let pass = unit / BUCKETS;
    (unit + pass * (pass + 1) / 2) % BUCKETS
}
