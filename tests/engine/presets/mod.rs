//! Every preset of a simulated lab shows what its note says. A preset without a check here fails.

mod papers;
mod practice;
mod tuning;
mod what_if;

use super::{experiment, report};
use crate::lab::LABS;
use crate::tally::{Estimate, Estimates, Side};

/// A preset's scenario.
#[derive(Clone, Copy)]
struct Preset(&'static str);

/// A preset's title, and the test of its note.
type Check = (&'static str, fn(Preset));

impl Preset {
    /// Its run with some keys changed, which always include the number of trials.
    fn with(self, changes: &str) -> Estimates {
        report(&format!("{}&sweep=none&{changes}", self.0), 2).estimates
    }

    /// One estimate at each point of its sweep that has it.
    fn along(self, name: &str, trials: u32) -> Vec<(f64, Estimate)> {
        let points = report(&format!("{}&trials={trials}", self.0), 2).points.unwrap();
        let mut measured: Vec<_> =
            points.iter().map(|point| (point.x, point.estimates[name].clone())).collect();
        measured.retain(|point| point.1.pair().is_some());
        assert!(measured.len() >= 4, "too few points to show anything: {measured:?}");
        measured
    }
}

fn value(estimate: &Estimate) -> f64 {
    estimate.position().unwrap()
}

#[track_caller]
fn above(estimate: &Estimate, least: f64) {
    assert_eq!(estimate.against(least), Side::Above, "{estimate:?} against {least}");
}

#[track_caller]
fn below(estimate: &Estimate, most: f64) {
    assert_eq!(estimate.against(most), Side::Below, "{estimate:?} against {most}");
}

#[track_caller]
fn between(estimate: &Estimate, least: f64, most: f64) {
    above(estimate, least);
    below(estimate, most);
}

#[track_caller]
fn exceeds(larger: &Estimate, smaller: &Estimate) {
    assert_eq!(larger.against_other(smaller), Side::Above, "{larger:?} against {smaller:?}");
}

#[test]
fn every_preset_shows_what_its_note_says() {
    let checks = [papers::CHECKS, practice::CHECKS, tuning::CHECKS, what_if::CHECKS].concat();
    let mut failed = Vec::new();
    for lab in LABS {
        let opening = experiment(&format!("lab={}", lab.name));
        for preset in opening.lab.presets.iter().filter(|_| opening.study.simulation().is_some()) {
            let name = format!("{}: {}", lab.name, preset.title);
            let check = checks.iter().find(|check| check.0 == name);
            if check
                .is_none_or(|check| std::panic::catch_unwind(|| check.1(Preset(preset.scenario))).is_err())
            {
                failed.push(name);
            }
        }
    }
    assert!(failed.is_empty(), "unchecked or false: {failed:#?}");
}

#[test]
fn the_figure_and_the_controls_that_a_preset_names_exist() {
    for lab in LABS {
        let mut session = crate::session::Session::default();
        for preset in session.load(&format!("lab={}", lab.name)).presets {
            let setup = session.load(&preset.scenario);
            let has_figure = setup.figures.iter().any(|figure| figure.name == preset.figure);
            assert!(has_figure || preset.figure.is_empty(), "{} in {}", preset.figure, preset.scenario);
            for key in &preset.controls {
                assert!(setup.controls.iter().any(|it| it.key == key), "{key} in {}", preset.scenario);
            }
        }
    }
}

#[test]
fn a_note_quotes_only_labels_that_its_preset_shows() {
    for preset in LABS.iter().flat_map(|lab| lab.presets) {
        let query =
            crate::scenario::Query::parse(preset.scenario).unwrap().without("figure").without("controls");
        let opened = experiment(&query.to_string());
        let controls = opened.scenario.entries.iter().flat_map(|entry| [&*entry.param.label, entry.shown()]);
        let buttons =
            opened.figures().into_iter().flat_map(|figure| figure.actions).map(|action| action.label);
        let labels: Vec<&str> = controls.chain(buttons).collect();
        for (quoted, _) in preset.text.split('“').skip(1).filter_map(|rest| rest.split_once('”')) {
            assert!(labels.contains(&quoted), "{}: “{quoted}”", preset.title);
        }
    }
}
