//! One round of splits, as stretches of one list of rows, so that it takes no more room than the sample.

use crate::sample::Indices;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Split<'a> {
    pub train: Indices<'a>,
    pub test: &'a [u32],
}

#[derive(Clone, Debug)]
struct SplitRanges {
    test: Range<usize>,
    /// The training rows or, for a complement, all the others.
    named: Range<usize>,
    complement: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Splits {
    pub(super) rows: Vec<u32>,
    ranges: Vec<SplitRanges>,
}

impl Splits {
    /// Starts a round with the rows in order.
    pub(super) fn start(&mut self, count: usize) {
        self.ranges.clear();
        self.rows.clear();
        self.rows.extend(0..count as u32);
    }

    pub(super) fn add(&mut self, train: Range<usize>, test: Range<usize>) {
        self.ranges.push(SplitRanges { test, named: train, complement: false });
    }

    pub(super) fn add_all_but(&mut self, left_out: Range<usize>, test: Range<usize>) {
        self.ranges.push(SplitRanges { test, named: left_out, complement: true });
    }

    /// k stretches of `count` rows whose lengths differ by at most one, the longer first.
    pub(super) fn even(count: usize, k: usize) -> impl Iterator<Item = Range<usize>> {
        let (size, longer) = (count / k, count % k);
        (0..k).map(move |fold| fold * size + fold.min(longer)..(fold + 1) * size + (fold + 1).min(longer))
    }

    /// Holds out each fold in turn, given each row's fold. A number that no row has makes no fold.
    pub fn assign(&mut self, folds: &[u32]) {
        self.start(folds.len());
        let mut next = vec![0; folds.iter().max().map_or(0, |&last| last as usize + 1)];
        folds.iter().for_each(|&fold| next[fold as usize] += 1);
        let mut placed = 0;
        for next in next.iter_mut().filter(|size| **size > 0) {
            (*next, placed) = (placed, placed + *next);
            self.add_all_but(*next..placed, *next..placed);
        }
        for (row, &fold) in folds.iter().enumerate() {
            self.rows[next[fold as usize]] = row as u32;
            next[fold as usize] += 1;
        }
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn get(&self, index: usize) -> Split<'_> {
        let SplitRanges { test, named, complement } = &self.ranges[index];
        let named = &self.rows[named.clone()];
        let train = if *complement { Indices::AllBut(named) } else { Indices::Listed(named) };
        Split { train, test: &self.rows[test.clone()] }
    }

    pub fn iter(&self) -> impl Iterator<Item = Split<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each row's fold, if every row is in one and each fit leaves out just its own.
    pub fn partition(&self, folds: &mut Vec<u32>) -> bool {
        folds.clear();
        folds.resize(self.rows.len(), u32::MAX);
        for (split, fold) in self.iter().zip(0..) {
            split.test.iter().for_each(|&row| folds[row as usize] = fold);
        }
        self.ranges.iter().all(|it| it.complement && it.named == it.test) && !folds.contains(&u32::MAX)
    }
}
