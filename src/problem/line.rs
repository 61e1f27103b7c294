//! Error rates of step functions on the two problems with one real input.
//!
//! The rate is a sum of one term for each cut, so a learner can update it where its steps change.

use super::Steps;
use super::curve::cos_pi;
use std::f64::consts::FRAC_1_PI;

#[derive(Clone, Copy, Debug)]
pub enum Line {
    Threshold { noise: f64 },
    Curve { noise: f64 },
}

impl Line {
    /// The largest loss of a hypothesis that predicts within the range of y.
    pub fn loss_bound(self) -> f64 {
        match self {
            Self::Threshold { .. } => 1.0,
            Self::Curve { noise } => 4.0 * super::curve::y_bound(noise) * super::curve::y_bound(noise),
        }
    }

    /// The error rate of predicting `value` everywhere.
    pub fn constant(self, value: f64) -> f64 {
        match self {
            Self::Threshold { .. } => 0.5,
            Self::Curve { noise } => value * value + 0.5 + noise * noise,
        }
    }

    /// What the error rate gains when everything left of `cut` is predicted `left` instead of `right`.
    #[inline]
    pub fn crossing(self, cut: f64, left: f64, right: f64) -> f64 {
        (left - right)
            * match self {
                Self::Threshold { noise } => (1.0 - 2.0 * noise) * (0.5 - (cut - 0.5).abs()),
                Self::Curve { .. } => 0.5 * (left + right) * (cut + 1.0) + (cos_pi(cut) + 1.0) * FRAC_1_PI,
            }
    }

    pub fn error_rate(self, steps: &Steps) -> f64 {
        let crossings = steps.cuts.iter().zip(steps.values.windows(2));
        let gained: f64 = crossings.map(|(&cut, values)| self.crossing(cut, values[0], values[1])).sum();
        self.constant(steps.values[steps.cuts.len()]) + gained
    }
}
