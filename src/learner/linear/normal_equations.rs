//! Minimises (1/N)Σ(w·φ − y)² + λ‖w‖². All examples are summed once; a fold's are then subtracted.

use super::cholesky::{Cholesky, row_start};
use super::least_norm::LeastNorm;
use super::{Matrix, add_scaled, zeroed};
use std::ops::Range;
use wide::f64x4;

/// A squared pivot below this share of the largest diagonal entry would cost too many digits.
const SMALLEST_PIVOT: f64 = 1e-6;

#[derive(Default)]
pub struct RidgeSolver {
    /// The lower triangle of ΦᵀΦ, and then Φᵀy.
    total: Vec<f64>,
    training: Vec<f64>,
    columns: Vec<f64>,
    cholesky: Cholesky,
    careful: LeastNorm,
    weights: Vec<f64>,
}

/// Examples are turned into columns this many at a time, which stay in the cache.
const CHUNK: usize = 64;
/// Fewer than this are not worth turning.
const FEW: usize = 8;

/// Adds the examples' products to `sums`, or takes them away. Along columns, each sum stays in a register.
fn accumulate(
    sums: &mut [f64],
    columns: &mut Vec<f64>,
    features: Matrix,
    y: &[f64],
    examples: Range<usize>,
    sign: f64,
) {
    if examples.len() < FEW {
        for example in examples {
            let row = features.row(example);
            for (i, feature) in row.iter().enumerate() {
                add_scaled(&mut sums[row_start(i)..=row_start(i) + i], sign * feature, row);
            }
            add_scaled(&mut sums[row_start(row.len())..], sign * y[example], row);
        }
        return;
    }
    for first in examples.clone().step_by(CHUNK) {
        let y = &y[first..examples.end.min(first + CHUNK)];
        let rows = &features.cells[first * features.width..][..y.len() * features.width];
        columns.resize(rows.len(), 0.0);
        for (feature, column) in columns.chunks_exact_mut(y.len()).enumerate() {
            for (example, cell) in column.iter_mut().enumerate() {
                *cell = rows[example * features.width + feature];
            }
        }
        let column = |feature: usize| &columns[feature * y.len()..][..y.len()];
        for i in 0..features.width {
            for j in 0..=i {
                sums[row_start(i) + j] += sign * long_dot(column(i), column(j));
            }
            sums[row_start(features.width) + i] += sign * long_dot(column(i), y);
        }
    }
}

#[inline(always)]
fn long_dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks(), b[..a.len()].as_chunks());
    let mut sums = f64x4::ZERO;
    for (&a, &b) in a_fours.iter().zip(b_fours) {
        sums += f64x4::from_array(a) * f64x4::from_array(b);
    }
    let [p, q, r, s] = sums.to_array();
    let mut sum = (p + r) + (q + s);
    for (a, b) in a_rest.iter().zip(b_rest) {
        sum += a * b;
    }
    sum
}

impl RidgeSolver {
    pub fn load(&mut self, features: Matrix, y: &[f64]) {
        zeroed(&mut self.total, row_start(features.width) + features.width);
        accumulate(&mut self.total, &mut self.columns, features, y, 0..y.len(), 1.0);
    }

    /// The weights fitted on the loaded examples less those in `left_out`.
    pub fn solve(&mut self, features: Matrix, y: &[f64], left_out: Range<usize>, lambda: f64) -> &[f64] {
        let (width, size) = (features.width, y.len() - left_out.len());
        let penalty = lambda * size as f64;
        self.training.clone_from(&self.total);
        accumulate(&mut self.training, &mut self.columns, features, y, left_out.clone(), -1.0);

        let largest = (0..width).map(|i| self.total[row_start(i) + i]).fold(0.0, f64::max);
        let floor = SMALLEST_PIVOT * largest;
        self.cholesky.truncate(0);
        let well_conditioned = (size >= width || penalty > floor)
            && (0..width).all(|i| {
                let row = &self.training[row_start(i)..=row_start(i) + i];
                self.cholesky.push(row[..i].iter().copied(), row[i] + penalty, floor) > floor
            });
        if well_conditioned {
            self.weights.clear();
            self.weights.extend_from_slice(&self.training[row_start(width)..]);
            self.cholesky.solve(&mut self.weights);
        } else {
            self.careful.solve(features, y, left_out, penalty, &mut self.weights);
        }
        &self.weights
    }
}
