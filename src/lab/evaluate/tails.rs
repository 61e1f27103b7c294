//! Whether values have so long a tail that a table may well lack the rows that make up much of the true error.
//!
//! Such a table's losses look calm, so they cannot tell. Hosking's L-moments can: they weigh the bulk of the values,
//! and change little whether or not an extreme row happens to be there.

use crate::metric::{Loss, Measure, Metric};
use crate::sample::Scale;
use crate::tally::sort_numbers;

/// The L-skewness and the L-kurtosis of a Gaussian.
const GAUSSIAN: [f64; 2] = [0.0, 0.1226];
/// In standard deviations from the mean.
const FAR: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct TailShape {
    ratios: [f64; 2],
    count: f64,
}

impl TailShape {
    pub fn of(mut values: Vec<f64>) -> TailShape {
        sort_numbers(&mut values);
        // A few lopsided levels, such as the ratings 1, 2 and 5, are skewed but have no tail.
        let reaches_far = |last: &f64| Scale::of(&values).standardise(*last).abs() > FAR;
        let has_tail = values.first().into_iter().chain(values.last()).any(reaches_far);
        TailShape {
            ratios: l_ratios(&values).filter(|_| has_tail).unwrap_or(GAUSSIAN),
            count: values.len() as f64,
        }
    }

    /// 0 for a Gaussian or anything lighter, and 1 at this metric's limit.
    #[inline(never)]
    pub fn length(self, metric: &Metric) -> f64 {
        // The limits are where coverage fails in simulation, and more rows can bear a longer tail.
        let count = self.count.max(100.0);
        let decades = libm::log10(count / 100.0);
        // Fewer than 100 values cannot tell a long tail from a very long one.
        let limits = if matches!(metric.measure, Measure::Mean(Loss::Insensitive(_))) && self.count >= 100.0 {
            [0.45 + 0.1 * decades, 0.28 + 0.02 * decades]
        } else {
            // A Gaussian's L-kurtosis has a standard error of 0.31/√count, so few Gaussian tables pass this limit.
            [0.16 + 0.07 * decades, (0.04 + 0.035 * decades).max(0.7 / count.sqrt())]
        };
        (self.ratios[0].abs() / limits[0]).max((self.ratios[1] - GAUSSIAN[1]) / limits[1])
    }

    /// Few values look long-tailed by chance. That is enough to doubt an interval, but not to advise on the target.
    pub fn is_clear(self) -> bool {
        // Three standard errors of a Gaussian's ratios.
        let root = self.count.sqrt();
        self.ratios[0].abs() > 1.35 / root || self.ratios[1] - GAUSSIAN[1] > 1.0 / root
    }

    pub fn is_right_skewed(self) -> bool {
        self.ratios[0] > 0.15
    }

    /// Whether no interval for this metric can be relied on.
    pub fn defeats(self, metric: &Metric) -> bool {
        self.length(metric) > 1.0
    }
}

/// The L-skewness and L-kurtosis of sorted values, from their probability-weighted moments. None if they do not vary.
fn l_ratios(sorted: &[f64]) -> Option<[f64; 2]> {
    let (least, last) = (*sorted.first().filter(|_| sorted.len() > 3)?, (sorted.len() - 1) as f64);
    let mut b = [0.0; 4];
    for (rank, value) in sorted.iter().enumerate() {
        let mut term = value - least;
        for (order, sum) in b.iter_mut().enumerate() {
            *sum += term;
            term *= (rank as f64 - order as f64) / (last - order as f64).max(1.0);
        }
    }
    let scale = 2.0 * b[1] - b[0];
    let moments = [6.0 * b[2] - 6.0 * b[1] + b[0], 20.0 * b[3] - 30.0 * b[2] + 12.0 * b[1] - b[0]];
    (scale > 0.0).then(|| moments.map(|moment| moment / scale))
}
