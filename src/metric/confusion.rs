//! The confusion matrix, by actual and predicted class. A tie is shared among the classes in it.

use super::{Predictions, likeliest, quotient};

pub struct Confusion {
    pub classes: usize,
    counts: Vec<f64>,
}

impl Confusion {
    pub fn of(predictions: Predictions) -> Self {
        let classes = predictions.outputs();
        let mut counts = vec![0.0; classes * classes];
        for (prediction, y) in predictions.each() {
            likeliest(prediction).for_each(|(class, share)| counts[y as usize * classes + class] += share);
        }
        Self { classes, counts }
    }

    pub fn count(&self, actual: usize, predicted: usize) -> f64 {
        self.counts[actual * self.classes + predicted]
    }

    #[inline(never)]
    pub fn actual(&self, class: usize) -> f64 {
        (0..self.classes).map(|predicted| self.count(class, predicted)).sum()
    }

    pub fn predicted(&self, class: usize) -> f64 {
        (0..self.classes).map(|actual| self.count(actual, class)).sum()
    }

    /// The rows whose class is predicted.
    pub fn correct(&self) -> f64 {
        (0..self.classes).map(|class| self.count(class, class)).sum()
    }

    pub fn precision(&self, class: usize) -> Option<f64> {
        quotient(self.count(class, class), self.predicted(class))
    }

    pub fn recall(&self, class: usize) -> Option<f64> {
        quotient(self.count(class, class), self.actual(class))
    }
}
