//! What a run shows about a question. Every sentence that depends on a result is chosen here.

use crate::schedule::Run;
use crate::tally::{Estimate, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Above,
    Below,
    /// The run is complete and its standard error is sound, yet the two sides cannot be separated.
    TooClose,
    /// More trials are on their way.
    Unfinished,
    /// The standard error is missing or cautioned, so the two sides may be far apart.
    Unreliable,
}

impl Outcome {
    /// One of the run's estimates against a fixed value.
    pub fn of(run: &Run, estimate: &Estimate, value: f64) -> Self {
        Self::between((run, estimate), (run, &Estimate::exact(value)))
    }

    /// Two estimates, each with the run that it comes from.
    pub fn between(first: (&Run, &Estimate), second: (&Run, &Estimate)) -> Self {
        let is_sound = |estimate: &Estimate| estimate.pair().is_some() && !estimate.is_cautioned();
        let is_complete = first.0.is_complete() && second.0.is_complete();
        match if is_complete { first.1.against_roughly(second.1) } else { first.1.against_other(second.1) } {
            Side::Above => Self::Above,
            Side::Below => Self::Below,
            Side::Unclear if !is_complete => Self::Unfinished,
            Side::Unclear if is_sound(first.1) && is_sound(second.1) => Self::TooClose,
            Side::Unclear => Self::Unreliable,
        }
    }

    /// The sentence for this outcome. `question` is a clause such as "Whether A beats B".
    pub fn sentence(self, question: &str, above: &str, below: &str) -> String {
        match self {
            Self::Above => above.to_owned(),
            Self::Below => below.to_owned(),
            _ => self.undecided(question) + ".",
        }
    }

    /// Why `question` has no answer, without a full stop.
    #[inline(never)]
    pub fn undecided(self, question: &str) -> String {
        match self {
            Self::TooClose => format!("{question} is unclear, as the difference is too small"),
            Self::Unreliable => format!("{question} cannot be measured reliably"),
            _ => format!("{question} is not clear yet"),
        }
    }
}
