//! No split at all: the model is scored on the examples that it was fitted on.

use super::{Plan, Scheme, SchemeKind, SchemeScope, Splits};
use crate::random::Stream;
use crate::sample::Sample;

pub static KIND: SchemeKind = SchemeKind {
    name: "training",
    label: "Training",
    title: "Training error",
    in_words: "the training error",
    does: "Tests the model on the examples that it was trained on, so the estimate is too optimistic.",
    is_usual: SchemeScope::is_independent,
    plan: |scope| Plan::of_one(KIND.name, Training, scope.examples),
    ..SchemeKind::ANY
};

pub struct Training;

impl Scheme for Training {
    fn split(&self, sample: &Sample, _: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        splits.add_all_but(0..0, 0..sample.len());
    }
}
