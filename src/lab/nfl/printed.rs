//! The numbers that Zhu and Rohwer print, to set beside ours. Nothing is computed from them.

use super::names::{B_BETTER, PICKS_B_CORRECTLY, PREFERS_B};
use crate::tally::Quantity;

/// The mean squared errors of A, B and C from one of their runs.
pub struct Equation {
    pub number: u32,
    pub trials: f64,
    pub errors: [f64; 3],
}

pub const EQUATION_1: Equation = Equation { number: 1, trials: 1e4, errors: [0.0627, 3.4418, 0.5646] };
pub const EQUATION_2: Equation = Equation { number: 2, trials: 1e6, errors: [0.0625, 3.4137, 0.5754] };

pub const TABLE_TRIALS: f64 = 1e4;

/// The estimate that each column of item 4's table counts, and its heading.
pub const TABLE_COLUMNS: [(Quantity, &str); 3] =
    [(PREFERS_B, "C takes B"), (B_BETTER, "B is better"), (PICKS_B_CORRECTLY, "Both")];

/// Each row's k and counts.
pub const TABLE: [(u32, [f64; 3]); 7] = [
    (1, [1989.0, 26.0, 13.0]),
    (2, [1380.0, 26.0, 15.0]),
    (3, [952.0, 26.0, 13.0]),
    (5, [601.0, 26.0, 18.0]),
    (8, [362.0, 26.0, 16.0]),
    (13, [239.0, 26.0, 15.0]),
    (21, [139.0, 26.0, 13.0]),
];
