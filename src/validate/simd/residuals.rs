//! The curve as seen from h°, the ridge fit to infinitely many examples, in four lanes.

use super::chebyshev::MAX_WIDTH;
use super::remainder::Remainder;
use crate::problem::curve::{Curve, SQRT_3, Shape, in_powers, legendre};
use crate::random::lanes::{LANES, LaneSource, LaneStream};
use crate::sample::Sample;
use std::array::from_fn;
use std::sync::{Arc, LazyLock};
use wide::{f32x4, u32x4};

/// Odd powers of x that hold sin(πx) to 10⁻⁹.
const ODD_POWERS: usize = 7;
/// A curve with more pieces than this changes too quickly for a table.
const MOST_PIECES: usize = 100;
/// Outside these error rates, the square of a loss may leave the range of single precision.
const ERROR_RATES: std::ops::Range<f64> = 1e-9..1e12;
/// Losses must vary by this share of their mean, or their distances from it would be mostly rounding.
const LEAST_SPREAD: f64 = 0.1;

/// Gauss's rule, exact for the square of a change in loss on the sine.
static SINE_NODES: LazyLock<Vec<(f64, f64)>> =
    LazyLock::new(|| legendre::gauss_rule(MAX_WIDTH + 2 * ODD_POWERS).collect());

/// f(x) − h°(x).
enum Unfitted {
    OddPowers([f32x4; ODD_POWERS]),
    Tabulated(Remainder),
}

/// An example's residual is r = y − h°(x).
pub struct Residuals {
    truth: Arc<Shape>,
    noise: f64,
    unfitted: Unfitted,
    /// E[r²], the error rate of h°.
    pub error_rate: f64,
    /// At each node: x, its weight and f(x) − h°(x).
    nodes: Vec<[f64; 3]>,
}

impl Residuals {
    /// None for a curve that this path cannot draw from.
    pub fn new(width: usize, lambda: f64, curve: &Curve) -> Option<Self> {
        let (truth, noise) = (curve.truth.clone(), curve.noise.deviation);
        if !curve.noise.is_plain() || curve.shift != 0.0 || truth.edges.len() > MOST_PIECES {
            return None;
        }
        let weights = &truth.projection(width).weights;
        let (unfitted, error_rate);
        let nodes: Vec<[f64; 3]>;
        if truth.is_sine() {
            let left: [f64; 2 * ODD_POWERS] =
                from_fn(|j| weights[j] * if j < width { lambda / (1.0 + lambda) } else { 1.0 });
            let powers = in_powers(&left);
            let remainder = |x: f64| powers.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient);
            unfitted = Unfitted::OddPowers(from_fn(|i| f32x4::splat(powers[2 * i + 1] as f32)));
            error_rate = noise * noise + left.iter().map(|weight| weight * weight).sum::<f64>();
            nodes = SINE_NODES.iter().map(|&(x, weight)| [x, weight, remainder(x)]).collect();
        } else {
            let fitted: [f64; MAX_WIDTH] =
                from_fn(|j| if j < width { weights[j] / (1.0 + lambda) } else { 0.0 });
            error_rate = noise * noise + truth.distance_to(&fitted);
            let remainder = Remainder::new(truth.clone(), in_powers(&fitted), error_rate.sqrt());
            let rule = legendre::composite_rule(&truth.edges, 2 * width);
            nodes = rule.into_iter().map(|(x, weight)| [x, weight, remainder.at(x)]).collect();
            unfitted = Unfitted::Tabulated(remainder);
        }
        let squared = |value: f64| value * value;
        let spread_at = |&[_, weight, remainder]: &[f64; 3]| {
            weight
                * (squared(squared(remainder) + squared(noise) - error_rate)
                    + squared(2.0 * remainder * noise))
        };
        let loss_variance = nodes.iter().map(spread_at).sum::<f64>() + 0.8 * squared(squared(noise));
        let is_precise =
            ERROR_RATES.contains(&error_rate) && loss_variance.sqrt() > LEAST_SPREAD * error_rate;
        is_precise.then_some(Self { truth, noise, unfitted, error_rate, nodes })
    }

    /// Draws x and the noise. One word serves both: x takes 20 bits and the noise 12, each at the
    /// midpoints of its steps, which puts their moments off by less than single precision does.
    #[inline(always)]
    fn draw_inputs(&self, stream: &mut LaneStream, examples: &mut [[f32x4; 2]]) {
        const UNIT: f32 = 1.0 / 2_147_483_648.0;
        let reach = f32x4::splat((SQRT_3 * self.noise) as f32 * UNIT);
        let mut local = *stream;
        for example in examples {
            let bits = local.bits();
            let high = (bits & u32x4::splat(!0xfff)) | u32x4::splat(0x800);
            let low = (bits << 20u32) | u32x4::splat(1 << 19);
            *example =
                [f32x4::from_i32x4(high.cast_signed()) * UNIT, f32x4::from_i32x4(low.cast_signed()) * reach];
        }
        *stream = local;
    }

    #[inline(never)]
    pub fn draw(&self, stream: &mut LaneStream, examples: &mut [[f32x4; 2]]) {
        self.draw_inputs(stream, examples);
        let [lower @ .., highest] = match self.unfitted {
            Unfitted::OddPowers(coefficients) => coefficients,
            Unfitted::Tabulated(ref remainder) => return remainder.add_to(examples),
        };
        for [x, residual] in examples {
            let square = *x * *x;
            *residual +=
                *x * lower.iter().rev().fold(highest, |sum, &coefficient| sum * square + coefficient);
        }
    }

    /// One lane's examples, in double precision.
    pub fn examples(&self, seed: u64, trial: u64, count: usize, sample: &mut Sample) {
        let mut lanes = vec![[f32x4::ZERO; 2]; count];
        self.draw_inputs(&mut LaneSource::new(seed).stream(trial / LANES as u64), &mut lanes);
        sample.resize(count, 1);
        for (index, example) in lanes.iter().enumerate() {
            let [x, noise] = example.map(|lanes| lane_of(&lanes, trial));
            (sample.x[index], sample.y[index]) = (x, self.truth.at(x) + noise);
        }
    }

    /// E[Tₗ] and E[r·Tₗ].
    #[inline(never)]
    pub fn expectations(&self, l: usize) -> [f32x4; 2] {
        let chebyshev =
            |x: f64| (0..l).fold((1.0, x), |(current, next), _| (next, 2.0 * x * next - current)).0;
        let plain = if l.is_multiple_of(2) { 1.0 / (1.0 - (l * l) as f64) } else { 0.0 };
        let weighted: f64 =
            self.nodes.iter().map(|&[x, weight, remainder]| weight * remainder * chebyshev(x)).sum();
        [plain, weighted].map(|mean| f32x4::splat(mean as f32))
    }

    /// The terms of β and γ for two fits. Their losses differ by (a − b)·(a + b − 2r).
    #[inline(never)]
    pub fn stabilities(&self, a: &[f32x4], b: &[f32x4]) -> [f32x4; 2] {
        let (mut mean, mut mean_square) = (f32x4::ZERO, f32x4::ZERO);
        for node in &self.nodes {
            let [x, weight, remainder] = node.map(|value| value as f32);
            let (mut difference, mut misses) = (f32x4::ZERO, f32x4::splat(-2.0 * remainder));
            let (mut current, mut next) = (1.0, x);
            for (&a, &b) in a.iter().zip(b) {
                (difference, misses) = (difference + (a - b) * current, misses + (a + b) * current);
                (current, next) = (next, 2.0 * x * next - current);
            }
            mean += difference * misses * weight;
            mean_square +=
                difference * difference * (misses * misses + (4.0 * self.noise * self.noise) as f32) * weight;
        }
        [mean_square, mean_square - mean * mean]
    }
}

pub fn lane_of(lanes: &f32x4, trial: u64) -> f64 {
    f64::from(lanes.as_array()[trial as usize % LANES])
}
