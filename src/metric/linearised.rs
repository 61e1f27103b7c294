//! Any metric as a mean of one error for each row, so that whatever works on losses works on AUC and F1 too.

use super::{Metric, Predictions};

impl Metric {
    /// The simulations score errors, so there a metric for which higher is better is taken from 1.
    pub fn title_as_error(&self) -> String {
        if self.higher_is_better { format!("1 − {}", self.title) } else { self.title.to_owned() }
    }

    /// Writes the metric's distance from a perfect score plus each row's influence on it. The influences cancel, so
    /// the mean is exact, and the spread gives the metric's standard error. False where the metric does not exist.
    pub fn row_errors(&self, predictions: Predictions, errors: &mut [f64]) -> bool {
        let Some(score) = self.of(predictions) else { return false };
        let (sign, count) = (if self.higher_is_better { -1.0 } else { 1.0 }, errors.len() as f64);
        for (error, influence) in errors.iter_mut().zip(self.influence(predictions, score)) {
            *error = sign * (score - self.perfect() + count * influence);
        }
        true
    }

    /// Leaving out the trials in which a metric does not exist would bias it. They count as guessing for AUC, and
    /// otherwise as a score of 0, as in scikit-learn.
    pub fn error_where_undefined(&self) -> f64 {
        if self.is_within_folds() { 0.5 } else { 1.0 }
    }
}
