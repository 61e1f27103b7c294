//! The error that A, B and C are compared by: the squared one, or the capped one where heavy tails leave no choice.

use super::Nfl;
use super::names::{self, Error};
use crate::figure::Outcome;
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, Estimates, Quantity};

/// The paper's three ways to estimate: always A, always B, and C, which chooses between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chooser {
    A,
    B,
    C,
}

impl Chooser {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    pub fn error(self) -> Error {
        [names::A, names::B, names::C][self as usize]
    }

    /// C's paired difference from A or B.
    pub fn gap(self) -> Error {
        if self == Self::A { names::C_MINUS_A } else { names::C_MINUS_B }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ErrorKind {
    Squared,
    Capped,
}

impl ErrorKind {
    /// One measure that suits them all.
    pub fn of<'a>(experiments: impl IntoIterator<Item = &'a Experiment>) -> Self {
        let heavy =
            experiments.into_iter().any(|experiment| experiment.study_as().is_some_and(Nfl::has_heavy_tails));
        if heavy { Self::Capped } else { Self::Squared }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Squared => "⟦Mean squared error⟧",
            Self::Capped => "⟦Capped error⟧",
        }
    }

    pub fn quantity(self, error: Error) -> Quantity {
        if self == Self::Squared { error.squared } else { error.capped }
    }

    #[inline(never)]
    pub fn get(self, estimates: &Estimates, error: Error) -> &Estimate {
        estimates.get(self.quantity(error))
    }

    /// Whichever of A and B has the smaller error.
    pub fn better(self, estimates: &Estimates) -> Chooser {
        if self.get(estimates, names::B).position() < self.get(estimates, names::A).position() {
            Chooser::B
        } else {
            Chooser::A
        }
    }
}

/// C against the better of A and B in one run. The headline and each cell of the map are made from this.
pub struct AgainstBetter<'a> {
    pub better: Chooser,
    /// C's error minus the better one's, paired.
    pub gap: &'a Estimate,
    /// The gap as a share of the better one's error.
    pub share: Estimate,
    pub outcome: Outcome,
}

impl<'a> AgainstBetter<'a> {
    pub fn of(run: &'a Run) -> Self {
        let (measure, estimates) = (ErrorKind::of([&run.experiment]), run.estimates());
        let better = measure.better(estimates);
        let gap = measure.get(estimates, better.gap());
        let share = gap.over(measure.get(estimates, better.error()));
        Self { better, gap, share, outcome: Outcome::of(run, gap, 0.0) }
    }
}
