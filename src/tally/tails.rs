//! When a mean's standard error cannot be trusted, judged from the sample itself. The limits were set on the
//! calibration benchmark: change them only with `tools/dev calibrate`.

use super::Moments;

/// One trial with more than this share of the spread decides the error by itself.
const DOMINANT_SHARE: f64 = 0.25;
/// A mean this skewed is far from normal. It is the skewness of a count of eleven events.
const SKEWED: f64 = 0.3;
/// A spread that rests on fewer trials than this is trusted only if nothing hints at a heavy tail.
const FEW_CARRIERS: f64 = 50.0;
/// One hint is a kurtosis above this.
const HEAVY_KURTOSIS: f64 = 100.0;
/// The other is a trial with this share of the spread of another value in the record.
const WILD_SHARE: f64 = 0.7;
/// A mean of so few normal squares is more skewed than `SKEWED`, or nearly. A run that has missed the tail looks
/// the least skewed and is the furthest off, so below this count the skewness that was seen is not enough to go by.
const FEW_SQUARES: u64 = 100;

impl Moments {
    /// The share of a value's whole spread that its most extreme trial accounts for.
    fn largest_share(&self, index: usize) -> f64 {
        let mean = self.mean[index];
        let farthest = (self.max[index] - mean).max(mean - self.min[index]);
        let (in_units, spread) = (farthest / self.unit[index], self.product(index, index));
        // Spread at the level of rounding is a constant, not a tail.
        if spread > 0.0 && farthest > 1e-12 * mean.abs() { in_units * in_units / spread } else { 0.0 }
    }

    /// Whether the mean of this value rests on a few extreme trials.
    pub(super) fn mean_is_dominated(&self, index: usize) -> bool {
        let (share, spread) = (self.largest_share(index), self.product(index, index));
        let skewness = self.cubes[index] / (spread * spread.sqrt());
        let carriers = spread * spread / self.fourths[index];
        let hinted = || {
            self.count as f64 > HEAVY_KURTOSIS * carriers
                || (0..self.mean.len()).any(|other| self.largest_share(other) > WILD_SHARE)
        };
        share > 0.0
            && (share > DOMINANT_SHARE || skewness.abs() > SKEWED || carriers < FEW_CARRIERS && hinted())
    }

    /// Whether the value is never negative and so widely spread that it must have a long tail, which a short run may
    /// not have met. A gamma distribution's skewness is twice its standard deviation over its mean.
    pub(super) fn mean_may_miss_tail(&self, index: usize) -> bool {
        let error = self.unit[index] * self.product(index, index).max(0.0).sqrt() / self.count as f64;
        self.variance_may_miss_tail() && self.min[index] >= 0.0 && 2.0 * error > SKEWED * self.mean[index]
    }

    pub(super) fn variance_may_miss_tail(&self) -> bool {
        self.count < FEW_SQUARES
    }

    /// The same for its variance, whose error rests on the fourth powers.
    pub(super) fn variance_is_dominated(&self, index: usize) -> bool {
        let largest_square = self.largest_share(index) * self.product(index, index);
        self.mean_is_dominated(index)
            || largest_square * largest_square > 0.8 * DOMINANT_SHARE * self.fourths[index]
    }
}
