//! Minimises (1/N)Σ max(0, |w·φ − y| − ε) + λ‖w‖² through its dual: slowly, but however degenerate.
//!
//! There w = Σ aᵢφᵢ with |aᵢ| ≤ C = 1/(2λN). An example inside the tube has a = 0, one outside has |a| = C,
//! and a *free* one lies on its edge. Sweeps of coordinate descent find which is which. They converge
//! slowly on the free examples, so after each sweep those are solved for exactly.

use super::cholesky::Cholesky;
use crate::sample::{Matrix, add_scaled, dot, zeroed};

/// Converged: no example's optimality condition is off by more than this, in units of y.
const TOLERANCE: f64 = 1e-10;
/// Every round lowers the objective, so this only guards against a loop in the last digit.
const MAX_ROUNDS: usize = 2_000;
/// A free example this close to the span of the others makes their system singular.
const DEPENDENT: f64 = 1e-11;

#[derive(Default)]
pub struct DualSolver {
    lengths: Vec<f64>,
    duals: Vec<f64>,
    weights: Vec<f64>,
    active: Vec<usize>,
    cholesky: Cholesky,
    step: Vec<f64>,
    pub stopped_short: bool,
}

pub struct TubeProblem<'a> {
    pub features: Matrix<'a>,
    pub y: &'a [f64],
    pub left_out: &'a [u32],
    pub epsilon: f64,
    /// C.
    pub bound: f64,
}

impl<'a> TubeProblem<'a> {
    pub fn new(features: Matrix<'a>, y: &'a [f64], left_out: &'a [u32], lambda: f64, epsilon: f64) -> Self {
        Self { features, y, epsilon, bound: 0.5 / (lambda * (y.len() - left_out.len()) as f64), left_out }
    }
}

impl DualSolver {
    /// `start` gives some examples' duals as shares of C.
    pub fn solve(&mut self, problem: &TubeProblem, start: impl Iterator<Item = (usize, f64)>) -> &[f64] {
        let (features, count) = (problem.features, problem.y.len());
        let mut is_kept = vec![true; count];
        problem.left_out.iter().for_each(|&i| is_kept[i as usize] = false);
        let examples = (0..count).filter(|&i| is_kept[i]);
        self.lengths.clear();
        self.lengths.extend((0..count).map(|i| dot(features.row(i), features.row(i)).max(1e-300)));
        zeroed(&mut self.duals, count);
        zeroed(&mut self.weights, features.width);
        start.for_each(|(i, share)| self.set(problem, i, share * problem.bound));
        // Large duals cancel in w, which leaves it this much rounding.
        let tolerance = TOLERANCE * (1.0 + 1e-3 * problem.bound);
        for _ in 0..MAX_ROUNDS {
            if self.sweep(problem, examples.clone()) <= tolerance {
                return &self.weights;
            }
            self.solve_free(problem, examples.clone());
        }
        self.stopped_short = true;
        &self.weights
    }

    fn set(&mut self, problem: &TubeProblem, i: usize, dual: f64) {
        if dual != self.duals[i] {
            add_scaled(&mut self.weights, dual - self.duals[i], problem.features.row(i));
            self.duals[i] = dual;
        }
    }

    fn residual(&self, problem: &TubeProblem, i: usize) -> f64 {
        problem.y[i] - dot(&self.weights, problem.features.row(i))
    }

    /// Optimises each dual alone, and returns the most that this moved any example's own prediction.
    fn sweep(&mut self, problem: &TubeProblem, examples: impl Iterator<Item = usize>) -> f64 {
        let mut largest: f64 = 0.0;
        examples.for_each(|i| {
            let (dual, length) = (self.duals[i], self.lengths[i]);
            let unaided = self.residual(problem, i) + dual * length;
            let excess = unaided.abs() - problem.epsilon;
            let size = if excess > problem.bound * length {
                problem.bound
            } else if excess > 0.0 {
                excess / length
            } else {
                0.0
            };
            let best = size.copysign(unaided);
            if best != dual {
                largest = largest.max((best - dual).abs() * length);
                self.set(problem, i, best);
            }
        });
        largest
    }

    /// Optimises the free duals together, letting go of each that reaches 0 or C on the way.
    fn solve_free(&mut self, problem: &TubeProblem, examples: impl Iterator<Item = usize>) {
        self.active.clear();
        self.cholesky.truncate(0);
        for i in examples {
            if self.duals[i] != 0.0 && self.duals[i].abs() < problem.bound {
                self.active.push(i);
                self.factor(problem);
            }
        }
        while !self.active.is_empty() && self.newton_step(problem) {
            self.factor(problem);
        }
    }

    /// Factors the Gram matrix of the active examples, shedding examples while it is singular.
    fn factor(&mut self, problem: &TubeProblem) {
        while let Some(&i) = self.active.get(self.cholesky.size()) {
            let earlier = self.active[..self.cholesky.size()].iter();
            let products = earlier.map(|&j| dot(problem.features.row(j), problem.features.row(i)));
            let floor = DEPENDENT * self.lengths[i];
            // With the pivot raised to the floor, a step runs along the null direction until a dual stops it.
            if self.cholesky.push(products, self.lengths[i], floor) <= floor && !self.newton_step(problem) {
                self.release(self.cholesky.size() - 1);
            }
        }
    }

    /// Steps towards putting the factored examples on the tube's edge. True if a dual's limit cut it short.
    fn newton_step(&mut self, problem: &TubeProblem) -> bool {
        let mut step = std::mem::take(&mut self.step);
        let factored = &self.active[..self.cholesky.size()];
        step.clear();
        step.extend(
            factored.iter().map(|&i| self.residual(problem, i) - problem.epsilon.copysign(self.duals[i])),
        );
        self.cholesky.solve(&mut step);

        let (mut share, mut blocker) = (1.0, None);
        for (position, (&i, &change)) in factored.iter().zip(&step).enumerate() {
            let limit = if change * self.duals[i] > 0.0 { problem.bound.copysign(change) } else { 0.0 };
            let room = (limit - self.duals[i]).abs();
            if room < share * change.abs() {
                (share, blocker) = (room / change.abs(), Some((position, limit)));
            }
        }
        for (position, change) in step.iter().enumerate() {
            let i = self.active[position];
            let limit = blocker.filter(|blocker| blocker.0 == position).map(|blocker| blocker.1);
            self.set(problem, i, limit.unwrap_or(self.duals[i] + share * change));
        }
        self.step = step;
        blocker.map(|(position, _)| self.release(position)).is_some()
    }

    fn release(&mut self, position: usize) {
        self.active.remove(position);
        self.cholesky.truncate(position);
    }
}
