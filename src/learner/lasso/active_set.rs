//! Minimises a convex quadratic plus penalty·‖w‖₁ exactly, from any start (Osborne, Presnell and Turlach, 2000).
//!
//! While the signs of the non-zero weights are fixed, the problem is a linear system. A weight leaves that active
//! set when it reaches zero, and one enters when its slope is steeper than the penalty.

use crate::learner::linear::Cholesky;
use crate::sample::{add_scaled, zeroed};

/// Slopes that differ by less than this share are tied, and the first weight enters.
const ROUNDING: f64 = 1e-9;
/// A column that the active ones already span gets this share of its diagonal as its pivot. The step is then long,
/// and ends where the new weight has replaced an active one.
const SMALLEST_PIVOT: f64 = 1e-12;

/// Writes one column of the quadratic's Hessian over zeros.
pub type HessianColumn<'a> = &'a dyn Fn(usize, &mut [f64]);

#[derive(Default)]
pub struct ActiveSet {
    pub weights: Vec<f64>,
    /// How fast the quadratic falls as each weight rises.
    slopes: Vec<f64>,
    /// Each active weight's place and sign. An unpenalised weight has the sign 0, and never leaves.
    active: Vec<(usize, f64)>,
    /// Their columns of the Hessian.
    columns: Vec<f64>,
    cholesky: Cholesky,
    step: Vec<f64>,
}

impl ActiveSet {
    /// Starts with no weight active.
    pub fn start(&mut self, slopes: &[f64]) {
        slopes.clone_into(&mut self.slopes);
        zeroed(&mut self.weights, slopes.len());
        self.active.clear();
        self.columns.clear();
        self.cholesky.truncate(0);
    }

    pub fn enter(&mut self, place: usize, sign: f64, column: HessianColumn) {
        let start = self.columns.len();
        self.columns.resize(start + self.weights.len(), 0.0);
        let own = &mut self.columns[start..];
        column(place, own);
        let floor = SMALLEST_PIVOT * own[place].max(1e-30);
        self.cholesky.push(self.active.iter().map(|other| own[other.0]), own[place], floor);
        self.active.push((place, sign));
    }

    /// Ends when no slope passes the penalty by more than `tolerance`. False if it stopped short.
    pub fn solve(&mut self, penalty: f64, tolerance: f64, column: HessianColumn) -> bool {
        for _ in 0..1000 + 20 * self.weights.len() {
            if self.descend(penalty) {
                let Some(place) = self.steepest(penalty + tolerance) else { return true };
                self.enter(place, self.slopes[place].signum(), column);
            }
        }
        false
    }

    /// Moves towards the best weights with the present signs. False if a weight reached zero on the way.
    fn descend(&mut self, penalty: f64) -> bool {
        let Self { weights, slopes, active, columns, cholesky, step } = self;
        step.clear();
        step.extend(active.iter().map(|&(place, sign)| slopes[place] - penalty * sign));
        cholesky.solve(step);
        let (mut length, mut leaving, width) = (1.0, None, weights.len());
        for (at, (&(place, sign), &change)) in active.iter().zip(&*step).enumerate() {
            if sign * (weights[place] + length * change) < 0.0 {
                (length, leaving) = ((-weights[place] / change).max(0.0), Some(at));
            }
        }
        for ((&(place, _), &change), column) in active.iter().zip(&*step).zip(columns.chunks_exact(width)) {
            weights[place] += length * change;
            add_scaled(slopes, -length * change, column);
        }
        let Some(at) = leaving else { return true };
        weights[active.remove(at).0] = 0.0;
        columns.drain(at * width..(at + 1) * width);
        cholesky.remove(at);
        false
    }

    fn steepest(&self, mut to_beat: f64) -> Option<usize> {
        let mut steepest = None;
        for (place, slope) in self.slopes.iter().enumerate() {
            if slope.abs() > to_beat && self.active.iter().all(|it| it.0 != place) {
                (to_beat, steepest) = (slope.abs() * (1.0 + ROUNDING), Some(place));
            }
        }
        steepest
    }
}
