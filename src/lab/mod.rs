//! The labs: one folder each, and one row in [`LABS`].

pub mod compare;
pub mod evaluate;
pub mod intervals;
pub mod leaks;
pub mod nfl;
pub mod splits;
pub mod stability;
pub mod tuning;
pub mod variance;

use crate::study::Lab;

pub static LABS: &[&Lab] = &[
    &variance::LAB,
    &stability::LAB,
    &nfl::LAB,
    &splits::LAB,
    &tuning::LAB,
    &leaks::LAB,
    &compare::LAB,
    &intervals::LAB,
    &evaluate::LAB,
];
