//! Minimises (1/N)Σ max(0, |w·φ − y| − ε) + λ‖w‖² through its dual: slowly, but however degenerate.
//!
//! There w = Σ aᵢφᵢ with |aᵢ| ≤ C = 1/(2λN). An example inside the tube has a = 0, one outside has |a| = C,
//! and a *free* one lies on its edge. Sweeps of coordinate descent find which is which. They converge
//! slowly on the free examples, so after each sweep those are solved for exactly.

use super::cholesky::Cholesky;
use super::{Matrix, add_scaled, kept, zeroed};
use crate::problem::dot;
use std::ops::Range;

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
}

pub struct Task<'a> {
    pub features: Matrix<'a>,
    pub y: &'a [f64],
    pub left_out: Range<usize>,
    pub epsilon: f64,
    /// C.
    pub bound: f64,
}

impl<'a> Task<'a> {
    pub fn new(
        features: Matrix<'a>,
        y: &'a [f64],
        left_out: Range<usize>,
        lambda: f64,
        epsilon: f64,
    ) -> Self {
        Self { features, y, epsilon, bound: 0.5 / (lambda * (y.len() - left_out.len()) as f64), left_out }
    }
}

impl DualSolver {
    /// `start` gives some examples' duals as shares of C.
    pub fn solve(&mut self, task: &Task, start: impl Iterator<Item = (usize, f64)>) -> &[f64] {
        let (features, count) = (task.features, task.y.len());
        let examples = kept(count, &task.left_out);
        self.lengths.clear();
        self.lengths.extend((0..count).map(|i| dot(features.row(i), features.row(i)).max(1e-300)));
        zeroed(&mut self.duals, count);
        zeroed(&mut self.weights, features.width);
        start.for_each(|(i, share)| self.set(task, i, share * task.bound));
        // Large duals cancel in w, which leaves it this much rounding.
        let tolerance = TOLERANCE * (1.0 + 1e-3 * task.bound);
        for _ in 0..MAX_ROUNDS {
            if self.sweep(task, examples.clone()) <= tolerance {
                break;
            }
            self.solve_free(task, examples.clone());
        }
        &self.weights
    }

    fn set(&mut self, task: &Task, i: usize, dual: f64) {
        if dual != self.duals[i] {
            add_scaled(&mut self.weights, dual - self.duals[i], task.features.row(i));
            self.duals[i] = dual;
        }
    }

    fn residual(&self, task: &Task, i: usize) -> f64 {
        task.y[i] - dot(&self.weights, task.features.row(i))
    }

    /// Optimises each dual alone, and returns the most that this moved any example's own prediction.
    fn sweep(&mut self, task: &Task, examples: impl Iterator<Item = usize>) -> f64 {
        let mut largest: f64 = 0.0;
        examples.for_each(|i| {
            let (dual, length) = (self.duals[i], self.lengths[i]);
            let unaided = self.residual(task, i) + dual * length;
            let excess = unaided.abs() - task.epsilon;
            let size = if excess > task.bound * length {
                task.bound
            } else if excess > 0.0 {
                excess / length
            } else {
                0.0
            };
            let best = size.copysign(unaided);
            if best != dual {
                largest = largest.max((best - dual).abs() * length);
                self.set(task, i, best);
            }
        });
        largest
    }

    /// Optimises the free duals together, letting go of each that reaches 0 or C on the way.
    fn solve_free(&mut self, task: &Task, examples: impl Iterator<Item = usize>) {
        self.active.clear();
        self.cholesky.truncate(0);
        for i in examples {
            if self.duals[i] != 0.0 && self.duals[i].abs() < task.bound {
                self.active.push(i);
                self.factor(task);
            }
        }
        while !self.active.is_empty() && self.newton_step(task) {
            self.factor(task);
        }
    }

    /// Factors the Gram matrix of the active examples, shedding examples while it is singular.
    fn factor(&mut self, task: &Task) {
        while let Some(&i) = self.active.get(self.cholesky.size()) {
            let earlier = self.active[..self.cholesky.size()].iter();
            let products = earlier.map(|&j| dot(task.features.row(j), task.features.row(i)));
            let floor = DEPENDENT * self.lengths[i];
            // With the pivot raised to the floor, a step runs along the null direction until a dual stops it.
            if self.cholesky.push(products, self.lengths[i], floor) <= floor && !self.newton_step(task) {
                self.release(self.cholesky.size() - 1);
            }
        }
    }

    /// Steps towards putting the factored examples on the tube's edge. True if a dual's limit cut it short.
    fn newton_step(&mut self, task: &Task) -> bool {
        let mut step = std::mem::take(&mut self.step);
        let factored = &self.active[..self.cholesky.size()];
        step.clear();
        step.extend(factored.iter().map(|&i| self.residual(task, i) - task.epsilon.copysign(self.duals[i])));
        self.cholesky.solve(&mut step);

        let (mut share, mut blocker) = (1.0, None);
        for (position, (&i, &change)) in factored.iter().zip(&step).enumerate() {
            let limit = if change * self.duals[i] > 0.0 { task.bound.copysign(change) } else { 0.0 };
            let room = (limit - self.duals[i]).abs();
            if room < share * change.abs() {
                (share, blocker) = (room / change.abs(), Some((position, limit)));
            }
        }
        for (position, change) in step.iter().enumerate() {
            let i = self.active[position];
            let limit = blocker.filter(|blocker| blocker.0 == position).map(|blocker| blocker.1);
            self.set(task, i, limit.unwrap_or(self.duals[i] + share * change));
        }
        self.step = step;
        blocker.map(|(position, _)| self.release(position)).is_some()
    }

    fn release(&mut self, position: usize) {
        self.active.remove(position);
        self.cholesky.truncate(position);
    }
}
