//! One trial as a picture: where the learner sees each example, fold by fold.

use super::trial::{Counts, StepOrder};
use super::{Leaks, projection};
use crate::learner::Fallible;
use crate::sample::{Matrix, Sample};
use crate::study::SHOWN_EXAMPLES;
use serde::{Deserialize, Serialize};

const SHOWN_FOLDS: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dot {
    pub at: [f64; 2],
    pub class: usize,
    /// How many times it is trained on.
    pub copies: usize,
    /// The loss that the trial scored on it, if it is held out.
    pub loss: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Validation {
    /// The first folds, each with the first examples.
    pub folds: Vec<Vec<Dot>>,
    /// The counts so far, after each of those folds.
    pub counts: Vec<Counts>,
    /// The counts after all the folds, and the score that they make.
    pub total: Counts,
    pub score: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeakScene {
    pub outside: Validation,
    pub inside: Validation,
}

/// The first of these examples, placed by the inputs that the learner sees. `trained` are the rows that it fits.
fn dots(inputs: Matrix, labels: &[f64], trained: &Sample) -> Vec<Dot> {
    let columns = (0..inputs.width).map(|input| inputs.column(input).take(labels.len()).collect());
    let [across, up] = projection::axes(&columns.collect::<Vec<_>>());
    let dot = |example: usize| Dot {
        at: [across[example], up[example]],
        class: labels[example] as usize,
        copies: trained.origin.iter().filter(|&&origin| origin as usize == example).count(),
        loss: None,
    };
    (0..labels.len()).map(dot).collect()
}

/// Mirrors either axis if that brings the training rows nearer to their places in an earlier picture.
fn align(rows: &mut [Dot], earlier: &[Dot]) {
    for axis in 0..2 {
        let trained = rows.iter().zip(earlier).filter(|(row, _)| row.loss.is_none());
        if trained.map(|(row, earlier)| row.at[axis] * earlier.at[axis]).sum::<f64>() < 0.0 {
            rows.iter_mut().for_each(|row| row.at[axis] = -row.at[axis]);
        }
    }
}

impl Leaks {
    pub(super) fn scene(&mut self, seed: u64, trial: u64) -> Fallible<LeakScene> {
        self.draw.redraw(self.design, seed, trial);
        let (samples, design, mut first) = (self.cross_validate(seed, trial)?, self.design, None);
        let (mut trained, mut buffer) = (Sample::default(), Vec::new());
        let [outside, inside] = StepOrder::BOTH.map(|order| {
            let (sample, validator) = (&samples[order as usize], &self.validators[order as usize]);
            let (mut folds, mut counts) = (Vec::new(), Vec::new());
            let splits = self.draw.splits(design, order).iter();
            for (split, tested) in splits.zip(&validator.held_out.folds).take(SHOWN_FOLDS) {
                let (train, mut inputs) = (sample.subset(split.train), sample.inputs());
                match order {
                    StepOrder::Outside => trained.gather_targets(sample, &train.rows()),
                    StepOrder::Inside => {
                        inputs = design.step().fit(train, &mut trained).inputs(inputs, &mut buffer)
                    }
                }
                let mut dots = dots(inputs, &sample.y[..design.m.min(SHOWN_EXAMPLES)], &trained);
                for (&row, &loss) in split.test.iter().zip(&validator.losses[tested.clone()]) {
                    if let Some(dot) = dots.get_mut(sample.origin[row as usize] as usize) {
                        dot.loss.get_or_insert(loss);
                    }
                }
                let first = first.get_or_insert_with(|| dots.clone());
                align(&mut dots, first);
                folds.push(dots);
                counts.push(Counts::of(validator, tested.end));
            }
            let total = Counts::of(validator, usize::MAX);
            Validation { folds, counts, total, score: total.score(design) }
        });
        Ok(LeakScene { outside, inside })
    }
}
