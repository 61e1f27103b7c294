//! The one loop over splits, and the held-out predictions that it gives.

use crate::learner::{Fallible, FitError, Learner};
use crate::metric::{Loss, Predictions, SMALLEST_FOLD};
use crate::problem::Hypothesis;
use crate::random::Stream;
use crate::resample::{Scheme, Split, Splits};
use crate::sample::{Indices, Matrix, Sample, mean};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The test rows of some splits, one split after another, each with the prediction of the fit that did not see it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HeldOut {
    /// Each one's place in the sample.
    pub rows: Vec<u32>,
    pub y: Vec<f64>,
    /// For each row a number, or each class's probability.
    pub predictions: Vec<f64>,
    /// Each split's stretch of the rows.
    pub folds: Vec<Range<usize>>,
    /// Scratch space for one split's test inputs.
    #[serde(skip)]
    inputs: Vec<f64>,
}

/// The splits that have something to train on and something to test. A bootstrap resample may leave no example out.
pub fn usable<'a>(
    sample: &'a Sample,
    splits: impl IntoIterator<Item = Split<'a>>,
) -> impl Iterator<Item = Split<'a>> {
    splits.into_iter().filter(|split| !split.test.is_empty() && sample.subset(split.train).len() > 0)
}

/// One round of a scheme that must give a fold, as it cannot where all the rows of a sample have the same time.
pub fn split_in_folds(
    scheme: &dyn Scheme,
    sample: &Sample,
    stream: &mut Stream,
    splits: &mut Splits,
) -> Fallible {
    scheme.split(sample, stream, splits);
    let message = "A sample had only one group or one time, so it could not be split. Draw more examples.";
    usable(sample, splits.iter()).next().map(drop).ok_or_else(|| FitError(message.to_owned()))
}

/// Fits `learner` to each split's training rows and predicts its test rows, as scikit-learn's `cross_val_predict` does.
/// The learner must have prepared `sample`. Each fit is written to `fit`, and shown to `visit` with the learner.
pub fn cross_predict<'a, L: Learner + ?Sized>(
    learner: &mut L,
    sample: &'a Sample,
    splits: impl IntoIterator<Item = Split<'a>>,
    stream: &mut Stream,
    fit: &mut Hypothesis,
    held_out: &mut HeldOut,
    visit: &mut dyn FnMut(&L, &Hypothesis),
) -> Fallible {
    held_out.clear();
    for split in usable(sample, splits) {
        learner.fit(sample.subset(split.train), stream, fit)?;
        held_out.add_fold(sample, split.test);
        let test = sample.subset(Indices::Listed(split.test));
        if !matches!(fit, Hypothesis::Other(fit) if fit.predict_examples(test, &mut held_out.predictions)) {
            sample.inputs().gather(split.test, &mut held_out.inputs);
            let inputs = Matrix { cells: &held_out.inputs, width: sample.width };
            fit.append_predictions(inputs, &mut held_out.predictions);
        }
        visit(learner, fit);
    }
    if held_out.predictions.iter().fold(false, |found, value| found | value.is_nan()) {
        return Err(FitError("The model predicted a value that is not a number.".to_owned()));
    }
    Ok(())
}

impl HeldOut {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.y.clear();
        self.predictions.clear();
        self.folds.clear();
    }

    /// For predictions that are kept, which would otherwise keep a copy of the test inputs.
    pub fn free_scratch(&mut self) {
        self.inputs = Vec::new();
    }

    /// Adds all of a fold but its predictions.
    #[inline]
    pub fn add_fold(&mut self, sample: &Sample, test: &[u32]) {
        self.folds.push(self.y.len()..self.y.len() + test.len());
        self.rows.extend_from_slice(test);
        self.y.extend(test.iter().map(|&row| sample.y[row as usize]));
    }

    /// The numbers in one row's prediction.
    pub fn outputs(&self) -> usize {
        self.predictions.len() / self.y.len().max(1)
    }

    /// Some of the rows, as a metric takes them.
    pub fn stretch(&self, rows: Range<usize>, positive: Option<usize>) -> Predictions<'_> {
        let predicted = &self.predictions[rows.start * self.outputs()..rows.end * self.outputs()];
        Predictions { predicted, y: &self.y[rows], positive }
    }

    /// Each row's loss. Their mean is the score of these splits. It is NaN if the folds are too small for the metric.
    pub fn losses(&self, loss: Loss, losses: &mut Vec<f64>) {
        let (metric, positive) = match loss {
            Loss::Linearised(metric, positive) if metric.is_within_folds() => (metric, positive),
            _ => return loss.of_each(&self.predictions, &self.y, losses),
        };
        *losses = vec![f64::NAN; self.y.len()];
        if self.y.len() < SMALLEST_FOLD * self.folds.len() {
            return;
        }
        for rows in &self.folds {
            metric.row_errors(self.stretch(rows.clone(), positive), &mut losses[rows.clone()]);
        }
        // Each fold counts once, whatever its size, and one in which the metric does not exist takes the others' mean.
        let scores: Vec<f64> = self.fold_means(losses).filter(|score| !score.is_nan()).collect();
        let score = if scores.is_empty() { metric.error_where_undefined() } else { mean(&scores) };
        losses.iter_mut().filter(|loss| loss.is_nan()).for_each(|loss| *loss = score);
        let shift = score - mean(losses);
        losses.iter_mut().for_each(|loss| *loss += shift);
    }

    /// Each fold's mean of one value for each row.
    pub fn fold_means(&self, values: &[f64]) -> impl Iterator<Item = f64> {
        self.folds.iter().map(|rows| mean(&values[rows.clone()]))
    }
}
