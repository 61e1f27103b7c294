use crate::sample::{Sample, Subset, mean};
use crate::step::{Step, Transform};

pub struct Centre;
struct Mean(f64);

impl Step for Centre {
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        transformed.gather(train.sample, &train.rows());
        let centre = mean(&transformed.y);
        transformed.y.iter_mut().for_each(|y| *y -= centre);
        Box::new(Mean(centre))
    }

    fn cost(&self) -> f64 {
        5.0
    }
}

impl Transform for Mean {
    fn predictions(&self, predictions: &mut [f64]) {
        predictions.iter_mut().for_each(|prediction| *prediction += self.0);
    }
}
