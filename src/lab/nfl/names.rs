//! The No Free Lunch lab's quantities.

use crate::tally::{Quantity, quantities};

/// One estimator's error, or a paired difference of two, in both measures.
#[derive(Clone, Copy, PartialEq)]
pub struct Error {
    pub squared: Quantity,
    pub capped: Quantity,
}

macro_rules! error {
    ($squared:literal, $capped:literal, $whose:literal) => {
        Error {
            squared: Quantity::new($squared, concat!("Mean squared error of ", $whose)),
            capped: Quantity::new($capped, concat!("Capped error of ", $whose)),
        }
    };
}

pub const A: Error = error!("mse_a", "capped_a", "A");
pub const B: Error = error!("mse_b", "capped_b", "B");
pub const C: Error = error!("mse_c", "capped_c", "C, the choice of cross-validation");
pub const C_MINUS_A: Error = error!("c_minus_a", "capped_c_minus_a", "C minus that of A");
pub const C_MINUS_B: Error = error!("c_minus_b", "capped_c_minus_b", "C minus that of B");
pub const ANTI: Error = error!("mse_anti", "capped_anti", "choosing the worse validation score");
pub const AVERAGE: Error = error!("mse_average", "capped_average", "the average of A and B");
pub const BAYES: Error = error!("mse_bayes", "capped_bayes", "the Bayesian estimator");
pub const TUNED: Error = error!("mse_tuned", "capped_tuned", "tuning the degrees of freedom");

quantities! { Quantity:
    PREFERS_B = "prefers_b", "Share of trials in which C chooses B";
    B_BETTER = "b_better", "Share of trials in which B is closer to the true centre than A";
    PICKS_B_CORRECTLY = "picks_b_correctly", "Share of trials in which C chooses B and B is closer";
    CAPPED_C_MINUS_BAYES = "capped_c_minus_bayes", "Capped error of C minus that of the Bayesian estimator";
    CAPPED_TUNED_MINUS_A = "capped_tuned_minus_a", "Capped error of tuning minus that of A";
    CAPPED_TUNED_MINUS_BAYES = "capped_tuned_minus_bayes", "Capped error of tuning minus that of the Bayesian estimator";
}
