use crate::random::Stream;
use crate::resample::{Plan, Scheme, SchemeKind, Splits};
use crate::sample::Sample;

pub static KIND: SchemeKind = SchemeKind {
    name: "alternate",
    label: "Alternate",
    title: "Odd and even",
    in_words: "odd and even folds",
    does: "Tests on the even rows, and then on the odd rows.",
    plan: |scope| Plan::of_folds(KIND.name, Alternate, scope.examples, 2),
    ..SchemeKind::ANY
};

struct Alternate;

impl Scheme for Alternate {
    fn split(&self, sample: &Sample, _: &mut Stream, splits: &mut Splits) {
        splits.assign(&(0..sample.len() as u32).map(|row| row % 2).collect::<Vec<_>>());
    }
}
