//! Integrals over x of the residual of a smooth hypothesis from the true curve.

use super::{Curve, SQRT_3, legendre};
use crate::problem::Hypothesis;
use crate::tally::sort_numbers;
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
type QuadratureRule = fn(&Curve, usize) -> Vec<(f64, f64)>;

/// Quadrature nodes, built on first use and kept while hypotheses stay equally wiggly.
#[derive(Default)]
pub struct Nodes {
    wiggles: usize,
    x: Vec<f64>,
    weights: Vec<f64>,
    truth: Vec<f64>,
    /// The noise's standard deviation, outliers aside.
    deviations: Vec<f64>,
    /// Each Legendre feature at every node.
    features: Vec<Vec<f64>>,
    residuals: [Vec<f64>; 2],
}

/// Roughly how many times a hypothesis can turn.
fn wiggles(fit: &Hypothesis) -> usize {
    match fit {
        Hypothesis::Kernel(expansion) => 4 + (1.5 / expansion.bandwidth) as usize,
        Hypothesis::Polynomial(weights) => weights.len().max(4),
        _ => unreachable!("step functions have closed forms"),
    }
}

pub fn smooth_rule(curve: &Curve, wiggles: usize) -> Vec<(f64, f64)> {
    let mut nodes = match curve.truth.is_sine() && curve.noise.sd.is_none() {
        true => legendre::gauss_rule(4 * wiggles + 8).collect(),
        false => legendre::composite_rule(&curve.edges, 4 * wiggles + 8),
    };
    nodes.extend([(-1.0, 0.0), (1.0, 0.0)]);
    nodes
}

/// Two Gauss points in each of an even number of cells, which narrow towards the ends as polynomials' turns do.
/// All the left points come first.
pub fn cell_rule(curve: &Curve, wiggles: usize) -> Vec<(f64, f64)> {
    const PARTS: usize = 16;
    let cells = 24 * wiggles;
    let mut edges: Vec<f64> = (0..=cells).map(|i| -libm::cos(PI * i as f64 / cells as f64)).collect();
    if !curve.truth.is_sine() || curve.noise.sd.is_some() {
        for ends in curve.edges.windows(2) {
            edges.extend((0..PARTS).map(|part| ends[0] + (ends[1] - ends[0]) * part as f64 / PARTS as f64));
        }
        sort_numbers(&mut edges);
    }
    let points = |side: f64| {
        edges.windows(2).map(move |ends| {
            let (middle, half) = (0.5 * (ends[1] + ends[0]), 0.5 * (ends[1] - ends[0]));
            (middle + side * half / SQRT_3, 0.5 * half)
        })
    };
    points(-1.0).chain(points(1.0)).collect()
}

impl Nodes {
    fn prepare(&mut self, curve: &Curve, rule: QuadratureRule, wiggles: usize) {
        if self.wiggles != wiggles {
            self.wiggles = wiggles;
            (self.x, self.weights) = rule(curve, self.wiggles).into_iter().unzip();
            self.truth = self.x.iter().map(|&x| curve.truth.at(x)).collect();
            self.deviations = self.x.iter().map(|&x| curve.noise.deviation_at(x)).collect();
            self.features = vec![Vec::new(); self.wiggles];
            for &x in &self.x {
                self.features
                    .iter_mut()
                    .zip(legendre::series(x))
                    .for_each(|(column, term)| column.push(term));
            }
        }
    }

    fn evaluate(&mut self, fit: &Hypothesis, slot: usize) {
        let residuals = &mut self.residuals[slot];
        residuals.clear();
        residuals.extend(self.truth.iter().map(|truth| -truth));
        if let Hypothesis::Polynomial(weights) = fit {
            // Three columns at a time spare two thirds of the loads and stores.
            let (threes, rest) = weights.as_chunks();
            for ([p, q, r], &[a, b, c]) in self.features.as_chunks().0.iter().zip(threes) {
                for (((residual, p), q), r) in residuals.iter_mut().zip(p).zip(q).zip(r) {
                    *residual += a * p + b * q + c * r;
                }
            }
            for (column, weight) in self.features[3 * threes.len()..].iter().zip(rest) {
                residuals.iter_mut().zip(column).for_each(|(residual, term)| *residual += weight * term);
            }
        } else {
            residuals.iter_mut().zip(&self.x).for_each(|(residual, &x)| *residual += fit.at(&[x]));
        }
    }

    /// The mean of any function of the residual and of the noise's deviation.
    pub fn mean(
        &mut self,
        curve: &Curve,
        fit: &Hypothesis,
        rule: QuadratureRule,
        of: &dyn Fn(f64, f64) -> f64,
    ) -> f64 {
        self.prepare(curve, rule, wiggles(fit));
        self.evaluate(fit, 0);
        let nodes = self.residuals[0].iter().zip(&self.deviations).zip(&self.weights);
        nodes.map(|((&residual, &deviation), weight)| weight * of(residual, deviation)).sum()
    }

    /// Calls `visit(weight, the noise's deviation, a's residual, b's residual)` at every node.
    pub fn visit_residuals(
        &mut self,
        curve: &Curve,
        [a, b]: [&Hypothesis; 2],
        rule: QuadratureRule,
        mut visit: impl FnMut(f64, f64, f64, f64),
    ) {
        self.prepare(curve, rule, wiggles(a).max(wiggles(b)));
        self.evaluate(a, 0);
        self.evaluate(b, 1);
        let residuals = self.residuals[0].iter().zip(&self.residuals[1]);
        for ((&weight, &deviation), (&a, &b)) in self.weights.iter().zip(&self.deviations).zip(residuals) {
            visit(weight, deviation, a, b);
        }
    }

    /// E[max(0, |residual − noise| − ε)] for plain noise.
    ///
    /// Gauss rules converge slowly across the loss's kinks. So each cell takes the line through its two
    /// points, along which the residual is uniform too, and integrates the loss over both uniforms exactly.
    pub fn insensitive_loss(&mut self, curve: &Curve, fit: &Hypothesis, epsilon: f64) -> f64 {
        self.prepare(curve, cell_rule, wiggles(fit));
        self.evaluate(fit, 0);
        let (lefts, rights) = self.residuals[0].split_at(self.x.len() / 2);
        // A floor under both widths spares the cases where either is zero.
        let (floor, mut sums) = (f64x2::splat(1e-100), f64x2::ZERO);
        let reach = f64x2::splat(SQRT_3 * curve.noise.deviation).fast_max(floor);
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
