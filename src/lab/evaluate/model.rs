//! The models that are ranked: learners, columns of predictions, and a baseline.

use super::given::Given;
use crate::learner::{Algorithm, LearnerSpec, Trait};
use crate::metric::Metric;
use crate::scenario::{Query, in_sentence};
use crate::validate::Grid;

#[derive(Clone)]
pub struct Model {
    /// Its value of `learner`.
    pub name: String,
    pub title: String,
    pub origin: Origin,
    /// The settings that are chosen inside each training set.
    pub grids: Vec<Grid>,
    /// What those settings are chosen by.
    pub criterion: &'static Metric,
    /// The keys that are `auto`, but have their usual values for this model because tuning it would be slow.
    pub untuned: Vec<String>,
}

#[derive(Clone)]
pub enum Origin {
    Learner(LearnerSpec),
    Given(Given),
}

impl Model {
    pub fn is_given(&self) -> bool {
        matches!(self.origin, Origin::Given(_))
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

    pub fn has_no_probabilities(&self) -> bool {
        matches!(self.origin, Origin::Given(Given::Classes(..))) || self.has(Trait::HasNoProbabilities)
    }

    pub fn in_words(&self) -> String {
        match self.origin {
            Origin::Given(_) => self.title.clone(),
            _ if self.is_baseline() => "the baseline".to_owned(),
            _ => in_sentence(&self.title),
        }
    }

    pub fn algorithm(&self) -> Option<&Algorithm> {
        if let Origin::Learner(spec) = &self.origin { Some(&spec.algorithm) } else { None }
    }

    /// The learner's own keys, such as `lambda`.
    pub fn keys(&self) -> &Query {
        if let Origin::Learner(spec) = &self.origin { &spec.values } else { Query::EMPTY }
    }
}
