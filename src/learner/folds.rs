//! The outcome of one cross-validation, and the plain way to get it.

use super::Learner;
use crate::problem::{Hypothesis, Problem, Sample};
use std::ops::Range;

/// k folds of n examples.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub k: usize,
    pub n: usize,
}

impl Sizes {
    /// m, the examples in a trial.
    pub fn total(self) -> usize {
        self.k * self.n
    }

    /// N, the examples that each fit sees.
    pub fn training(self) -> usize {
        self.total() - self.n
    }

    pub fn fold(self, index: usize) -> Range<usize> {
        index * self.n..(index + 1) * self.n
    }
}

pub struct Folds {
    pub sizes: Sizes,
    /// Each fold's mean loss under the hypothesis fitted without it.
    pub scores: Vec<f64>,
    /// That hypothesis's true error rate.
    pub error_rates: Vec<f64>,
    /// The true error rate of the hypothesis fitted on all m examples.
    pub refit_error_rate: f64,
    /// Every example's loss while it was held out.
    pub losses: Vec<f64>,
    /// Scratch space for learners.
    pub hypothesis: Hypothesis,
    train: Sample,
}

impl Folds {
    pub fn new(sizes: Sizes) -> Self {
        Self {
            sizes,
            scores: vec![0.0; sizes.k],
            error_rates: vec![0.0; sizes.k],
            refit_error_rate: 0.0,
            losses: vec![0.0; sizes.total()],
            hypothesis: Hypothesis::default(),
            train: Sample::default(),
        }
    }

    /// Scores `self.hypothesis` as the fit without fold `index`.
    pub fn score(&mut self, problem: &dyn Problem, sample: &Sample, index: usize) {
        for example in self.sizes.fold(index) {
            self.losses[example] = problem.loss(&self.hypothesis, sample.input(example), sample.y[example]);
        }
        self.close(index, problem.error_rate(&self.hypothesis));
    }

    /// Ends a fold whose `losses` are written.
    pub fn close(&mut self, index: usize, error_rate: f64) {
        self.scores[index] = self.losses[self.sizes.fold(index)].iter().sum::<f64>() / self.sizes.n as f64;
        self.error_rates[index] = error_rate;
    }

    /// gen_1, …, gen_k.
    pub fn generalisation_errors(&self) -> impl Iterator<Item = f64> {
        self.scores.iter().zip(&self.error_rates).map(|(score, error_rate)| score - error_rate)
    }
}

/// Cross-validation by its definition: a fresh fit for every fold.
pub fn refit_each_fold<L: Learner + ?Sized>(
    learner: &mut L,
    problem: &dyn Problem,
    sample: &Sample,
    folds: &mut Folds,
) {
    for index in 0..folds.sizes.k {
        folds.train.copy_without(sample, folds.sizes.fold(index));
        learner.fit(problem, &folds.train, &mut folds.hypothesis);
        folds.score(problem, sample, index);
    }
    learner.fit(problem, sample, &mut folds.hypothesis);
    folds.refit_error_rate = problem.error_rate(&folds.hypothesis);
}
