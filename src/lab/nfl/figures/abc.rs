//! How the figures name and colour A, B and C.

use super::{INK_A, INK_B, INK_C, contest};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::{Chooser, Measure};
use crate::lab::nfl::printed::EQUATION_2;

impl Chooser {
    pub fn ink(self) -> Ink {
        [INK_A, INK_B, INK_C][self as usize]
    }

    pub fn in_words(self, experiment: &Experiment) -> String {
        match self {
            Self::A => contest(experiment).a.in_words(),
            Self::B => contest(experiment).b.in_words(),
            Self::C => "CV’s choice".to_owned(),
        }
    }

    pub fn name(self, experiment: &Experiment) -> String {
        format!("{self:?}: {}", self.in_words(experiment))
    }
}

/// The errors of A, B and C that the paper prints, if this is its experiment.
pub fn printed_errors(experiment: &Experiment) -> Option<[f64; 3]> {
    let contest = contest(experiment);
    (contest.is_counterexample() && contest.k() == 1).then_some(EQUATION_2.errors)
}

/// Says which mean squared errors are infinite, or "" if none is.
pub fn infinite_note(estimates: &Estimates) -> String {
    let infinite = Chooser::ALL
        .into_iter()
        .filter(|chooser| Measure::Squared.get(estimates, chooser.error()).is_infinite());
    let letters: Vec<_> = infinite.map(|chooser| chooser.letter()).collect();
    if letters.is_empty() { String::new() } else { format!("Infinite uncapped: {}", letters.join(", ")) }
}
