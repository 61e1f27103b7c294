//! One sort for all t: a test example's neighbours are listed once, and each candidate polls the first of them.

use super::{Path, settings};
use crate::learner::knn::index::Index;
use crate::learner::knn::search::{Search, poll};
use crate::learner::knn::window::Sliding;
use crate::learner::sorted::{Sorted, SortedSample};
use crate::learner::{Learner, consensus};
use crate::resample::Split;
use crate::sample::Sample;

pub fn pick(candidates: &[&dyn Learner]) -> Option<Box<dyn Path>> {
    if let Some(counts) = settings(candidates, |sliding: &Sliding| sliding.window.t) {
        return Some(Box::new(OnLine { counts, sorted: SortedSample::default() }));
    }
    let (counts, (index, copies, test)) =
        (settings(candidates, |search: &Search| search.t)?, Default::default());
    Some(Box::new(InSpace { counts, index, copies, test }))
}

struct OnLine {
    /// Each candidate's t, the largest first.
    counts: Vec<usize>,
    sorted: SortedSample,
}

impl Path for OnLine {
    fn prepare(&mut self, sample: &Sample) {
        self.sorted.sort(sample);
    }

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        let Sorted { x, y } = self.sorted.select(sample.subset(split.train));
        for &row in split.test {
            let at = sample.x[row as usize];
            let start = x.partition_point(|&x| x < at);
            let (mut low, mut high, mut sum) = (start, start, 0.0);
            for (own, &t) in predictions.iter_mut().zip(&self.counts).rev() {
                while high - low < t.min(x.len()) {
                    let leftwards = high == x.len() || low > 0 && at <= 0.5 * (x[low - 1] + x[high]);
                    (low, high) = (low - usize::from(leftwards), high + usize::from(!leftwards));
                    sum += y[if leftwards { low } else { high - 1 }];
                }
                own.push(consensus(sample.classes, sum, (high - low) as f64));
            }
        }
        predictions.len()
    }
}

struct InSpace {
    counts: Vec<usize>,
    index: Index,
    copies: Vec<u32>,
    test: Sample,
}

impl Path for InSpace {
    fn prepare(&mut self, _: &Sample) {}

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        let Self { counts, index, copies, test } = self;
        let train = sample.subset(split.train);
        train.count(copies);
        index.fill(sample.inputs(), (0..copies.len() as u32).filter(|&row| copies[row as usize] > 0));
        test.gather(sample, split.test);
        let mut prediction = vec![0.0; sample.outputs()];
        index.search(test.inputs(), counts[0].min(train.len()), &mut |nearest| {
            for (own, &t) in predictions.iter_mut().zip(&*counts) {
                poll(sample, t.min(train.len()), nearest, |row| copies[row] as usize, &mut prediction);
                own.extend_from_slice(&prediction);
            }
        });
        predictions.len()
    }
}
