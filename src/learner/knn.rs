//! The majority or mean of the t nearest examples.
//!
//! On a line these are t neighbours in sorted order, and the window slides on by one at the midpoint of
//! the example that leaves it and the one that joins. So the hypothesis is a step function.

use super::shortcut::threshold_votes;
use super::sorting::{SORT_COST, Sorted, line_of};
use super::{Folds, Learner, LearnerKind, Shortcut, Sizes, Theory};
use crate::problem::{Hypothesis, Line, Problem, Sample, Steps};
use crate::scenario::{Reader, params};

pub static KIND: LearnerKind = LearnerKind {
    name: "knn",
    title: "Nearest neighbours",
    does: "Answers with the majority label, or the mean value, of the t nearest training examples.",
    theory: "One example changes only its neighbourhood, so β falls as 1/N. Lemma 4 then promises that k folds \
             are worth about √k holdouts; we measure far more.",
    problems: &[("threshold", read), ("curve", read), ("table", super::table::read_knn)],
};

pub fn read_neighbours(reader: &mut Reader, sizes: Sizes) -> usize {
    reader.count(params::T.max(sizes.training() as f64).because("each fit sees only N = k·n − n examples"))
}

fn read(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes) -> Box<dyn Learner> {
    let rule = Window { t: read_neighbours(reader, sizes), line: line_of(problem) };
    Box::new(Neighbours { rule, all: Sorted::default(), local: Local::default() })
}

#[derive(Clone, Copy)]
struct Window {
    t: usize,
    line: Line,
}

impl Window {
    /// Calls `slide(cut, value)` with the first window's value at no cut, and then with each later one.
    #[inline]
    fn walk(self, sorted: &Sorted, mut slide: impl FnMut(f64, f64)) {
        let (x, y, t) = (&sorted.x, &sorted.y, self.t);
        let mut sum: f64 = y[..t].iter().sum();
        slide(self.line.range().0, self.line.consensus(sum, t as f64));
        for ((left, leaving), (right, joining)) in x.iter().zip(y).zip(x[t..].iter().zip(&y[t..])) {
            sum += joining - leaving;
            slide(0.5 * (left + right), self.line.consensus(sum, t as f64));
        }
    }

    fn fit(self, sorted: &Sorted, steps: &mut Steps) {
        steps.values.clear();
        self.walk(
            sorted,
            |cut, value| if steps.values.is_empty() { steps.start(value) } else { steps.step(cut, value) },
        );
    }
}

struct Neighbours {
    rule: Window,
    all: Sorted,
    local: Local,
}

/// Scratch space for refitting only the stretches that a fold touches.
#[derive(Default)]
struct Local {
    /// For each window of the full sample, its value and the sum of the crossings before it.
    windows: Vec<(f64, f64)>,
    /// Each fold's places in sorted order, ascending.
    places: Vec<u32>,
    filled: Vec<usize>,
    stretch: Sorted,
}

impl Local {
    fn prepare(&mut self, rule: Window, all: &Sorted, sizes: Sizes) {
        self.windows.clear();
        rule.walk(all, |cut, value| {
            let before =
                self.windows.last().map_or(0.0, |&(last, sum)| sum + rule.line.crossing(cut, last, value));
            self.windows.push((value, before));
        });
        self.places.resize(sizes.total(), 0);
        self.filled.clear();
        self.filled.extend((0..sizes.k).map(|index| index * sizes.n));
        for (place, &origin) in all.origin.iter().enumerate() {
            let next = &mut self.filled[origin as usize / sizes.n];
            self.places[*next] = place as u32;
            *next += 1;
        }
    }

    /// The error rate of the rule fitted on these places of the full sample alone.
    fn error_rate(&self, rule: Window, places: &std::ops::Range<usize>) -> f64 {
        let (first, last) = (self.windows[places.start], self.windows[places.end - rule.t]);
        rule.line.constant(last.0) + last.1 - first.1
    }

    /// A stretch with t kept examples at each end starts and ends with the same windows with or without
    /// the fold. So refitting it alone changes its error rate by just as much as the whole hypothesis's.
    fn refit(&mut self, rule: Window, all: &Sorted, index: usize, folds: &mut Folds) {
        let fold = folds.sizes.fold(index);
        let mut error_rate = folds.refit_error_rate;
        for cluster in self.places[fold.clone()].chunk_by(|a, b| (b - a) as usize <= 2 * rule.t) {
            let (first, last) = (cluster[0] as usize, cluster[cluster.len() - 1] as usize);
            let places = first.saturating_sub(rule.t)..(last + 1 + rule.t).min(all.x.len());
            self.stretch.copy_without(all, places.clone(), &fold);
            let steps = folds.hypothesis.steps(rule.line.loss());
            rule.fit(&self.stretch, steps);
            error_rate += rule.line.error_rate(steps) - self.error_rate(rule, &places);
            for place in cluster.iter().map(|&place| place as usize) {
                folds.losses[all.origin[place] as usize] =
                    rule.line.loss().of(steps.at(all.x[place]), all.y[place]);
            }
        }
        folds.close(index, error_rate);
    }
}

impl Learner for Neighbours {
    fn fit(&mut self, _: &dyn Problem, train: &Sample, hypothesis: &mut Hypothesis) {
        self.all.sort(train, self.rule.line);
        self.rule.fit(&self.all, hypothesis.steps(self.rule.line.loss()));
    }

    fn fit_cost(&self, size: usize) -> f64 {
        30.0 + size as f64 * (SORT_COST + 5.0)
    }

    fn cross_validate(&mut self, _: &dyn Problem, sample: &Sample, folds: &mut Folds) {
        self.all.sort(sample, self.rule.line);
        self.local.prepare(self.rule, &self.all, folds.sizes);
        folds.refit_error_rate = self.local.error_rate(self.rule, &(0..sample.len()));
        for index in 0..folds.sizes.k {
            self.local.refit(self.rule, &self.all, index, folds);
        }
    }

    fn cross_validation_cost(&self, sizes: Sizes) -> f64 {
        let touched = sizes.k.min(2 * self.rule.t + 1) as f64;
        sizes.total() as f64 * (SORT_COST + 20.0 + 5.0 * touched)
    }

    fn shortcut(&self, _: &dyn Problem, sizes: Sizes) -> Option<Box<dyn Shortcut>> {
        let Line::Threshold { noise } = self.rule.line else { return None };
        threshold_votes(self.rule.t, noise, sizes)
    }

    fn theory(&self, _: Sizes) -> Theory {
        Theory::bounded(self.rule.line.loss_bound())
    }
}
