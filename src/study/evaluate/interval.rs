//! The interval around a score.

use super::score::{Score, WIDENING};
use crate::metric::Metric;
use crate::study::intervals::quantile::student;
use crate::tally::Estimate;

/// In logarithms. One wild row would otherwise stretch an interval a millionfold.
const LONGEST_STRETCH: f64 = 3.0;

impl Score {
    /// `evidence` is the number of units that a share of 0 or 1 rests on.
    pub fn estimate(&self, metric: &Metric, level: f64, evidence: f64) -> Estimate {
        let Score { value, mut se, .. } = *self;
        let (reach, (least, most)) = (student(level, self.freedom.round() as usize), metric.range);
        let (mut low, mut high) = if metric.is_share() {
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
            let perfect = metric.perfect();
            let stretch =
                libm::exp((reach * se / (value - perfect).abs().max(f64::MIN_POSITIVE)).min(LONGEST_STRETCH));
            let ends = [1.0 / stretch, stretch].map(|factor| perfect + (value - perfect) * factor);
            (ends[0].min(ends[1]), ends[0].max(ends[1]))
        };
        if metric.higher_is_better {
            high += self.gain;
        } else {
            low -= self.gain;
        }
        Estimate::new(value, se).with_interval(low.max(least).min(value), high.min(most).max(value))
    }
}
