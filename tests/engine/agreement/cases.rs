//! The scenarios that a reader can reach with one preset, one menu or one slider.

use crate::scenario::{Input, plain};
use crate::session::{Session, setup::Widget};
use crate::study::{Experiment, Lab};
use crate::tests::experiment;
use std::collections::BTreeSet;

/// Nominal nanoseconds for a trial. A slower case, such as a forest, is made smaller.
const QUICK: f64 = 1e6;

/// Each option of each menu that `keep` names, where it changes the run.
fn options(from: &Experiment, keep: impl Fn(&str) -> bool) -> Vec<Experiment> {
    let mut found = Vec::new();
    for entry in from.scenario.entries.iter().skip(1).filter(|entry| keep(&entry.param.key)) {
        let Input::Choice(choices) = &entry.input else { continue };
        let others = choices.iter().filter(|choice| choice.value != entry.value && !entry.param.outside_run);
        found.extend(others.filter_map(|choice| from.edited(&entry.param.key, &choice.value).ok()));
    }
    found
}

/// Each slider's key, with the two ends that the page gives it.
fn sliders(of: &Experiment) -> Vec<(String, [f64; 2])> {
    let mut session = Session::default();
    let controls = session.load(&of.scenario.to_string()).controls;
    let ends = controls.iter().filter_map(|control| match &control.widget {
        Widget::Slider { min, max, .. } => Some((control.key.to_owned(), [*min, *max])),
        Widget::Stops { stops } => Some((control.key.to_owned(), [*stops.first()?, *stops.last()?])),
        _ => None,
    });
    ends.filter(|slider| slider.0 != "trials").collect()
}

/// Moves the sliders but `kept` to their low ends, one by one, while that speeds up a slow case.
fn made_quick(mut case: Experiment, kept: &str) -> Experiment {
    if case.study.cost() <= QUICK {
        return case;
    }
    let value = case.scenario.text(kept).to_owned();
    for (key, [low, _]) in sliders(&case).into_iter().rev().filter(|slider| slider.0 != kept) {
        let cost = case.study.cost();
        let helps = |next: &Experiment| {
            cost > QUICK && next.study.cost() < 0.8 * cost && next.scenario.text(kept) == value
        };
        case = case.edited(&key, &plain(low)).ok().filter(helps).unwrap_or(case);
    }
    case
}

/// Empty for a lab that simulates nothing.
pub fn of(lab: &Lab) -> Vec<Experiment> {
    let opening = experiment(&format!("lab={}", lab.name));
    if opening.study.simulation().is_none() {
        return Vec::new();
    }
    let presets = opening.lab.presets.iter().map(|preset| experiment(preset.scenario));
    let on_table = crate::tests::checked(&format!("lab={}&data=penguins", lab.name))
        .ok()
        .filter(|it| it.rows().is_some());
    let learners_on_table =
        on_table.iter().flat_map(|it| options(it, |key| key == "learner")).collect::<Vec<_>>();
    let chosen =
        options(&opening, |_| true).into_iter().chain(learners_on_table).map(|it| made_quick(it, ""));
    let mut cases: Vec<_> = [opening].into_iter().chain(presets).chain(chosen).collect();

    // A slider is the same slider wherever it has the same key and the same owner, such as one learner.
    let (mut moved, mut ends) = (BTreeSet::new(), Vec::new());
    for case in &cases {
        for (key, values) in sliders(case) {
            let owner = case.scenario.owners(&key).next().map(|owner| case.scenario.text(owner).to_owned());
            if moved.insert((key.clone(), owner)) {
                let moved = values.into_iter().filter_map(|value| case.edited(&key, &plain(value)).ok());
                ends.extend(moved.map(|end| made_quick(end, &key)));
            }
        }
    }
    assert!(ends.len() >= 4, "{} has no sliders to move", lab.name);
    cases.extend(ends);
    let mut seen = BTreeSet::new();
    cases.retain(|case| seen.insert(case.scenario.to_string()));
    cases
}
