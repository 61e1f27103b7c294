//! Features whose inner products are a kernel's, so that linear solvers serve for the Gaussian kernel too. With the
//! plain inner product as the kernel, they stand for a wide table's inputs, and there are no more of them than rows.
//!
//! They are the rows of a pivoted Cholesky factor of the kernel matrix, which stops when what is left is
//! rounding. On a line that takes a dozen or two columns, however many examples there are.

use crate::problem::gaussian_kernel;
use crate::sample::{Matrix, add_scaled, long_dot};

const NEGLIGIBLE: f64 = 1e-13;

#[derive(Default)]
pub struct KernelFeatures {
    columns: Vec<f64>,
    /// What is left of each example's diagonal entry, or `f64::MIN` once the example is a centre.
    unexplained: Vec<f64>,
    /// The examples that became centres, in order.
    pivots: Vec<usize>,
}

impl KernelFeatures {
    /// Writes a row of features for each input, and returns their width. With no bandwidth the kernel is linear.
    pub fn factor(&mut self, inputs: Matrix, bandwidth: Option<f64>, features: &mut Vec<f64>) -> usize {
        let kernel =
            |a: &[f64], b: &[f64]| bandwidth.map_or_else(|| long_dot(a, b), |it| gaussian_kernel(a, b, it));
        let count = inputs.rows().len();
        self.columns.clear();
        self.pivots.clear();
        self.unexplained.clear();
        self.unexplained.extend(inputs.rows().map(|x| kernel(x, x).max(f64::MIN_POSITIVE.sqrt())));
        let negligible = NEGLIGIBLE * self.unexplained.iter().copied().fold(0.0, f64::max);
        while let Some((pivot, &largest)) =
            self.unexplained.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))
        {
            if largest <= negligible {
                break;
            }
            let start = self.columns.len();
            let entry = |(x, &left): (&[f64], &f64)| {
                if left == f64::MIN { 0.0 } else { kernel(x, inputs.row(pivot)) }
            };
            self.columns.extend(inputs.rows().zip(&self.unexplained).map(entry));
            let (earlier, column) = self.columns.split_at_mut(start);
            earlier.chunks_exact(count).for_each(|earlier| add_scaled(column, -earlier[pivot], earlier));
            let scale = 1.0 / largest.sqrt();
            self.pivots.iter().for_each(|&earlier| column[earlier] = 0.0);
            column[pivot] = largest;
            for (entry, unexplained) in column.iter_mut().zip(&mut self.unexplained) {
                *entry *= scale;
                *unexplained -= *entry * *entry;
            }
            self.unexplained[pivot] = f64::MIN;
            self.pivots.push(pivot);
        }
        features.clear();
        features.extend((0..count).flat_map(|i| self.columns.iter().skip(i).step_by(count)));
        self.pivots.len()
    }

    pub fn centres<'a>(&self, inputs: Matrix<'a>) -> impl Iterator<Item = &'a [f64]> {
        self.pivots.iter().map(move |&pivot| inputs.row(pivot))
    }

    /// Turns weights on the features into weights on the kernel at each centre.
    pub fn expand(&self, features: Matrix, weights: &mut [f64]) {
        // The centres' own rows are triangular, so this is a back-substitution.
        for (i, &pivot) in self.pivots.iter().enumerate().rev() {
            let row = features.row(pivot);
            let (above, rest) = weights.split_at_mut(i);
            rest[0] /= row[i];
            add_scaled(above, -rest[0], row);
        }
    }
}
