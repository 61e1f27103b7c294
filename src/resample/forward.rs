//! The last k blocks, each predicted from its past less a gap: scikit-learn's `TimeSeriesSplit`.
//!
//! Blocks are cut between times, so examples that share a time are never on both sides. Few times give fewer blocks.

use super::{Key, Plan, Scheme, SchemeKind, Splits};
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::{GAP, K};

pub static KIND: SchemeKind = SchemeKind {
    name: "forward",
    label: "Forward in time",
    title: "Forward in time",
    in_words: "forward-in-time validation",
    does: "Tests on one block of time after another, and trains only on earlier rows. The first models have few \
           examples to train on.",
    lacks: |scope| scope.lacks_order().or((scope.examples < 3).then_some("m of at least 3")),
    is_usual: |_| true,
    keys: &[
        Key {
            param: K,
            most: |scope| (scope.most_folds() - 1).max(2) as f64,
            because: "forward validation cuts the examples into k + 1 blocks",
        },
        Key {
            param: GAP,
            most: |scope| Forward::first_past(scope.examples, scope.count(K)) as f64 - 1.0,
            because: "a wider gap would leave no training rows before the first test block",
        },
    ],
    folds: Some(|k| Box::new(Forward { k, gap: 0 })),
    plan: |scope| {
        let (examples, k, gap) = (scope.examples, scope.count(K), scope.count(GAP));
        let smallest = Forward::first_past(examples, k) - gap;
        let training = smallest as f64 + ((k - 1) * (examples / (k + 1))) as f64 / 2.0;
        Plan { training, smallest, ..Plan::of_folds(KIND.name, Forward { k, gap }, examples, k) }
    },
};

pub struct Forward {
    pub k: usize,
    pub gap: usize,
}

impl Scheme for Forward {
    fn is_random(&self) -> bool {
        false
    }

    fn split(&self, sample: &Sample, _: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        let edges = sample.time_edges();
        let times = edges.len() - 1;
        let k = self.k.min(times - 1);
        let size = times / (k + 1);
        for first in (0..k).map(|block| times - (k - block) * size).filter(|&first| edges[first] > self.gap) {
            splits.add(0..edges[first] - self.gap, edges[first]..edges[first + size]);
        }
    }
}

impl Forward {
    /// The first and smallest training set of `count` examples, before the gap is taken from it.
    pub fn first_past(count: usize, k: usize) -> usize {
        count - k * (count / (k + 1))
    }
}
