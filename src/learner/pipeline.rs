//! A learner after preprocessing steps, each of which is fitted to the training set alone.

use super::{Cost, Fallible, Learner};
use crate::metric::Loss;
use crate::problem::{Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Matrix, Sample, Subset};
use crate::step::{Step, Transform};
use std::any::Any;
use std::rc::Rc;

/// Rows are transformed and predicted this many at a time, which bounds the memory that it takes.
const BATCH: usize = 2048;

/// One step, and then a learner. For more steps, that learner is a pipeline too.
pub struct Pipeline {
    pub step: Rc<dyn Step>,
    pub learner: Box<dyn Learner>,
    transformed: Sample,
}

impl Pipeline {
    /// `steps` run in order, and then `learner`.
    pub fn of(steps: Vec<Box<dyn Step>>, learner: Box<dyn Learner>) -> Box<dyn Learner> {
        let before = |learner, step: Box<dyn Step>| {
            Box::new(Self { step: step.into(), learner, transformed: Sample::default() }) as _
        };
        steps.into_iter().rfold(learner, before)
    }

    /// The learner that comes after all the steps, if there are any.
    pub fn last(learner: &dyn Learner) -> &dyn Learner {
        learner.as_kind::<Self>().map_or(learner, |pipeline| Self::last(&*pipeline.learner))
    }
}

#[derive(Default)]
pub struct FittedPipeline {
    transform: Option<Box<dyn Transform>>,
    model: Hypothesis,
}

impl Predictor for FittedPipeline {
    fn weights(&self) -> Option<&[f64]> {
        self.model.weights()
    }

    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        let Some(transform) = &self.transform else { return };
        let (mut buffer, mut batch) = (Vec::new(), Vec::new());
        for cells in inputs.cells.chunks(BATCH * inputs.width) {
            self.model.predict(transform.inputs(Matrix { cells, ..inputs }, &mut buffer), &mut batch);
            transform.predictions(&mut batch);
            predictions.extend_from_slice(&batch);
        }
    }

    /// A model that reads a table's own rows stands only behind steps that change the target.
    fn predict_examples(&self, examples: Subset, predictions: &mut Vec<f64>) -> bool {
        let (Some(transform), Hypothesis::Other(model)) = (&self.transform, &self.model) else {
            return false;
        };
        let mut own = Vec::new();
        let has_answered = model.predict_examples(examples, &mut own);
        transform.predictions(&mut own);
        predictions.append(&mut own);
        has_answered
    }
}

impl Learner for Pipeline {
    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let FittedPipeline { transform, model } = hypothesis.other();
        *transform = Some(self.step.fit(train, &mut self.transformed));
        self.learner.prepare(&self.transformed);
        self.learner.fit(self.transformed.all(), stream, model)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (size, step) = (examples - left_out, self.step.cost());
        let inner = self.learner.cost(size, 0.0);
        let fitting = size * step + inner.preparing + inner.fitting;
        Cost { preparing: 0.0, fitting, predicting: inner.predicting + 0.1 * step, ..inner }
    }

    fn own_loss(&self) -> Option<Loss> {
        self.learner.own_loss()
    }

    fn degrees_of_freedom(&mut self, _: &Sample, fit: &Hypothesis) -> Option<f64> {
        let Hypothesis::Other(fit) = fit else { return None };
        let FittedPipeline { model, .. } = (&**fit as &dyn Any).downcast_ref()?;
        self.learner.degrees_of_freedom(&self.transformed, model)
    }

    fn has_converged(&self) -> bool {
        self.learner.has_converged()
    }
}
