//! Scores of rows for each class, and the probabilities and residuals that follow from them under log loss.
//!
//! Two classes have one score, the log odds of the second. More classes have one each. Only the classes in the
//! training set count, and each buffer holds one class after another.

use crate::sample::{Sample, add_scaled, exp};
use wide::f64x4;

#[derive(Default)]
pub struct ClassScores {
    pub seen: Vec<usize>,
    /// Each row's place in `seen`.
    labels: Vec<usize>,
    pub scores: Vec<f64>,
    pub chances: Vec<f64>,
    /// 1 for a row's own class and otherwise 0, minus the chance.
    pub residuals: Vec<f64>,
}

impl ClassScores {
    /// How many scores a row has.
    pub fn vectors(classes: usize) -> usize {
        if classes > 2 { classes } else { classes.saturating_sub(1) }
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// Gives every row the scores that predict each class's share of these rows, and returns those scores.
    pub fn start(&mut self, sample: &Sample, rows: &[u32]) -> Vec<f64> {
        let classes = || rows.iter().map(|&row| sample.y[row as usize] as usize);
        let mut counts = vec![0.0; sample.classes];
        classes().for_each(|class| counts[class] += 1.0);
        self.seen.clear();
        self.seen.extend((0..sample.classes).filter(|&class| counts[class] > 0.0));
        self.labels.clear();
        self.labels.extend(classes().map(|class| self.seen.partition_point(|&seen| seen < class)));
        let scored = &self.seen[self.seen.len() - Self::vectors(self.seen.len())..];
        let first: Vec<f64> =
            scored.iter().map(|&class| libm::log(counts[class] / counts[self.seen[0]])).collect();
        self.scores.clear();
        first.iter().for_each(|&score| self.scores.resize(self.scores.len() + rows.len(), score));
        first
    }

    pub fn find_residuals(&mut self) {
        let count = self.len();
        find_chances(&self.scores, count, &mut self.chances);
        self.residuals.clear();
        for (chances, class) in self.chances.chunks_exact(count).zip(usize::from(self.seen.len() == 2)..) {
            let rows = chances.iter().zip(&self.labels);
            self.residuals.extend(rows.map(|(chance, &label)| f64::from(label == class) - chance));
        }
    }

    /// The mean, at the chances that were last found.
    pub fn log_loss(&self) -> f64 {
        let own = |(row, &label): (usize, &usize)| match (self.seen.len(), label) {
            (2, 0) => 1.0 - self.chances[row],
            (2, _) => self.chances[row],
            _ => self.chances[label * self.len() + row],
        };
        -self.labels.iter().enumerate().map(own).map(libm::log).sum::<f64>() / self.len() as f64
    }
}

/// Turns the scores of `count` rows into probabilities.
pub fn find_chances(scores: &[f64], count: usize, chances: &mut Vec<f64>) {
    let mut totals = Vec::new();
    chances.clear();
    if scores.len() == count {
        chances.extend(scores.iter().map(|score| -score));
    } else {
        // Measuring from a row's highest score keeps the exponentials in range.
        totals.resize(count, f64::MIN);
        for own in scores.chunks_exact(count) {
            totals.iter_mut().zip(own).for_each(|(highest, &score)| *highest = highest.max(score));
        }
        for own in scores.chunks_exact(count) {
            chances.extend(own.iter().zip(&totals).map(|(score, highest)| score - highest));
        }
    }
    chances.resize(scores.len().next_multiple_of(4), 0.0);
    chances.as_chunks_mut().0.iter_mut().for_each(|four| *four = exp(f64x4::from_array(*four)).to_array());
    chances.truncate(scores.len());
    if scores.len() == count {
        return chances.iter_mut().for_each(|odds| *odds = 1.0 / (1.0 + *odds));
    }
    totals.fill(0.0);
    chances.chunks_exact(count).for_each(|own| add_scaled(&mut totals, 1.0, own));
    for own in chances.chunks_exact_mut(count) {
        own.iter_mut().zip(&totals).for_each(|(chance, total)| *chance /= total);
    }
}
