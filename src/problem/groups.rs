//! The curve, in groups of rows that share a centre and an offset, like the visits of one patient.

use super::curve::{Curve, Noise, SQRT_3, Tails, keys, wrap};
use super::{Domain, Groups, Hypothesis, Problem, ProblemKind, Stage};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::{NOISE, SIZE, SPREAD, WIDTH};

pub static KIND: ProblemKind = ProblemKind {
    name: "groups",
    title: "Curve, in groups",
    about: "The curve’s examples come in groups, like the visits of one patient. A group’s rows lie close \
            together in x and share an offset in y. The true error is that on a new group.",
    domain: Domain::Curve,
    independent: false,
    keys: |form, _| {
        let (noise, truth, size) = (form.number(NOISE.default(0.2)), keys::truth(form), form.count(SIZE));
        let (width, spread) = (form.number(WIDTH), form.number(SPREAD));
        let (variance, larger) = (noise * noise + spread * spread, noise.max(spread));
        let tails = Tails::TwoUniforms(if variance > 0.0 { larger * larger / variance } else { 1.0 });
        let curve = Curve::new(truth, Noise::new(variance.sqrt(), None, tails, 0.0));
        Box::new(Grouped { noise, size, width, spread, curve })
    },
};

struct Grouped {
    noise: f64,
    size: usize,
    width: f64,
    spread: f64,
    /// What a new example is drawn from.
    curve: Curve,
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
                *y = self.curve.truth.at(*x) + SQRT_3 * (self.spread * offset + self.noise * *y);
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
        self.curve.error_rate(hypothesis, loss)
    }

    fn noise_floor(&self) -> Option<f64> {
        self.curve.noise_floor()
    }

    fn target(&self, x: &[f64]) -> Option<f64> {
        self.curve.target(x)
    }

    fn loss_scale(&self) -> f64 {
        self.curve.loss_scale()
    }

    fn stage(&self) -> Stage {
        self.curve.stage()
    }

    fn relocate(&self, example: &mut Sample, to: [f64; 2]) {
        self.curve.relocate(example, to);
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        self.curve.sketch(hypothesis)
    }
}
