//! Means, covariances and extremes of a few values that each trial yields together.

use super::Measured;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moments {
    pub count: u64,
    pub mean: Vec<f64>,
    /// Sums of products of deviations: the lower triangle, row by row.
    pub products: Vec<f64>,
    pub min: Vec<f64>,
    pub max: Vec<f64>,
}

fn triangle(i: usize, j: usize) -> usize {
    let (row, column) = (i.max(j), i.min(j));
    row * (row + 1) / 2 + column
}

impl Moments {
    /// One value of which only the sum and the sum of squares were kept, so no trial counts as extreme.
    pub fn of_sums(count: u64, sum: f64, squares: f64) -> Self {
        let mean = sum / count.max(1) as f64;
        let products = vec![(squares - sum * mean).max(0.0)];
        Self { count, mean: vec![mean], products, min: vec![mean], max: vec![mean] }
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
        let weight = self.count as f64 * share;
        for i in 0..self.mean.len() {
            for j in 0..=i {
                let between = (other.mean[i] - self.mean[i]) * (other.mean[j] - self.mean[j]) * weight;
                self.products[triangle(i, j)] += other.products[triangle(i, j)] + between;
            }
        }
        for i in 0..self.mean.len() {
            self.mean[i] += (other.mean[i] - self.mean[i]) * share;
            self.min[i] = self.min[i].min(other.min[i]);
            self.max[i] = self.max[i].max(other.max[i]);
        }
        self.count += other.count;
    }

    /// The mean of one value, ready for arithmetic that carries its error.
    pub fn measured(&self, index: usize) -> Measured<'_> {
        Measured::mean_of(self, index)
    }

    /// The means of all `D` values, in the order in which they were pushed.
    pub fn all<const D: usize>(&self) -> [Measured<'_>; D] {
        std::array::from_fn(|index| self.measured(index))
    }

    /// The covariance of two means. Not a number below two trials.
    pub fn covariance_of_means(&self, i: usize, j: usize) -> f64 {
        let count = self.count as f64;
        if self.count < 2 { f64::NAN } else { self.products[triangle(i, j)] / (count * (count - 1.0)) }
    }

    /// The share of a value's whole spread that its most extreme trial accounts for.
    pub fn largest_share(&self, index: usize) -> f64 {
        let mean = self.mean[index];
        let farthest = (self.max[index] - mean).max(mean - self.min[index]);
        let spread = self.products[triangle(index, index)];
        // Spread at the level of rounding is a constant, not a tail.
        if spread > 0.0 && farthest > 1e-12 * mean.abs() { farthest * farthest / spread } else { 0.0 }
    }
}

/// Gathers one block of trials without allocating.
pub struct Recorder<const D: usize> {
    count: u64,
    /// The first trial's values. Sums are taken about them, so that a large mean costs no precision.
    origin: [f64; D],
    sums: [f64; D],
    products: [[f64; D]; D],
    min: [f64; D],
    max: [f64; D],
}

impl<const D: usize> Default for Recorder<D> {
    fn default() -> Self {
        let zeros = [0.0; D];
        Self { count: 0, origin: zeros, sums: zeros, products: [zeros; D], min: zeros, max: zeros }
    }
}

impl<const D: usize> Recorder<D> {
    #[inline]
    pub fn push(&mut self, values: [f64; D]) {
        if self.count == 0 {
            (self.origin, self.min, self.max) = (values, values, values);
        }
        self.count += 1;
        let offsets: [f64; D] = std::array::from_fn(|i| values[i] - self.origin[i]);
        for i in 0..D {
            self.sums[i] += offsets[i];
            for j in 0..=i {
                self.products[i][j] += offsets[i] * offsets[j];
            }
            if values[i] < self.min[i] {
                self.min[i] = values[i];
            }
            if values[i] > self.max[i] {
                self.max[i] = values[i];
            }
        }
    }

    pub fn finish(&self) -> Moments {
        let count = self.count.max(1) as f64;
        let centred = |i: usize, j: usize| self.products[i][j] - self.sums[i] * self.sums[j] / count;
        Moments {
            count: self.count,
            mean: (0..D).map(|i| self.origin[i] + self.sums[i] / count).collect(),
            products: (0..D).flat_map(|i| (0..=i).map(move |j| centred(i, j))).collect(),
            min: self.min.to_vec(),
            max: self.max.to_vec(),
        }
    }
}
