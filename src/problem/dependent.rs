//! The curve, with examples that depend on each other: in groups, or in time order.

use super::curve::{Curve, Noise, SQRT_3, Tails, cos_pi, keys, wrap};
use super::{Domain, Groups, Hypothesis, Problem, ProblemKind, Stage};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::Param;
use crate::scenario::params::{DRIFT, MEMORY, NOISE, SIZE, SPREAD, WIDTH};

pub static GROUPS: ProblemKind = ProblemKind {
    name: "groups",
    title: "Curve, in groups",
    about: "The curve’s examples come in groups, like the visits of one patient. A group’s rows lie close \
            together in x and share an offset in y. The true error is measured on new groups.",
    domain: Domain::Curve,
    independent: false,
    keys: |form, _| {
        let (noise, truth, size) = (form.number(NOISE.default(0.2)), keys::truth(form), form.count(SIZE));
        let (width, spread) = (form.number(WIDTH), form.number(SPREAD));
        let (variance, larger) = (noise * noise + spread * spread, noise.max(spread));
        let tails = Tails::TwoUniforms(if variance > 0.0 { larger * larger / variance } else { 1.0 });
        let curve = Curve::new(truth, Noise::new(variance.sqrt(), None, tails, 0.0));
        Box::new(Dependent { dependence: Dependence::Groups { size, width, spread }, noise, curve })
    },
};

pub static SERIES: ProblemKind = ProblemKind {
    name: "series",
    title: "Curve, over time",
    about: "The curve’s examples come in time order. Neighbouring rows have a similar x and similar noise, and the \
            whole curve moves up or down over time. The true error is measured on new, independent examples. For \
            these, the curve stays at its final height.",
    domain: Domain::Curve,
    independent: false,
    keys: |form, _| {
        let (noise, truth) = (form.number(NOISE.default(0.5)), keys::truth(form));
        let step = form.number(STEP);
        let (memory, drift) = (form.number(MEMORY), form.number(DRIFT));
        let mut curve = Curve::new(truth, Noise::new(noise, None, Tails::Gaussian, 0.0));
        curve.level = drift;
        Box::new(Dependent { dependence: Dependence::Series { step, memory, drift }, noise, curve })
    },
};

const STEP: Param =
    WIDTH.default(0.3).described("Step in x", "The most that x moves from one row to the next.");

#[derive(Clone, Copy)]
enum Dependence {
    /// The rows of a group share a centre and an offset. The last group is short if the size does not divide the count.
    Groups { size: usize, width: f64, spread: f64 },
    /// x is a random walk and the noise is autoregressive. The drift is spread over all the examples, so a longer draw
    /// starts with the same inputs only.
    Series { step: f64, memory: f64, drift: f64 },
}

struct Dependent {
    dependence: Dependence,
    noise: f64,
    /// What a new example is drawn from.
    curve: Curve,
}

impl Problem for Dependent {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        let (truth, noise) = (&self.curve.truth, self.noise);
        sample.resize(count, 1);
        match self.dependence {
            Dependence::Groups { size, width, spread } => {
                sample.groups.clear();
                for (group, (x, y)) in sample.x.chunks_mut(size).zip(sample.y.chunks_mut(size)).enumerate() {
                    let (centre, offset) = stream.signed_pair();
                    stream.fill_signed_pairs(x, y);
                    for (x, y) in x.iter_mut().zip(y) {
                        *x = wrap(centre + width * *x);
                        *y = truth.at(*x) + SQRT_3 * (spread * offset + noise * *y);
                        sample.groups.push(group as u32);
                    }
                }
            }
            Dependence::Series { step, memory, drift } => {
                let (mut x, mut error, fresh) = (0.0, 0.0, (1.0 - memory * memory).sqrt());
                for index in 0..count {
                    let (stride, angle) = stream.signed_pair();
                    // Box and Muller.
                    let normal = (-2.0 * libm::log(stream.uniform())).sqrt() * cos_pi(angle);
                    (x, error) = match index {
                        0 => (stride, normal),
                        _ => (wrap(x + step * stride), memory * error + fresh * normal),
                    };
                    sample.x[index] = x;
                    sample.y[index] = truth.at(x) + drift * index as f64 / count as f64 + noise * error;
                }
            }
        }
    }

    fn draw_cost(&self) -> f64 {
        if self.is_ordered() { 25.0 } else { 8.0 }
    }

    fn groups(&self, examples: usize) -> Option<Groups> {
        let Dependence::Groups { size, .. } = self.dependence else { return None };
        Some(Groups { fewest: examples.div_ceil(size), largest: size })
    }

    fn is_ordered(&self) -> bool {
        matches!(self.dependence, Dependence::Series { .. })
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
