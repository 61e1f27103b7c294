//! What the linear learners share: features, and solvers over a matrix of them.

mod cholesky;
mod design;
mod dual;
mod few_unknowns;
mod kernel;
mod least_norm;
mod minimise;
mod normal_equations;
mod tube;

pub use cholesky::Cholesky;
pub use design::{Basis, Design};
#[cfg(test)]
pub use dual::{DualSolver, TubeProblem};
pub use minimise::Minimiser;
pub use normal_equations::RidgeSolver;
pub use tube::TubeSolver;

use kernel::KernelFeatures;
