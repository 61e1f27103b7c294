//! What `learner=` can name: a row of [`LEARNERS`](super::LEARNERS), or a learner that was supplied at run time.

use super::{Learner, LearnerKind, Scope, Trait};
use crate::problem::Domain;
use crate::sample::Task;
use crate::scenario::{Form, OwnedParam, Query};
use std::sync::Arc;

/// Makes a learner from the value of each hyperparameter. It is called often, so it leaves heavy set-up until a fit.
pub type Factory = Box<dyn Fn(&Query, Scope) -> Box<dyn Learner> + Send + Sync>;

pub struct SuppliedLearner {
    /// Its value of `learner`.
    pub name: String,
    pub title: String,
    pub predicts: Task,
    /// What it can fit. The first gives its default problem.
    pub domains: Vec<Domain>,
    pub traits: Vec<Trait>,
    /// Each is a numeric key, which can be tuned and swept.
    pub hyperparameters: Vec<OwnedParam>,
    pub factory: Factory,
}

#[derive(Clone)]
pub enum Algorithm {
    BuiltIn(&'static LearnerKind),
    Supplied(Arc<SuppliedLearner>),
}

impl Algorithm {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(kind) => kind.name,
            Self::Supplied(learner) => &learner.name,
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::BuiltIn(kind) => kind.title,
            Self::Supplied(learner) => &learner.title,
        }
    }

    pub fn domains(&self) -> &[Domain] {
        match self {
            Self::BuiltIn(kind) => kind.domains,
            Self::Supplied(learner) => &learner.domains,
        }
    }

    pub fn predicts(&self) -> Task {
        match self {
            Self::BuiltIn(kind) => kind.predicts,
            Self::Supplied(learner) => learner.predicts,
        }
    }

    #[inline(never)]
    pub fn has(&self, wanted: Trait) -> bool {
        match self {
            Self::BuiltIn(kind) => kind.has(wanted),
            Self::Supplied(learner) => learner.traits.contains(&wanted),
        }
    }

    pub fn built_in(&self) -> Option<&'static LearnerKind> {
        if let Self::BuiltIn(kind) = self { Some(kind) } else { None }
    }

    pub fn does(&self) -> &'static str {
        self.built_in().map_or("You supplied this learner.", |kind| kind.does)
    }

    pub fn theory(&self) -> &'static str {
        self.built_in()
            .map_or("No theory is known for it, so its stability is only measured.", |kind| kind.theory)
    }

    pub fn suits(&self, domain: Domain, task: Task) -> bool {
        self.domains().contains(&domain)
            && self.predicts().and(task).and_then(|it| it.and(domain.task())).is_some()
    }

    pub(super) fn keys(&self, form: &mut Form, scope: Scope) {
        match self {
            Self::BuiltIn(kind) => (kind.keys)(form, scope),
            Self::Supplied(learner) => {
                learner.hyperparameters.iter().for_each(|it| _ = form.number(it.clone()))
            }
        }
    }
}
