//! Many independent holdouts.

use super::{Key, Plan, SchemeKind, holdout};
use crate::scenario::params::DRAWS;

pub static KIND: SchemeKind = SchemeKind {
    name: "subsample",
    label: "Random splits",
    title: "Random subsampling",
    in_words: "random subsampling",
    does: "Averages the errors on many random test sets, which may overlap.",
    keys: &[holdout::SHARE, Key::free(DRAWS)],
    plan: |scope| Plan { source: KIND.name, rounds: scope.count(DRAWS), ..(holdout::KIND.plan)(scope) },
    ..SchemeKind::ANY
};
