//! x is uniform on [−1, 1]; y = f(x) + noise·sd(x)·u. Unless the scenario says otherwise, f is sin(πx), sd is 1, and u is
//! uniform of variance 1.

mod errors;
pub mod keys;
pub mod legendre;
mod noise;
mod piecewise;
mod quadrature;
mod shape;
mod survey;

pub use noise::{Noise, Tails};
pub use piecewise::in_powers;
pub use shape::Shape;

use super::{Domain, Gap, Hypothesis, Line, Problem, ProblemKind, Stage, traced};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::tally::{power_of_ten, sort_numbers};
use quadrature::Nodes;
use std::cell::RefCell;
use std::sync::Arc;

pub static KIND: ProblemKind = ProblemKind {
    name: "curve",
    title: "Curve",
    about: "x is uniform between −1 and 1, and y is sin(πx) plus uniform noise, so every loss is bounded, \
            as Kale, Kumar and Vassilvitskii assume.",
    domain: Domain::Curve,
    independent: true,
    keys: |form, needs| Box::new(keys::curve(form, needs)),
};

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

/// Folds a number back into [−1, 1), like a clock.
pub fn wrap(x: f64) -> f64 {
    x - 2.0 * (0.5 * (x + 1.0)).floor()
}

pub struct Curve {
    pub truth: Arc<Shape>,
    pub noise: Noise,
    /// The examples' x has a density proportional to exp(−shift·x). True errors stay over uniform x.
    pub shift: f64,
    /// What is added to f, where a series has drifted.
    pub level: f64,
    /// Both f and sd are smooth between any two of these.
    edges: Vec<f64>,
    /// Nodes for smooth integrands, and for those with kinks.
    smooth: RefCell<Nodes>,
    cells: RefCell<Nodes>,
}

impl Curve {
    pub fn new(truth: Arc<Shape>, noise: Noise) -> Self {
        let mut edges = truth.edges.clone();
        if let Some(sd) = &noise.sd {
            edges.extend(&sd.edges);
            sort_numbers(&mut edges);
            edges.dedup();
        }
        let (smooth, cells) = Default::default();
        Self { truth, noise, shift: 0.0, level: 0.0, edges, smooth, cells }
    }

    /// The largest size of y, if it has one.
    pub fn y_bound(&self) -> Option<f64> {
        Some(self.truth.bound() + self.noise.bound()?)
    }

    /// E[(y − E y)⁴], if it is finite.
    pub fn fourth_moment(&self) -> Option<f64> {
        let second = self.noise.second_moment();
        let fourth = if self.noise.variance() > 0.0 { self.noise.fourth_moment()? } else { 0.0 };
        let term = |(x, weight): (f64, f64)| {
            let [signal, noise] =
                [self.truth.at(x) - self.truth.mean, self.noise.deviation_at(x)].map(|it| it * it);
            weight * (signal * signal + 6.0 * second * signal * noise + fourth * noise * noise)
        };
        Some(legendre::composite_rule(&self.edges, 24).into_iter().map(term).sum())
    }

    /// From uniform on (−1, 1) to the examples' own distribution of x.
    fn shifted(&self, uniform: f64) -> f64 {
        if self.shift.abs() < 1e-12 {
            return uniform;
        }
        let (rate, side) = (self.shift.abs(), self.shift.signum());
        let share = 0.5 * (side * uniform + 1.0);
        side * (-1.0 - libm::log1p(share * libm::expm1(-2.0 * rate)) / rate).min(1.0)
    }

    /// A range of y for pictures. It holds the curve and `reach` deviations of the noise, and ends at round numbers.
    pub fn y_range(&self, reach: f64) -> (f64, f64) {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        let extremes = self.truth.extremes.map(|(x, y)| [x, y]);
        for [x, y] in traced(RANGE, 41, |x| self.truth.at(x)).into_iter().chain(extremes) {
            let noise = reach * self.noise.deviation_at(x);
            (low, high) =
                (low.min(y - noise + self.level.min(0.0)), high.max(y + noise + self.level.max(0.0)));
        }
        let span = if high - low > 1e-9 * high.abs() { high - low } else { 2.0 * high.abs().max(1.0) };
        let step = 0.25 * power_of_ten(libm::log10(span / 1.5).floor());
        ((low / step - 0.3).floor() * step, (high / step + 0.3).ceil() * step)
    }
}

impl Problem for Curve {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, 1);
        // The rest comes from a stream of its own, so that x stays in place when only the noise is changed.
        let more = (!self.noise.is_plain() || self.shift != 0.0).then(|| stream.named("noise"));
        stream.fill_signed_pairs(&mut sample.x, &mut sample.y);
        let (examples, reach) = (sample.x.iter_mut().zip(&mut sample.y), SQRT_3 * self.noise.deviation);
        match more {
            None if self.truth.is_sine() => examples.for_each(|(x, y)| *y = sin_pi(*x) + reach * *y),
            None => examples.for_each(|(x, y)| *y = self.truth.at(*x) + reach * *y),
            Some(mut more) => examples.for_each(|(x, y)| {
                *x = self.shifted(*x);
                *y = self.truth.at(*x) + self.noise.draw(*x, *y, &mut more);
            }),
        }
    }

    fn draw_cost(&self) -> f64 {
        match (self.noise.is_plain() && self.shift == 0.0, self.truth.is_sine()) {
            (true, true) => 3.0,
            (true, false) => 7.0,
            (false, _) => 30.0,
        }
    }

    fn error_rate(&self, hypothesis: &Hypothesis, loss: Loss) -> f64 {
        self.expected_loss(hypothesis, loss)
    }

    fn integration_points(&self) -> Option<Sample> {
        Some(super::hypothesis::grid(RANGE))
    }

    fn noise_floor(&self) -> Option<f64> {
        Some(self.noise.variance())
    }

    fn target(&self, x: &[f64]) -> Option<f64> {
        Some(self.truth.at(x[0]) + self.level)
    }

    fn first_infinite_moment(&self) -> f64 {
        match self.noise.tails {
            Tails::Student(df) if self.noise.variance() > 0.0 => df,
            _ => f64::INFINITY,
        }
    }

    fn gap(&self, a: &Hypothesis, b: &Hypothesis, loss: Loss) -> Option<Gap> {
        self.noise.bound().map(|_| self.bounded_gap(a, b, loss))
    }

    fn loss_scale(&self) -> f64 {
        Some(self.truth.bound() * self.truth.bound()).filter(|&scale| scale > 0.0).unwrap_or(1.0)
    }

    fn about(&self) -> Option<&'static str> {
        match self.noise.bound() {
            _ if self.shift != 0.0 => Some(
                "y is the true curve f(x) plus noise. The examples are crowded towards one end of the x axis, but \
                 the true error is measured on new examples whose x is uniform between −1 and 1. This is called \
                 covariate shift.",
            ),
            None => Some(
                "x is uniform between −1 and 1, and y is the true curve f(x) plus noise. This noise has no upper \
                 limit, so the loss has none either, although Kale, Kumar and Vassilvitskii assume that it has.",
            ),
            Some(_) if self.truth.is_sine() && self.noise.is_plain() => None,
            Some(_) => Some(
                "x is uniform between −1 and 1, and y is the true curve f(x) plus noise. The noise is bounded, so \
                 every loss is bounded, as Kale, Kumar and Vassilvitskii assume.",
            ),
        }
    }

    fn line(&self) -> Option<Line> {
        Some(Line::Curve {
            truth: self.truth.clone(),
            noise_floor: self.noise.variance(),
            y_bound: self.y_bound(),
        })
    }

    fn stage(&self) -> Stage {
        let ordinary = if self.noise.tails == Tails::Uniform { SQRT_3 } else { 2.5 };
        // Room for every outlier would flatten the curve.
        let reach = if self.noise.outliers > 0.0 { 6.0 } else { ordinary };
        Stage {
            x_label: "x".into(),
            y_label: "y".into(),
            x_range: RANGE,
            y_range: self.y_range(reach),
            truth: self.truth.outline().into_iter().map(|[x, y]| [x, y + self.level]).collect(),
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
