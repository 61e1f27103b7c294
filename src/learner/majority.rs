//! The commonest training label, everywhere. A tie is a coin.

use super::counting::{FromCounts, counting};
use super::tree::Tree;
use super::{LearnerKind, Sklearn, Theory, Trait, consensus};
use crate::problem::{Domain, Hypothesis, Problem};
use crate::resample::EqualFolds;
use crate::sample::Task;
use crate::tally::names;
use std::f64::consts::LN_2;

pub static KIND: LearnerKind = LearnerKind {
    name: "majority",
    title: "Most common class",
    does: "Ignores the features, and always predicts the most common class in the training set.",
    theory: "When the two classes are equally common, one changed example can change every prediction. The \
             folds are then strongly correlated, and k folds are only as precise as about √k independent \
             test sets.",
    domains: &[Domain::Threshold, Domain::Table],
    predicts: Task::Classes,
    python: Sklearn::new("Dummy«Task»()"),
    traits: &[Trait::Baseline, Trait::Unstable],
    keys: |_, _| (),
    build: |_, scope| {
        if scope.domain == Domain::Table { Box::new(Tree::new(0, scope)) } else { counting(Majority) }
    },
};

struct Majority;

/// The logarithm of the chance of `heads` in `tosses` of a fair coin.
fn log_chance(heads: usize, tosses: usize) -> f64 {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    log_factorial(tosses) - log_factorial(heads) - log_factorial(tosses - heads) - tosses as f64 * LN_2
}

impl FromCounts for Majority {
    fn cells(&self) -> usize {
        2
    }

    fn cell(&self, _: f64, y: f64) -> usize {
        usize::from(y > 0.5)
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        let vote = consensus(2, f64::from(counts[1]), f64::from(counts[0] + counts[1]));
        hypothesis.steps().start(vote);
    }

    /// Nachum, Urbanke and Weinberger's covariance, for odd N.
    fn theory(&self, _: &dyn Problem, sizes: EqualFolds) -> Theory {
        let (n, training) = (sizes.n, sizes.training());
        if training.is_multiple_of(2) {
            return Theory::bounded(1.0);
        }
        let (shared, half) = (training - n, training / 2);
        let term = |j: usize| libm::exp(2.0 * log_chance(j, n - 1) + log_chance(half - j, shared));
        let covariance = 0.25 * (half.saturating_sub(shared)..n.min(half + 1)).map(term).sum::<f64>();
        let beta = 0.5 * libm::exp(log_chance(half, training - 1));
        Theory::bounded(1.0)
            .with_moments(sizes, 0.25 / n as f64, covariance)
            .with(names::BETA, beta)
            .with(names::GAMMA, beta)
    }
}
