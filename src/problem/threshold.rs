//! x is uniform on [0, 1]; y is 1 where x > ½, and is flipped with probability `noise`.

use super::{Domain, Gap, Hypothesis, LABELS, Line, Problem, ProblemKind, Stage, Steps};
use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::Sample;
use crate::scenario::{Param, params};
use std::borrow::Cow;

pub static KIND: ProblemKind = ProblemKind {
    name: "threshold",
    title: "Threshold (two classes)",
    about: "x is uniform between 0 and 1. Its label is 1 to the right of ½, and noise flips some labels.",
    domain: Domain::Threshold,
    independent: true,
    keys: |form, _| Box::new(Threshold { noise: form.number(FLIPS) }),
};

const FLIPS: Param = params::NOISE
    .described("Label noise", "The chance that a label is flipped.")
    .real(0.1, 0.0, 0.5)
    .slider(0.0, 0.5, 0.01);

struct Threshold {
    noise: f64,
}

fn steps(hypothesis: &Hypothesis) -> Cow<'_, Steps> {
    hypothesis.as_steps((0.0, 1.0)).expect("no learner here fits weights")
}

impl Problem for Threshold {
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample) {
        sample.resize(count, 1);
        sample.classes = 2;
        stream.fill_signed_pairs(&mut sample.x, &mut sample.y);
        let flip_below = 2.0 * self.noise - 1.0;
        for (x, y) in sample.x.iter_mut().zip(&mut sample.y) {
            *y = f64::from((*x > 0.0) != (*y < flip_below));
            *x = 0.5 + 0.5 * *x;
        }
    }

    fn classes(&self) -> usize {
        2
    }

    fn error_rate(&self, hypothesis: &Hypothesis, _: Loss) -> f64 {
        Line::Threshold { noise: self.noise }.error_rate(&steps(hypothesis))
    }

    fn integration_points(&self) -> Option<Sample> {
        Some(super::hypothesis::grid((0.0, 1.0)))
    }

    fn gap(&self, a: &Hypothesis, b: &Hypothesis, _: Loss) -> Option<Gap> {
        let mut gap = Gap::default();
        steps(a).differences(&steps(b), (0.0, 1.0), |from, to, a, b| {
            let (left, right) = ((to.min(0.5) - from).max(0.0), (to - from.max(0.5)).max(0.0));
            let ones = left * self.noise + right * (1.0 - self.noise);
            gap.add(ones, b - a);
            gap.add(to - from - ones, a - b);
        });
        Some(gap)
    }

    fn line(&self) -> Option<Line> {
        Some(Line::Threshold { noise: self.noise })
    }

    fn stage(&self) -> Stage {
        let (low, high) = (self.noise, 1.0 - self.noise);
        Stage {
            x_label: "x".into(),
            y_label: "label".into(),
            x_range: (0.0, 1.0),
            y_range: LABELS,
            truth: vec![[0.0, low], [0.5, low], [0.5, high], [1.0, high]],
        }
    }

    fn relocate(&self, example: &mut Sample, to: [f64; 2]) {
        (example.x[0], example.y[0]) = (to[0].clamp(0.0, 1.0), f64::from(to[1] > 0.5));
    }

    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        steps(hypothesis).outline((0.0, 1.0))
    }
}
