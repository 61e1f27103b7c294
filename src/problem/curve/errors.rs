//! True errors on the curve, and how the losses of two hypotheses differ.

use super::quadrature::{THREE_POINTS, cell_rule, smooth_rule};
use super::{Curve, RANGE, SQRT_3};
use crate::metric::Loss;
use crate::problem::hypothesis::CELLS;
use crate::problem::line::{curve_constant, curve_crossing};
use crate::problem::{Gap, Hypothesis, Steps};
use crate::tally::sort_numbers;

/// From this much noise on, the kinks of a tube are rounded off enough for a Gauss rule.
const SMOOTHING_NOISE: f64 = 0.15;

impl Curve {
    pub(super) fn expected_loss(&self, fit: &Hypothesis, loss: Loss) -> f64 {
        let Self { truth, noise, level, .. } = self;
        let distance = match (fit.as_steps(RANGE), fit, loss) {
            (Some(steps), Hypothesis::Other(_), _) if steps.values.len() > CELLS * 3 / 4 => {
                self.distance_to_smooth(&steps)
            }
            (Some(steps), ..) => self.distance_to_steps(&steps),
            (_, _, Loss::Insensitive(epsilon)) if noise.is_plain() && *level == 0.0 => {
                return self.cells.borrow_mut().insensitive_loss(self, fit, epsilon);
            }
            (_, _, Loss::Insensitive(epsilon)) => {
                let loss = |residual, deviation| noise.beyond_tube(residual - level, deviation, epsilon);
                return self.cells.borrow_mut().mean(self, fit, cell_rule, &loss);
            }
            (_, Hypothesis::Polynomial(weights), _) => {
                truth.distance_to(weights) + level * (level - 2.0 * (weights[0] - truth.mean))
            }
            _ => self
                .smooth
                .borrow_mut()
                .mean(self, fit, smooth_rule, &|residual, _| (residual - level) * (residual - level)),
        };
        distance + noise.variance()
    }

    fn distance_to_steps(&self, steps: &Steps) -> f64 {
        let crossing = |(&cut, values): (&f64, &[f64])| {
            curve_crossing(&self.truth, cut, values[0] - self.level, values[1] - self.level)
        };
        let gained: f64 = steps.cuts.iter().zip(steps.values.windows(2)).map(crossing).sum();
        // Rounding may leave a perfect fit just below zero.
        (curve_constant(&self.truth, steps.values[steps.cuts.len()] - self.level) + gained).max(0.0)
    }

    /// Fine steps that stand for a smooth model meet the curve at their centres. Taken as steps, even a perfect fit
    /// would have an error of 10⁻⁷.
    fn distance_to_smooth(&self, steps: &Steps) -> f64 {
        let (mut from, mut sum, mut edges) = (RANGE.0, 0.0, self.truth.edges[1..].iter().peekable());
        for (&to, value) in steps.cuts.iter().chain([&RANGE.1]).zip(&steps.values) {
            let mut add = |x: f64, weight: f64| {
                let residual = value - self.level - self.truth.at(x);
                sum += weight * residual * residual;
            };
            // The curve may jump at an edge, so a cell that holds one is cut there.
            match std::iter::from_fn(|| edges.next_if(|&&edge| edge < to)).count() {
                0 => add(0.5 * (from + to), 0.5 * (to - from)),
                _ => self.visit_nodes(from, to, add),
            }
            from = to;
        }
        sum
    }

    /// For uniform noise, with or without outliers.
    pub(super) fn bounded_gap(&self, a: &Hypothesis, b: &Hypothesis, loss: Loss) -> Gap {
        let mut gap = Gap::default();
        let mut add = |weight: f64, deviation: f64, a, b| {
            for (chance, factor) in self.noise.mixture() {
                add_at_one_x(&mut gap, weight * chance, SQRT_3 * deviation * factor, loss, a, b);
            }
        };
        if let (Some(a), Some(b)) = (a.as_steps(RANGE), b.as_steps(RANGE)) {
            a.differences(&b, RANGE, |from, to, a, b| {
                self.visit_nodes(from, to, |x, weight| {
                    let truth = self.truth.at(x);
                    add(weight, self.noise.deviation_at(x), a - truth, b - truth);
                });
            });
        } else if matches!(loss, Loss::Insensitive(_))
            && (self.noise.deviation < SMOOTHING_NOISE * self.truth.bound() || self.noise.sd.is_some())
        {
            self.cells.borrow_mut().visit_residuals(self, [a, b], cell_rule, add);
        } else {
            self.smooth.borrow_mut().visit_residuals(self, [a, b], smooth_rule, add);
        }
        gap
    }

    /// Calls `visit(x, weight)` for nodes that cover a stretch of x.
    fn visit_nodes(&self, from: f64, to: f64, mut visit: impl FnMut(f64, f64)) {
        let first = self.edges.partition_point(|&edge| edge <= from).saturating_sub(1);
        for ends in self.edges[first..].windows(2).take_while(|ends| ends[0] < to) {
            let (from, to) = (ends[0].max(from), ends[1].min(to));
            let parts = ((to - from) * 10.0).ceil();
            let length = (to - from) / parts;
            for part in 0..parts as usize {
                for (position, weight) in THREE_POINTS {
                    visit(from + (part as f64 + position) * length, 0.5 * length * weight);
                }
            }
        }
    }
}

/// Adds the examples at one x, where two hypotheses have the residuals `a` and `b` and the noise is within ±`reach`.
#[inline]
fn add_at_one_x(gap: &mut Gap, weight: f64, reach: f64, loss: Loss, a: f64, b: f64) {
    let difference = |noise: f64| loss.of(a, noise) - loss.of(b, noise);
    // The difference is linear in the noise, between the edges of the two tubes if there are any.
    match loss {
        Loss::Insensitive(epsilon) if reach > 0.0 => {
            let mut knots = [-reach, a - epsilon, a + epsilon, b - epsilon, b + epsilon, reach];
            knots = knots.map(|knot| knot.clamp(-reach, reach));
            sort_numbers(&mut knots);
            for ends in knots.windows(2) {
                let share = (ends[1] - ends[0]) / (2.0 * reach);
                gap.add_ramp(weight * share, difference(ends[0]), difference(ends[1]));
            }
        }
        _ => gap.add_ramp(weight, difference(-reach), difference(reach)),
    }
}
