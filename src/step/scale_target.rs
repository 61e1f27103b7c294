//! Standardises the target, and gives predictions in its own units again.

use super::{Step, Transform};
use crate::sample::{Sample, Scale, Subset};

pub struct ScaleTarget;

impl Step for ScaleTarget {
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        transformed.gather(train.sample, &train.rows());
        let scale = Scale::of(&transformed.y);
        transformed.y.iter_mut().for_each(|y| *y = scale.standardise(*y));
        Box::new(scale)
    }

    fn cost(&self) -> f64 {
        10.0
    }
}

impl Transform for Scale {
    fn predictions(&self, predictions: &mut [f64]) {
        predictions.iter_mut().for_each(|value| *value = self.restore(*value));
    }
}
