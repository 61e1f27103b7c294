//! Fits the logarithm of a positive target, and gives predictions in the target's own units again.

use super::{Step, Transform};
use crate::sample::{Sample, Subset};

/// A model that extrapolates wildly must still have a finite squared error.
pub const LARGEST_LOGARITHM: f64 = 150.0;

pub struct LogTarget;

impl Step for LogTarget {
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        transformed.gather(train.sample, &train.rows());
        transformed.y.iter_mut().for_each(|y| *y = libm::log(*y));
        Box::new(Self)
    }

    fn cost(&self) -> f64 {
        20.0
    }
}

impl Transform for LogTarget {
    fn predictions(&self, predictions: &mut [f64]) {
        predictions.iter_mut().for_each(|value| *value = libm::exp(value.clamp(f64::MIN, LARGEST_LOGARITHM)));
    }
}
