//! What one prediction costs.
//!
//! A prediction is one number, or a probability for each class. With two classes, one number is the chance
//! that a randomised rule predicts 1.

use super::{Metric, Predictions};

#[derive(Clone, Copy, Debug)]
pub enum Loss {
    Squared,
    /// The absolute error beyond a tube of this half-width.
    Insensitive(f64),
    /// The chance of predicting a wrong class, when a tie is settled at random.
    ZeroOne,
    /// One that no problem has a closed form for.
    Other(fn(&[f64], f64) -> f64),
    /// A metric that is not a mean, such as AUC, with its positive class. See [`Metric::row_errors`].
    Linearised(&'static Metric, Option<usize>),
}

impl Loss {
    /// Whether an example's loss depends on that example alone.
    pub fn is_additive(self) -> bool {
        !matches!(self, Self::Linearised(..))
    }

    #[inline(always)]
    pub fn of(self, prediction: f64, y: f64) -> f64 {
        let error = prediction - y;
        match self {
            Self::Squared => error * error,
            Self::Insensitive(epsilon) => (error.abs() - epsilon).max(0.0),
            Self::ZeroOne => error.abs(),
            Self::Other(loss) => loss(&[prediction], y),
            Self::Linearised(..) => {
                unreachable!("a fast path checks `is_additive` before it scores one example")
            }
        }
    }

    #[inline(always)]
    pub fn of_any(self, prediction: &[f64], y: f64) -> f64 {
        match (self, prediction) {
            (_, &[value]) => self.of(value, y),
            (Self::Other(loss), _) => loss(prediction, y),
            _ => 1.0 - chance_of_predicting(prediction, y as usize),
        }
    }

    /// `predictions` holds one for each of `y`.
    pub fn of_each(self, predictions: &[f64], y: &[f64], losses: &mut Vec<f64>) {
        losses.resize(y.len(), 0.0);
        let each = losses.iter_mut().zip(predictions).zip(y);
        // The usual losses get loops of their own, with no choice inside.
        match (self, predictions.len().checked_div(y.len()).unwrap_or(1)) {
            (Self::Squared, 1) => each.for_each(|((loss, &value), &y)| *loss = Self::Squared.of(value, y)),
            (Self::ZeroOne, 1) => each.for_each(|((loss, &value), &y)| *loss = Self::ZeroOne.of(value, y)),
            (Self::Linearised(metric, positive), _) => {
                if !metric.row_errors(Predictions { predicted: predictions, y, positive }, losses) {
                    losses.fill(metric.error_where_undefined());
                }
            }
            (_, outputs) => {
                for ((loss, prediction), &y) in
                    losses.iter_mut().zip(predictions.chunks_exact(outputs)).zip(y)
                {
                    *loss = self.of_any(prediction, y);
                }
            }
        }
    }
}

/// The likeliest class is predicted, and those that tie with it share the chance.
#[inline]
pub fn chance_of_predicting(probabilities: &[f64], class: usize) -> f64 {
    const ROUNDING: f64 = 1e-9;
    let own = probabilities[class];
    let (mut beaten, mut tied) = (false, 0);
    for &other in probabilities {
        beaten |= other > own + ROUNDING;
        tied += u32::from(other >= own - ROUNDING);
    }
    if tied == 1 { 1.0 } else { f64::from(!beaten) / f64::from(tied) }
}

/// The classes that may be predicted, each with its chance.
pub fn likeliest(probabilities: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    // Only a class near the top can be predicted, and asking of the others would take classes² steps.
    let top = probabilities.iter().fold(0.0, |top: f64, &chance| top.max(chance));
    let near = (0..probabilities.len()).filter(move |&class| probabilities[class] > top - 1e-6);
    near.map(|class| (class, chance_of_predicting(probabilities, class)))
}
