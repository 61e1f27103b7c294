//! Learners that walk along one sorted input. A trial is sorted once, and each fold is filtered out of it.

use super::{Folds, Learner, Sizes, Theory};
use crate::problem::{Hypothesis, Line, Problem, Sample, Steps};

/// Nominal nanoseconds to sort one example.
pub const SORT_COST: f64 = 7.0;

/// Examples in order of x.
#[derive(Default)]
pub struct Sorted {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// Where each stood in the sample.
    pub origin: Vec<u32>,
    starts: Vec<u32>,
}

impl Sorted {
    /// Takes linear time, since x is uniform: deal into buckets, then mend the order within them.
    pub fn sort(&mut self, sample: &Sample, line: Line) {
        let (count, (low, high)) = (sample.len(), line.range());
        let buckets = 4 * count;
        let scale = buckets as f64 / (high - low);
        let bucket = |x: f64| (((x - low) * scale) as u32 as usize).min(buckets - 1);
        self.starts.clear();
        self.starts.resize(buckets, 0);
        sample.x.iter().for_each(|&x| self.starts[bucket(x)] += 1);
        let mut placed = 0;
        for start in &mut self.starts {
            (*start, placed) = (placed, placed + *start);
        }
        self.origin.resize(count, 0);
        self.x.resize(count, 0.0);
        for (index, &x) in sample.x.iter().enumerate() {
            let start = &mut self.starts[bucket(x)];
            let place = *start as usize;
            *start += 1;
            (self.x[place], self.origin[place]) = (x, index as u32);
        }
        for next in 1..count {
            let mut place = next;
            while place > 0 && self.x[place - 1] > self.x[place] {
                self.x.swap(place - 1, place);
                self.origin.swap(place - 1, place);
                place -= 1;
            }
        }
        self.y.clear();
        self.y.extend(self.origin.iter().map(|&index| sample.y[index as usize]));
    }

    /// Becomes the `places` of `all`, less the examples that stood in `fold`.
    pub fn copy_without(
        &mut self,
        all: &Sorted,
        places: std::ops::Range<usize>,
        fold: &std::ops::Range<usize>,
    ) {
        self.x.resize(places.len(), 0.0);
        self.y.resize(places.len(), 0.0);
        let mut kept = 0;
        // Writing every example and advancing past only some needs no branch.
        for ((&x, &y), &origin) in
            all.x[places.clone()].iter().zip(&all.y[places.clone()]).zip(&all.origin[places])
        {
            (self.x[kept], self.y[kept]) = (x, y);
            kept += usize::from((origin as usize).wrapping_sub(fold.start) >= fold.len());
        }
        self.x.truncate(kept);
        self.y.truncate(kept);
    }
}

pub trait FromSorted {
    fn fit(&mut self, x: &[f64], y: &[f64], steps: &mut Steps);
    /// Nominal nanoseconds that a fit and its error rate spend on each example.
    fn example_cost(&self) -> f64;
}

struct Sorting<R> {
    rule: R,
    line: Line,
    all: Sorted,
    train: Sorted,
}

pub fn line_of(problem: &dyn Problem) -> Line {
    problem.line().expect("a problem with one real input")
}

pub fn sorting(rule: impl FromSorted + 'static, problem: &dyn Problem) -> Box<dyn Learner> {
    Box::new(Sorting { rule, line: line_of(problem), all: Sorted::default(), train: Sorted::default() })
}

impl<R: FromSorted> Learner for Sorting<R> {
    fn fit(&mut self, _: &dyn Problem, train: &Sample, hypothesis: &mut Hypothesis) {
        self.all.sort(train, self.line);
        self.rule.fit(&self.all.x, &self.all.y, hypothesis.steps(self.line.loss()));
    }

    fn fit_cost(&self, size: usize) -> f64 {
        30.0 + size as f64 * (SORT_COST + self.rule.example_cost())
    }

    fn cross_validate(&mut self, problem: &dyn Problem, sample: &Sample, folds: &mut Folds) {
        self.fit(problem, sample, &mut folds.hypothesis);
        folds.refit_error_rate = problem.error_rate(&folds.hypothesis);
        for index in 0..folds.sizes.k {
            self.train.copy_without(&self.all, 0..sample.len(), &folds.sizes.fold(index));
            self.rule.fit(&self.train.x, &self.train.y, folds.hypothesis.steps(self.line.loss()));
            folds.score(problem, sample, index);
        }
    }

    fn cross_validation_cost(&self, sizes: Sizes) -> f64 {
        let each_fold = 30.0 + sizes.total() as f64 * (1.0 + self.rule.example_cost());
        self.fit_cost(sizes.total()) + sizes.k as f64 * each_fold
    }

    fn theory(&self, _: Sizes) -> Theory {
        Theory::bounded(self.line.loss_bound())
    }
}
