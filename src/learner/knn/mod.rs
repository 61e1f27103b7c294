//! The majority or mean of the t nearest examples.

pub mod index;
pub mod search;
pub mod window;

use super::{LearnerKind, Sklearn, Trait};
use crate::problem::Domain;
use crate::sample::Task;
use crate::scenario::params;

pub static KIND: LearnerKind = LearnerKind {
    name: "knn",
    title: "Nearest neighbours",
    does: "Answers with the majority label, or the mean value, of the t nearest training examples.",
    theory: "One example changes only its neighbourhood, so β falls as 1/N. Lemma 4 then promises that k folds \
             are worth about √k holdouts; we measure far more.",
    domains: &[Domain::Threshold, Domain::Curve, Domain::Table],
    predicts: Task::Either,
    python: Sklearn {
        on_table: Some("NearestNeighbours(«t»)"), ..Sklearn::new("KNeighbors«Task»(«t»)")
    },
    traits: &[Trait::HasDegreesOfFreedom],
    keys: |form, scope| {
        form.count(params::T.max(scope.training as f64).because("a fit sees no more examples than that"));
    },
    build: |values, scope| match (values.count(params::T.key), scope.domain) {
        (t, Domain::Table) => Box::new(search::Search { t, width: scope.width }),
        (t, _) => Box::new(window::Sliding::new(window::Window { t, classes: scope.classes })),
    },
};
