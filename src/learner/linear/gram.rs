//! Sums of products of a training set's features, for learners that use only some of the features.

use super::RidgeSolver;
use crate::learner::cost::{PRODUCT, STEP};
use crate::sample::{Matrix, Subset, add_scaled, dot, zeroed};

/// With more features, a column of sums is made only when a learner asks for it.
const MOST_SUMMED: usize = 150;
/// Features have about unit variance, so a smaller one is rounding.
const LEAST_VARIANCE: f64 = 1e-11;

/// With an intercept, the features and the target are measured from their training means.
#[derive(Default)]
pub struct Gram {
    has_intercept: bool,
    sums: RidgeSolver,
    rows: Vec<u32>,
    means: Vec<f64>,
    mean_target: f64,
    /// Each feature's sum of squares. It is 0 for a feature that does not vary.
    pub squares: Vec<f64>,
    /// Each feature's sum of products with the target.
    pub with_target: Vec<f64>,
}

impl Gram {
    pub fn new(has_intercept: bool) -> Self {
        Self { has_intercept, sums: RidgeSolver::new(has_intercept), ..Self::default() }
    }

    pub fn load(&mut self, features: Matrix, y: &[f64]) {
        if features.width <= MOST_SUMMED {
            self.sums.load(features, y);
        }
    }

    pub fn select(&mut self, features: Matrix, train: Subset) {
        for buffer in [&mut self.means, &mut self.squares, &mut self.with_target] {
            zeroed(buffer, features.width);
        }
        if features.width <= MOST_SUMMED {
            self.read_sums(features, train);
        } else {
            self.sum_rows(features, train);
        }
        for (square, product) in self.squares.iter_mut().zip(&mut self.with_target) {
            if *square <= LEAST_VARIANCE * train.sample.len() as f64 {
                (*square, *product) = (0.0, 0.0);
            }
        }
    }

    fn read_sums(&mut self, features: Matrix, train: Subset) {
        self.sums.select(features, train);
        let (sums, width, count) = (&self.sums, features.width, train.len() as f64);
        let target = width + usize::from(self.has_intercept);
        let total = |i: usize| if self.has_intercept { sums.product(width, i) } else { 0.0 };
        self.mean_target = sums.offset + total(target) / count;
        for i in 0..width {
            self.means[i] = total(i) / count;
            self.squares[i] = sums.product(i, i) - self.means[i] * total(i);
            self.with_target[i] = sums.product(target, i) - self.means[i] * total(target);
        }
    }

    fn sum_rows(&mut self, features: Matrix, train: Subset) {
        train.list(&mut self.rows);
        let examples =
            || self.rows.iter().map(|&row| (features.row(row as usize), train.sample.y[row as usize]));
        let share = if self.has_intercept { 1.0 / train.len() as f64 } else { 0.0 };
        self.mean_target = share * examples().map(|example| example.1).sum::<f64>();
        examples().for_each(|(x, _)| add_scaled(&mut self.means, share, x));
        for (x, y) in examples() {
            add_scaled(&mut self.with_target, y - self.mean_target, x);
            for ((square, x), mean) in self.squares.iter_mut().zip(x).zip(&self.means) {
                *square += (x - mean) * (x - mean);
            }
        }
    }

    /// Writes the sums of one feature's products with each feature into a column of zeros.
    pub fn column(&self, features: Matrix, feature: usize, column: &mut [f64]) {
        let mean = self.means[feature];
        if features.width > MOST_SUMMED {
            let rows = self.rows.iter().map(|&row| features.row(row as usize));
            return rows.for_each(|x| add_scaled(column, x[feature] - mean, x));
        }
        column.iter_mut().enumerate().for_each(|(i, sum)| *sum = self.sums.product(i, feature));
        if self.has_intercept {
            add_scaled(column, -self.sums.product(features.width, feature), &self.means);
        }
    }

    pub fn intercept(&self, weights: &[f64]) -> f64 {
        self.mean_target - dot(weights, &self.means)
    }

    /// Nominal nanoseconds to load a sample, and to select a training set and make so many columns.
    pub fn cost(width: usize, examples: f64, left_out: f64, columns: f64) -> (f64, f64) {
        let (is_summed, width) = (width <= MOST_SUMMED, width as f64);
        let summing = width * (STEP + 0.5 * PRODUCT * width);
        if is_summed {
            (examples * summing, left_out * summing + STEP * width * (columns + 4.0))
        } else {
            (0.0, (examples - left_out) * width * PRODUCT * (columns + 6.0))
        }
    }
}
