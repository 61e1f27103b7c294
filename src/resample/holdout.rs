//! One random test set.

use super::{Key, Plan, Scheme, SchemeKind, Splits};
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::TEST;

pub static KIND: SchemeKind = SchemeKind {
    name: "holdout",
    label: "Test set",
    title: "Single test set",
    in_words: "a single test set",
    does: "Trains one model and tests it on one random test set. This is quick, but the result depends on which \
           examples are in the test set.",
    is_usual: |_| true,
    keys: &[SHARE],
    plan: |scope| {
        let holdout = Holdout::of_share(scope.number(TEST), scope.examples);
        let training = scope.examples - holdout.size;
        Plan::of_one(KIND.name, holdout, training)
    },
    ..SchemeKind::ANY
};

pub const SHARE: Key = Key {
    param: TEST,
    most: |scope| (1000 * (scope.examples - 1) / scope.examples) as f64 / 1000.0,
    because: "some of the m examples must be left to train on",
};

pub struct Holdout {
    /// How many examples it holds.
    pub size: usize,
}

impl Holdout {
    /// Rounds up, but not for the error in a product such as 0.07 × 100.
    pub fn of_share(share: f64, examples: usize) -> Self {
        Self { size: (share * examples as f64 * (1.0 - 1e-12)).ceil() as usize }
    }
}

impl Scheme for Holdout {
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        stream.shuffle(&mut splits.rows, self.size);
        splits.add_all_but(0..self.size, 0..self.size);
    }
}
