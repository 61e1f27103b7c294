//! The models that are ranked: learners, columns of predictions, and a baseline.

use super::given::Given;
use crate::learner::{Algorithm, LearnerSpec, Trait};
use crate::scenario::{OwnedParam, Query, in_sentence};

pub struct Contender {
    /// Its value of `learner`.
    pub name: String,
    pub title: String,
    pub model: Model,
    pub tuning: Option<Tuning>,
}

pub enum Model {
    Learner(LearnerSpec),
    Given(Given),
}

/// A key whose value is picked inside each training set, by `inner` folds of the same kind as the outer ones.
pub struct Tuning {
    /// The simplest first.
    pub values: Vec<f64>,
    pub inner: usize,
    pub param: OwnedParam,
}

impl Contender {
    pub fn is_given(&self) -> bool {
        matches!(self.model, Model::Given(_))
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.algorithm().is_some_and(|it| it.has(wanted))
    }

    pub fn is_baseline(&self) -> bool {
        self.has(Trait::Baseline)
    }

    pub fn learns(&self) -> bool {
        !self.is_given() && !self.is_baseline()
    }

    pub fn names_classes_only(&self) -> bool {
        matches!(self.model, Model::Given(Given::Classes(..)))
    }

    pub fn in_words(&self) -> String {
        match self.model {
            Model::Given(_) => self.title.clone(),
            _ if self.is_baseline() => "the baseline".to_owned(),
            _ => in_sentence(&self.title),
        }
    }

    pub fn algorithm(&self) -> Option<&Algorithm> {
        if let Model::Learner(spec) = &self.model { Some(&spec.algorithm) } else { None }
    }

    pub fn grids(&self) -> &[Tuning] {
        self.tuning.as_slice()
    }

    /// The learner's own keys, such as `lambda`.
    pub fn keys(&self) -> &Query {
        if let Model::Learner(spec) = &self.model { &spec.values } else { Query::EMPTY }
    }
}
