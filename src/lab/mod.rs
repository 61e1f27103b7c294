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

use crate::figure::Gallery;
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

pub static GALLERIES: &[&Gallery] = &[
    &variance::figures::GALLERY,
    &stability::figures::GALLERY,
    &nfl::figures::GALLERY,
    &splits::figures::GALLERY,
    &tuning::figures::GALLERY,
    &leaks::figures::GALLERY,
    &compare::figures::GALLERY,
    &intervals::figures::GALLERY,
    &evaluate::figures::GALLERY,
];
