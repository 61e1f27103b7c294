//! A learner that chooses a hyperparameter by cross-validation, as scikit-learn's `GridSearchCV` does.
//! Cross-validating it is nested cross-validation.

use super::{Candidates, Scores};
use crate::learner::{Cost, Fallible, Learner};
use crate::problem::Hypothesis;
use crate::random::Stream;
use crate::resample::{Scheme, Splits};
use crate::sample::{Sample, Subset};

pub struct Tuned {
    pub candidates: Candidates,
    /// The inner scores of the latest fit, which also give its pick.
    pub scores: Scores,
    /// Makes the inner folds. It is the first to draw from a fit's stream.
    scheme: Box<dyn Scheme>,
    folds: usize,
    training: Sample,
    splits: Splits,
}

impl Tuned {
    /// `scheme` gives about `folds` splits.
    pub fn new(candidates: Candidates, scheme: Box<dyn Scheme>, folds: usize) -> Self {
        let (scores, training, splits) = Default::default();
        Self { candidates, scores, scheme, folds, training, splits }
    }
}

impl Learner for Tuned {
    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.training.gather(train.sample, &train.rows());
        self.scheme.split(&self.training, stream, &mut self.splits);
        self.candidates.score(&self.training, &self.splits, stream, &mut self.scores)?;
        self.candidates.fit(self.scores.pick(), &self.training, stream, hypothesis)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (size, all) = (examples - left_out, &self.candidates.validators);
        let typical = all[all.len() / 2].learner.cost(size, 0.0);
        let fitting =
            self.candidates.scoring_cost(size as usize, self.folds) + typical.preparing + typical.fitting;
        Cost { preparing: 0.0, fitting, ..typical }
    }

    fn has_converged(&self) -> bool {
        self.candidates.validators.iter().all(|candidate| candidate.learner.has_converged())
    }
}
