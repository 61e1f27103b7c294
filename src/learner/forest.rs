//! Breiman's random forest: whole trees on bootstrap samples. For classes, each split is among a few random inputs.

use super::tree::Tree;
use super::{Cost, Learner, LearnerKind, Sklearn, Trait};
use crate::learner::Fallible;
use crate::problem::{Domain, Hypothesis};
use crate::random::Stream;
use crate::sample::{Sample, Subset, Task};
use crate::scenario::params;

pub static KIND: LearnerKind = LearnerKind {
    name: "forest",
    title: "Random forest",
    does: "Averages many deep decision trees, each fitted to a bootstrap sample of the training set. For \
           classes, each split chooses among a few random features.",
    theory: "Kale, Kumar and Vassilvitskii prove nothing about forests. Averaging makes a forest more stable than one tree. \
             Each fit draws new bootstrap samples, so the measured instability includes the forest’s own \
             randomness.",
    domains: &[Domain::Table, Domain::Threshold, Domain::Curve],
    predicts: Task::Either,
    python: Sklearn {
        differs: "draws other random numbers than kfold-lab's",
        ..Sklearn::new("RandomForest«Task»(«trees», max_features=«inputs», random_state=0)")
    },
    traits: &[Trait::Randomised, Trait::Slow],
    keys: |form, _| _ = form.count(params::TREES),
    build: |values, scope| {
        let (trees, has_classes) = (values.count(params::TREES.key), scope.classes > 0);
        Box::new(Forest { trees, has_classes, tree: Tree::new(usize::MAX, scope) })
    },
};

/// For numbers it is all of them, as in scikit-learn. Breiman's third is far worse where few inputs matter.
pub fn inputs_tried(width: usize, classes: usize) -> usize {
    if classes == 0 { width } else { (width - 1).isqrt() + 1 }
}

struct Forest {
    trees: usize,
    has_classes: bool,
    tree: Tree,
}

impl Learner for Forest {
    fn prepare(&mut self, sample: &Sample) {
        self.tree.prepare(sample);
    }

    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let (rows, sample, count) = (train.rows(), train.sample, self.trees);
        let inputs = inputs_tried(sample.width, sample.classes);
        self.tree.plant(hypothesis, &mut |grower, copies, trees| {
            for _ in 0..count {
                copies.clear();
                copies.resize(sample.len(), 0);
                (0..rows.len()).for_each(|_| copies[rows[stream.below(rows.len())] as usize] += 1);
                grower.grow(sample, copies, usize::MAX, Some((inputs, stream)), trees);
            }
        });
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (one, trees) = (self.tree.cost(examples, left_out), self.trees as f64);
        // A resample holds under two thirds of the rows, and for classes a split scans only some of the inputs.
        let share = if self.has_classes { 0.4 } else { 0.7 };
        let (fitting, predicting) = (share * trees * one.fitting, 0.5 * trees * one.predicting);
        // On a line, the trees together have a few steps for each example.
        let steps = examples * if self.has_classes { 2.0 } else { 8.0 };
        Cost { fitting, predicting, integrating: steps * predicting, ..one }
    }
}
