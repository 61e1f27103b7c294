//! Later rows of unseen groups. The times are cut once, and the groups go into k folds. A fold's groups are tested
//! after the cut, by a fit to the other groups before the cut.

use super::{Grouped, Scheme, Splits};
use crate::random::Stream;
use crate::sample::Sample;
use crate::tally::{order_of, sort_numbers};

/// The last third of the different times is tested.
const PARTS: usize = 3;

pub struct PanelFolds {
    pub k: usize,
}

impl Scheme for PanelFolds {
    /// There are fewer than k splits if fewer groups have rows after the cut.
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        let mut times: Vec<f64> = sample.times.iter().map(|&time| f64::from(time)).collect();
        sort_numbers(&mut times);
        times.dedup();
        let cut = times[times.len() - times.len().div_ceil(PARTS)];
        let (early, late): (Vec<u32>, Vec<u32>) =
            (0..sample.len() as u32).partition(|&row| f64::from(sample.times[row as usize]) < cut);
        let (mut tested, mut folds) = (Sample::default(), Splits::default());
        tested.gather_targets(sample, &late);
        Grouped { k: self.k, balanced: true }.split(&tested, stream, &mut folds);

        // A group that is never tested is in no fold, so every fit trains on it.
        let mut fold_of = vec![folds.len(); sample.groups.iter().max().map_or(0, |&last| last as usize + 1)];
        for (fold, split) in folds.iter().enumerate() {
            split.test.iter().for_each(|&at| fold_of[tested.groups[at as usize] as usize] = fold);
        }
        let fold_of = |row: &u32| fold_of[sample.groups[*row as usize] as usize];
        let early: Vec<u32> =
            order_of(early.iter().map(|row| fold_of(row) as f64)).map(|at| early[at]).collect();

        // With the early rows listed twice, the rows of all the other folds are one stretch of the list.
        splits.start(0);
        splits.rows.extend(early.iter().chain(&early));
        for (fold, split) in folds.iter().enumerate() {
            let [start, end] = [fold, fold + 1].map(|fold| early.partition_point(|row| fold_of(row) < fold));
            if end - start < early.len() {
                let first = splits.rows.len();
                splits.rows.extend(split.test.iter().map(|&at| late[at as usize]));
                splits.add(end..early.len() + start, first..splits.rows.len());
            }
        }
    }
}
