//! A learner that is shown only some of the inputs. Its fit takes them all, and ignores the others.

use super::cost::STEP;
use super::{Cost, Fallible, Learner};
use crate::metric::Loss;
use crate::problem::{Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Matrix, Sample, Subset};
use std::ops::Range;

pub struct Partial {
    learner: Box<dyn Learner>,
    inputs: Range<usize>,
    seen: Sample,
}

impl Partial {
    pub fn new(learner: Box<dyn Learner>, inputs: Range<usize>) -> Self {
        Self { learner, inputs, seen: Sample::default() }
    }
}

/// A model of any form that sees only some of the inputs.
struct OnInputs {
    fit: Hypothesis,
    inputs: Range<usize>,
}

impl Predictor for OnInputs {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        let cells: Vec<f64> = inputs.rows().flat_map(|row| &row[self.inputs.clone()]).copied().collect();
        let mut own = Vec::new();
        self.fit.predict(Matrix { cells: &cells, width: self.inputs.len() }, &mut own);
        predictions.append(&mut own);
    }
}

impl Learner for Partial {
    fn prepare(&mut self, sample: &Sample) {
        let seen = &mut self.seen;
        seen.x.clear();
        sample.inputs().rows().for_each(|row| seen.x.extend_from_slice(&row[self.inputs.clone()]));
        seen.y.clone_from(&sample.y);
        (seen.width, seen.classes) = (self.inputs.len(), sample.classes);
        self.learner.prepare(seen);
    }

    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.learner.fit(self.seen.subset(train.indices), stream, hypothesis)?;
        let (before, after) = (self.inputs.start, train.sample.width - self.inputs.end);
        match hypothesis {
            Hypothesis::Linear(fit) => {
                fit.weights.resize(train.sample.width, 0.0);
                fit.weights.copy_within(..self.inputs.len(), before);
                fit.weights[..before].fill(0.0);
            }
            Hypothesis::Kernel(expansion) => expansion.ignored = [before, after],
            _ => {
                let fit = OnInputs { fit: std::mem::take(hypothesis), inputs: self.inputs.clone() };
                *hypothesis = Hypothesis::Other(Box::new(fit));
            }
        }
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (inner, copy) = (self.learner.cost(examples, left_out), STEP * self.inputs.len() as f64);
        Cost { preparing: inner.preparing + examples * copy, predicting: inner.predicting + copy, ..inner }
    }

    fn own_loss(&self) -> Option<Loss> {
        self.learner.own_loss()
    }

    fn has_converged(&self) -> bool {
        self.learner.has_converged()
    }
}
