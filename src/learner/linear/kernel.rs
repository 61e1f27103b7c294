//! Features whose inner products are the Gaussian kernel's, so that linear solvers serve for it too.
//!
//! They are the rows of a pivoted Cholesky factor of the kernel matrix, which stops when what is left is
//! rounding. On a line that takes a dozen or two columns, however many examples there are.

use crate::problem::{Expansion, gaussian_kernel};
use crate::sample::{Matrix, add_scaled};

const NEGLIGIBLE: f64 = 1e-13;

#[derive(Default)]
pub struct KernelFeatures {
    bandwidth: f64,
    columns: Vec<f64>,
    unexplained: Vec<f64>,
    /// The examples that became centres, in order.
    pivots: Vec<usize>,
}

impl KernelFeatures {
    /// Writes a row of features for each of the `count` inputs, and returns their width.
    pub fn factor(&mut self, inputs: Matrix, count: usize, bandwidth: f64, features: &mut Vec<f64>) -> usize {
        self.bandwidth = bandwidth;
        self.columns.clear();
        self.pivots.clear();
        self.unexplained.clear();
        self.unexplained.resize(count, 1.0);
        while let Some((pivot, &largest)) =
            self.unexplained.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))
        {
            if largest <= NEGLIGIBLE {
                break;
            }
            let start = self.columns.len();
            self.columns
                .extend((0..count).map(|i| gaussian_kernel(inputs.row(i), inputs.row(pivot), bandwidth)));
            let (earlier, column) = self.columns.split_at_mut(start);
            earlier.chunks_exact(count).for_each(|earlier| add_scaled(column, -earlier[pivot], earlier));
            let scale = 1.0 / largest.sqrt();
            self.pivots.iter().for_each(|&earlier| column[earlier] = 0.0);
            column[pivot] = largest;
            for (entry, unexplained) in column.iter_mut().zip(&mut self.unexplained) {
                *entry *= scale;
                *unexplained -= *entry * *entry;
            }
            self.unexplained[pivot] = 0.0;
            self.pivots.push(pivot);
        }
        features.clear();
        features.extend((0..count).flat_map(|i| self.columns.iter().skip(i).step_by(count)));
        self.pivots.len()
    }

    /// The function with these weights on the features, as bumps at the centres.
    pub fn expand(&self, inputs: Matrix, features: Matrix, weights: &[f64], expansion: &mut Expansion) {
        expansion.bandwidth = self.bandwidth;
        expansion.centres.clear();
        expansion.centres.extend(self.pivots.iter().flat_map(|&pivot| inputs.row(pivot)));
        expansion.weights.clear();
        expansion.weights.extend_from_slice(weights);
        // The centres' own rows are triangular, so this is a back-substitution.
        for (i, &pivot) in self.pivots.iter().enumerate().rev() {
            let row = features.row(pivot);
            let (above, rest) = expansion.weights.split_at_mut(i);
            rest[0] /= row[i];
            add_scaled(above, -rest[0], row);
        }
    }
}
