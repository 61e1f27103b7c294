//! One tree for all depths: greedy growth makes a shallower tree the top of a deeper one.

use super::{Path, settings};
use crate::learner::tree::{Grower, Tree, Trees};
use crate::learner::{Learner, Scope, consensus};
use crate::problem::Domain;
use crate::resample::Split;
use crate::sample::{Sample, zeroed};

pub fn pick(candidates: &[&dyn Learner], scope: Scope) -> Option<Box<dyn Path>> {
    let depths = settings(candidates, |tree: &Tree| tree.depth)?;
    let classes = if scope.domain == Domain::Table { scope.classes } else { 0 };
    let (grower, tree, copies, tallies) = Default::default();
    Some(Box::new(Depths { depths, classes, grower, tree, copies, tallies }))
}

struct Depths {
    /// The deepest last.
    depths: Vec<usize>,
    /// Zero where a prediction is one number.
    classes: usize,
    grower: Grower,
    tree: Trees,
    copies: Vec<u32>,
    /// For each node, how many training examples reach it, then the sum of their targets or each class's count.
    tallies: Vec<f64>,
}

impl Path for Depths {
    fn prepare(&mut self, sample: &Sample) {
        self.grower.prepare(sample, sample.width);
    }

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        let Self { depths, classes, grower, tree, copies, tallies } = self;
        sample.subset(split.train).count(copies);
        tree.clear(sample.classes);
        grower.grow(sample, copies, depths[depths.len() - 1], None, tree);
        let mut prediction = vec![0.0; (*classes).max(1)];
        let stride = 1 + prediction.len();
        zeroed(tallies, stride * tree.node_count());
        for (row, &copies) in copies.iter().enumerate().filter(|it| *it.1 > 0) {
            let (slot, value) =
                if *classes == 0 { (1, sample.y[row]) } else { (1 + sample.y[row] as usize, 1.0) };
            for node in tree.descent(sample.input(row)) {
                tallies[stride * node] += f64::from(copies);
                tallies[stride * node + slot] += f64::from(copies) * value;
            }
        }
        for row in split.test.iter().map(|&row| row as usize) {
            let (mut descent, mut passed, mut node) = (tree.descent(sample.input(row)), 0, 0);
            for (own, &depth) in predictions.iter_mut().zip(&*depths) {
                (node, passed) =
                    (descent.by_ref().take(depth + 1 - passed).last().unwrap_or(node), depth + 1);
                let tally = &tallies[stride * node..][..stride];
                for (value, &sum) in prediction.iter_mut().zip(&tally[1..]) {
                    *value =
                        if *classes == 0 { consensus(sample.classes, sum, tally[0]) } else { sum / tally[0] };
                }
                own.extend_from_slice(&prediction);
            }
        }
        predictions.len()
    }
}
