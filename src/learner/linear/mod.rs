//! What the linear learners share: features, and solvers over a matrix of them.

mod cholesky;
mod design;
mod dual;
mod few_unknowns;
mod gram;
mod kernel;
mod least_norm;
mod minimise;
mod normal_equations;
mod tube;

pub use cholesky::Cholesky;
pub use design::{Basis, Design};
#[cfg(test)]
pub use dual::{DualSolver, TubeProblem};
pub use gram::Gram;
pub use minimise::Minimiser;
pub use normal_equations::RidgeSolver;
pub use tube::TubeSolver;

use kernel::KernelFeatures;

/// The degrees of freedom of a fit that selects its features.
pub fn non_zero_weights(fit: &crate::problem::Hypothesis) -> Option<f64> {
    Some(fit.weights()?.iter().filter(|&&weight| weight != 0.0).count() as f64)
}
