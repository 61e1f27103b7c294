//! One random test set.

use super::{Scheme, Splits};
use crate::random::Stream;
use crate::sample::Sample;

pub struct Holdout {
    /// How many examples it holds.
    pub size: usize,
}

impl Scheme for Holdout {
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        stream.shuffle(&mut splits.rows, self.size);
        splits.add_all_but(0..self.size, 0..self.size);
    }
}
