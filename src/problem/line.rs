//! Error rates of step functions on the two problems with one real input.
//!
//! The rate is a sum of one term for each cut, so a learner can update it where its steps change.

use super::Steps;
use super::curve::Shape;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Line {
    Threshold { noise: f64 },
    Curve { truth: Arc<Shape>, noise_floor: f64, y_bound: Option<f64> },
}

/// The mean square of the distance between a curve and one value.
pub(super) fn curve_constant(truth: &Shape, value: f64) -> f64 {
    (value - truth.mean) * (value - truth.mean) + truth.variance
}

#[inline]
pub(super) fn curve_crossing(truth: &Shape, cut: f64, left: f64, right: f64) -> f64 {
    (left - right) * ((0.5 * (left + right) - truth.mean) * (cut + 1.0) - truth.centred_integral_to(cut))
}

impl Line {
    /// The largest loss of a hypothesis that predicts within the range of y, if that range is bounded.
    pub fn loss_bound(&self) -> Option<f64> {
        match self {
            Self::Threshold { .. } => Some(1.0),
            Self::Curve { y_bound, .. } => y_bound.map(|bound| 4.0 * bound * bound),
        }
    }

    /// The error rate of predicting `value` everywhere.
    pub fn constant(&self, value: f64) -> f64 {
        match self {
            Self::Threshold { .. } => 0.5,
            Self::Curve { truth, noise_floor, .. } => curve_constant(truth, value) + noise_floor,
        }
    }

    /// What the error rate gains when everything left of `cut` is predicted `left` instead of `right`.
    #[inline]
    pub fn crossing(&self, cut: f64, left: f64, right: f64) -> f64 {
        match self {
            Self::Threshold { noise } => (left - right) * ((1.0 - 2.0 * noise) * (0.5 - (cut - 0.5).abs())),
            Self::Curve { truth, .. } => curve_crossing(truth, cut, left, right),
        }
    }

    pub fn error_rate(&self, steps: &Steps) -> f64 {
        let crossings = steps.cuts.iter().zip(steps.values.windows(2));
        let gained: f64 = crossings.map(|(&cut, values)| self.crossing(cut, values[0], values[1])).sum();
        self.constant(steps.values[steps.cuts.len()]) + gained
    }
}
