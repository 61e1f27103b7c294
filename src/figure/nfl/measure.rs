//! Which error a figure draws: the squared one, or the capped one where heavy tails leave no choice.

use super::{INK_A, INK_B, INK_C, contest, study};
use crate::figure::chart::Ink;
use crate::study::Experiment;
use crate::study::nfl::printed::EQUATION_2;
use crate::tally::{Estimate, Estimates};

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
            Self::Squared => "Mean squared error",
            Self::Capped => "Mean of min(error², 1)",
        }
    }

    /// The name of an estimator's error, or of a paired difference such as `c_minus_a`.
    pub fn name(self, whose: &str) -> String {
        match self {
            Self::Squared if whose.contains("minus") => whose.to_owned(),
            Self::Squared => format!("mse_{whose}"),
            Self::Capped => format!("capped_{whose}"),
        }
    }

    pub fn get<'a>(self, estimates: &'a Estimates, whose: &str) -> &'a Estimate {
        estimates.get(&self.name(whose))
    }

    /// What one trial adds.
    pub fn loss(self, error: f64) -> f64 {
        (error * error).min(if self == Self::Capped { 1.0 } else { f64::INFINITY })
    }

    /// Whichever of A and B has the smaller error.
    pub fn better(self, estimates: &Estimates) -> &'static Rival {
        &RIVALS[usize::from(self.get(estimates, "b").value < self.get(estimates, "a").value)]
    }
}

pub struct Rival {
    pub key: &'static str,
    pub letter: &'static str,
    pub ink: Ink,
}

pub static RIVALS: [Rival; 3] = [
    Rival { key: "a", letter: "A", ink: INK_A },
    Rival { key: "b", letter: "B", ink: INK_B },
    Rival { key: "c", letter: "C", ink: INK_C },
];

impl Rival {
    pub fn in_words(&self, experiment: &Experiment) -> String {
        match self.key {
            "a" => contest(experiment).a.in_words(),
            "b" => contest(experiment).b.in_words(),
            _ => "CV’s choice".to_owned(),
        }
    }

    pub fn name(&self, experiment: &Experiment) -> String {
        format!("{}: {}", self.letter, self.in_words(experiment))
    }

    /// C's paired difference from it.
    pub fn gap(&self) -> String {
        format!("c_minus_{}", self.key)
    }
}

/// The errors of A, B and C that the paper prints, if this is its experiment.
pub fn printed_errors(experiment: &Experiment) -> Option<[f64; 3]> {
    let contest = contest(experiment);
    (contest.is_counterexample() && contest.k() == 1).then_some(EQUATION_2.errors)
}

/// Says which mean squared errors are infinite, or "" if none is.
pub fn infinite_note(estimates: &Estimates) -> String {
    let infinite = RIVALS.iter().filter(|rival| Measure::Squared.get(estimates, rival.key).is_infinite());
    let letters: Vec<_> = infinite.map(|rival| rival.letter).collect();
    if letters.is_empty() { String::new() } else { format!("Infinite uncapped: {}", letters.join(", ")) }
}
