//! Which error a figure draws: the squared one, or the capped one where heavy tails leave no choice.

use super::{INK_A, INK_B, INK_C, contest, study};
use crate::figure::Outcome;
use crate::figure::chart::Ink;
use crate::lab::nfl::names::{self, Error};
use crate::lab::nfl::printed::EQUATION_2;
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, Estimates, Quantity};

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Squared,
    Capped,
}

impl Measure {
    /// One measure that suits them all.
    pub fn of<'a>(experiments: impl IntoIterator<Item = &'a Experiment>) -> Self {
        let heavy = experiments.into_iter().any(|experiment| study(experiment).has_heavy_tails());
        if heavy { Self::Capped } else { Self::Squared }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Squared => "⟦Mean squared error⟧",
            Self::Capped => "Mean of min(error², 1)",
        }
    }

    pub fn quantity(self, error: Error) -> Quantity {
        if self == Self::Squared { error.squared } else { error.capped }
    }

    pub fn get(self, estimates: &Estimates, error: Error) -> &Estimate {
        estimates.get(self.quantity(error))
    }

    /// What one trial adds.
    pub fn loss(self, error: f64) -> f64 {
        (error * error).min(if self == Self::Capped { 1.0 } else { f64::INFINITY })
    }

    /// Whichever of A and B has the smaller error.
    pub fn better(self, estimates: &Estimates) -> &'static Rival {
        &RIVALS
            [usize::from(self.get(estimates, names::B).position() < self.get(estimates, names::A).position())]
    }
}

/// C against the better of A and B in one run. The headline and each cell of the map are made from this.
pub struct Standing<'a> {
    pub measure: Measure,
    pub better: &'static Rival,
    /// C's error minus the better one's, paired.
    pub gap: &'a Estimate,
    /// The gap as a share of the better one's error.
    pub share: Estimate,
    pub outcome: Outcome,
}

impl<'a> Standing<'a> {
    pub fn of(run: &'a Run) -> Self {
        let (measure, estimates) = (Measure::of([&run.experiment]), run.estimates());
        let better = measure.better(estimates);
        let gap = measure.get(estimates, better.gap());
        let share = gap.over(measure.get(estimates, better.error));
        Self { measure, better, gap, share, outcome: Outcome::of(run, gap, 0.0) }
    }
}

pub struct Rival {
    pub error: Error,
    pub letter: &'static str,
    pub ink: Ink,
}

pub static RIVALS: [Rival; 3] = [
    Rival { error: names::A, letter: "A", ink: INK_A },
    Rival { error: names::B, letter: "B", ink: INK_B },
    Rival { error: names::C, letter: "C", ink: INK_C },
];

impl Rival {
    pub fn in_words(&self, experiment: &Experiment) -> String {
        match self.error {
            names::A => contest(experiment).a.in_words(),
            names::B => contest(experiment).b.in_words(),
            _ => "CV’s choice".to_owned(),
        }
    }

    pub fn name(&self, experiment: &Experiment) -> String {
        format!("{}: {}", self.letter, self.in_words(experiment))
    }

    /// C's paired difference from it.
    pub fn gap(&self) -> Error {
        if self.error == names::A { names::C_MINUS_A } else { names::C_MINUS_B }
    }
}

/// The errors of A, B and C that the paper prints, if this is its experiment.
pub fn printed_errors(experiment: &Experiment) -> Option<[f64; 3]> {
    let contest = contest(experiment);
    (contest.is_counterexample() && contest.k() == 1).then_some(EQUATION_2.errors)
}

/// Says which mean squared errors are infinite, or "" if none is.
pub fn infinite_note(estimates: &Estimates) -> String {
    let infinite = RIVALS.iter().filter(|rival| Measure::Squared.get(estimates, rival.error).is_infinite());
    let letters: Vec<_> = infinite.map(|rival| rival.letter).collect();
    if letters.is_empty() { String::new() } else { format!("Infinite uncapped: {}", letters.join(", ")) }
}
