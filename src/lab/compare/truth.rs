//! Which learner is truly the better, as far as a run shows.

use super::{Compare, DIFFERENCE, Winner};
use crate::figure::Outcome;
use crate::schedule::Run;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrueOrder {
    /// Known to be exactly as good, so that every verdict is a false alarm.
    Tied,
    Better(Winner),
    /// With the reason.
    Undecided(Outcome),
}

impl TrueOrder {
    pub fn of(run: &Run) -> Self {
        match Outcome::of(run, run.estimates().get(DIFFERENCE), 0.0) {
            _ if run.experiment.study_as::<Compare>().is_some_and(|study| study.tie.is_some()) => Self::Tied,
            Outcome::Below => Self::Better(Winner::A),
            Outcome::Above => Self::Better(Winner::B),
            outcome => Self::Undecided(outcome),
        }
    }

    /// The verdict that figures count: the right one if there is one, and otherwise either.
    pub fn winner(self) -> Option<Winner> {
        if let Self::Better(winner) = self { Some(winner) } else { None }
    }
}
