//! What is predicted to be positive as the threshold falls from 1 to 0.

use super::Predictions;
use crate::tally::order_of;
use std::ops::Range;

/// A threshold just below one of the probabilities.
pub struct OperatingPoint {
    /// The places, in falling order of probability, of the rows that have this probability.
    pub rows: Range<usize>,
    /// How many of those rows are positive, and how many of all the rows above the threshold.
    pub new_hits: f64,
    pub hits: f64,
}

impl OperatingPoint {
    pub fn precision(&self) -> f64 {
        self.hits / self.rows.end as f64
    }

    pub fn false_positives(&self) -> f64 {
        self.rows.end as f64 - self.hits
    }
}

impl Predictions<'_> {
    /// The rows in falling order of their probability of `class`, and a cut for each different probability.
    pub fn cuts(self, class: usize) -> (Vec<usize>, Vec<OperatingPoint>) {
        let outputs = self.outputs();
        let probability = |row: usize| self.predicted[row * outputs + class];
        let order: Vec<usize> = order_of((0..self.y.len()).map(|row| -probability(row))).collect();
        let (mut cuts, mut start, mut hits) = (Vec::new(), 0, 0.0);
        for tied in order.chunk_by(|&a, &b| probability(a) == probability(b)) {
            let new_hits = tied.iter().filter(|&&row| self.y[row] as usize == class).count() as f64;
            hits += new_hits;
            cuts.push(OperatingPoint { rows: start..start + tied.len(), new_hits, hits });
            start += tied.len();
        }
        (order, cuts)
    }
}
