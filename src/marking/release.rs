//! The release that a Result says it is from, and what has been corrected since then.

use crate::scenario::params::{ORDER, PREDICTIONS};
use crate::schedule::VERSION;
use crate::study::Experiment;

const EARLIER: [&str; 2] = ["0.1.0", "0.2.0"];
/// The scores of `lab=evaluate` whose definitions are the same in every release.
const UNCHANGED_SCORES: &[&str] = &["error", "mse", "rmse", "mae"];

#[derive(Clone, Copy, PartialEq)]
pub enum Release {
    This,
    Earlier,
    Later,
    /// It names no release, or one that was never made.
    Unknown,
}

impl Release {
    pub fn of(version: Option<&str>) -> Self {
        let numbers = |version: &str| -> Vec<f64> {
            version.split(['.', '-', '+']).take(3).map_while(|part| part.parse().ok()).collect()
        };
        match version {
            Some(VERSION) => Self::This,
            Some(version) if EARLIER.contains(&version) => Self::Earlier,
            Some(version) if numbers(version) > numbers(VERSION) => Self::Later,
            _ => Self::Unknown,
        }
    }

    /// None unless the release had faults in this experiment that are now corrected. Otherwise, the estimates that
    /// those faults did not touch. Only these can contradict a Result.
    pub fn uncorrected(self, experiment: &Experiment) -> Option<&'static [&'static str]> {
        let uses = |key| experiment.scenario.entry(key).is_some_and(|entry| entry.is_in_link());
        // Rows with the same date were split, and probabilities could be taken for those of the other class.
        let unchanged = if uses(ORDER.key) || uses(PREDICTIONS.key) { &[] } else { UNCHANGED_SCORES };
        (self == Self::Earlier && experiment.study.evaluation().is_some()).then_some(unchanged)
    }
}
