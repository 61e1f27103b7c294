//! A resample of m examples with replacement, scored on those that it misses. It may miss none.

use super::{Scheme, Splits};
use crate::random::Stream;
use crate::sample::Sample;

pub struct Bootstrap;

impl Scheme for Bootstrap {
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        const DRAWN: u32 = u32::MAX;
        let count = sample.len();
        splits.start(2 * count);
        let (train, missed) = splits.rows.split_at_mut(count);
        for row in train {
            *row = stream.below(count) as u32;
            missed[*row as usize] = DRAWN;
        }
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
