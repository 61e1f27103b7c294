//! What the table learners have in common: a training set as counts of rows, and a fitted model.

use super::Extent;
use crate::learner::{Folds, Sizes};
use crate::problem::Loss;
use crate::table::Population;

/// A training set as a multiset of rows, so that no learner can depend on the order of its examples.
#[derive(Clone, Default)]
pub struct Drawn {
    /// How often each row of the table was drawn.
    pub counts: Vec<u32>,
    /// The rows drawn at least once, ascending.
    pub rows: Vec<u32>,
    pub total: u32,
}

impl Drawn {
    pub fn fill(&mut self, table_rows: usize, draws: &[f64]) {
        self.counts.clear();
        self.counts.resize(table_rows, 0);
        draws.iter().for_each(|&row| self.counts[row as usize] += 1);
        self.rows.clear();
        self.rows.extend((0..table_rows as u32).filter(|&row| self.counts[row as usize] > 0));
        self.total = draws.len() as u32;
    }

    /// Each distinct row, with how often it was drawn.
    pub fn weighted(&self) -> impl Iterator<Item = (usize, f64)> {
        self.rows.iter().map(|&row| (row as usize, f64::from(self.counts[row as usize])))
    }
}

/// A prediction is the chance of naming each class, or for regression one number.
pub trait Predictor {
    fn fit(&mut self, population: &Population, drawn: &Drawn);

    fn predict(&mut self, population: &Population, drawn: &Drawn, x: &[f64], prediction: &mut [f64]);

    fn predict_row(&mut self, population: &Population, drawn: &Drawn, row: usize, prediction: &mut [f64]) {
        self.predict(population, drawn, population.row(row), prediction);
    }

    /// For every row, the number predicted or the chance of naming the row's own class.
    fn predict_rows(&mut self, population: &Population, drawn: &Drawn, said: &mut Vec<f64>) {
        let mut prediction = vec![0.0; population.classes.max(1)];
        said.resize(population.rows, 0.0);
        for (row, said) in said.iter_mut().enumerate() {
            self.predict_row(population, drawn, row, &mut prediction);
            *said = prediction[if population.classes == 0 { 0 } else { population.class(row) }];
        }
    }

    fn regression_loss(&self) -> Loss {
        Loss::Squared
    }

    /// Nominal nanoseconds to fit `size` examples and predict for every row.
    fn cost(&self, extent: Extent, size: f64) -> f64;

    fn shortcut(&mut self) -> Option<&mut dyn Shortcut> {
        None
    }

    /// What a cross-validation costs, in fits.
    fn fits_per_trial(&self, sizes: Sizes) -> f64 {
        (sizes.k + 1) as f64
    }
}

/// A way to cross-validate that shares work among the folds.
pub trait Shortcut {
    /// `drawn` holds all the `examples`, each of which is a row's number.
    fn cross_validate(&mut self, population: &Population, drawn: &Drawn, examples: &[f64], folds: &mut Folds);
}

/// Adds a row's say to a running vote, or to a running sum of targets.
pub fn vote(population: &Population, row: usize, weight: f64, tally: &mut [f64]) {
    if population.classes == 0 {
        tally[0] += weight * population.targets[row];
    } else {
        tally[population.class(row)] += weight;
    }
}

/// Turns what `vote` gathered into a prediction.
pub fn decide(population: &Population, weight: f64, tally: &mut [f64]) {
    if population.classes == 0 {
        tally[0] /= weight;
    } else {
        share_among_best(tally);
    }
}

/// Replaces scores by the chance of naming each class, when a tie is settled by lot.
pub fn share_among_best(scores: &mut [f64]) {
    const ROUNDING: f64 = 1e-9;
    let least = scores.iter().fold(f64::NEG_INFINITY, |best, &score| if score > best { score } else { best })
        - ROUNDING;
    let winners = scores.iter().filter(|&&score| score >= least).count();
    let share = if winners == 1 { 1.0 } else { 1.0 / winners as f64 };
    scores.iter_mut().for_each(|score| *score = if *score >= least { share } else { 0.0 });
}

/// Expected 0-1 loss, or squared error.
pub fn loss(population: &Population, row: usize, prediction: &[f64]) -> f64 {
    if population.classes == 0 {
        let error = prediction[0] - population.targets[row];
        error * error
    } else {
        1.0 - prediction[population.class(row)]
    }
}
