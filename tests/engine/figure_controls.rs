//! A figure that is shown by itself comes with the main controls that change it, and with no others.

use super::work;
use crate::figure::controls_for;
use crate::lab::LABS;
use crate::scenario::{Group, plain};
use crate::session::{Session, pictures::Look, setup::Control, setup::Widget};
use std::collections::BTreeMap;

/// Small runs that between them have every lab's figures.
const SCENARIOS: [&str; 14] = [
    "lab=variance&k=3&n=4&trials=30",
    "lab=stability&k=3&n=4&trials=30",
    "lab=nfl&show=theorem&n=6&k=2&trials=200",
    "lab=nfl&dist=t&b=p50&n=6&k=2&trials=60",
    "lab=nfl&dist=mix&b=p50&n=6&k=2&trials=200",
    "lab=splits&m=15&k=3&schemes=holdout,kfold&trials=20",
    "lab=splits&m=15&k=3&schemes=kfold,holdout&show=holdout&trials=20",
    "lab=tuning&m=20&k=3&inner=2&values=1,3,6&trials=20",
    "lab=leaks&m=20&k=3&dim=20&keep=5&trials=20",
    "lab=leaks&leak=oversample&m=20&k=3&trials=20",
    "lab=compare&dim=4&m=20&k=3&repeats=2&trials=20",
    "lab=intervals&k=3&n=4&trials=30",
    "lab=evaluate&k=3&learners=logistic,tree",
    "lab=evaluate&data=engel&k=3&learners=ridge,tree",
];

/// How many of a control's values are tried before it counts as changing nothing.
const MOST_MOVES: usize = 4;

/// What each figure draws, and its numbers, once the session's runs are complete.
fn pictures(session: &mut Session) -> BTreeMap<&'static str, String> {
    let figures = session.experiment.figures();
    session.show(figures.iter().map(|figure| figure.name.to_owned()).collect(), figures.len());
    work(session);
    let look = Look { width: 700.0, height: 400.0, text_scale: 1.0, phase: 1.0 };
    let mut drawn = |name| {
        let numbers = session.describe(name).table.rows;
        session.lay_out(name, look).map(|sheets| format!("{:?} {numbers:?}", sheets.0.items))
    };
    figures.iter().map(|figure| (figure.name, drawn(figure.name).unwrap_or_default())).collect()
}

fn opened(scenario: &str) -> Session {
    let mut session = Session::default();
    assert!(session.load(scenario).errors.is_empty(), "{scenario}");
    session
}

/// Each control of the scenario, with other values that it offers: the nearest first, since they cost about as little.
fn moves(scenario: &str) -> Vec<(String, Vec<String>)> {
    let mut session = Session::default();
    let setup = session.load(scenario);
    let values = |control: &Control| {
        let now: f64 = control.value.parse().unwrap_or_default();
        match &control.widget {
            &Widget::Slider { min, max, step } => [now + 4.0 * step, now - step, min, max].map(plain).into(),
            Widget::Stops { stops } => {
                stops.iter().filter(|&&stop| stop > now).map(|&stop| plain(stop)).collect::<Vec<_>>()
            }
            Widget::Choice { choices } => choices.iter().map(|choice| choice.value.clone()).collect(),
            Widget::Set { choices } | Widget::Text { choices } => {
                choices.iter().map(|choice| choice.value.clone()).chain(["2,9".to_owned()]).collect()
            }
        }
    };
    let others = |control: &Control| -> Vec<String> {
        values(control).into_iter().filter(|value| value != control.value).collect()
    };
    setup.controls.iter().map(|control| (control.key.to_owned(), others(control))).collect()
}

#[test]
fn a_figure_has_just_the_main_controls_that_change_it() {
    // For each lab, figure and key: whether the control is shown, and whether it has changed the picture.
    let mut found: BTreeMap<(&str, &str, String), (bool, bool)> = BTreeMap::new();
    for scenario in SCENARIOS {
        let mut session = opened(scenario);
        let (before, experiment) = (pictures(&mut session), &session.experiment);
        for (key, values) in moves(scenario) {
            let is_shown = |figure| controls_for(experiment, figure).contains(&&*key);
            let is_main = experiment.scenario.entry(&key).unwrap().param.group == Group::Main;
            if !is_main && !before.keys().copied().any(is_shown) {
                continue;
            }
            let moved = values.iter().filter_map(|value| {
                let mut session = opened(scenario);
                let accepted = session.edit(&key, value).errors.is_empty();
                accepted.then(|| pictures(&mut session))
            });
            for after in moved.take(MOST_MOVES) {
                let mut is_settled = true;
                for (&figure, picture) in before.iter().filter(|figure| is_main || is_shown(figure.0)) {
                    let seen = found.entry((experiment.lab.name, figure, key.clone())).or_default();
                    // A control that only takes the figure away is of no use to it.
                    *seen = (is_shown(figure), seen.1 || after.get(figure).is_some_and(|now| now != picture));
                    is_settled &= seen.1 || !seen.0;
                }
                if is_settled {
                    break;
                }
            }
        }
    }
    // The metric picks the model that is drawn in detail, but on these tables one model wins by any metric.
    found.retain(|case, _| (case.0, &*case.2) != ("evaluate", "metric"));
    assert!(LABS.iter().all(|lab| found.keys().any(|case| case.0 == lab.name)));
    let fault = |(case, &(shown, changes)): (_, &(bool, bool))| {
        (shown != changes)
            .then(|| format!("{case:?} is {}", if shown { "shown and idle" } else { "left out" }))
    };
    let faults: Vec<String> = found.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "see src/figure/controls.rs:\n{}", faults.join("\n"));
}
