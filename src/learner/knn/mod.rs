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
    does: "Finds the few training examples that are nearest to the new example. Their number is called t. It \
           predicts their most common class, or the mean of their values.",
    theory: "One changed example changes the predictions only near that example. From this, Lemma 4 of Kale, Kumar \
             and Vassilvitskii proves that k folds are at least as precise as about √k independent test sets. The \
             simulation shows that the folds are much more precise than that.",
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
