//! The last k blocks, each predicted from its past less a gap: scikit-learn's `TimeSeriesSplit`.

use super::{Scheme, Splits};
use crate::random::Stream;
use crate::sample::Sample;

pub struct Forward {
    pub k: usize,
    pub gap: usize,
}

impl Scheme for Forward {
    fn split(&self, sample: &Sample, _: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        let size = sample.len() / (self.k + 1);
        for start in (0..self.k).map(|block| sample.len() - (self.k - block) * size) {
            splits.add(0..start - self.gap, start..start + size);
        }
    }
}

impl Forward {
    /// The first and smallest training set of `count` examples, before the gap is taken from it.
    pub fn first_past(count: usize, k: usize) -> usize {
        count - k * (count / (k + 1))
    }
}
