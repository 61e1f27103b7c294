//! Says 1 on the sentences that it has seen.

use super::counting::{FromCounts, counting};
use super::{LearnerKind, Sizes, Theory};
use crate::problem::language::Language;
use crate::problem::{Hypothesis, Loss};

pub static KIND: LearnerKind = LearnerKind {
    name: "memorise",
    title: "Memoriser",
    does: "Accepts exactly the sentences that it has seen.",
    theory: "It can learn any language, so its VC dimension is unbounded. Yet on a finite language β vanishes \
             exponentially, as section 5.2 says. So does var(gen_1), so the ratio nears 1 only once \
             errors have all but vanished.",
    problems: &[("language", |_, problem, _| {
        let language: &Language = problem.as_kind().expect("the language problem");
        counting(Memorise { chances: language.chances.clone() })
    })],
};

struct Memorise {
    /// Only for the closed forms. The fit does not look at them.
    chances: Vec<f64>,
}

impl FromCounts for Memorise {
    fn cells(&self) -> usize {
        self.chances.len()
    }

    fn cell(&self, x: f64, _: f64) -> usize {
        x as usize
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        let predictions = hypothesis.lookup(Loss::ZeroOne);
        predictions.clear();
        predictions.extend(counts.iter().map(|&count| f64::from(count > 0)));
    }

    fn theory(&self, sizes: Sizes) -> Theory {
        let missed = |chance: &f64| chance * libm::pow(1.0 - chance, sizes.training() as f64);
        let beta = 2.0 * self.chances.iter().map(|chance| chance * missed(chance)).sum::<f64>();
        Theory::bounded(1.0).with("beta", beta).with("error_rate", self.chances.iter().map(missed).sum())
    }
}
