//! A uniformly random partition into folds whose sizes differ by at most one. With k = m it is leave-one-out.

use super::{Key, Plan, Scheme, SchemeKind, Splits};
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::K;

pub static KIND: SchemeKind = SchemeKind {
    name: "kfold",
    label: "k-fold",
    title: "k-fold",
    in_words: "k-fold CV",
    does: "Shuffles the examples, cuts them into k folds, and uses each fold once as the test set.",
    is_usual: |_| true,
    keys: &[Key::FOLDS],
    folds: Some(|k| Box::new(KFold { k })),
    plan: |scope| Plan::of_folds(KIND.name, KFold { k: scope.count(K) }, scope.examples, scope.count(K)),
    ..SchemeKind::ANY
};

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
