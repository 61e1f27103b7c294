//! Distributions of examples. Each knows the exact error rate of a hypothesis.

pub mod curve;
mod dependent;
pub mod formula;
mod gap;
mod hypothesis;
pub mod language;
mod line;
pub mod linear;

pub mod table;
pub mod threshold;
mod true_error;

pub use gap::Gap;
pub use hypothesis::{Affine, Expansion, Hypothesis, Predictor, Steps, gaussian_kernel};
pub use line::Line;
pub use true_error::TrueError;

use crate::metric::Loss;
use crate::random::Stream;
use crate::sample::{Sample, Task};
use crate::scenario::Form;
use serde::{Deserialize, Serialize};
use std::any::Any;

pub struct ProblemKind {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub domain: Domain,
    /// False if its examples come in groups or in time order, which the papers' labs do not allow for.
    pub independent: bool,
    /// Declares its own keys. A problem is little more than their values: it leaves heavy set-up until it is used.
    pub keys: fn(&mut Form, &Needs) -> Box<dyn Problem>,
}

/// What a problem's examples look like. A learner says which of these it can fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    /// A number, from one input in [−1, 1].
    Curve,
    /// A number, from Gaussian inputs.
    Linear,
    /// One of two classes, from one input in [0, 1].
    Threshold,
    Language,
    Table,
}

impl Domain {
    pub fn task(self) -> Task {
        match self {
            Self::Curve | Self::Linear => Task::Numbers,
            Self::Threshold | Self::Language => Task::Classes,
            Self::Table => Task::Either,
        }
    }
}

/// What a lab does with a table's rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sampling {
    /// The papers' labs take the rows to be independent, and `draw` says whether a row can be drawn twice.
    Independent,
    /// A trial draws distinct rows, in whole groups and in time order if the table has them.
    Distinct,
    /// Nothing is drawn: every row is used once.
    Whole,
}

/// What the lab and its learners ask of a problem.
#[derive(Clone)]
pub struct Needs {
    pub sampling: Sampling,
    pub task: Task,
    pub standardised_target: bool,
    /// Some learner was supplied, so its fits may have any form.
    pub has_unknown_form: bool,
    /// Who asks this, for messages: "ridge regression".
    pub asked_by: String,
}

/// The groups that a sample of some size may have.
#[derive(Clone, Copy, Debug)]
pub struct Groups {
    pub fewest: usize,
    /// The most rows in one.
    pub largest: usize,
}

pub static PROBLEMS: &[&ProblemKind] = &[
    &curve::KIND,
    &dependent::GROUPS,
    &dependent::SERIES,
    &linear::KIND,
    &threshold::KIND,
    &language::KIND,
    &table::KIND,
];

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

    /// Numbers in each input.
    fn width(&self) -> usize {
        1
    }

    /// How many values an input can have, if it is a code. Otherwise zero.
    fn levels(&self) -> usize {
        0
    }

    /// Zero for regression.
    fn classes(&self) -> usize {
        0
    }

    /// How many rows a true error rate is summed over, on a table.
    fn rows(&self) -> Option<usize> {
        None
    }

    /// None unless its examples come in groups.
    fn groups(&self, _examples: usize) -> Option<Groups> {
        None
    }

    /// Whether a sample's examples stand in time order.
    fn is_ordered(&self) -> bool {
        false
    }

    /// The expected loss on a fresh example: a closed form, a quadrature or a sum, never a test set.
    fn error_rate(&self, hypothesis: &Hypothesis, loss: Loss) -> f64;

    /// The mean squared error of the best possible predictions, where that is known.
    fn noise_floor(&self) -> Option<f64> {
        None
    }

    /// The mean of y at one input, for a new example, where that is known.
    fn target(&self, _x: &[f64]) -> Option<f64> {
        None
    }

    /// The lowest power of the noise whose mean is infinite.
    fn first_infinite_moment(&self) -> f64 {
        f64::INFINITY
    }

    fn true_error(&self, hypothesis: &Hypothesis, loss: Loss, _drawn: &Sample) -> TrueError {
        TrueError::exactly(self.error_rate(hypothesis, loss))
    }

    /// Where a trial draws distinct rows of a table: the rows that it left, on which a true error is estimated. Where a
    /// true error has no formula: new examples, which are the same for all of a trial's fits.
    fn undrawn(&self, _drawn: &Sample) -> Option<Sample> {
        None
    }

    /// Where `error_rate` asks a model of no known form for its predictions.
    fn integration_points(&self) -> Option<Sample> {
        None
    }

    /// Whether it has `undrawn` rows. Unlike that method, this needs none of the table's values.
    fn estimates_truth(&self) -> bool {
        false
    }

    /// How two hypotheses' losses differ over all examples, where that can be computed without sampling.
    fn gap(&self, _a: &Hypothesis, _b: &Hypothesis, _loss: Loss) -> Option<Gap> {
        None
    }

    /// Whether the labels are known to be fair coins, so that every hypothesis errs exactly half of the time.
    fn is_coin_flips(&self) -> bool {
        matches!(self.line(), Some(Line::Threshold { noise: 0.5 }))
    }

    /// The size of a typical loss, against which rounding error is judged.
    fn loss_scale(&self) -> f64 {
        1.0
    }

    /// A better sentence on it than its kind has, if its settings make one.
    fn about(&self) -> Option<&'static str> {
        None
    }

    /// The name of the data, and whose they are.
    fn credit(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// The closed forms of a problem with one real input.
    fn line(&self) -> Option<Line> {
        None
    }

    fn stage(&self) -> Stage;

    /// Where an example stands on the stage.
    fn place(&self, sample: &Sample, index: usize) -> [f64; 2] {
        [sample.x[index], sample.y[index]]
    }

    /// These examples by class, where a picture has to show that by colour.
    fn by_class(&self, _sample: &Sample, _examples: &mut dyn Iterator<Item = usize>) -> Vec<Class> {
        Vec::new()
    }

    /// Moves a sample's first example to the possible one nearest to a point of the stage.
    fn relocate(&self, example: &mut Sample, to: [f64; 2]);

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
