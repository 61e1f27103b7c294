//! Limited-memory BFGS for a smooth convex function (Nocedal and Wright, algorithm 7.4).

use super::Cholesky;
use crate::sample::{add_scaled, dot};

const MEMORY: usize = 12;
const MOST_STEPS: usize = 5000;

#[derive(Clone, Default)]
struct PastStep {
    moved: Vec<f64>,
    gradient_change: Vec<f64>,
    curvature: f64,
    share: f64,
}

/// Keeps its buffers from one problem to the next, and nothing else.
#[derive(Default)]
pub struct Minimiser {
    /// If above 1, the point is so many classes' weights, each measured from those of one more class. Moving them all
    /// together then meets far less curvature than moving one, and steps allow for that.
    pub vectors: usize,
    steps: [PastStep; MEMORY],
    gradient: Vec<f64>,
    direction: Vec<f64>,
    tried: Vec<f64>,
    tried_gradient: Vec<f64>,
}

fn set_difference(difference: &mut Vec<f64>, new: &[f64], old: &[f64]) {
    difference.clear();
    difference.extend(new.iter().zip(old).map(|(new, old)| new - old));
}

/// Adds the sum of several vectors to each of them.
fn add_totals(all: &mut [f64], vectors: usize) {
    let width = if vectors > 1 { all.len() / vectors } else { 0 };
    for place in 0..width {
        let total: f64 = all[place..].iter().step_by(width).sum();
        all[place..].iter_mut().step_by(width).for_each(|own| *own += total);
    }
}

impl Minimiser {
    /// Moves `point` until the gradient is no longer than `tolerance`. Convexity lets the line search
    /// judge by slopes alone, which stay accurate where differences of values are lost in rounding.
    /// `curvature` is a guess at the Hessian. False if it stopped short.
    pub fn minimise(
        &mut self,
        point: &mut [f64],
        tolerance: f64,
        curvature: Option<&Cholesky>,
        gradient_at: &mut dyn FnMut(&[f64], &mut [f64]),
    ) -> bool {
        self.gradient.resize(point.len(), 0.0);
        self.tried_gradient.resize(point.len(), 0.0);
        gradient_at(point, &mut self.gradient);
        for taken in 0..MOST_STEPS {
            if dot(&self.gradient, &self.gradient) <= tolerance * tolerance {
                return true;
            }
            self.choose_direction(taken, curvature);
            let slope = dot(&self.gradient, &self.direction);
            let (mut length, mut too_short, mut too_long) = (1.0, 0.0, f64::INFINITY);
            for _ in 0..60 {
                self.tried.clear();
                self.tried
                    .extend(point.iter().zip(&self.direction).map(|(from, along)| from + length * along));
                gradient_at(&self.tried, &mut self.tried_gradient);
                match dot(&self.tried_gradient, &self.direction) / slope {
                    remaining if remaining > 0.9 => too_short = length,
                    remaining if remaining < -0.5 => too_long = length,
                    _ => break,
                }
                length = if too_long.is_finite() { (too_short + too_long) / 2.0 } else { 4.0 * length };
            }
            let step = &mut self.steps[taken % MEMORY];
            set_difference(&mut step.moved, &self.tried, point);
            set_difference(&mut step.gradient_change, &self.tried_gradient, &self.gradient);
            step.curvature = dot(&step.moved, &step.gradient_change);
            if step.curvature <= 0.0 {
                return false;
            }
            point.copy_from_slice(&self.tried);
            std::mem::swap(&mut self.gradient, &mut self.tried_gradient);
        }
        false
    }

    fn choose_direction(&mut self, taken: usize, curvature: Option<&Cholesky>) {
        let direction = &mut self.direction;
        direction.clear();
        direction.extend(self.gradient.iter().map(|slope| -slope));
        let remembered = taken.saturating_sub(MEMORY)..taken;
        for at in remembered.clone().rev() {
            let step = &mut self.steps[at % MEMORY];
            step.share = dot(&step.moved, direction) / step.curvature;
            add_scaled(direction, -step.share, &step.gradient_change);
        }
        if let Some(curvature) = curvature {
            curvature.solve(direction);
        } else if let Some(last) = taken.checked_sub(1).map(|at| &self.steps[at % MEMORY]) {
            self.tried.clone_from(&last.gradient_change);
            add_totals(&mut self.tried, self.vectors);
            add_totals(direction, self.vectors);
            let scale = last.curvature / dot(&last.gradient_change, &self.tried);
            direction.iter_mut().for_each(|along| *along *= scale);
        }
        for step in remembered.map(|at| &self.steps[at % MEMORY]) {
            let overshoot = dot(&step.gradient_change, direction) / step.curvature;
            add_scaled(direction, step.share - overshoot, &step.moved);
        }
    }
}
