//! The two learners: what to call them, and whether they are known to be exactly as good.

use crate::problem::Domain;
use crate::scenario::params::{DIM, INPUTS, NOISE};
use crate::scenario::{Entry, Scenario, in_sentence};
use crate::study::SimulationSetup;

pub const PREFIXES: [&str; 2] = ["a.", "b."];

/// Why the two have the same true error on average. It comes from the definitions, never from a measurement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    Identical,
    /// One learner on two halves of inputs that are all alike.
    Mirrored,
    /// No fit can do better or worse than one half.
    CoinFlips,
}

/// One side's settings that the other does not share, each with its key without the prefix.
fn own_settings(scenario: &Scenario, side: usize) -> impl Iterator<Item = (&str, &Entry)> {
    scenario.entries.iter().filter_map(move |entry| {
        let key = entry.param.key.strip_prefix(PREFIXES[side])?;
        (scenario.text(&format!("{}{key}", PREFIXES[1 - side])) != entry.value).then_some((key, entry))
    })
}

impl Tie {
    pub fn of(setup: &SimulationSetup, scenario: &Scenario) -> Option<Self> {
        let [a, b] = [0, 1].map(|side| own_settings(scenario, side).collect::<Vec<_>>());
        let is_half = |(key, entry): &(&str, &Entry)| *key == INPUTS.key && entry.value != "all";
        if a.is_empty() && b.is_empty() {
            Some(Self::Identical)
        } else if a.iter().chain(&b).all(is_half) && scenario.number(DIM.key)? % 2.0 == 0.0 {
            Some(Self::Mirrored)
        } else {
            let is_all_noise =
                setup.problem_kind.domain == Domain::Threshold && scenario.number(NOISE.key)? == 0.5;
            is_all_noise.then_some(Self::CoinFlips)
        }
    }
}

/// Such as "nearest neighbours with t=3": the learner, and what tells it from another of its kind.
pub fn names(setup: &SimulationSetup, scenario: &Scenario) -> [String; 2] {
    let are_alike = setup.learners[0].name() == setup.learners[1].name();
    [0, 1].map(|side| {
        let mut name = in_sentence(setup.learners[side].title());
        let mut joint = " with";
        for (key, entry) in own_settings(scenario, side) {
            match (key == INPUTS.key, entry.value.as_str()) {
                (true, "all") => name += " on all the inputs",
                (true, half) => name += &format!(" on the {half} half of the inputs"),
                (false, value) if are_alike => {
                    name += &format!("{} {key} = {value}", std::mem::replace(&mut joint, ","))
                }
                _ => {}
            }
        }
        name
    })
}
