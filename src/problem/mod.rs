//! Distributions of examples. Each knows the exact error rate of a hypothesis.

pub mod curve;
mod gap;
mod hypothesis;
pub mod language;
mod line;
pub mod linear;
mod sample;
pub mod table;
pub mod threshold;

pub use gap::Gap;
pub use hypothesis::{Expansion, Hypothesis, Loss, Shape, Steps, dot, gaussian_kernel};
pub use line::Line;
pub use sample::Sample;

use crate::random::Stream;
use crate::scenario::Reader;
use serde::{Deserialize, Serialize};
use std::any::Any;

pub struct ProblemKind {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub read: fn(&mut Reader) -> Box<dyn Problem>,
}

pub static PROBLEMS: &[&ProblemKind] =
    &[&curve::KIND, &linear::KIND, &threshold::KIND, &language::KIND, &table::KIND];

/// The axes of a one-trial picture, and the truth that the learner is after.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stage {
    pub x_label: String,
    pub y_label: String,
    pub x_range: (f64, f64),
    pub y_range: (f64, f64),
    pub truth: Vec<[f64; 2]>,
}

/// The y range of a stage whose examples are labelled 0 or 1.
pub const LABELS: (f64, f64) = (-0.2, 1.2);

/// A class's name, and where its examples stand on the stage.
pub type Class = (String, Vec<[f64; 2]>);

pub trait Problem: Any {
    /// Replaces `sample` with `count` fresh examples. A longer draw starts with the same examples.
    fn draw(&self, stream: &mut Stream, count: usize, sample: &mut Sample);

    /// Nominal nanoseconds to draw one example.
    fn draw_cost(&self) -> f64 {
        3.0
    }

    /// A value for regression, or the probability of saying 1.
    fn predict(&self, hypothesis: &Hypothesis, x: &[f64]) -> f64 {
        hypothesis.shape.at(x)
    }

    fn loss(&self, hypothesis: &Hypothesis, x: &[f64], y: f64) -> f64 {
        hypothesis.loss.of(self.predict(hypothesis, x), y)
    }

    /// The expected loss on a fresh example: a closed form, a quadrature or a sum, never a test set.
    fn error_rate(&self, hypothesis: &Hypothesis) -> f64;

    /// How two hypotheses' losses differ over all examples, where that can be computed without sampling.
    fn gap(&self, _a: &Hypothesis, _b: &Hypothesis) -> Option<Gap> {
        None
    }

    /// The size of a typical loss, against which rounding error is judged.
    fn loss_scale(&self) -> f64 {
        1.0
    }

    /// The name of the data, and whose they are.
    fn credit(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// The closed forms of a problem with one real input.
    fn line(&self) -> Option<Line> {
        None
    }

    /// Writes φ(x) for every example, in rows of `width` features.
    fn features(&self, sample: &Sample, _width: usize, rows: &mut [f64]) {
        rows.copy_from_slice(&sample.x);
    }

    fn stage(&self) -> Stage;

    /// Where an example stands on the stage.
    fn place(&self, x: &[f64], y: f64) -> [f64; 2] {
        [x[0], y]
    }

    /// These examples by class, where a picture has to show that by colour.
    fn classes(&self, _examples: &mut dyn Iterator<Item = (&[f64], f64)>) -> Vec<Class> {
        Vec::new()
    }

    /// Moves an example to the possible one nearest to a point of the stage. False if it cannot be moved.
    fn relocate(&self, _x: &mut [f64], _y: &mut f64, _to: [f64; 2]) -> bool {
        false
    }

    /// A hypothesis as points of the stage.
    fn sketch(&self, hypothesis: &Hypothesis) -> Vec<[f64; 2]>;
}

impl dyn Problem {
    pub fn as_kind<P: Problem>(&self) -> Option<&P> {
        (self as &dyn Any).downcast_ref()
    }
}

/// `count` evenly spaced points of a function, both ends included.
pub fn traced(range: (f64, f64), count: usize, mut function: impl FnMut(f64) -> f64) -> Vec<[f64; 2]> {
    let at = |i: usize| range.0 + (range.1 - range.0) * i as f64 / (count - 1) as f64;
    (0..count).map(|i| [at(i), function(at(i))]).collect()
}
