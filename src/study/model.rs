//! A learner on a problem with k folds of n: what the papers' studies of cross-validation start from.

use super::{Subject, sizes};
use crate::learner::Theory;
use crate::problem::{Problem, Sampling};
use crate::resample::EqualFolds;
use crate::scenario::Reader;
use crate::scenario::params;
use crate::validate::{Lineup, Role, Validator};

pub struct Model {
    pub lineup: Lineup,
    pub validator: Validator,
    pub problem: Box<dyn Problem>,
    pub sizes: EqualFolds,
    has_own_loss: bool,
}

impl Model {
    pub fn read(reader: &mut Reader) -> Self {
        Self::read_with(reader, &mut |_, sizes| sizes.training())
    }

    /// `smallest_training` may read keys of its own, and gives the fewest examples that any fit will see.
    pub fn read_with(
        reader: &mut Reader,
        smallest_training: &mut dyn FnMut(&mut Reader, EqualFolds) -> usize,
    ) -> Self {
        let lineup = Lineup::read(reader, &[Role::ONLY], Sampling::Independent);
        // The table limits the sizes, so it is read first. In links and among the controls, the sizes come first.
        let start = reader.scenario.entries.len();
        let mut problem = lineup.read_problem(reader);
        let sizes = sizes::read_equal_folds(reader, &mut *problem);
        reader.scenario.entries[start..].rotate_right([params::K, params::N].len());
        let scope = lineup.scope(&*problem, sizes.total(), smallest_training(reader, sizes));
        let validator = lineup.read_validators(reader, &*problem, scope).remove(0);
        let has_own_loss = reader.scenario.entry(params::METRIC.key).is_none_or(|entry| !entry.spelt);
        Self { lineup, validator, problem, sizes, has_own_loss }
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject {
            problem: &*self.problem,
            validators: std::slice::from_ref(&self.validator),
            training: self.sizes.training(),
        }
    }

    pub fn theory(&self) -> Theory {
        if self.has_own_loss {
            self.validator.learner.theory(&*self.problem, self.sizes)
        } else {
            Theory::default()
        }
    }

    /// Nominal nanoseconds to draw and cross-validate one trial.
    pub fn cross_validation_cost(&self) -> f64 {
        let (total, problem) = (self.sizes.total(), &*self.problem);
        total as f64 * problem.draw_cost()
            + self.validator.cross_validation_cost(problem, total, self.sizes.k)
    }

    /// The same without any true error.
    pub fn scoring_cost(&self) -> f64 {
        let total = self.sizes.total();
        self.validator.preparing_cost(total) + self.validator.round_cost(total, self.sizes.k)
    }

    /// The same for a fit to N examples of its own, and its error rate.
    pub fn fit_cost(&self) -> f64 {
        let (validator, size) = (&self.validator, self.sizes.training());
        validator.preparing_cost(size)
            + validator.split_cost(size, 0)
            + validator.truth_cost(&*self.problem, size)
    }

    /// Titled sentences on the learner, the problem and the theory.
    pub fn about(&self) -> Vec<(&'static str, &'static str)> {
        let mut about = self.lineup.about(&*self.problem);
        about.insert(2, ("What theory predicts", self.validator.kind.theory));
        about
    }
}
