//! As many folds as examples.

use super::{KFold, Plan, SchemeKind, SchemeScope};

pub static KIND: SchemeKind = SchemeKind {
    name: "loo",
    label: "Leave-one-out",
    title: "Leave-one-out",
    in_words: "leave-one-out",
    does: "Holds out each example in turn, so every fit is nearly the model that you would ship.",
    lacks: |scope| (scope.smallest_fold > 1).then_some("a metric that can be taken on one row, unlike AUC"),
    is_usual: SchemeScope::is_independent,
    plan: |&SchemeScope { examples, .. }| {
        Plan::of_folds(KIND.name, KFold { k: examples }, examples, examples)
    },
    ..SchemeKind::ANY
};
