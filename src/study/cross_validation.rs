//! A learner on a problem with k folds of n: what the papers' studies of cross-validation start from.

use super::setup::Scoring;
use super::{Metrics, Role, SimulationSetup, Subject, sizes};
use crate::learner::Theory;
use crate::problem::{Problem, Sampling};
use crate::resample::EqualFolds;
use crate::scenario::Form;
use crate::scenario::params::{K, METRIC, N, PROBLEM};
use crate::validate::Validator;

pub struct CrossValidationSettings {
    setup: SimulationSetup,
    problem: Box<dyn Problem>,
    sizes: EqualFolds,
    scoring: Scoring,
}

impl CrossValidationSettings {
    pub fn keys(form: &mut Form) -> Self {
        Self::keys_with(form, Metrics::Means, |_, sizes| sizes.training())
    }

    /// `smallest_training` may declare keys of its own, and gives the fewest examples that any fit will see.
    pub fn keys_with(
        form: &mut Form,
        metrics: Metrics,
        smallest_training: impl FnOnce(&mut Form, EqualFolds) -> usize,
    ) -> Self {
        let (setup, problem) = SimulationSetup::keys(form, &[Role::ONLY], Sampling::Independent);
        let sizes = sizes::equal_folds(form, &*problem);
        form.list_after(K.key, PROBLEM.key);
        form.list_after(N.key, K.key);
        if metrics == Metrics::All && sizes.n < Metrics::smallest_fold(form, &*problem) {
            form.refuse(METRIC.key, "cannot be AUC with fewer than 3 examples in a fold");
        }
        let training = smallest_training(form, sizes);
        let scope = setup.scope(form, &*problem, sizes.total(), training);
        Self { scoring: setup.scoring_keys(form, &*problem, scope, metrics), setup, problem, sizes }
    }

    pub fn build(self) -> CrossValidation {
        let Self { setup, problem, sizes, scoring } = self;
        let validator = scoring.build(&*problem).remove(0);
        CrossValidation { setup, validator, problem, sizes, has_own_loss: scoring.metric.is_none() }
    }
}

pub struct CrossValidation {
    pub setup: SimulationSetup,
    pub validator: Validator,
    pub problem: Box<dyn Problem>,
    pub sizes: EqualFolds,
    has_own_loss: bool,
}

impl CrossValidation {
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
    #[inline(never)]
    pub fn fit_cost(&self) -> f64 {
        let (validator, size) = (&self.validator, self.sizes.training());
        validator.preparing_cost(size)
            + validator.split_cost(size, 0)
            + validator.truth_cost(&*self.problem, size)
    }

    /// Titled sentences on the learner, the problem and the theory.
    pub fn about(&self) -> Vec<(&str, &str)> {
        let mut about = self.setup.about(&*self.problem);
        about.insert(2, ("What theory predicts", self.validator.algorithm.theory()));
        about
    }
}
