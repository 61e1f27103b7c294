//! Preprocessing steps, one file each. In a `Pipeline` a step is fitted inside each training set. A step that is
//! fitted to all the examples before they are split is a leak.

mod encode;
mod log_target;
mod oversample;
mod powers;
mod scale_target;
mod select;
mod signed_labels;

pub use encode::{Encode, Encoder};
pub use log_target::{LARGEST_LOGARITHM, LogTarget};
pub use oversample::Oversample;
pub use powers::Powers;
pub use scale_target::ScaleTarget;
pub use select::Select;
pub use signed_labels::SignedLabels;

use crate::sample::{Matrix, Sample, Subset};

pub trait Step {
    /// Learns from `train`, and writes those examples to `transformed` as the next step is to see them.
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform>;

    /// Nominal nanoseconds for each training example.
    fn cost(&self) -> f64;

    /// The value of its hyperparameter, if it has one that can be tuned. Candidates with equal values share its fits.
    fn hyperparameter(&self) -> usize {
        0
    }
}

/// What a fitted step does when the model predicts.
pub trait Transform {
    /// The inputs of new examples, as the next step is to see them.
    fn inputs<'a>(&self, inputs: Matrix<'a>, _buffer: &'a mut Vec<f64>) -> Matrix<'a> {
        inputs
    }

    /// Turns the next step's predictions into predictions of the original target.
    fn predictions(&self, _predictions: &mut [f64]) {}
}
