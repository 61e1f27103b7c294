//! Nearest neighbours on a line, as the step function that an exact error rate needs.
//!
//! They are t neighbours in sorted order, and the window slides on by one at the midpoint of the example that
//! leaves it and the one that joins.

use crate::learner::cost::{BRANCH, CALL, SORT, STEP};
use crate::learner::sorted::{Sorted, SortedSample};
use crate::learner::{Cost, Fallible, Learner, Theory, consensus};
use crate::problem::{Hypothesis, Problem, Steps};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Sample, Subset};

#[derive(Clone, Copy)]
pub struct Window {
    pub t: usize,
    pub classes: usize,
}

impl Window {
    /// Calls `slide(cut, value)` with each window in turn. The first has no cut to its left.
    #[inline]
    pub fn walk(self, sorted: &Sorted, mut slide: impl FnMut(f64, f64)) {
        let (x, y, t) = (&sorted.x, &sorted.y, self.t.min(sorted.y.len()));
        let mut sum: f64 = y[..t].iter().sum();
        slide(f64::NEG_INFINITY, consensus(self.classes, sum, t as f64));
        for ((left, leaving), (right, joining)) in x.iter().zip(y).zip(x[t..].iter().zip(&y[t..])) {
            sum += joining - leaving;
            slide(0.5 * (left + right), consensus(self.classes, sum, t as f64));
        }
    }

    pub fn fit(self, sorted: &Sorted, steps: &mut Steps) {
        steps.values.clear();
        self.walk(
            sorted,
            |cut, value| if steps.values.is_empty() { steps.start(value) } else { steps.step(cut, value) },
        );
    }
}

pub struct Sliding {
    pub window: Window,
    sorted: SortedSample,
}

impl Sliding {
    pub fn new(window: Window) -> Self {
        Self { window, sorted: SortedSample::default() }
    }
}

impl Learner for Sliding {
    fn theory(&self, problem: &dyn Problem, _: EqualFolds) -> Theory {
        Theory { interpolates: self.window.t == 1, ..Theory::within_labels(problem) }
    }

    fn prepare(&mut self, sample: &Sample) {
        self.sorted.sort(sample);
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.window.fit(self.sorted.select(train), hypothesis.steps());
        Ok(())
    }

    fn degrees_of_freedom(&mut self, sample: &Sample, _: &Hypothesis) -> Option<f64> {
        Some(sample.len() as f64 / self.window.t as f64)
    }

    fn cost(&self, examples: f64, _: f64) -> Cost {
        let fitting = CALL + 3.0 * STEP * examples;
        Cost { preparing: SORT * examples, fitting, predicting: 3.0 * BRANCH, integrating: STEP * examples }
    }
}
