//! Efron and Tibshirani (1997): the more the fit has overfitted, the less its training error counts.

use super::b632::{self, DRAWN, MISSED};
use super::{Key, Losses, Plan, SchemeKind, SchemeScope};
use crate::scenario::params::DRAWS;

pub static KIND: SchemeKind = SchemeKind {
    name: "b632plus",
    label: ".632+",
    title: "Bootstrap .632+",
    in_words: "the .632+ bootstrap",
    does: "Takes a weighted average of the bootstrap estimate and the training error. The more the learner \
           overfits, the less weight the training error gets.",
    is_usual: SchemeScope::is_independent,
    keys: &[Key::free(DRAWS)],
    plan: |scope| Plan { score, ..(b632::KIND.plan)(scope) },
    ..SchemeKind::ANY
};

fn score(losses: &Losses) -> f64 {
    let no_information = (losses.no_information)();
    let excess = losses.by_example.min(no_information) - losses.training;
    let overfitting = if excess > 0.0 { excess / (no_information - losses.training) } else { 0.0 };
    b632::score(losses) + excess * MISSED * DRAWN * overfitting / (1.0 - MISSED * overfitting)
}
