//! Minimises (1/N)Σ max(0, |w·φ − y| − ε) + λ‖w‖², or equally ½‖w‖² + C·Σ max(…) with C = 1/(2λN).
//!
//! The objective is quadratic wherever no example crosses an edge of the tube. Each step aims at that
//! piece's minimum, with some examples *pinned* to an edge, and goes as far as the objective falls. It
//! ends at the exact optimum. With very many examples on the edges it can stall; the dual then finishes.

use super::cholesky::Cholesky;
use super::dual::{DualSolver, TubeProblem};
use crate::sample::{Matrix, add_scaled, dot, zeroed};
use crate::scenario::params::MAX_EXAMPLES;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wide::f64x4;

/// Changes in a prediction below this share of its scale are rounding.
const ROUNDING: f64 = 1e-12;
/// A pinned example this close to the span of the others would cost too many digits.
const DEPENDENT: f64 = 1e-9;
/// The side of an example that is pinned or left out, and so crosses no edge.
const STILL: i8 = 2;
/// Examples are scanned this many at a time.
const BATCH: usize = 4;

#[derive(Default)]
struct State {
    weights: Vec<f64>,
    residuals: Vec<f64>,
    /// 1 above the tube, 0 inside and −1 below.
    sides: Vec<i8>,
    /// For each batch, the least and the greatest residuals on its examples' sides.
    limits: Vec<[[f64; BATCH]; 2]>,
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
    /// For each batch, each feature of its examples.
    batches: Vec<f64x4>,
    cholesky: Cholesky,
    duals: Vec<f64>,
    direction: Vec<f64>,
    rates: Vec<f64>,
    crossings: BinaryHeap<Reverse<Crossing>>,
    dual: DualSolver,
}

/// An example meets its next edge. The leading bits say how far along the step and the rest which example,
/// so crossings sort in the order in which they happen.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Crossing(u64);

impl Crossing {
    const EXAMPLE: u64 = (MAX_EXAMPLES as u64).next_power_of_two() - 1;

    fn new(share: f64, example: usize) -> Reverse<Self> {
        // As whole numbers, negative shares are below 0 and the others keep their order.
        Reverse(Self((share.to_bits() as i64).max(0) as u64 & !Self::EXAMPLE | example as u64))
    }

    fn example(&self) -> usize {
        (self.0 & Self::EXAMPLE) as usize
    }
}

impl State {
    fn copy(&mut self, other: &State) {
        self.weights.clone_from(&other.weights);
        self.residuals.clone_from(&other.residuals);
        self.sides.clone_from(&other.sides);
        self.limits.clone_from(&other.limits);
        self.pull.clone_from(&other.pull);
        self.pinned.clone_from(&other.pinned);
    }

    fn set_side(&mut self, problem: &TubeProblem, i: usize, side: i8) {
        let [least, greatest] = &mut self.limits[i / BATCH];
        let edges = [f64::NEG_INFINITY, -problem.epsilon, problem.epsilon, f64::INFINITY];
        let (lower, upper) = if side == STILL { (0, 3) } else { (side + 1, side + 2) };
        (least[i % BATCH], greatest[i % BATCH]) = (edges[lower as usize], edges[upper as usize]);
        let change = side % STILL - std::mem::replace(&mut self.sides[i], side) % STILL;
        if change != 0 {
            add_scaled(&mut self.pull, f64::from(change), problem.features.row(i));
        }
    }
}

impl TubeSolver {
    /// Fits all the examples, from a cold start.
    pub fn solve_all(&mut self, features: Matrix, y: &[f64], lambda: f64, epsilon: f64) -> &[f64] {
        let (problem, batches) =
            (TubeProblem::new(features, y, &[], lambda, epsilon), y.len().div_ceil(BATCH));
        self.batches.clear();
        self.batches.resize(batches * features.width, f64x4::ZERO);
        let state = &mut self.state;
        zeroed(&mut state.weights, features.width);
        zeroed(&mut state.pull, features.width);
        y.clone_into(&mut state.residuals);
        state.residuals.resize(batches * BATCH, 0.0);
        self.rates.resize(batches * BATCH, 0.0);
        state.limits.clear();
        state.limits.resize(batches, [[0.0; BATCH]; 2]);
        state.pinned.clear();
        state.sides.clear();
        state.sides.resize(y.len(), 0);
        for (i, &y) in y.iter().enumerate() {
            state.set_side(&problem, i, side_of(y, epsilon));
            let batch = self.batches[i / BATCH * features.width..].iter_mut();
            batch
                .zip(features.row(i))
                .for_each(|(lanes, &feature)| lanes.as_mut_array()[i % BATCH] = feature);
        }
        let arrived = self.descend(&problem);
        self.start.copy(&self.state);
        self.finish(&problem, arrived)
    }

    /// Fits the examples of the last `solve_all`, less those in `left_out`.
    pub fn solve_without(
        &mut self,
        features: Matrix,
        y: &[f64],
        left_out: &[u32],
        lambda: f64,
        epsilon: f64,
    ) -> &[f64] {
        self.state.copy(&self.start);
        self.state.pinned.retain(|pin| !left_out.contains(&(pin.0 as u32)));
        let problem = TubeProblem::new(features, y, left_out, lambda, epsilon);
        left_out.iter().for_each(|&i| self.state.set_side(&problem, i as usize, STILL));
        let arrived = self.descend(&problem);
        self.finish(&problem, arrived)
    }

    pub fn has_converged(&self) -> bool {
        !self.dual.stopped_short
    }

    fn finish(&mut self, problem: &TubeProblem, arrived: bool) -> &[f64] {
        if arrived {
            return &self.state.weights;
        }
        self.dual.solve(problem, self.state.sides.iter().map(|side| f64::from(side % STILL)).enumerate())
    }

    /// False if it stalled.
    fn descend(&mut self, problem: &TubeProblem) -> bool {
        self.cholesky.truncate(0);
        for _ in 0..60 + 30 * problem.features.width {
            if !self.aim(problem) {
                return false;
            }
            // As many pins as features leave nowhere to go.
            let is_fixed = self.state.pinned.len() == problem.features.width;
            if (is_fixed || self.step(problem)) && !self.release(problem) {
                return true;
            }
        }
        false
    }

    /// Finds the direction to this piece's minimum, C·pull + Σ dual·φ over the pinned examples.
    fn aim(&mut self, problem: &TubeProblem) -> bool {
        let (State { weights, residuals, pull, pinned, .. }, row) =
            (&self.state, |i| problem.features.row(i));
        while let Some(&(i, _)) = pinned.get(self.cholesky.size()) {
            let (earlier, length) = (&pinned[..self.cholesky.size()], dot(row(i), row(i)));
            let products = earlier.iter().map(|pin| dot(row(pin.0), row(i)));
            if self.cholesky.push(products, length, DEPENDENT * length) <= DEPENDENT * length {
                return false;
            }
        }
        self.direction.clear();
        self.direction.extend(pull.iter().zip(weights).map(|(pull, weight)| problem.bound * pull - weight));
        self.duals.clear();
        let off_edge = |&(i, edge): &(usize, i8)| {
            residuals[i] - f64::from(edge) * problem.epsilon - dot(&self.direction, row(i))
        };
        self.duals.extend(pinned.iter().map(off_edge));
        self.cholesky.solve(&mut self.duals);
        pinned
            .iter()
            .zip(&self.duals)
            .for_each(|(pin, &dual)| add_scaled(&mut self.direction, dual, row(pin.0)));
        true
    }

    /// Finds how fast each residual falls along the direction, and who would cross an edge in a whole step.
    fn scan(&mut self, problem: &TubeProblem) {
        let State { residuals, limits, .. } = &self.state;
        let least_rate = f64x4::splat(ROUNDING * (1.0 + problem.bound));
        let mut crossings = std::mem::take(&mut self.crossings).into_vec();
        crossings.clear();
        let batches = self.batches.chunks_exact(problem.features.width).zip(self.rates.as_chunks_mut().0);
        for (batch, ((features, rates), (&residuals, limits))) in
            batches.zip(residuals.as_chunks().0.iter().zip(limits)).enumerate()
        {
            let mut falls = f64x4::ZERO;
            for (&feature, &change) in features.iter().zip(&self.direction) {
                falls += feature * change;
            }
            *rates = falls.to_array();
            let residuals = f64x4::from_array(residuals);
            let (above, below) =
                (residuals - f64x4::from_array(limits[0]), residuals - f64x4::from_array(limits[1]));
            let down = falls.simd_gt(above.fast_max(least_rate));
            let mut leaving = (down | falls.simd_lt(below.fast_min(-least_rate))).to_bitmask();
            if leaving != 0 {
                let shares = (down.select(above, below) / falls).to_array();
                while leaving != 0 {
                    let lane = leaving.trailing_zeros() as usize % BATCH;
                    leaving &= leaving - 1;
                    crossings.push(Crossing::new(shares[lane], batch * BATCH + lane));
                }
            }
        }
        self.crossings = crossings.into();
    }

    /// Moves to the lowest point along the direction. True if that is the piece's minimum.
    fn step(&mut self, problem: &TubeProblem) -> bool {
        self.scan(problem);
        let (state, is_clear) = (&mut self.state, self.crossings.is_empty());
        // The objective's slope is ‖direction‖²·(share − end), and each crossing brings the end nearer.
        let (steepness, mut end) = (problem.bound / dot(&self.direction, &self.direction), 1.0);
        while let Some(Reverse(crossing)) = self.crossings.pop() {
            let i = crossing.example();
            let (side, residual, rate) = (state.sides[i], state.residuals[i], self.rates[i]);
            let heading = if rate > 0.0 { -1 } else { 1 };
            let share_at = |edge: i8| (residual - f64::from(edge) * problem.epsilon) / rate;
            let edge = 2 * side + heading;
            let share = if share_at(edge) > 0.0 { share_at(edge) } else { 0.0 };
            if share >= end {
                break;
            }
            end -= steepness * rate.abs();
            if end <= share {
                end = share;
                state.set_side(problem, i, STILL);
                state.pinned.push((i, edge));
                break;
            }
            state.set_side(problem, i, side + heading);
            if side != 0 && share_at(heading) < end {
                self.crossings.push(Crossing::new(share_at(heading), i));
            }
        }
        add_scaled(&mut state.weights, end, &self.direction);
        add_scaled(&mut state.residuals, -end, &self.rates);
        is_clear
    }

    /// Lets go of the pinned example whose dual is furthest outside 0 to C, if any is.
    fn release(&mut self, problem: &TubeProblem) -> bool {
        let (mut worst, mut found) = (0.5 + ROUNDING, None);
        for (position, (&(i, edge), dual)) in self.state.pinned.iter().zip(&self.duals).enumerate() {
            let off_centre = dual * f64::from(edge) / problem.bound - 0.5;
            if off_centre.abs() > worst {
                (worst, found) = (off_centre.abs(), Some((position, i, edge * i8::from(off_centre > 0.0))));
            }
        }
        let Some((position, i, side)) = found else { return false };
        self.state.pinned.remove(position);
        self.cholesky.truncate(position);
        self.state.set_side(problem, i, side);
        true
    }
}

fn side_of(residual: f64, epsilon: f64) -> i8 {
    i8::from(residual > epsilon) - i8::from(residual < -epsilon)
}
