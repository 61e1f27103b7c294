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
        return Some(Box::new(OnLine { counts, ..OnLine::default() }));
    }
    let (counts, (index, copies, test)) =
        (settings(candidates, |search: &Search| search.t)?, Default::default());
    Some(Box::new(InSpace { counts, index, copies, test }))
}

#[derive(Default)]
struct OnLine {
    /// Each candidate's t, the largest first.
    counts: Vec<usize>,
    sorted: SortedSample,
    /// The training inputs between infinities, so that no window needs a test for the ends.
    padded: Vec<f64>,
    /// The sum of the training targets before each place.
    sums: Vec<f64>,
    /// Each test input, and where its window starts.
    windows: Vec<(f64, usize)>,
}

impl Path for OnLine {
    fn prepare(&mut self, sample: &Sample) {
        self.sorted.sort(sample);
    }

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        let Self { counts, sorted, padded, sums, windows } = self;
        let Sorted { x, y } = sorted.select(sample.subset(split.train));
        padded.clear();
        padded.extend([f64::NEG_INFINITY].iter().chain(x).chain(&[f64::INFINITY]));
        sums.resize(y.len() + 1, 0.0);
        let mut sum = 0.0;
        for (slot, y) in sums[1..].iter_mut().zip(y) {
            sum += y;
            *slot = sum;
        }
        windows.clear();
        let inputs = split.test.iter().map(|&row| sample.x[row as usize]);
        windows.extend(inputs.map(|at| (at, x.partition_point(|&x| x < at))));
        let mut width = 0;
        for (own, &t) in predictions.iter_mut().zip(&*counts).rev() {
            let t = t.min(x.len());
            // Each window takes in the nearer of the two examples beside it. All grow together, so none waits.
            for width in width..t {
                for (at, start) in windows.iter_mut() {
                    *start -= usize::from(*at <= 0.5 * (padded[*start] + padded[*start + width + 1]));
                }
            }
            let sum = |start: usize| sums[start + t] - sums[start];
            own.extend(windows.iter().map(|&(_, start)| consensus(sample.classes, sum(start), t as f64)));
            width = t;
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
