//! Repeats the training examples of class 1. New examples are left as they are.

use super::{Step, Transform};
use crate::sample::{Sample, Subset};

pub struct Oversample {
    /// How many times each of them appears.
    pub copies: usize,
}

struct Unchanged;

impl Transform for Unchanged {}

impl Step for Oversample {
    /// The examples keep their places, and the extra copies follow.
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        let mut rows = train.rows();
        let rare: Vec<u32> =
            rows.iter().copied().filter(|&row| train.sample.y[row as usize] == 1.0).collect();
        rows.extend(rare.repeat(self.copies - 1));
        transformed.gather(train.sample, &rows);
        Box::new(Unchanged)
    }

    fn cost(&self) -> f64 {
        5.0 * self.copies as f64
    }
}
