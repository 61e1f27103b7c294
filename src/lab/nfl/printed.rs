//! The numbers that Zhu and Rohwer print, to set beside ours. Nothing is computed from them.

use super::names::{B_BETTER, PICKS_B_CORRECTLY, PREFERS_B};
use crate::tally::Quantity;

/// Each equation's number, its trials, and the mean squared errors of A, B and C. The longer run comes first.
pub const EQUATIONS: [(u32, f64, [f64; 3]); 2] =
    [(2, 1e6, [0.0625, 3.4137, 0.5754]), (1, 1e4, [0.0627, 3.4418, 0.5646])];

pub const TABLE_TRIALS: f64 = 1e4;

/// The estimate that each column of item 4's table counts, and its heading.
pub const TABLE_COLUMNS: [(Quantity, &str); 3] =
    [(PREFERS_B, "C chooses B"), (B_BETTER, "B is better"), (PICKS_B_CORRECTLY, "Both happen")];

/// Each row's k and counts.
pub const TABLE: [(f64, [f64; 3]); 7] = [
    (1.0, [1989.0, 26.0, 13.0]),
    (2.0, [1380.0, 26.0, 15.0]),
    (3.0, [952.0, 26.0, 13.0]),
    (5.0, [601.0, 26.0, 18.0]),
    (8.0, [362.0, 26.0, 16.0]),
    (13.0, [239.0, 26.0, 15.0]),
    (21.0, [139.0, 26.0, 13.0]),
];
