//! Integrals over x of what a smooth hypothesis misses sin(πx) by.

use super::{SQRT_3, legendre, sin_pi};
use crate::problem::Shape;
use std::f64::consts::PI;

/// Gauss's three-point rule on [0, 1], with both ends at no weight so that a maximum there is seen.
pub const THREE_POINTS: [(f64, f64); 5] = [
    (0.0, 0.0),
    (0.112_701_665_379_258_3, 5.0 / 18.0),
    (0.5, 8.0 / 18.0),
    (0.887_298_334_620_741_7, 5.0 / 18.0),
    (1.0, 0.0),
];

/// The nodes and weights for a hypothesis with so many wiggles.
type Rule = fn(usize) -> Vec<(f64, f64)>;

/// Quadrature nodes, built on first use and kept while hypotheses stay equally wiggly.
#[derive(Default)]
pub struct Nodes {
    wiggles: usize,
    x: Vec<f64>,
    weights: Vec<f64>,
    truth: Vec<f64>,
    /// Each Legendre feature at every node.
    features: Vec<Vec<f64>>,
    misses: [Vec<f64>; 2],
}

/// Roughly how many times a hypothesis can turn.
fn wiggles(shape: &Shape) -> usize {
    match shape {
        Shape::Kernel(expansion) => 4 + (1.5 / expansion.bandwidth) as usize,
        Shape::Linear(weights) => weights.len().max(4),
        _ => unreachable!("step functions have closed forms"),
    }
}

pub fn smooth_rule(wiggles: usize) -> Vec<(f64, f64)> {
    legendre::gauss_rule(4 * wiggles + 8).chain([(-1.0, 0.0), (1.0, 0.0)]).collect()
}

/// Two Gauss points in each of many cells, which narrow towards the ends as polynomials' turns do.
pub fn cell_rule(wiggles: usize) -> Vec<(f64, f64)> {
    let cells = 24 * wiggles;
    let edge = |i: usize| -libm::cos(PI * i as f64 / cells as f64);
    let points = |i: usize| {
        let (middle, half) = (0.5 * (edge(i + 1) + edge(i)), 0.5 * (edge(i + 1) - edge(i)));
        [-1.0, 1.0].map(|side| (middle + side * half / SQRT_3, 0.5 * half))
    };
    (0..cells).flat_map(points).collect()
}

impl Nodes {
    fn evaluate(&mut self, shape: &Shape, rule: Rule, slot: usize) {
        if self.wiggles != wiggles(shape) {
            self.wiggles = wiggles(shape);
            (self.x, self.weights) = rule(self.wiggles).into_iter().unzip();
            self.truth = self.x.iter().map(|&x| sin_pi(x)).collect();
            self.features = vec![Vec::new(); self.wiggles];
            for &x in &self.x {
                self.features
                    .iter_mut()
                    .zip(legendre::series(x))
                    .for_each(|(column, term)| column.push(term));
            }
        }
        let misses = &mut self.misses[slot];
        misses.clear();
        misses.extend(self.truth.iter().map(|truth| -truth));
        if let Shape::Linear(weights) = shape {
            for (column, weight) in self.features.iter().zip(weights) {
                misses.iter_mut().zip(column).for_each(|(miss, term)| *miss += weight * term);
            }
        } else {
            misses.iter_mut().zip(&self.x).for_each(|(miss, &x)| *miss += shape.at(&[x]));
        }
    }

    pub fn squared_miss(&mut self, shape: &Shape) -> f64 {
        self.evaluate(shape, smooth_rule, 0);
        self.misses[0].iter().zip(&self.weights).map(|(miss, weight)| weight * miss * miss).sum()
    }

    /// Calls `visit(weight, a's miss, b's miss)` at every node.
    pub fn visit_misses(&mut self, a: &Shape, b: &Shape, rule: Rule, mut visit: impl FnMut(f64, f64, f64)) {
        self.evaluate(a, rule, 0);
        self.evaluate(b, rule, 1);
        for ((&weight, &a), &b) in self.weights.iter().zip(&self.misses[0]).zip(&self.misses[1]) {
            visit(weight, a, b);
        }
    }

    /// E[max(0, |miss − noise| − ε)] for noise uniform within ±`reach`.
    ///
    /// Gauss rules converge slowly across the loss's kinks. So each cell takes the line through its two
    /// points, along which the miss is uniform too, and integrates the loss over both uniforms exactly.
    pub fn insensitive_loss(&mut self, shape: &Shape, epsilon: f64, reach: f64) -> f64 {
        self.evaluate(shape, cell_rule, 0);
        let cells = self.misses[0].as_chunks::<2>().0.iter().zip(self.weights.iter().step_by(2));
        let in_cell = |(&[left, right], weight): (&[f64; 2], &f64)| {
            let (middle, spread) = (0.5 * (left + right), 0.5 * SQRT_3 * (right - left).abs());
            let (wide, narrow) = if spread > reach { (spread, reach) } else { (reach, spread) };
            2.0 * weight * (ramp(middle - epsilon, wide, narrow) + ramp(-middle - epsilon, wide, narrow))
        };
        cells.map(in_cell).sum()
    }
}

/// E[max(0, centre + U + V)] for U uniform within ±`wide` and V within ±`narrow` ≤ `wide`.
#[inline]
fn ramp(centre: f64, wide: f64, narrow: f64) -> f64 {
    let inside = wide - centre.abs();
    let rounding = if inside > narrow {
        (inside * inside + narrow * narrow * (1.0 / 3.0)) / (4.0 * wide)
    } else if inside > -narrow {
        (inside + narrow) * (inside + narrow) * (inside + narrow) / (24.0 * wide * narrow)
    } else {
        0.0
    };
    0.5 * (centre + centre.abs()) + rounding
}
