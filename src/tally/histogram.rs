//! Counts in equal bins, and a range that heavy tails cannot wreck.

use super::{power_of_ten, sort_numbers};
use std::f64::consts::TAU;

/// A round number that holds all but about 1% of the values, so that it seldom changes as more come.
pub fn reach(values: impl Iterator<Item = f64>) -> f64 {
    let mut sizes: Vec<f64> = values.map(f64::abs).filter(|size| size.is_finite()).collect();
    sort_numbers(&mut sizes);
    let [typical, largest] =
        [sizes.get(sizes.len() * 99 / 100), sizes.last()].map(|size| *size.unwrap_or(&0.0));
    let size = 1.05 * [typical, largest].into_iter().find(|size| *size > 1e-100).unwrap_or(0.9);
    let unit = power_of_ten(libm::log10(size).floor());
    [1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0, 5.0, 6.4, 8.0]
        .into_iter()
        .find(|step| step * unit >= size)
        .unwrap_or(10.0)
        * unit
}

pub struct Histogram {
    pub middle: f64,
    pub reach: f64,
    pub counts: Vec<f64>,
}

impl Histogram {
    pub fn of(values: impl Iterator<Item = f64>, reach: f64, bins: usize) -> Self {
        let mut counts = vec![0.0; bins];
        for value in values.filter(|value| value.abs() <= reach) {
            counts[(((value / reach + 1.0) / 2.0 * bins as f64) as usize).min(bins - 1)] += 1.0;
        }
        Self { middle: 0.0, reach, counts }
    }

    /// So many bins of one width, from `first` on.
    pub fn binned(first: f64, width: f64, bins: usize, values: impl Iterator<Item = f64>) -> Self {
        let reach = 0.5 * width * bins as f64;
        Self { middle: first + reach, ..Self::of(values.map(|value| value - first - reach), reach, bins) }
    }

    pub fn bin_width(&self) -> f64 {
        2.0 * self.reach / self.counts.len() as f64
    }

    pub fn centre(&self, bin: usize) -> f64 {
        self.middle + (bin as f64 - (self.counts.len() - 1) as f64 / 2.0) * self.bin_width()
    }

    /// The count that a bin at `x` would have, of `total` normal values with mean 0.
    pub fn normal_count(&self, total: f64, variance: f64, x: f64) -> f64 {
        total * self.bin_width() * libm::exp(-x * x / variance / 2.0) / (TAU * variance).sqrt()
    }
}
