//! Whole groups go into folds, whose counts of groups differ by at most one.

use super::{Key, Plan, Scheme, SchemeKind, Splits};
use crate::random::Stream;
use crate::sample::{Matrix, Sample, add_scaled, dot};
use crate::scenario::params::K;
use crate::tally::order_of;

pub static KIND: SchemeKind = SchemeKind {
    name: "grouped",
    label: "Grouped",
    title: "Grouped k-fold",
    in_words: "grouped k-fold",
    does: "Keeps all rows of a group in the same fold, so each model is tested on groups that it has never seen.",
    lacks: |scope| match scope.groups {
        None => Some("rows that belong to groups"),
        Some(groups) => {
            (groups.fewest < 2).then_some("two groups in every trial, so m must exceed a group’s size")
        }
    },
    is_usual: |_| true,
    keys: &[Key {
        param: K,
        most: |scope| scope.groups.map_or(0, |groups| groups.fewest.min(scope.most_folds())) as f64,
        because: "the examples may contain only that many groups, and each fold needs at least one",
    }],
    folds: Some(|k| Box::new(Grouped { k, balanced: false })),
    plan: |scope| {
        let (k, groups) = (scope.count(K), scope.groups.expect("it suits"));
        let largest_fold = groups.fewest.div_ceil(k) * groups.largest;
        Plan {
            smallest: scope.examples.saturating_sub(largest_fold).max(1),
            ..Plan::of_folds(KIND.name, Grouped { k, balanced: false }, scope.examples, k)
        }
    },
};

pub struct Grouped {
    pub k: usize,
    /// Evens out the folds' classes, or else their sizes, as far as the groups allow.
    pub balanced: bool,
}

impl Scheme for Grouped {
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        let (classes, mut places) = (sample.outputs(), std::collections::BTreeMap::new());
        let place = |group: &u32| {
            let next = places.len();
            *places.entry(*group).or_insert(next)
        };
        let groups: Vec<usize> = sample.groups.iter().map(place).collect();
        let mut order: Vec<u32> = (0..places.len() as u32).collect();
        stream.shuffle(&mut order, places.len());
        let mut folds = vec![0; order.len()];
        if self.balanced {
            let mut counts = vec![0.0; order.len() * classes];
            for (group, &y) in groups.iter().zip(&sample.y) {
                counts[group * classes + if sample.classes == 0 { 0 } else { y as usize }] += 1.0;
            }
            balance(Matrix { cells: &counts, width: classes }, &order, self.k, &mut folds);
        } else {
            order
                .iter()
                .enumerate()
                .for_each(|(place, &group)| folds[group as usize] = (place % self.k) as u32);
        }
        splits.assign(&groups.iter().map(|&group| folds[group]).collect::<Vec<_>>());
    }
}

/// Each group, the weightiest first, goes to the fold with room that has least of what it brings.
fn balance(counts: Matrix, shuffled: &[u32], k: usize, folds: &mut [u32]) {
    let totals: Vec<f64> =
        (0..counts.width).map(|class| counts.column(class).sum::<f64>().max(1.0)).collect();
    let shares: Vec<f64> =
        counts.cells.iter().zip(totals.iter().cycle()).map(|(count, total)| count / total).collect();
    let shares = |group: u32| Matrix { cells: &shares, width: counts.width }.row(group as usize);
    let (mut held, mut sizes) = (vec![vec![0.0; counts.width]; k], vec![0; k]);
    let (least, mut larger_left) = (shuffled.len() / k, shuffled.len() % k);
    for place in order_of(shuffled.iter().map(|&group| -dot(shares(group), shares(group)))) {
        let group = shuffled[place];
        let open = (0..k).filter(|&fold| sizes[fold] < least + usize::from(larger_left > 0));
        let overlap = |fold: &usize| dot(&held[*fold], shares(group));
        let emptier =
            |a: &usize, b: &usize| overlap(a).total_cmp(&overlap(b)).then(sizes[*a].cmp(&sizes[*b]));
        let fold = open.min_by(emptier).expect("a fold with room");
        add_scaled(&mut held[fold], 1.0, shares(group));
        larger_left -= usize::from(sizes[fold] == least);
        (sizes[fold], folds[group as usize]) = (sizes[fold] + 1, fold as u32);
    }
}
