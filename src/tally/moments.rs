//! Means, covariances, tails and extremes of a few values that each trial yields together.

use super::Measured;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    /// The name of the record whose values these are.
    pub(super) record: Cow<'static, str>,
    pub(super) count: u64,
    pub(super) mean: Vec<f64>,
    /// Deviations are counted in these powers of two, so that their powers neither vanish nor overflow.
    pub(super) unit: Vec<f64>,
    /// Sums of products of deviations: the lower triangle, row by row.
    pub(super) products: Vec<f64>,
    pub(super) cubes: Vec<f64>,
    pub(super) fourths: Vec<f64>,
    pub(super) min: Vec<f64>,
    pub(super) max: Vec<f64>,
}

fn triangle(i: usize, j: usize) -> usize {
    let (row, column) = (i.max(j), i.min(j));
    row * (row + 1) / 2 + column
}

/// The power of two at or just below this size, by which division is exact.
pub(super) fn unit_for(size: f64) -> f64 {
    f64::from_bits(size.to_bits() & f64::INFINITY.to_bits()).clamp(f64::MIN_POSITIVE, f64::MAX)
}

/// From the sums of the first four powers of `count` numbers, the last three after adding `by` to each number.
pub(super) fn shifted(count: f64, [sum, squares, cubes, fourths]: [f64; 4], by: f64) -> [f64; 3] {
    [
        squares + by * (2.0 * sum + by * count),
        cubes + by * (3.0 * squares + by * (3.0 * sum + by * count)),
        fourths + by * (4.0 * cubes + by * (6.0 * squares + by * (4.0 * sum + by * count))),
    ]
}

impl Moments {
    /// Values of which only each one's sum and sum of squares were kept: no tails, and no covariances.
    pub fn of_sums(record: &'static str, count: u64, sums: &[[f64; 2]]) -> Self {
        let mean: Vec<f64> = sums.iter().map(|sums| sums[0] / count.max(1) as f64).collect();
        let mut products = vec![0.0; triangle(sums.len(), 0)];
        for (i, [sum, squares]) in sums.iter().enumerate() {
            products[triangle(i, i)] = (squares - sum * mean[i]).max(0.0);
        }
        let [unit, cubes, fourths] = [1.0, 0.0, 0.0].map(|each| vec![each; sums.len()]);
        let (min, max) = (mean.clone(), mean.clone());
        Self { record: record.into(), count, mean, unit, products, cubes, fourths, min, max }
    }

    /// Values of which only the means are kept, because there are too many for their covariances.
    pub fn of_means(record: &'static str, count: u64, mean: Vec<f64>) -> Self {
        Self { record: record.into(), count, mean, ..Self::default() }
    }

    /// The number of trials, and the means without any errors.
    pub fn plain_means(&self) -> (u64, &[f64]) {
        (self.count, &self.mean)
    }

    /// Chan's pairwise update, which does not drift however many blocks are merged.
    pub fn merge(&mut self, other: &Moments) {
        if other.count == 0 || self.count == 0 {
            if other.count > 0 || self.mean.is_empty() {
                self.clone_from(other);
            }
            return;
        }
        let share = other.count as f64 / (self.count + other.count) as f64;
        if self.products.is_empty() {
            self.mean.iter_mut().zip(&other.mean).for_each(|(mean, other)| *mean += (other - *mean) * share);
            self.count += other.count;
            return;
        }
        // For each value: the gap between the means, and each side's unit, all in the new unit.
        let mut terms = Vec::with_capacity(self.mean.len());
        for i in 0..self.mean.len() {
            let gap = other.mean[i] - self.mean[i];
            let unit = unit_for(gap).max(self.unit[i]).max(other.unit[i]);
            let [gap_in_units, ours, theirs] = [gap, self.unit[i], other.unit[i]].map(|size| size / unit);
            let [a, b] = [(&*self, ours, -share), (other, theirs, 1.0 - share)].map(|(side, by, part)| {
                let square = by * by;
                let sums = [0.0, side.product(i, i), side.cubes[i] * by, side.fourths[i] * square];
                shifted(side.count as f64, sums.map(|sum| sum * square), part * gap_in_units)
            });
            (self.unit[i], self.cubes[i], self.fourths[i]) = (unit, a[1] + b[1], a[2] + b[2]);
            terms.push([gap_in_units, ours, theirs]);
            for (j, with) in terms.iter().enumerate() {
                let between = gap_in_units * with[0] * self.count as f64 * share;
                self.products[triangle(i, j)] =
                    self.product(i, j) * ours * with[1] + other.product(i, j) * theirs * with[2] + between;
            }
            self.mean[i] += gap * share;
            self.min[i] = self.min[i].min(other.min[i]);
            self.max[i] = self.max[i].max(other.max[i]);
        }
        self.count += other.count;
    }

    /// The means of all `D` values, ready for arithmetic that carries their errors.
    pub fn means<const D: usize>(&self) -> [Measured<'_>; D] {
        std::array::from_fn(|index| Measured::mean_of(self, index))
    }

    pub(super) fn product(&self, i: usize, j: usize) -> f64 {
        self.products[triangle(i, j)]
    }
}
