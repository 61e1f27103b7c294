//! A uniformly random partition into folds whose sizes differ by at most one. With k = m it is leave-one-out.

use super::{Scheme, Splits};
use crate::random::Stream;
use crate::sample::Sample;

pub struct KFold {
    pub k: usize,
}

impl Scheme for KFold {
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        if self.k < sample.len() {
            stream.shuffle(&mut splits.rows, sample.len());
        }
        Splits::even(sample.len(), self.k).for_each(|fold| splits.add_all_but(fold.clone(), fold));
    }
}
