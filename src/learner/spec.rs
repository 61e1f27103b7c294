//! A learner's checked settings, from which it can be built any number of times.

use super::{Algorithm, Learner, Partial, Pipeline, Scope};
use crate::problem::Domain;
use crate::scenario::params::DEGREE;
use crate::scenario::{Form, Query, Scenario, plain};
use crate::step::Powers;
use std::ops::Range;

/// Like a scikit-learn estimator before it is cloned for a fit.
#[derive(Clone)]
pub struct LearnerSpec {
    pub algorithm: Algorithm,
    pub scope: Scope,
    /// The value of each of its keys, without any prefix.
    pub values: Query,
    /// The inputs that it is shown, if those are not all.
    pub inputs: Option<Range<usize>>,
}

impl LearnerSpec {
    /// Declares the learner's keys on `draft`, and gives them back for the caller to merge.
    pub fn check(mut draft: Form, algorithm: &Algorithm, scope: Scope) -> (Self, Scenario) {
        algorithm.keys(&mut draft, scope);
        let (prefix, keys) = (draft.full_key("").len(), draft.into_scenario());
        let values = Query::from_pairs(keys.entries.iter().map(|it| (&it.param.key[prefix..], &*it.value)));
        (Self { algorithm: algorithm.clone(), scope, values, inputs: None }, keys)
    }

    /// The same at another value of one hyperparameter, which must be in that key's range.
    pub fn with(&self, key: &str, value: f64) -> Self {
        Self { values: self.values.clone().with(key, &plain(value)), ..self.clone() }
    }

    pub fn build(&self) -> Box<dyn Learner> {
        let (degree, inputs) = (self.values.count(DEGREE.key), self.scope.width);
        let learner = match &self.algorithm {
            Algorithm::BuiltIn(kind) if self.scope.domain == Domain::Table && degree > 1 => {
                let learner = (kind.build)(&self.values, Scope { width: inputs * degree, ..self.scope });
                Pipeline::of(vec![Box::new(Powers { degree, inputs })], learner)
            }
            Algorithm::BuiltIn(kind) => (kind.build)(&self.values, self.scope),
            Algorithm::Supplied(supplied) => (supplied.factory)(&self.values, self.scope),
        };
        match &self.inputs {
            Some(inputs) => Box::new(Partial::new(learner, inputs.clone())),
            None => learner,
        }
    }
}
