//! One run for all the stages of a learner: each penalty from the largest down, each number of features
//! in forward selection, or each number of trees in boosting.

use super::Path;
use crate::learner::boost::{Boost, Size};
use crate::learner::lasso::{ClassLasso, Lasso};
use crate::learner::logistic::Logistic;
use crate::learner::stepwise::Stepwise;
use crate::learner::{Learner, Scope, Staged};
use crate::problem::Hypothesis;
use crate::resample::Split;
use crate::sample::{Matrix, Sample};

/// The candidates that differ only in their stage.
struct StagedFit {
    /// Their other hyperparameters.
    shared: [f64; 2],
    learner: Box<dyn Staged>,
    /// Each one's place among all the candidates, and its stage.
    stages: Vec<(usize, f64)>,
}

impl StagedFit {
    fn of(place: usize, learner: &dyn Learner, scope: Scope) -> Option<Self> {
        let (stage, shared, learner): (_, _, Box<dyn Staged>) = if let Some(it) = learner.as_kind::<Boost>() {
            let (Size::Depth(size) | Size::Leaves(size)) = it.size;
            (it.trees as f64, [size as f64, it.rate], Box::new(Boost::new(it.trees, it.size, it.rate, scope)))
        } else if let Some(&Lasso { lambda, ref design, .. }) = learner.as_kind() {
            (lambda, [design.basis.width() as f64, 0.0], Box::new(Lasso::new(lambda, design.basis, scope)))
        } else if let Some(&Stepwise { keep, ref design, .. }) = learner.as_kind() {
            (
                keep as f64,
                [design.basis.width() as f64, 0.0],
                Box::new(Stepwise::new(keep, design.basis, scope)),
            )
        } else if let Some(it) = learner.as_kind::<Logistic>() {
            (it.lambda(), [0.0; 2], Box::new(Logistic::new(it.lambda(), it.design.basis, scope)))
        } else {
            let lambda = learner.as_kind::<ClassLasso>()?.lambda;
            (lambda, [0.0; 2], Box::new(ClassLasso::new(lambda, scope)))
        };
        Some(Self { shared, learner, stages: vec![(place, stage)] })
    }
}

pub fn pick(candidates: &[&dyn Learner], scope: Scope) -> Option<Box<dyn Path>> {
    let mut runs: Vec<StagedFit> = Vec::new();
    for (place, &candidate) in candidates.iter().enumerate() {
        let own = StagedFit::of(place, candidate, scope)?;
        match runs.iter_mut().find(|run| run.shared == own.shared) {
            Some(run) => run.stages.extend(own.stages),
            None => runs.push(own),
        }
    }
    let (fit, test) = Default::default();
    (runs.len() < candidates.len()).then(|| Box::new(StagedFits { runs, fit, test }) as _)
}

struct StagedFits {
    runs: Vec<StagedFit>,
    fit: Hypothesis,
    test: Vec<f64>,
}

impl Path for StagedFits {
    fn prepare(&mut self, sample: &Sample) {
        self.runs.iter_mut().for_each(|run| run.learner.load(sample));
    }

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        sample.inputs().gather(split.test, &mut self.test);
        let (train, test) = (sample.subset(split.train), Matrix { cells: &self.test, width: sample.width });
        for StagedFit { learner, stages, .. } in &mut self.runs {
            learner.start(train, &mut self.fit);
            for &(place, stage) in &*stages {
                learner.advance(train, stage, &mut self.fit);
                self.fit.append_predictions(test, &mut predictions[place]);
            }
        }
        predictions.len()
    }
}
