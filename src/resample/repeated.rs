//! Several independent k-fold runs on the same examples.

use super::{KFold, Key, Plan, SchemeKind, SchemeScope};
use crate::scenario::params::{K, REPEATS};

pub static KIND: SchemeKind = SchemeKind {
    name: "repeated",
    label: "Repeated",
    title: "Repeated k-fold",
    in_words: "repeated k-fold",
    does: "Runs k-fold several times with fresh folds. That averages out the luck of the split, but not that of \
           the examples.",
    is_usual: SchemeScope::is_independent,
    keys: &[Key::FOLDS, Key::free(REPEATS)],
    plan: |scope| {
        let k = scope.count(K);
        Plan { rounds: scope.count(REPEATS), ..Plan::of_folds(KIND.name, KFold { k }, scope.examples, k) }
    },
    ..SchemeKind::ANY
};
