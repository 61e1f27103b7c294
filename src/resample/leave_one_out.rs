//! As many folds as examples.

use super::{KFold, Plan, SchemeKind, SchemeScope};

pub static KIND: SchemeKind = SchemeKind {
    name: "loo",
    label: "Leave-one-out",
    title: "Leave-one-out",
    in_words: "leave-one-out",
    does: "Tests on one example at a time, and trains on all the others.",
    lacks: |scope| {
        (scope.smallest_fold > 1).then_some("a metric that can be computed from one row, which AUC cannot")
    },
    is_usual: SchemeScope::is_independent,
    plan: |&SchemeScope { examples, .. }| {
        Plan::of_folds(KIND.name, KFold { k: examples }, examples, examples)
    },
    ..SchemeKind::ANY
};
