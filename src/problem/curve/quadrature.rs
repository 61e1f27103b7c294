//! Integrals over x of what a smooth hypothesis misses sin(πx) by.

use super::{SQRT_3, legendre, sin_pi};
use crate::problem::Hypothesis;
use std::f64::consts::PI;
use wide::f64x2;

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
fn wiggles(fit: &Hypothesis) -> usize {
    match fit {
        Hypothesis::Kernel(expansion) => 4 + (1.5 / expansion.bandwidth) as usize,
        Hypothesis::Polynomial(weights) => weights.len().max(4),
        _ => unreachable!("step functions have closed forms"),
    }
}

pub fn smooth_rule(wiggles: usize) -> Vec<(f64, f64)> {
    legendre::gauss_rule(4 * wiggles + 8).chain([(-1.0, 0.0), (1.0, 0.0)]).collect()
}

/// Two Gauss points in each of many cells, which narrow towards the ends as polynomials' turns do.
/// All the left points come first.
pub fn cell_rule(wiggles: usize) -> Vec<(f64, f64)> {
    let cells = 24 * wiggles;
    let edge = |i: usize| -libm::cos(PI * i as f64 / cells as f64);
    let point = |i: usize| {
        let (cell, side) = (i % cells, if i < cells { -1.0 } else { 1.0 });
        let (middle, half) = (0.5 * (edge(cell + 1) + edge(cell)), 0.5 * (edge(cell + 1) - edge(cell)));
        (middle + side * half / SQRT_3, 0.5 * half)
    };
    (0..2 * cells).map(point).collect()
}

impl Nodes {
    fn evaluate(&mut self, fit: &Hypothesis, rule: Rule, slot: usize) {
        if self.wiggles != wiggles(fit) {
            self.wiggles = wiggles(fit);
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
        if let Hypothesis::Polynomial(weights) = fit {
            // Three columns at a time spare two thirds of the loads and stores.
            let (threes, rest) = weights.as_chunks();
            for ([p, q, r], &[a, b, c]) in self.features.as_chunks().0.iter().zip(threes) {
                for (((miss, p), q), r) in misses.iter_mut().zip(p).zip(q).zip(r) {
                    *miss += a * p + b * q + c * r;
                }
            }
            for (column, weight) in self.features[3 * threes.len()..].iter().zip(rest) {
                misses.iter_mut().zip(column).for_each(|(miss, term)| *miss += weight * term);
            }
        } else {
            misses.iter_mut().zip(&self.x).for_each(|(miss, &x)| *miss += fit.at(&[x]));
        }
    }

    pub fn squared_miss(&mut self, fit: &Hypothesis) -> f64 {
        self.evaluate(fit, smooth_rule, 0);
        self.misses[0].iter().zip(&self.weights).map(|(miss, weight)| weight * miss * miss).sum()
    }

    /// The mean of any function of the miss.
    pub fn mean(&mut self, fit: &Hypothesis, rule: Rule, of: &dyn Fn(f64) -> f64) -> f64 {
        self.evaluate(fit, rule, 0);
        self.misses[0].iter().zip(&self.weights).map(|(&miss, weight)| weight * of(miss)).sum()
    }

    /// Calls `visit(weight, a's miss, b's miss)` at every node.
    pub fn visit_misses(
        &mut self,
        a: &Hypothesis,
        b: &Hypothesis,
        rule: Rule,
        mut visit: impl FnMut(f64, f64, f64),
    ) {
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
    pub fn insensitive_loss(&mut self, fit: &Hypothesis, epsilon: f64, reach: f64) -> f64 {
        self.evaluate(fit, cell_rule, 0);
        let (lefts, rights) = self.misses[0].split_at(self.x.len() / 2);
        // A floor under both widths spares the cases where either is zero.
        let (floor, mut sums) = (f64x2::splat(1e-100), f64x2::ZERO);
        let reach = f64x2::splat(reach).fast_max(floor);
        for ((left, right), weight) in pairs(lefts).zip(pairs(rights)).zip(pairs(&self.weights)) {
            let (middle, spread) =
                (0.5 * (left + right), (0.5 * SQRT_3 * (right - left).abs()).fast_max(floor));
            let ramp = ramp(spread.fast_max(reach), spread.fast_min(reach));
            sums += weight * (ramp(middle - epsilon) + ramp(-middle - epsilon));
        }
        2.0 * sums.to_array().iter().sum::<f64>()
    }
}

/// From a centre to E[max(0, centre + U + V)], for U uniform within ±wide and V within ±narrow.
#[inline(always)]
pub fn ramp(wide: f64x2, narrow: f64x2) -> impl Fn(f64x2) -> f64x2 {
    let scale = (1.0 / 24.0) / (wide * narrow);
    move |centre| {
        let inside = wide - centre.abs();
        let corner = (inside + narrow).fast_max(f64x2::ZERO).fast_min(narrow + narrow);
        let beyond = (inside - narrow).fast_max(f64x2::ZERO);
        let rounding = corner * corner * corner + 6.0 * narrow * beyond * (inside + narrow);
        centre.fast_max(f64x2::ZERO) + rounding * scale
    }
}

fn pairs(values: &[f64]) -> impl Iterator<Item = f64x2> {
    values.as_chunks().0.iter().map(|&pair| f64x2::from_array(pair))
}
