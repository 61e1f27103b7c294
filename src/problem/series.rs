//! The curve, in time order: x wanders, the noise lingers, and the level drifts.

use super::curve::{Curve, Noise, Tails, cos_pi, keys, wrap};
use super::{Domain, Hypothesis, Problem, ProblemKind, Stage};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::params::{DRIFT, MEMORY, NOISE, WIDTH};

pub static KIND: ProblemKind = ProblemKind {
    name: "series",
    title: "Curve, over time",
    about: "The curve’s examples come in time order. Each x is a short step from the last, the noise lingers, \
            and the whole curve drifts. The true error is that on a later, unrelated example, at the final level.",
    domain: Domain::Curve,
    independent: false,
    keys: |form, _| {
        let (noise, truth) = (form.number(NOISE.default(0.5)), keys::truth(form));
        let step = form.number(
            WIDTH.default(0.3).described("Step in x", "The most that x moves from one row to the next."),
        );
        let (memory, drift) = (form.number(MEMORY), form.number(DRIFT));
        Box::new(Series {
            noise,
            step,
            memory,
            drift,
            curve: Curve::new(truth, Noise::new(noise, None, Tails::Gaussian, 0.0)).raised(drift),
        })
    },
};

struct Series {
    noise: f64,
    step: f64,
    memory: f64,
    drift: f64,
    /// What a new example is drawn from.
    curve: Curve,
}

impl Problem for Series {
    /// The drift is spread over all `count` examples, so a longer draw starts with the same inputs only.
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, 1);
        let (mut x, mut lingering, fresh) = (0.0, 0.0, (1.0 - self.memory * self.memory).sqrt());
        for index in 0..count {
            let (stride, angle) = stream.signed_pair();
            // Box and Muller.
            let normal = (-2.0 * libm::log(stream.uniform())).sqrt() * cos_pi(angle);
            (x, lingering) = match index {
                0 => (stride, normal),
                _ => (wrap(x + self.step * stride), self.memory * lingering + fresh * normal),
            };
            sample.x[index] = x;
            sample.y[index] =
                self.curve.truth.at(x) + self.drift * index as f64 / count as f64 + self.noise * lingering;
        }
    }

    fn draw_cost(&self) -> f64 {
        25.0
    }

    fn is_ordered(&self) -> bool {
        true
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
