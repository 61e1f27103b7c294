//! x is uniform on [−1, 1]; y = sin(πx) + noise·u, with u uniform of variance 1.

pub mod legendre;
mod noise;
mod quadrature;

pub use noise::{Noise, ShiftedCurve, wrap};

use super::{Domain, Gap, Hypothesis, Line, Problem, ProblemKind, Stage, traced};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params;
use crate::tally::sort_numbers;
use quadrature::{Nodes, THREE_POINTS, cell_rule, smooth_rule};
use std::cell::RefCell;

pub static KIND: ProblemKind = ProblemKind {
    name: "curve",
    title: "Sine curve",
    about: "x is uniform between −1 and 1, and y is sin(πx) plus uniform noise, so every loss is bounded, \
            as the paper assumes.",
    domain: Domain::Curve,
    independent: true,
    keys: |form, _| Box::new(Curve::new(form.number(params::NOISE))),
};

/// From this much noise on, the kinks of a tube are rounded off enough for a Gauss rule.
const SMOOTHING_NOISE: f64 = 0.15;
const RANGE: (f64, f64) = (-1.0, 1.0);
pub const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// sin(πx) on [−1, 1] to 2×10⁻¹⁵: its economised Taylor series, which vectorises and is the same everywhere.
#[inline]
pub fn sin_pi(x: f64) -> f64 {
    let (s, c) = (x * x, &SINE_SERIES);
    let s2 = s * s;
    let pair = |i: usize| c[i] + c[i + 1] * s;
    x * (pair(0) + s2 * (pair(2) + s2 * (pair(4) + s2 * (pair(6) + s2 * pair(8)))))
}

const SINE_SERIES: [f64; 10] = [
    std::f64::consts::PI - 9.8e-15,
    -5.167_712_780_049_258,
    2.550_164_039_861_938,
    -0.599_264_529_167_928_8,
    0.082_145_885_777_098_72,
    -0.007_370_428_208_398_725,
    4.662_971_683_727_055e-4,
    -2.190_800_794_616_861_3e-5,
    7.893_138_870_544_595e-7,
    -2.027_754_879_819_266_6e-8,
];

#[inline]
pub fn cos_pi(x: f64) -> f64 {
    sin_pi(0.5 - x.abs())
}

/// The largest size of y.
pub fn y_bound(noise: f64) -> f64 {
    1.0 + SQRT_3 * noise
}

pub struct Curve {
    pub noise: f64,
    /// Nodes for smooth integrands, and for those with kinks.
    smooth: RefCell<Nodes>,
    cells: RefCell<Nodes>,
}

impl Curve {
    fn new(noise: f64) -> Self {
        Self { noise, smooth: RefCell::default(), cells: RefCell::default() }
    }

    /// Adds the examples at one x, where two hypotheses miss sin(πx) by `a` and `b`.
    #[inline]
    fn add_gap_at(&self, gap: &mut Gap, weight: f64, loss: Loss, a: f64, b: f64) {
        let reach = SQRT_3 * self.noise;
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
}

impl Problem for Curve {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, 1);
        stream.fill_signed_pairs(&mut sample.x, &mut sample.y);
        let reach = SQRT_3 * self.noise;
        for (&x, y) in sample.x.iter().zip(&mut sample.y) {
            *y = sin_pi(x) + reach * *y;
        }
    }

    fn error_rate(&self, hypothesis: &Hypothesis, loss: Loss) -> f64 {
        let noise = self.noise;
        if let Some(steps) = hypothesis.as_steps(RANGE) {
            return Line::Curve { noise }.error_rate(&steps);
        }
        match (hypothesis, loss) {
            (fit, Loss::Insensitive(epsilon)) => {
                self.cells.borrow_mut().insensitive_loss(fit, epsilon, SQRT_3 * noise)
            }
            (Hypothesis::Polynomial(weights), _) => legendre::distance_to_sine(weights) + noise * noise,
            (fit, _) => self.smooth.borrow_mut().squared_miss(fit) + noise * noise,
        }
    }

    fn gap(&self, a: &Hypothesis, b: &Hypothesis, loss: Loss) -> Option<Gap> {
        let mut gap = Gap::default();
        let mut add = |weight, miss_a, miss_b| self.add_gap_at(&mut gap, weight, loss, miss_a, miss_b);
        if let (Some(a), Some(b)) = (a.as_steps(RANGE), b.as_steps(RANGE)) {
            a.differences(&b, RANGE, |from, to, a, b| {
                let parts = ((to - from) * 10.0).ceil();
                let length = (to - from) / parts;
                for part in 0..parts as usize {
                    for (position, weight) in THREE_POINTS {
                        let truth = sin_pi(from + (part as f64 + position) * length);
                        add(0.5 * length * weight, a - truth, b - truth);
                    }
                }
            });
        } else if matches!(loss, Loss::Insensitive(_)) && self.noise < SMOOTHING_NOISE {
            self.cells.borrow_mut().visit_misses(a, b, cell_rule, add);
        } else {
            self.smooth.borrow_mut().visit_misses(a, b, smooth_rule, add);
        }
        Some(gap)
    }

    fn line(&self) -> Option<Line> {
        Some(Line::Curve { noise: self.noise })
    }

    fn stage(&self) -> Stage {
        let reach = (y_bound(self.noise) * 4.0 + 0.3).ceil() / 4.0;
        Stage {
            x_label: "x".into(),
            y_label: "y".into(),
            x_range: RANGE,
            y_range: (-reach, reach),
            truth: traced(RANGE, 81, sin_pi),
        }
    }

    fn relocate(&self, example: &mut Sample, to: [f64; 2]) {
        (example.x[0], example.y[0]) = (to[0].clamp(-1.0, 1.0), to[1]);
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        match hypothesis.as_steps(RANGE) {
            Some(steps) => steps.outline(RANGE),
            None => traced(RANGE, 161, |x| hypothesis.at(&[x])),
        }
    }
}
