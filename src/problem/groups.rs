//! The curve, in groups of rows that share a centre and an offset, like the visits of one patient.

use super::curve::{Noise, SQRT_3, ShiftedCurve, sin_pi, wrap};
use super::{Domain, Groups, Hypothesis, Problem, ProblemKind, Stage};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::{NOISE, SIZE, SPREAD, WIDTH};

pub static KIND: ProblemKind = ProblemKind {
    name: "groups",
    title: "Curve, in groups",
    about: "The sine curve’s examples come in groups, like the visits of one patient. A group’s rows lie close \
            together in x and share an offset in y. The true error is that on a new group.",
    domain: Domain::Curve,
    independent: false,
    keys: |form, _| {
        let (noise, size) = (form.number(NOISE.default(0.2)), form.count(SIZE));
        let (width, spread) = (form.number(WIDTH), form.number(SPREAD));
        let truth = ShiftedCurve::new(0.0, Noise::TwoUniforms(noise, spread));
        Box::new(Grouped { noise, size, width, spread, truth })
    },
};

struct Grouped {
    noise: f64,
    size: usize,
    width: f64,
    spread: f64,
    truth: ShiftedCurve,
}

impl Problem for Grouped {
    /// The last group is short if the size does not divide `count`.
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, 1);
        sample.groups.clear();
        for (group, (x, y)) in sample.x.chunks_mut(self.size).zip(sample.y.chunks_mut(self.size)).enumerate()
        {
            let (centre, offset) = stream.signed_pair();
            stream.fill_signed_pairs(x, y);
            for (x, y) in x.iter_mut().zip(y) {
                *x = wrap(centre + self.width * *x);
                *y = sin_pi(*x) + SQRT_3 * (self.spread * offset + self.noise * *y);
                sample.groups.push(group as u32);
            }
        }
    }

    fn draw_cost(&self) -> f64 {
        8.0
    }

    fn groups(&self, examples: usize) -> Option<Groups> {
        Some(Groups { fewest: examples.div_ceil(self.size), largest: self.size })
    }

    fn error_rate(&self, hypothesis: &Hypothesis, loss: Loss) -> f64 {
        self.truth.error_rate(hypothesis, loss)
    }

    fn stage(&self) -> Stage {
        let reach = 1.1 + SQRT_3 * (self.noise + self.spread);
        Stage { y_range: (-reach, reach), ..self.truth.plain.stage() }
    }

    fn relocate(&self, example: &mut Sample, to: [f64; 2]) {
        self.truth.plain.relocate(example, to);
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        self.truth.plain.sketch(hypothesis)
    }
}
