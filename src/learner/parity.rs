//! The parity of the count of 1-labels, everywhere.

use super::counting::{FromCounts, counting};
use super::{LearnerKind, Sklearn, Theory, Trait};
use crate::problem::{Domain, Hypothesis, Problem};
use crate::resample::EqualFolds;
use crate::sample::Task;
use crate::tally::names;

pub static KIND: LearnerKind = LearnerKind {
    name: "parity",
    title: "Odd or even (parity)",
    does: "Counts the training examples of class 1. It always predicts class 1 if that count is odd, and \
           class 0 if the count is even.",
    theory: "Changing the class of any one example changes every prediction, however large the training set \
             is. With one example in each fold, k folds are no more precise than one test set. With larger \
             folds, the folds are uncorrelated. So stability is enough to make folds uncorrelated, but it is \
             not necessary.",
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
