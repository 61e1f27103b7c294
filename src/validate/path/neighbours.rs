//! One sort for all t: a test example's neighbours are listed once, and each candidate polls the first of them.

use super::{Path, settings};
use crate::learner::consensus;
use crate::learner::knn::index::Index;
use crate::learner::knn::search::{Search, poll};
use crate::learner::knn::window::Sliding;
use crate::learner::sorted::{Sorted, SortedSample};
use crate::metric::Loss;
use crate::resample::Split;
use crate::sample::Sample;
use crate::validate::Validator;

pub fn pick(candidates: &[Validator]) -> Option<Box<dyn Path>> {
    let loss = candidates[0].loss;
    if let Some(counts) = settings(candidates, |sliding: &Sliding| sliding.window.t) {
        return Some(Box::new(OnLine { counts, loss, sorted: SortedSample::default() }));
    }
    let (counts, (index, copies, test)) =
        (settings(candidates, |search: &Search| search.t)?, Default::default());
    Some(Box::new(InSpace { counts, loss, index, copies, test }))
}

struct OnLine {
    /// Each candidate's t, the largest first.
    counts: Vec<usize>,
    loss: Loss,
    sorted: SortedSample,
}

impl Path for OnLine {
    fn prepare(&mut self, sample: &Sample) {
        self.sorted.sort(sample);
    }

    fn score(&mut self, sample: &Sample, split: Split, totals: &mut [f64]) -> usize {
        let Sorted { x, y } = self.sorted.select(sample.subset(split.train));
        for &row in split.test {
            let at = sample.x[row as usize];
            let start = x.partition_point(|&x| x < at);
            let (mut low, mut high, mut sum) = (start, start, 0.0);
            for (total, &t) in totals.iter_mut().zip(&self.counts).rev() {
                while high - low < t.min(x.len()) {
                    let leftwards = high == x.len() || low > 0 && at <= 0.5 * (x[low - 1] + x[high]);
                    (low, high) = (low - usize::from(leftwards), high + usize::from(!leftwards));
                    sum += y[if leftwards { low } else { high - 1 }];
                }
                *total +=
                    self.loss.of(consensus(sample.classes, sum, (high - low) as f64), sample.y[row as usize]);
            }
        }
        totals.len()
    }
}

struct InSpace {
    counts: Vec<usize>,
    loss: Loss,
    index: Index,
    copies: Vec<u32>,
    test: Sample,
}

impl Path for InSpace {
    fn prepare(&mut self, _: &Sample) {}

    fn score(&mut self, sample: &Sample, split: Split, totals: &mut [f64]) -> usize {
        let Self { counts, loss, index, copies, test } = self;
        let train = sample.subset(split.train);
        train.count(copies);
        index.fill(sample.inputs(), (0..copies.len() as u32).filter(|&row| copies[row as usize] > 0));
        test.gather(sample, split.test);
        let (mut prediction, mut targets) = (vec![0.0; sample.outputs()], test.y.iter());
        index.search(test.inputs(), counts[0].min(train.len()), &mut |nearest| {
            let y = *targets.next().expect("one visit for each input");
            for (total, &t) in totals.iter_mut().zip(&*counts) {
                poll(sample, t.min(train.len()), nearest, |row| copies[row] as usize, &mut prediction);
                *total += loss.of_any(&prediction, y);
            }
        });
        totals.len()
    }
}
