//! Consecutive blocks, with a gap left out of training on each side.

use super::{Scheme, Splits};
use crate::random::Stream;
use crate::sample::Sample;

pub struct Blocked {
    pub k: usize,
    pub gap: usize,
}

impl Scheme for Blocked {
    fn split(&self, sample: &Sample, _: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        for block in Splits::even(sample.len(), self.k) {
            splits.add_all_but(
                block.start.saturating_sub(self.gap)..sample.len().min(block.end + self.gap),
                block,
            );
        }
    }
}
