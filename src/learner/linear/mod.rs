//! What ridge and SVM regression share: features, and solvers over a matrix of them.
//!
//! A matrix is a slice that holds one row for each example, and a width.

mod cholesky;
mod design;
mod dual;
mod kernel;
mod least_norm;
mod normal_equations;
mod tube;

pub use design::{Basis, Design};
#[cfg(test)]
pub use dual::{DualSolver, Task};
pub use kernel::KernelFeatures;
pub use normal_equations::RidgeSolver;
pub use tube::TubeSolver;

#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub cells: &'a [f64],
    pub width: usize,
}

impl<'a> Matrix<'a> {
    #[inline]
    pub fn row(self, index: usize) -> &'a [f64] {
        &self.cells[index * self.width..][..self.width]
    }
}

/// target += factor·source.
#[inline(always)]
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
}

/// Makes a buffer `len` zeros long.
pub fn zeroed(buffer: &mut Vec<f64>, len: usize) {
    buffer.clear();
    buffer.resize(len, 0.0);
}

/// The examples below `count` that are not in `left_out`.
pub fn kept(count: usize, left_out: &std::ops::Range<usize>) -> impl Iterator<Item = usize> + Clone + use<> {
    (0..left_out.start).chain(left_out.end..count)
}
