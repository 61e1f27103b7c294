//! One fit of a preprocessing step to each training set, for all the candidates that follow the step.

use super::{Path, pick_among};
use crate::learner::{Learner, Pipeline, Scope};
use crate::resample::Split;
use crate::sample::{Indices, Matrix, Sample};
use crate::step::Step;
use std::rc::Rc;

pub fn pick(candidates: &[&dyn Learner], scope: Scope) -> Option<Box<dyn Path>> {
    let pipelines: Vec<&Pipeline> = candidates.iter().map(|it| it.as_kind()).collect::<Option<_>>()?;
    let step = pipelines.first()?.step.clone();
    if pipelines.iter().any(|it| it.step.hyperparameter() != step.hyperparameter()) {
        return None;
    }
    let path = pick_among(&pipelines.iter().map(|it| &*it.learner).collect::<Vec<_>>(), scope)?;
    Some(Box::new(AfterStep { step, path }))
}

struct AfterStep {
    step: Rc<dyn Step>,
    path: Box<dyn Path>,
}

impl Path for AfterStep {
    fn prepare(&mut self, _: &Sample) {}

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        let (mut both, mut cells, mut buffer) = (Sample::default(), Vec::new(), Vec::new());
        let transform = self.step.fit(sample.subset(split.train), &mut both);
        sample.inputs().gather(split.test, &mut cells);
        let inputs = transform.inputs(Matrix { cells: &cells, width: sample.width }, &mut buffer);
        // The test rows follow the training rows, with a target that is not their own.
        let test: Vec<u32> = (both.len() as u32..).take(split.test.len()).collect();
        both.x.reserve_exact(inputs.cells.len());
        both.x.extend_from_slice(inputs.cells);
        both.y.resize(both.len() + test.len(), both.y[0]);
        (both.groups, both.times, both.origin) = Default::default();
        let starts: Vec<usize> = predictions.iter().map(Vec::len).collect();
        self.path.prepare(&both);
        let fitted =
            self.path.predict(&both, Split { train: Indices::AllBut(&test), test: &test }, predictions);
        predictions.iter_mut().zip(starts).for_each(|(own, start)| transform.predictions(&mut own[start..]));
        fitted
    }
}
