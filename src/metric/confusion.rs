//! How often each class is named as each. A tie is shared among the classes in it.

use super::{Predictions, chance_of_naming, quotient};

pub struct Confusion {
    pub classes: usize,
    counts: Vec<f64>,
}

impl Confusion {
    pub fn of(predictions: Predictions) -> Self {
        let classes = predictions.outputs();
        let mut counts = vec![0.0; classes * classes];
        for (said, y) in predictions.each() {
            // Only a class near the top can be named, and asking of the others would take classes² steps a row.
            let top = said.iter().fold(0.0, |top: f64, &chance| top.max(chance));
            for class in (0..classes).filter(|&class| said[class] > top - 1e-6) {
                counts[y as usize * classes + class] += chance_of_naming(said, class);
            }
        }
        Self { classes, counts }
    }

    pub fn count(&self, actual: usize, named: usize) -> f64 {
        self.counts[actual * self.classes + named]
    }

    pub fn actual(&self, class: usize) -> f64 {
        (0..self.classes).map(|named| self.count(class, named)).sum()
    }

    pub fn named(&self, class: usize) -> f64 {
        (0..self.classes).map(|actual| self.count(actual, class)).sum()
    }

    pub fn recall(&self, class: usize) -> Option<f64> {
        quotient(self.count(class, class), self.actual(class))
    }
}
