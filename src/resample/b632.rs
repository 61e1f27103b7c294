//! Efron (1983): the bootstrap's pessimism, set against the training error's optimism.

use super::{Key, Losses, Plan, SchemeKind, bootstrap};
use crate::scenario::params::DRAWS;

/// About the share of the examples that a resample holds.
pub const DRAWN: f64 = 0.632;
pub const MISSED: f64 = 0.368;

pub static KIND: SchemeKind = SchemeKind {
    name: "b632",
    label: ".632",
    title: "Bootstrap .632",
    in_words: "the .632 bootstrap",
    does: "Takes 0.632 times the bootstrap estimate plus 0.368 times the training error. The result is too optimistic \
           for a learner that memorises its training set.",
    keys: &[Key::free(DRAWS)],
    plan: |scope| Plan { score, needs_refit: true, ..(bootstrap::KIND.plan)(scope) },
    ..SchemeKind::ANY
};

pub fn score(losses: &Losses) -> f64 {
    MISSED * losses.training + DRAWN * losses.by_example
}
