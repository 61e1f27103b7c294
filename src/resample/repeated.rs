//! Several independent k-fold runs on the same examples.

use super::{KFold, Key, Plan, SchemeKind, SchemeScope};
use crate::scenario::params::{K, REPEATS};

pub static KIND: SchemeKind = SchemeKind {
    name: "repeated",
    label: "Repeated",
    title: "Repeated k-fold",
    in_words: "repeated k-fold",
    does: "Repeats k-fold with new random folds and averages the results. This removes the randomness of the split, \
           but not the randomness of the data set.",
    is_usual: SchemeScope::is_independent,
    keys: &[Key::FOLDS, Key::free(REPEATS)],
    plan: |scope| {
        let k = scope.count(K);
        Plan { rounds: scope.count(REPEATS), ..Plan::of_folds(KIND.name, KFold { k }, scope.examples, k) }
    },
    ..SchemeKind::ANY
};
