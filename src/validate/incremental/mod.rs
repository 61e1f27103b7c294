//! Fast paths that find every fold's true error by mending the fit to the whole sample where the fold touches it.

mod stretches;
mod voters;

use super::Folds;
use crate::learner::Learner;
use crate::metric::Loss;
use crate::problem::Problem;
use crate::resample::Splits;
use crate::sample::Sample;

pub trait Incremental {
    /// False, with nothing done, unless the splits are a partition.
    fn cross_validate(
        &mut self,
        problem: &dyn Problem,
        sample: &Sample,
        splits: &Splits,
        folds: &mut Folds,
    ) -> bool;

    /// Nominal nanoseconds with k folds.
    fn cost(&self, problem: &dyn Problem, examples: f64, k: f64) -> f64;
}

pub fn pick(learner: &dyn Learner, problem: &dyn Problem, loss: Loss) -> Option<Box<dyn Incremental>> {
    stretches::pick(learner, problem, loss)
        .or_else(|| voters::pick(learner, loss))
        .filter(|_| loss.is_additive())
}
