//! The parity of the count of 1-labels, everywhere.

use super::counting::{FromCounts, counting};
use super::{LearnerKind, Sklearn, Theory, Trait};
use crate::problem::{Domain, Hypothesis, Problem};
use crate::resample::EqualFolds;
use crate::sample::Task;
use crate::tally::names;

pub static KIND: LearnerKind = LearnerKind {
    name: "parity",
    title: "Parity (unstable)",
    does: "Answers 1 everywhere if the number of 1-labels that it has seen is odd, and 0 if it is even.",
    theory: "Any one example can flip it, so β is ½ at every size. With folds of one example they all agree, \
             and k folds are worth one holdout. With larger folds they are uncorrelated: stability is \
             sufficient for that, but not necessary.",
    domains: &[Domain::Threshold],
    predicts: Task::Classes,
    python: Sklearn::NONE,
    traits: &[Trait::ForPapers],
    keys: |_, _| (),
    build: |_, _| counting(Parity),
};

struct Parity;

impl FromCounts for Parity {
    fn cells(&self) -> usize {
        2
    }

    fn cell(&self, _: f64, y: f64) -> usize {
        usize::from(y > 0.5)
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        hypothesis.steps().start(f64::from(counts[1] % 2));
    }

    fn theory(&self, _: &dyn Problem, sizes: EqualFolds) -> Theory {
        // gen_1·gen_2 holds the product of both folds' signs, which only a fold of one can cancel.
        let covariance = if sizes.n == 1 { 0.25 } else { 0.0 };
        Theory::bounded(1.0)
            .with_moments(sizes, 0.25 / sizes.n as f64, covariance)
            .with(names::BETA, 0.5)
            .with(names::GAMMA, 0.5)
    }
}
