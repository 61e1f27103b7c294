//! A resample of m examples with replacement, scored on the out-of-bag examples. There may be none.

use super::{Key, Plan, Scheme, SchemeKind, SchemeScope, Splits};
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::DRAWS;

pub static KIND: SchemeKind = SchemeKind {
    name: "bootstrap",
    label: "Bootstrap",
    title: "Bootstrap",
    in_words: "the bootstrap",
    does: "Trains on m examples drawn with replacement, and tests on the examples that were not drawn. Each model \
           sees only about 63% of the examples, so the estimate is pessimistic.",
    is_usual: SchemeScope::is_independent,
    keys: &[Key::free(DRAWS)],
    plan: |scope| {
        let examples = scope.examples as f64;
        Plan {
            rounds: scope.count(DRAWS),
            training: examples * (1.0 - libm::pow(1.0 - 1.0 / examples, examples)),
            score: |losses| losses.by_example,
            ..Plan::of_one(KIND.name, Bootstrap, scope.examples)
        }
    },
    ..SchemeKind::ANY
};

pub struct Bootstrap;

impl Scheme for Bootstrap {
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        const DRAWN: u32 = u32::MAX;
        let count = sample.len();
        splits.start(2 * count);
        let (train, missed) = splits.rows.split_at_mut(count);
        // A copy of the state can live in registers.
        let mut local = stream.clone();
        for row in train {
            *row = local.below(count) as u32;
            missed[*row as usize] = DRAWN;
        }
        *stream = local;
        // Writing every row and advancing past only some needs no branch.
        let mut kept = 0;
        for row in 0..count {
            let is_missed = missed[row] != DRAWN;
            missed[kept] = row as u32;
            kept += usize::from(is_missed);
        }
        splits.add(0..count, count..count + kept);
    }
}
