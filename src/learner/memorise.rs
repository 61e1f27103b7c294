//! Predicts 1 on the sentences that it has seen.

use super::counting::{FromCounts, counting};
use super::{LearnerKind, Sklearn, Theory, Trait};
use crate::problem::language::Language;
use crate::problem::{Domain, Hypothesis, Problem};
use crate::resample::EqualFolds;
use crate::sample::Task;
use crate::tally::names;

pub static KIND: LearnerKind = LearnerKind {
    name: "memorise",
    title: "Memoriser",
    does: "Accepts a sentence only if that sentence is in the training set.",
    theory: "It can learn any language, so its VC dimension is infinite. Yet on a finite language, the effect of \
             one changed example shrinks exponentially as the training set grows (Kale, Kumar and Vassilvitskii, \
             section 5.2). The folds become almost independent only when there are almost no errors left.",
    domains: &[Domain::Language],
    predicts: Task::Classes,
    python: Sklearn::NONE,
    traits: &[Trait::ForPapers],
    keys: |_, _| (),
    build: |_, scope| counting(Memorise { words: scope.levels }),
};

struct Memorise {
    words: usize,
}

impl FromCounts for Memorise {
    fn cells(&self) -> usize {
        self.words
    }

    fn cell(&self, x: f64, _: f64) -> usize {
        x as usize
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        let predictions = hypothesis.lookup();
        predictions.clear();
        predictions.extend(counts.iter().map(|&count| f64::from(count > 0)));
    }

    fn theory(&self, problem: &dyn Problem, sizes: EqualFolds) -> Theory {
        let chances = &problem.as_kind::<Language>().expect("its only problem").chances;
        let missed = |chance: &f64| chance * libm::pow(1.0 - chance, sizes.training() as f64);
        let beta = 2.0 * chances.iter().map(|chance| chance * missed(chance)).sum::<f64>();
        Theory::bounded(1.0).with(names::BETA, beta).with(names::ERROR_RATE, chances.iter().map(missed).sum())
    }
}
