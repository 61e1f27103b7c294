//! Each class is shuffled, the classes are laid end to end, and the rows are dealt round the folds.

use super::{Key, Plan, Scheme, SchemeKind, SchemeScope, Splits};
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::K;

pub static KIND: SchemeKind = SchemeKind {
    name: "stratified",
    label: "Stratified",
    title: "Stratified k-fold",
    in_words: "stratified k-fold",
    does: "Gives every fold the same proportions of the classes as the whole data set.",
    lacks: |scope| (scope.classes == 0).then_some("classes to predict, not numbers"),
    is_usual: SchemeScope::is_independent,
    keys: &[Key::FOLDS],
    folds: Some(|k| Box::new(Stratified { k })),
    plan: |scope| Plan::of_folds(KIND.name, Stratified { k: scope.count(K) }, scope.examples, scope.count(K)),
};

pub struct Stratified {
    pub k: usize,
}

impl Scheme for Stratified {
    fn split(&self, sample: &Sample, stream: &mut Stream, splits: &mut Splits) {
        splits.start(sample.len());
        stream.shuffle(&mut splits.rows, sample.len());
        // Each class's next place in the deal.
        let mut next = vec![0; sample.outputs()];
        sample.y.iter().for_each(|&class| next[class as usize] += 1);
        next.iter_mut().fold(0, |before, size| before + std::mem::replace(size, before));
        let mut folds = vec![0; sample.len()];
        for &row in &splits.rows {
            let place = &mut next[sample.y[row as usize] as usize];
            folds[row as usize] = (*place % self.k) as u32;
            *place += 1;
        }
        splits.assign(&folds);
    }
}
