//! Learners that see only how many examples fall in each of some cells. A fold's counts are subtracted.

use super::{Folds, Learner, Sizes, Theory};
use crate::problem::{Hypothesis, Problem, Sample};

pub trait FromCounts {
    fn cells(&self) -> usize;
    fn cell(&self, x: f64, y: f64) -> usize;
    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis);
    /// Nominal nanoseconds that a fit and its error rate spend on each cell.
    fn cell_cost(&self) -> f64 {
        2.0
    }
    fn theory(&self, sizes: Sizes) -> Theory;
}

struct Counting<R> {
    rule: R,
    counts: Vec<i32>,
}

pub fn counting(rule: impl FromCounts + 'static) -> Box<dyn Learner> {
    Box::new(Counting { rule, counts: Vec::new() })
}

impl<R: FromCounts> Counting<R> {
    fn add(&mut self, sample: &Sample, examples: std::ops::Range<usize>, change: i32) {
        for (&x, &y) in sample.x[examples.clone()].iter().zip(&sample.y[examples]) {
            self.counts[self.rule.cell(x, y)] += change;
        }
    }
}

impl<R: FromCounts> Learner for Counting<R> {
    fn fit(&mut self, _: &dyn Problem, train: &Sample, hypothesis: &mut Hypothesis) {
        self.counts.clear();
        self.counts.resize(self.rule.cells(), 0);
        self.add(train, 0..train.len(), 1);
        self.rule.fit(&self.counts, hypothesis);
    }

    fn fit_cost(&self, size: usize) -> f64 {
        30.0 + 2.0 * size as f64 + self.rule.cell_cost() * self.rule.cells() as f64
    }

    fn cross_validate(&mut self, problem: &dyn Problem, sample: &Sample, folds: &mut Folds) {
        self.fit(problem, sample, &mut folds.hypothesis);
        folds.refit_error_rate = problem.error_rate(&folds.hypothesis);
        for index in 0..folds.sizes.k {
            self.add(sample, folds.sizes.fold(index), -1);
            self.rule.fit(&self.counts, &mut folds.hypothesis);
            folds.score(problem, sample, index);
            self.add(sample, folds.sizes.fold(index), 1);
        }
    }

    fn cross_validation_cost(&self, sizes: Sizes) -> f64 {
        (sizes.k + 1) as f64 * self.fit_cost(0) + 14.0 * sizes.total() as f64
    }

    fn theory(&self, sizes: Sizes) -> Theory {
        self.rule.theory(sizes)
    }
}

/// The thresholds 0, 1/size, …, 1, each of which says 1 to its right.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: usize,
}

impl Grid {
    /// A cell is a label and the number of thresholds below x.
    pub fn cells(self) -> usize {
        2 * (self.size + 1)
    }

    pub fn cell(self, x: f64, y: f64) -> usize {
        let below = ((x * self.size as f64).ceil() as usize).min(self.size);
        2 * below + usize::from(y > 0.5)
    }

    pub fn threshold(self, index: usize) -> f64 {
        index as f64 / self.size as f64
    }

    /// The training errors of each threshold in turn, up to a constant that they all share.
    pub fn errors(counts: &[i32]) -> impl Iterator<Item = i32> {
        counts.as_chunks::<2>().0.iter().scan(0, |errors, [zeros, ones]| {
            *errors += ones - zeros;
            Some(*errors)
        })
    }
}
