//! Consecutive blocks, with a gap left out of training on each side. Examples that share a time stay in one block.

use super::{Key, Plan, Scheme, SchemeKind, SchemeScope, Splits};
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::{GAP, K};

pub static KIND: SchemeKind = SchemeKind {
    name: "blocked",
    label: "Blocked",
    title: "Blocked k-fold",
    in_words: "blocked k-fold",
    does: "Tests on one block of consecutive rows at a time. The training set still contains later rows.",
    lacks: SchemeScope::lacks_order,
    is_usual: |_| true,
    keys: &[
        Key::FOLDS,
        Key {
            param: GAP,
            most: |scope| sides(scope).map(|[before, after]| before.max(after) - 1).min().unwrap_or(0) as f64,
            because: "a wider gap would leave no training rows for one of the blocks",
        },
    ],
    folds: Some(|k| Box::new(Blocked { k, gap: 0 })),
    plan: |scope| {
        let (k, gap) = (scope.count(K), scope.count(GAP));
        let sizes =
            || sides(scope).map(|[before, after]| before.saturating_sub(gap) + after.saturating_sub(gap));
        Plan {
            training: sizes().map(|size| size as f64).sum::<f64>() / k as f64,
            smallest: sizes().min().unwrap_or(1),
            ..Plan::of_folds(KIND.name, Blocked { k, gap }, scope.examples, k)
        }
    },
};

/// How many rows come before each block, and after it.
fn sides(scope: &SchemeScope) -> impl Iterator<Item = [usize; 2]> {
    Splits::even(scope.examples, scope.count(K)).map(|block| [block.start, scope.examples - block.end])
}

pub struct Blocked {
    pub k: usize,
    pub gap: usize,
}

impl Scheme for Blocked {
    fn is_random(&self) -> bool {
        false
    }

    fn split(&self, sample: &Sample, _: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        let edges = sample.time_edges();
        for times in Splits::even(edges.len() - 1, self.k.min(edges.len() - 1)) {
            let block = edges[times.start]..edges[times.end];
            let left_out = block.start.saturating_sub(self.gap)..sample.len().min(block.end + self.gap);
            if left_out.len() < sample.len() {
                splits.add_all_but(left_out, block);
            }
        }
    }
}
