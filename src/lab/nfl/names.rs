//! The No Free Lunch lab's quantities.

use crate::tally::{Quantity, quantities};

/// One estimator's error, or a paired difference of two, in both measures.
#[derive(Clone, Copy, PartialEq)]
pub struct Error {
    pub squared: Quantity,
    pub capped: Quantity,
}

const fn error([squared, label]: [&'static str; 2], [capped, capped_label]: [&'static str; 2]) -> Error {
    Error { squared: Quantity::new(squared, label), capped: Quantity::new(capped, capped_label) }
}

pub const A: Error =
    error(["mse_a", "Mean squared error of A"], ["capped_a", "Capped error of A, E[min(error², 1)]"]);
pub const B: Error = error(["mse_b", "Mean squared error of B"], ["capped_b", "Capped error of B"]);
pub const C: Error =
    error(["mse_c", "Mean squared error of C, cross-validation’s choice"], ["capped_c", "Capped error of C"]);
pub const C_MINUS_A: Error =
    error(["c_minus_a", "C’s less A’s, paired"], ["capped_c_minus_a", "C’s capped error less A’s, paired"]);
pub const C_MINUS_B: Error =
    error(["c_minus_b", "C’s less B’s, paired"], ["capped_c_minus_b", "C’s capped error less B’s, paired"]);
pub const ANTI: Error = error(
    ["mse_anti", "Mean squared error of anti-CV, the other choice"],
    ["capped_anti", "Capped error of anti-CV"],
);
pub const AVERAGE: Error = error(
    ["mse_average", "Mean squared error of (A + B)/2"],
    ["capped_average", "Capped error of (A + B)/2"],
);
pub const BAYES: Error =
    error(["mse_bayes", "Mean squared error of the posterior mean"], ["capped_bayes", "Its capped error"]);
pub const TUNED: Error = error(
    ["mse_tuned", "Mean squared error when CV chooses t’s degrees of freedom"],
    ["capped_tuned", "Its capped error"],
);

quantities! { Quantity:
    PREFERS_B = "prefers_b", "Share of trials in which C takes B";
    B_BETTER = "b_better", "Share in which B is nearer the truth";
    PICKS_B_CORRECTLY = "picks_b_correctly", "Share in which both happen";
    CAPPED_C_MINUS_BAYES = "capped_c_minus_bayes", "C’s capped error less that, paired";
    CAPPED_TUNED_MINUS_A = "capped_tuned_minus_a", "That less A’s, paired";
    CAPPED_TUNED_MINUS_BAYES = "capped_tuned_minus_bayes", "And less the posterior mean’s, paired";
}
