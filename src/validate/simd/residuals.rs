//! The sine curve as seen from h°, the ridge fit to infinitely many examples, in four lanes.

use super::chebyshev::MAX_WIDTH;
use crate::problem::curve::{legendre, sin_pi, y_bound};
use crate::random::lanes::{LANES, LaneSource, LaneStream};
use crate::sample::Sample;
use std::array::from_fn;
use std::sync::LazyLock;
use wide::{f32x4, u32x4};

/// Odd powers of x that hold sin(πx) to 10⁻⁹.
const ODD_POWERS: usize = 7;

/// Gauss's rule, exact for the square of a change in loss.
static NODES: LazyLock<Vec<(f64, f64)>> =
    LazyLock::new(|| legendre::gauss_rule(MAX_WIDTH + 2 * ODD_POWERS).collect());

/// An example's residual is r = y − h°(x).
pub struct Residuals {
    noise: f64,
    /// sin(πx) − h°(x), in odd powers of x.
    remainder: [f32x4; ODD_POWERS],
    /// E[r²], the error rate of h°.
    pub error_rate: f64,
    /// At each node: x, its weight and the remainder.
    nodes: Vec<[f64; 3]>,
}

impl Residuals {
    pub fn new(width: usize, lambda: f64, noise: f64) -> Self {
        let unfitted = |j: usize| legendre::SINE[j] * if j < width { lambda / (1.0 + lambda) } else { 1.0 };
        let mut powers = [0.0; 2 * ODD_POWERS];
        let (mut previous, mut current) = (powers, from_fn(|power| f64::from(power == 0)));
        for (j, (a, b)) in legendre::RECURRENCE.iter().enumerate().take(2 * ODD_POWERS) {
            powers = from_fn(|power| powers[power] + unfitted(j) * current[power]);
            let shifted = |power: usize| power.checked_sub(1).map_or(0.0, |lower| current[lower]);
            (previous, current) = (current, from_fn(|power| a * shifted(power) - b * previous[power]));
        }
        let remainder = |x: f64| powers.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient);
        Self {
            noise,
            remainder: from_fn(|i| f32x4::splat(powers[2 * i + 1] as f32)),
            error_rate: noise * noise + (0..2 * ODD_POWERS).map(|j| unfitted(j) * unfitted(j)).sum::<f64>(),
            nodes: NODES.iter().map(|&(x, weight)| [x, weight, remainder(x)]).collect(),
        }
    }

    /// Draws x and the noise. One word serves both: x takes 20 bits and the noise 12, each at the
    /// midpoints of its steps, which puts their moments off by less than single precision does.
    #[inline(always)]
    fn draw_inputs(&self, stream: &mut LaneStream, examples: &mut [[f32x4; 2]]) {
        const UNIT: f32 = 1.0 / 2_147_483_648.0;
        let reach = f32x4::splat((y_bound(self.noise) - 1.0) as f32 * UNIT);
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
        let [lower @ .., highest] = self.remainder;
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
            (sample.x[index], sample.y[index]) = (x, sin_pi(x) + noise);
        }
    }

    /// E[Tₗ] and E[r·Tₗ].
    pub fn expectations(&self, l: usize) -> [f32x4; 2] {
        let chebyshev =
            |x: f64| (0..l).fold((1.0, x), |(current, next), _| (next, 2.0 * x * next - current)).0;
        let plain = if l.is_multiple_of(2) { 1.0 / (1.0 - (l * l) as f64) } else { 0.0 };
        let weighted: f64 =
            self.nodes.iter().map(|&[x, weight, remainder]| weight * remainder * chebyshev(x)).sum();
        [plain, weighted].map(|mean| f32x4::splat(mean as f32))
    }

    /// The terms of β and γ for two fits. Their losses differ by (a − b)·(a + b − 2r).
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
