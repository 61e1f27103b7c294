//! No split at all: the model is scored on the examples that it was fitted on.

use super::{Scheme, Splits};
use crate::random::Stream;
use crate::sample::Sample;

pub struct Training;

impl Scheme for Training {
    fn split(&self, sample: &Sample, _: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        splits.add_all_but(0..0, 0..sample.len());
    }
}
