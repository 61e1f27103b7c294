//! One model's held-out predictions of a table's rows, with what its intervals need to know about the fits.

use crate::metric::Predictions;
use crate::validate::HeldOut;
use serde::{Deserialize, Serialize};

pub const THRESHOLD_STEPS: usize = 100;

/// One fold, or all the folds of a repeat. The rows are numbered as in the table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OutOfFold {
    pub held_out: HeldOut,
    /// Rows that share a number are not independent: a group, or a stretch of time.
    pub units: Vec<u32>,
    pub unconverged: bool,
    pub picks: Vec<Pick>,
    /// The share of all the rows that each fit predicts to be positive, where fits may differ much in that. With two
    /// classes there is one for each step of the threshold from 0 to 1.
    pub positive_rates: Vec<Vec<f64>>,
}

/// The value that one fit chose for one tuned setting.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pick {
    /// A place in the model's grids.
    pub grid: usize,
    pub value: f64,
    /// The next value scored just as well.
    pub is_tied: bool,
}

impl std::ops::Deref for OutOfFold {
    type Target = HeldOut;

    fn deref(&self) -> &HeldOut {
        &self.held_out
    }
}

impl OutOfFold {
    pub fn joined<'a>(folds: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for fold in folds.filter(|fold| !fold.y.is_empty()) {
            let HeldOut { rows, y, predictions, folds, .. } = &mut all.held_out;
            folds.push(y.len()..y.len() + fold.y.len());
            rows.extend(&fold.rows);
            y.extend(&fold.y);
            predictions.extend(&fold.predictions);
            all.units.extend(&fold.units);
            all.unconverged |= fold.unconverged;
            all.picks.extend(&fold.picks);
            all.positive_rates.extend_from_slice(&fold.positive_rates);
        }
        all
    }

    /// The same rows, with the probabilities of two classes moved so that the likelier one is the one that the
    /// threshold picks. Only metrics of the predicted class may use them.
    pub fn decided_at(&self, threshold: f64, positive: usize) -> Self {
        let mut decided = self.clone();
        for pair in decided.held_out.predictions.chunks_exact_mut(2) {
            let lead = 0.5 * (pair[positive] - threshold);
            (pair[positive], pair[1 - positive]) = (0.5 + lead, 0.5 - lead);
        }
        decided
    }

    pub fn positive_rates_at(&self, threshold: f64) -> Vec<f64> {
        let rate = |rates: &Vec<f64>| rates[(threshold * (rates.len() - 1) as f64).round() as usize];
        self.positive_rates.iter().map(rate).collect()
    }

    pub fn all(&self, positive: Option<usize>) -> Predictions<'_> {
        self.stretch(0..self.y.len(), positive)
    }

    /// Each row's predicted and actual value of one output. For a class, the actual value is 0 or 1.
    pub fn column(&self, output: usize) -> impl Iterator<Item = (f64, f64)> {
        let outputs = self.outputs();
        let actual = move |y: f64| if outputs == 1 { y } else { f64::from(y as usize == output) };
        self.all(None).each().map(move |(prediction, y)| (prediction[output], actual(y)))
    }

    /// Actual minus predicted.
    pub fn residuals(&self, output: usize) -> Vec<f64> {
        self.column(output).map(|(predicted, actual)| actual - predicted).collect()
    }

    /// The sum of the rows' terms in each unit that has a row.
    #[inline(never)]
    pub fn by_unit(&self, terms: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![None; self.units.iter().max().map_or(0, |&last| last as usize + 1)];
        terms.zip(&self.units).for_each(|(term, &unit)| *sums[unit as usize].get_or_insert(0.0) += term);
        sums.into_iter().flatten().collect()
    }
}
