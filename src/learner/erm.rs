//! Empirical risk minimisation over thresholds: says 1 for x > θ, with the fewest training errors.

use super::cost::{BRANCH, CALL, SORT, STEP};
use super::counting::{FromCounts, Grid, counting};
use super::sorted::{Sorted, SortedSample};
use super::{Cost, Learner, LearnerKind};
use crate::problem::{Domain, Hypothesis, Steps};
use crate::random::Stream;
use crate::sample::{Sample, Subset, Task};
use crate::scenario::params;

pub static KIND: LearnerKind = LearnerKind {
    name: "erm",
    title: "Best threshold (ERM)",
    does: "Takes the threshold with the fewest training errors, from a grid or from the whole line.",
    theory: "Without noise, Lemma 5 expects β to vanish exponentially and the folds to act as independent. \
             On a grid β does vanish so. On the whole line we measure only 1/N², and a ratio that stays above 1.",
    domains: &[Domain::Threshold],
    predicts: Task::Classes,
    traits: &[],
    read: |reader, _| match reader.count(params::GRID) {
        0 => Box::new(AnyThreshold(SortedSample::default())),
        size => counting(GridThreshold(Grid { size })),
    },
};

fn say_one_beyond(threshold: f64, steps: &mut Steps) {
    steps.start(0.0);
    steps.step(threshold, 1.0);
}

/// The midpoint of the leftmost best gap, with 0 and 1 as the ends.
struct AnyThreshold(SortedSample);

impl Learner for AnyThreshold {
    fn prepare(&mut self, sample: &Sample) {
        self.0.sort(sample);
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) {
        let Sorted { x, y } = self.0.select(train);
        let (mut errors, mut fewest, mut best) = (0.0, 0.0, 0);
        for (passed, label) in y.iter().enumerate() {
            errors += 2.0 * label - 1.0;
            if errors < fewest {
                (fewest, best) = (errors, passed + 1);
            }
        }
        let left = if best == 0 { 0.0 } else { x[best - 1] };
        say_one_beyond(0.5 * (left + x.get(best).unwrap_or(&1.0)), hypothesis.steps());
    }

    fn cost(&self, examples: f64, _: f64) -> Cost {
        Cost {
            preparing: SORT * examples,
            fitting: CALL + 2.0 * STEP * examples,
            predicting: BRANCH,
            integrating: STEP,
        }
    }
}

/// The lowest best threshold of a grid.
struct GridThreshold(Grid);

impl FromCounts for GridThreshold {
    fn cells(&self) -> usize {
        self.0.cells()
    }

    fn cell(&self, x: f64, y: f64) -> usize {
        self.0.cell(x, y)
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        let best =
            Grid::errors(counts).enumerate().min_by_key(|&(_, errors)| errors).map_or(0, |best| best.0);
        say_one_beyond(self.0.threshold(best), hypothesis.steps());
    }
}
