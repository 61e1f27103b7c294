//! Lets a learner of numbers tell two classes apart, as scikit-learn's `RidgeClassifier` does: it fits labels of
//! −1 and +1, and the sign of its prediction gives the class.

use super::{Step, Transform};
use crate::sample::{Sample, Subset};

pub struct SignedLabels;

impl Step for SignedLabels {
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        transformed.gather(train.sample, &train.rows());
        transformed.classes = 0;
        transformed.y.iter_mut().for_each(|y| *y = 2.0 * *y - 1.0);
        Box::new(Self)
    }

    fn cost(&self) -> f64 {
        5.0
    }
}

impl Transform for SignedLabels {
    fn predictions(&self, predictions: &mut [f64]) {
        // Zero is a tie, and NaN stays NaN.
        predictions
            .iter_mut()
            .for_each(|value| *value = if *value == 0.0 { 0.5 } else { 0.5 + 0.5 * value.signum() });
    }
}
