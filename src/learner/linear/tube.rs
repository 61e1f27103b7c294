//! Minimises (1/N)Σ max(0, |w·φ − y| − ε) + λ‖w‖², or equally ½‖w‖² + C·Σ max(…) with C = 1/(2λN).
//!
//! The objective is quadratic wherever no example crosses an edge of the tube. Each step aims at that
//! piece's minimum, with some examples *pinned* to an edge, and goes as far as the objective falls. It
//! ends at the exact optimum. With very many examples on the edges it can stall; the dual then finishes.

use super::cholesky::Cholesky;
use super::dual::{DualSolver, Task};
use super::{Matrix, add_scaled, kept, zeroed};
use crate::problem::dot;
use std::ops::Range;

/// Changes in a prediction below this share of its scale are rounding.
const ROUNDING: f64 = 1e-12;
/// A pinned example this close to the span of the others would cost too many digits.
const DEPENDENT: f64 = 1e-9;
/// The side of an example that is pinned or left out, and so crosses no edge.
const STILL: i8 = 2;

#[derive(Default)]
struct State {
    weights: Vec<f64>,
    residuals: Vec<f64>,
    /// 1 above the tube, 0 inside and −1 below.
    sides: Vec<i8>,
    /// Σ side·φ over the examples that are not still.
    pull: Vec<f64>,
    /// Each pinned example with its edge: 1 for the upper and −1 for the lower.
    pinned: Vec<(usize, i8)>,
}

#[derive(Default)]
pub struct TubeSolver {
    /// The fit to all examples, from which every fold starts.
    start: State,
    state: State,
    /// The features, one example after another within each.
    columns: Vec<f64>,
    cholesky: Cholesky,
    duals: Vec<f64>,
    direction: Vec<f64>,
    rates: Vec<f64>,
    /// How far along the step, the example, and the edge.
    crossings: Vec<(f64, usize, i8)>,
    dual: DualSolver,
}

impl State {
    fn copy(&mut self, other: &State) {
        self.weights.clone_from(&other.weights);
        self.residuals.clone_from(&other.residuals);
        self.sides.clone_from(&other.sides);
        self.pull.clone_from(&other.pull);
        self.pinned.clone_from(&other.pinned);
    }

    fn set_side(&mut self, features: Matrix, i: usize, side: i8) {
        let change = side % STILL - std::mem::replace(&mut self.sides[i], side) % STILL;
        if change != 0 {
            add_scaled(&mut self.pull, f64::from(change), features.row(i));
        }
    }
}

impl TubeSolver {
    /// Fits all the examples, from a cold start.
    pub fn solve_all(&mut self, features: Matrix, y: &[f64], lambda: f64, epsilon: f64) -> &[f64] {
        self.columns.clear();
        for feature in 0..features.width {
            self.columns.extend(features.cells[feature..].iter().step_by(features.width).take(y.len()));
        }
        let state = &mut self.state;
        zeroed(&mut state.weights, features.width);
        zeroed(&mut state.pull, features.width);
        y.clone_into(&mut state.residuals);
        state.pinned.clear();
        state.sides.clear();
        state.sides.resize(y.len(), 0);
        for (i, &y) in y.iter().enumerate() {
            state.set_side(features, i, i8::from(y > epsilon) - i8::from(y < -epsilon));
        }
        let task = Task::new(features, y, 0..0, lambda, epsilon);
        let arrived = self.descend(&task);
        self.start.copy(&self.state);
        self.finish(&task, arrived)
    }

    /// Fits the examples of the last `solve_all`, less those in `left_out`.
    pub fn solve_without(
        &mut self,
        features: Matrix,
        y: &[f64],
        left_out: Range<usize>,
        lambda: f64,
        epsilon: f64,
    ) -> &[f64] {
        self.state.copy(&self.start);
        self.state.pinned.retain(|pin| !left_out.contains(&pin.0));
        left_out.clone().for_each(|i| self.state.set_side(features, i, STILL));
        let task = Task::new(features, y, left_out, lambda, epsilon);
        let arrived = self.descend(&task);
        self.finish(&task, arrived)
    }

    fn finish(&mut self, task: &Task, arrived: bool) -> &[f64] {
        if arrived {
            return &self.state.weights;
        }
        let sides = &self.state.sides;
        self.dual.solve(task, kept(sides.len(), &task.left_out).map(|i| (i, f64::from(sides[i] % STILL))))
    }

    /// False if it stalled.
    fn descend(&mut self, task: &Task) -> bool {
        self.cholesky.truncate(0);
        for _ in 0..60 + 30 * task.features.width {
            if !self.aim(task) {
                return false;
            }
            if self.step(task) && !self.release(task) {
                return true;
            }
        }
        false
    }

    /// Finds the direction to this piece's minimum, C·pull + Σ dual·φ over the pinned examples.
    fn aim(&mut self, task: &Task) -> bool {
        let (State { weights, residuals, pull, pinned, .. }, row) = (&self.state, |i| task.features.row(i));
        while let Some(&(i, _)) = pinned.get(self.cholesky.size()) {
            let (earlier, length) = (&pinned[..self.cholesky.size()], dot(row(i), row(i)));
            let products = earlier.iter().map(|pin| dot(row(pin.0), row(i)));
            if self.cholesky.push(products, length, DEPENDENT * length) <= DEPENDENT * length {
                return false;
            }
        }
        self.direction.clear();
        self.direction.extend(pull.iter().zip(weights).map(|(pull, weight)| task.bound * pull - weight));
        self.duals.clear();
        let off_edge = |&(i, edge): &(usize, i8)| {
            residuals[i] - f64::from(edge) * task.epsilon - dot(&self.direction, row(i))
        };
        self.duals.extend(pinned.iter().map(off_edge));
        self.cholesky.solve(&mut self.duals);
        pinned
            .iter()
            .zip(&self.duals)
            .for_each(|(pin, &dual)| add_scaled(&mut self.direction, dual, row(pin.0)));
        true
    }

    /// Moves to the lowest point along the direction. True if that is the piece's minimum.
    fn step(&mut self, task: &Task) -> bool {
        let (state, count) = (&mut self.state, task.y.len());
        zeroed(&mut self.rates, count);
        for (column, &change) in self.columns.chunks_exact(count).zip(&self.direction) {
            add_scaled(&mut self.rates, change, column);
        }
        self.crossings.clear();
        // With as many pins as features, a step only mends their rounding.
        let least_rate = if state.pinned.len() < task.features.width {
            ROUNDING * (1.0 + task.bound)
        } else {
            f64::INFINITY
        };
        for (i, ((&residual, &rate), &side)) in
            state.residuals.iter().zip(&self.rates).zip(&state.sides).enumerate()
        {
            let landing = residual - rate;
            let lands = i8::from(landing > task.epsilon) - i8::from(landing < -task.epsilon);
            if (lands != side) & (side != STILL) & (rate.abs() > least_rate) && (side > lands) == (rate > 0.0)
            {
                for edge in [1, -1].into_iter().filter(|&edge| (side == edge) != (lands == edge)) {
                    self.crossings.push((
                        ((residual - f64::from(edge) * task.epsilon) / rate).max(0.0),
                        i,
                        edge,
                    ));
                }
            }
        }
        // At ε = 0 an example meets both edges at once, first the one on its own side.
        let is_far = |crossing: &(f64, usize, i8)| state.sides[crossing.1] != crossing.2;
        self.crossings.sort_unstable_by_key(|crossing| (crossing.0.to_bits(), is_far(crossing), crossing.1));

        // The objective's slope is ‖direction‖²·(share − end), and each crossing brings the end nearer.
        let (steepness, mut end) = (task.bound / dot(&self.direction, &self.direction), 1.0);
        for &(share, i, edge) in &self.crossings {
            if share >= end {
                break;
            }
            end -= steepness * self.rates[i].abs();
            if end <= share {
                end = share;
                state.set_side(task.features, i, STILL);
                state.pinned.push((i, edge));
                break;
            }
            state.set_side(task.features, i, edge - state.sides[i]);
        }
        add_scaled(&mut state.weights, end, &self.direction);
        add_scaled(&mut state.residuals, -end, &self.rates);
        self.crossings.is_empty()
    }

    /// Lets go of the pinned example whose dual is furthest outside 0 to C, if any is.
    fn release(&mut self, task: &Task) -> bool {
        let (mut worst, mut found) = (0.5 + ROUNDING, None);
        for (position, (&(i, edge), dual)) in self.state.pinned.iter().zip(&self.duals).enumerate() {
            let off_centre = dual * f64::from(edge) / task.bound - 0.5;
            if off_centre.abs() > worst {
                (worst, found) = (off_centre.abs(), Some((position, i, edge * i8::from(off_centre > 0.0))));
            }
        }
        let Some((position, i, side)) = found else { return false };
        self.state.pinned.remove(position);
        self.cholesky.truncate(position);
        self.state.set_side(task.features, i, side);
        true
    }
}
