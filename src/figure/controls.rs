//! The controls that go with a figure that is shown by itself.

use crate::scenario::Group;
use crate::study::Experiment;

/// A lab, some of its figures, and the main controls that change nothing in them.
const IGNORED: &[(&str, &[&str], &[&str])] = &[
    ("stability", &["regimes", "decay"], &["k", "n"]),
    ("stability", &["volatility"], &["n"]),
    ("nfl", &["theorem", "tilt", "efficiency"], &["n", "k", "b", "dist", "df", "belief", "prior"]),
    ("nfl", &["trial", "totals", "reasons", "validation", "map", "table", "landings", "bridge"], &["belief"]),
    ("nfl", &["choice"], &["belief"]),
    ("nfl", &["percentiles"], &["k", "belief"]),
    ("nfl", &["student"], &["dist"]),
    ("nfl", &["wrong-prior"], &["b", "dist", "df"]),
    ("splits", &["holdouts", "new-points"], &["k", "schemes"]),
    ("evaluate", &["ranking", "folds"], &["detail"]),
];

/// A lab, some of its figures, and the other controls that those are about.
const ADDED: &[(&str, &[&str], &[&str])] = &[("nfl", &["theorem", "tilt"], &["tilt"])];

/// The keys of the controls, in the scenario's order.
pub fn controls_for(experiment: &Experiment, figure: &str) -> Vec<&'static str> {
    let lists = |table: &[(&str, &[&str], &[&str])], key: &str| {
        table
            .iter()
            .any(|row| row.0 == experiment.lab.name && row.1.contains(&figure) && row.2.contains(&key))
    };
    let params = experiment.scenario.entries.iter().map(|entry| entry.param);
    params
        .filter(|param| (param.group == Group::Main && !lists(IGNORED, param.key)) || lists(ADDED, param.key))
        .map(|param| param.key)
        .collect()
}
