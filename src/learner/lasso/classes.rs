//! The lasso for classes: minimises mean log loss + λ‖w‖₁, with unpenalised intercepts.
//!
//! Each Newton step solves a lasso problem in a working set: the non-zero weights, and the zero ones with the
//! steepest slopes. Two classes have one vector of weights, and more classes have one each.

use super::active_set::ActiveSet;
use crate::learner::cost::{CALL, EXPONENTIAL, PRODUCT};
use crate::learner::logistic::Softmax;
use crate::learner::{ClassScores, Cost, Fallible, Learner, Scope, Staged};
use crate::problem::Hypothesis;
use crate::random::Stream;
use crate::sample::{Subset, add_scaled, long_dot, zeroed};
use crate::tally::sort_by_number;

const MOST_STEPS: usize = 300;
/// The slopes end within this share of λ of their best values.
const ACCURACY: f64 = 1e-8;
/// A step may add this many weights to the working set, or as many as are not zero.
const NEW_WEIGHTS: usize = 32;
/// The Hessian is kept while each step shrinks the slopes to this share.
const GOOD_PROGRESS: f64 = 0.1;
/// The Hessian is summed over this many rows at a time, which stay in the cache.
const CHUNK: usize = 256;

pub struct ClassLasso {
    pub lambda: f64,
    scope: Scope,
    /// The training set an input at a time, and then a column of ones.
    columns: Vec<f64>,
    /// The inputs, and one more for the intercept.
    width: usize,
    rows: ClassScores,
    weights: Vec<f64>,
    /// How fast the mean log loss falls as each weight rises.
    slopes: Vec<f64>,
    /// Places among the weights, in order, and the Hessian of the log loss in them.
    working: Vec<usize>,
    hessian: Vec<f64>,
    solver: ActiveSet,
    converged: bool,
}

impl ClassLasso {
    pub fn new(lambda: f64, scope: Scope) -> Self {
        let (columns, width, rows, weights, slopes, working, hessian, solver) = Default::default();
        Self {
            lambda,
            scope,
            columns,
            width,
            rows,
            weights,
            slopes,
            working,
            hessian,
            solver,
            converged: true,
        }
    }

    fn is_intercept(&self, place: usize) -> bool {
        place % self.width == self.width - 1
    }

    fn column(&self, place: usize) -> &[f64] {
        &self.columns[place % self.width * self.rows.len()..][..self.rows.len()]
    }

    /// Scores the training rows with the present weights, and gives the value to be minimised.
    fn objective(&mut self, lambda: f64) -> f64 {
        let (count, mut size) = (self.rows.len(), 0.0);
        self.rows.scores.fill(0.0);
        for (place, &weight) in self.weights.iter().enumerate().filter(|it| *it.1 != 0.0) {
            let column = &self.columns[place % self.width * count..][..count];
            add_scaled(&mut self.rows.scores[place / self.width * count..], weight, column);
            size += if self.is_intercept(place) { 0.0 } else { weight.abs() };
        }
        self.rows.find_residuals();
        self.rows.log_loss() + lambda * size
    }

    fn find_slopes(&mut self) {
        let count = self.rows.len();
        self.slopes.clear();
        for residuals in self.rows.residuals.chunks_exact(count) {
            self.slopes
                .extend(self.columns.chunks_exact(count).map(|x| long_dot(x, residuals) / count as f64));
        }
    }

    /// How far a weight's slope is from what it is at the optimum.
    fn excess(&self, place: usize, lambda: f64) -> f64 {
        match (self.weights[place], self.slopes[place]) {
            (_, slope) if self.is_intercept(place) => slope.abs(),
            (0.0, slope) => slope.abs() - lambda,
            (weight, slope) => (slope - lambda * weight.signum()).abs(),
        }
    }

    /// The weights that the next step may move.
    fn wanted(&self, lambda: f64, tolerance: f64) -> Vec<usize> {
        let is_held = |&place: &usize| self.weights[place] != 0.0 || self.is_intercept(place);
        // Adding one number to every class's intercept changes nothing, so the first stays as it is.
        let is_free = |&place: &usize| place + 1 != self.width || self.weights.len() == self.width;
        let (mut wanted, mut new): (Vec<_>, Vec<_>) =
            (0..self.weights.len()).filter(is_free).partition(is_held);
        if new.len() > NEW_WEIGHTS {
            new.retain(|&place| self.excess(place, lambda) > tolerance);
            sort_by_number(&mut new, |&place| -self.slopes[place].abs());
            new.truncate(wanted.len().max(NEW_WEIGHTS));
        }
        wanted.append(&mut new);
        wanted.sort_unstable();
        wanted
    }

    fn find_hessian(&mut self) {
        let (size, count, mut hessian) =
            (self.working.len(), self.rows.len(), std::mem::take(&mut self.hessian));
        zeroed(&mut hessian, size * size);
        let mut weighted = Vec::with_capacity(CHUNK);
        for rows in (0..count).step_by(CHUNK).map(|start| start..count.min(start + CHUNK)) {
            let chances = |class: usize| &self.rows.chances[class * count..][rows.clone()];
            for (i, &own) in self.working.iter().enumerate() {
                let mut sums = hessian[i * size..].iter_mut();
                for others in self.working[..=i].chunk_by(|a, b| a / self.width == b / self.width) {
                    let (class, other) = (own / self.width, others[0] / self.width);
                    let terms = self.column(own)[rows.clone()].iter().zip(chances(class)).zip(chances(other));
                    weighted.clear();
                    weighted.extend(terms.map(|((x, p), q)| x * p * (f64::from(class == other) - q)));
                    for (&place, sum) in others.iter().zip(&mut sums) {
                        *sum += long_dot(&weighted, &self.column(place)[rows.clone()]);
                    }
                }
            }
        }
        for (i, j) in (0..size).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            hessian[i * size + j] /= count as f64;
            hessian[j * size + i] = hessian[i * size + j];
        }
        self.hessian = hessian;
    }

    /// Takes a Newton step, halved until it does not raise the objective from `before`. Gives the new objective.
    fn step(&mut self, lambda: f64, tolerance: f64, before: f64) -> f64 {
        let in_set = |values: &[f64]| self.working.iter().map(|&place| values[place]).collect::<Vec<_>>();
        let (from, size) = (in_set(&self.weights), self.working.len());
        let column =
            |at: usize, column: &mut [f64]| column.copy_from_slice(&self.hessian[at * size..][..size]);
        self.solver.start(&in_set(&self.slopes));
        for (at, &place) in self.working.iter().enumerate() {
            self.solver.weights[at] = from[at];
            if self.is_intercept(place) || from[at] != 0.0 {
                self.solver.enter(
                    at,
                    if self.is_intercept(place) { 0.0 } else { from[at].signum() },
                    &column,
                );
            }
        }
        self.solver.solve(lambda, 0.5 * tolerance, &column);
        let mut length = 1.0;
        loop {
            for ((&place, from), to) in self.working.iter().zip(&from).zip(&self.solver.weights) {
                self.weights[place] = (1.0 - length) * from + length * to;
            }
            let after = self.objective(lambda);
            if after <= before + 1e-13 || length < 1e-12 {
                return after;
            }
            length *= 0.5;
        }
    }

    fn minimise(&mut self, lambda: f64) -> bool {
        let tolerance = (ACCURACY * lambda.min(0.1)).max(1e-13);
        let (mut objective, mut last) = (self.objective(lambda), f64::INFINITY);
        for _ in 0..MOST_STEPS {
            self.find_slopes();
            let worst = (0..self.weights.len()).map(|place| self.excess(place, lambda)).fold(0.0, f64::max);
            if worst <= tolerance {
                return true;
            }
            let wanted = self.wanted(lambda, tolerance);
            if worst > GOOD_PROGRESS * last || wanted.iter().any(|it| self.working.binary_search(it).is_err())
            {
                self.working = wanted;
                self.find_hessian();
            }
            (objective, last) = (self.step(lambda, tolerance, objective), worst);
        }
        false
    }
}

impl Staged for ClassLasso {
    fn start(&mut self, train: Subset, _: &mut Hypothesis) {
        let (rows, sample) = (train.rows(), train.sample);
        self.width = sample.width + 1;
        self.columns.clear();
        self.columns.resize(self.width * rows.len(), 1.0);
        for (at, &row) in rows.iter().enumerate() {
            let cells = self.columns[at..].iter_mut().step_by(rows.len());
            cells.zip(sample.input(row as usize)).for_each(|(cell, &x)| *cell = x);
        }
        let intercepts = self.rows.start(sample, &rows);
        zeroed(&mut self.weights, intercepts.len() * self.width);
        self.weights
            .chunks_exact_mut(self.width)
            .zip(intercepts)
            .for_each(|(own, it)| own[sample.width] = it);
        self.working.clear();
    }

    fn advance(&mut self, train: Subset, lambda: f64, hypothesis: &mut Hypothesis) {
        self.converged &= self.weights.is_empty() || self.minimise(lambda);
        let Softmax { classes, seen, weights } = hypothesis.other();
        *classes = train.sample.classes;
        seen.clone_from(&self.rows.seen);
        weights.clone_from(&self.weights);
        if seen.len() > 2 {
            weights.drain(..self.width);
            weights.chunks_exact_mut(self.width).for_each(|own| add_scaled(own, -1.0, &self.weights));
        }
    }
}

impl Learner for ClassLasso {
    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.fit_to(train, self.lambda, hypothesis)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        const STEPS: f64 = 12.0;
        let (size, vectors) = (examples - left_out, ClassScores::vectors(self.scope.classes) as f64);
        let weights = vectors * (self.scope.width + 1) as f64;
        let working = weights.min(0.5 * size + NEW_WEIGHTS as f64);
        let predicting = vectors * EXPONENTIAL + 2.0 * PRODUCT * weights;
        let newton = PRODUCT * working * working * (0.2 * size + working);
        let fitting = STEPS * (20.0 * CALL + size * (EXPONENTIAL + predicting) + newton);
        Cost { fitting, predicting, ..Cost::default() }
    }

    fn has_converged(&self) -> bool {
        self.converged
    }
}
