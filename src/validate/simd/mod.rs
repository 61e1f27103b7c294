//! Whole trials, drawing included, for the scenarios that people use most.
//!
//! A SIMD path draws its examples in whatever way suits it, so it must be able to show them: tests refit
//! them plainly, and the page draws them.

mod chebyshev;
mod polynomial;
mod remainder;
mod residuals;
mod sorted;
mod votes;

use super::Folds;
use crate::learner::Learner;
use crate::learner::knn::window::Sliding;
use crate::learner::linear::Basis;
use crate::learner::ridge::Ridge;
use crate::problem::curve::Curve;
use crate::problem::{Line, Problem};
use crate::random::lanes::{LaneSource, LaneStream};
use crate::resample::EqualFolds;
use crate::sample::Sample;

pub fn pick(learner: &dyn Learner, problem: &dyn Problem, sizes: EqualFolds) -> Option<Box<dyn SimdTrials>> {
    match problem.line()? {
        Line::Threshold { noise } => {
            votes::threshold_votes(learner.as_kind::<Sliding>()?.window.t, noise, sizes)
        }
        Line::Curve { .. } => {
            let (ridge, curve) = (learner.as_kind::<Ridge>()?, problem.as_kind::<Curve>()?);
            let Basis::Legendre(width) = ridge.design.basis else { return None };
            polynomial::polynomial_ridge(width, ridge.lambda, curve, sizes)
        }
    }
}

pub trait SimdTrials {
    /// Nominal nanoseconds for one trial. A replacement costs about as much.
    fn cost(&self) -> f64;

    /// Fills in everything but the single losses.
    fn cross_validate(&mut self, seed: u64, trial: u64, folds: &mut Folds);

    /// The examples of that trial, fold by fold.
    fn examples(&mut self, seed: u64, trial: u64, sample: &mut Sample);

    /// One replacement's terms of β and γ, independent of every trial.
    fn stabilities(&mut self, seed: u64, index: u64) -> [f64; 2];

    /// That replacement's N + 1 examples: one fit leaves out the first, and the other the second.
    #[cfg(test)]
    fn replacement_examples(&mut self, seed: u64, index: u64, sample: &mut Sample);
}

/// The streams of the seed that was used last.
#[derive(Default)]
struct Streams(Option<(u64, LaneSource)>);

impl Streams {
    #[inline(never)]
    fn of(&mut self, seed: u64, group: u64) -> LaneStream {
        self.0.take_if(|last| last.0 != seed);
        self.0.get_or_insert_with(|| (seed, LaneSource::new(seed))).1.stream(group)
    }
}

/// Seeds are below 2⁵³, so this one's streams are no other seed's.
fn replacement_seed(seed: u64) -> u64 {
    !seed
}
