//! A score's statistical error, and the interval around it.
//!
//! Each metric is, to first order, a sum of one term for each held-out row. The terms are added up within each
//! unit (a row, a group or a stretch of time), and the units are taken as independent.

use super::held_out::HeldOut;
use crate::metric::{Measure, Metric};
use crate::study::intervals::quantile::student;
use crate::tally::Estimate;

/// Folds share their training rows, so their losses are correlated. By simulation, the usual error of a mean
/// falls short by up to about this factor, for stable and unstable learners alike.
pub const WIDENING: f64 = 1.2;

/// One metric over one round of folds, or its mean over several.
#[derive(Clone, Default)]
pub struct Score {
    pub value: f64,
    se: f64,
    /// Degrees of freedom of `se`, which are few if a few units make up most of it.
    pub freedom: f64,
    /// What each fold says of the score, to first order, for the paired test. NaN where it says nothing.
    pub folds: Vec<f64>,
    /// The metric of each fold by itself, which differs only if the metric is not a mean.
    pub alone: Vec<f64>,
}

impl Score {
    /// `as_one` takes a metric over all the rows even if it is usually taken within folds.
    pub fn of(metric: &Metric, held: &HeldOut, positive: usize, as_one: bool) -> Option<Score> {
        let fold = |rows: &std::ops::Range<usize>| held.predictions(rows.clone(), positive);
        let alone: Vec<f64> =
            held.folds.iter().map(|rows| metric.of(fold(rows)).unwrap_or(f64::NAN)).collect();
        let (value, folds, terms) = if matches!(metric.measure, Measure::WithinFolds(..)) && !as_one {
            let folds = alone.clone();
            let (count, sum) = folds
                .iter()
                .filter(|own| !own.is_nan())
                .fold((0.0, 0.0), |all, own| (all.0 + 1.0, all.1 + own));
            let (value, mut terms) = (Some(sum / count).filter(|_| count > 0.0)?, Vec::new());
            for (rows, _) in held.folds.iter().zip(&folds).filter(|fold| !fold.1.is_nan()) {
                terms.resize(rows.start, 0.0);
                terms.extend(metric.influence(fold(rows), value).iter().map(|term| term / count));
            }
            (value, folds, terms)
        } else {
            let value = metric.of(held.all(positive))?;
            let terms = metric.influence(held.all(positive), value);
            let shift = |rows: &std::ops::Range<usize>| {
                terms[rows.clone()].iter().sum::<f64>() * terms.len() as f64 / rows.len() as f64
            };
            (value, held.folds.iter().map(|rows| value + shift(rows)).collect(), terms)
        };
        let sums = by_unit(&held.units, terms.into_iter());
        let units = sums.len() as f64;
        // Dividing by the largest first keeps fourth powers in range, whatever the target's unit.
        let largest = sums.iter().fold(f64::MIN_POSITIVE, |largest, sum| largest.max(sum.abs()));
        let squares = || sums.iter().map(|sum| (sum / largest) * (sum / largest));
        let (second, fourth) = (squares().sum::<f64>(), squares().map(|square| square * square).sum::<f64>());
        let se = WIDENING * largest * (second * units / (units - 1.0).max(1.0)).sqrt();
        // Satterthwaite's. A share's error follows from the share itself, so it is not in doubt in this way.
        let freedom = if is_share(metric) {
            f64::MAX
        } else {
            2.0 * second * second / (fourth - second * second / units).max(0.0)
        };
        Some(Score { value, se, freedom: freedom.min(units - 1.0).max(1.0), folds, alone })
    }

    /// Repeats use the same rows, so they steady the score but do not narrow its error.
    pub fn mean(rounds: &[&Score]) -> Score {
        let mean = |part: fn(&Score) -> f64| {
            rounds.iter().map(|round| part(round)).sum::<f64>() / rounds.len() as f64
        };
        let folds = rounds.iter().flat_map(|round| round.folds.iter().copied()).collect();
        let alone = rounds.iter().flat_map(|round| round.alone.iter().copied()).collect();
        Score {
            value: mean(|it| it.value),
            se: mean(|it| it.se),
            freedom: mean(|it| it.freedom),
            folds,
            alone,
        }
    }

    /// `evidence` is the number of units that a share of 0 or 1 rests on.
    pub fn estimate(&self, metric: &Metric, level: f64, evidence: f64) -> Estimate {
        let Score { value, mut se, .. } = *self;
        let (reach, (least, most)) = (student(level, self.freedom.round() as usize), metric.range);
        let (low, high) = if is_share(metric) {
            // Wilson's interval, for as many independent trials as would give this error.
            let spread = value * (1.0 - value);
            let at_edge = spread < 1e-12;
            let weight = reach
                * reach
                * if at_edge { WIDENING * WIDENING / evidence.max(1.0) } else { se * se / spread };
            let centre = (value + weight / 2.0) / (1.0 + weight);
            let half = (weight * (spread.max(0.0) + weight / 4.0)).sqrt() / (1.0 + weight);
            se = if at_edge { half / reach } else { se };
            (centre - half, centre + half)
        } else {
            // A loss is skewed, so the interval is symmetric in the logarithm of the distance from a perfect score.
            let perfect = if metric.higher_is_better { most } else { least };
            let stretch =
                libm::exp((reach * se / (value - perfect).abs().max(f64::MIN_POSITIVE)).min(LONGEST_STRETCH));
            let ends = [1.0 / stretch, stretch].map(|factor| perfect + (value - perfect) * factor);
            (ends[0].min(ends[1]), ends[0].max(ends[1]))
        };
        Estimate::new(value, se).with_interval(low.max(least).min(value), high.min(most).max(value))
    }
}

/// In logarithms. One wild row would otherwise stretch an interval a millionfold.
const LONGEST_STRETCH: f64 = 3.0;

fn is_share(metric: &Metric) -> bool {
    metric.range == (0.0, 1.0)
}

/// The sum of the terms in each unit that has a row.
pub fn by_unit(units: &[f64], terms: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sums = vec![None; units.iter().fold(0.0, |last: f64, &unit| last.max(unit)) as usize + 1];
    terms.zip(units).for_each(|(term, &unit)| *sums[unit as usize].get_or_insert(0.0) += term);
    sums.into_iter().flatten().collect()
}
