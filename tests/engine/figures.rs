//! Every figure, laid out as the page lays it out.

use super::robustness::random_experiment;
use super::{experiment, work};
use crate::draw::{Item, Rect, Sheet};
use crate::figure::chart::{Cell, Table};
use crate::figure::{Gallery, Place};
use crate::learner::LEARNERS;
use crate::session::{Look, Session};
use crate::study::LABS;
use crate::tally::Estimate;

/// The plot's size on a 1280×720 screen, and on a phone.
fn sizes(place: Place) -> [[f64; 2]; 2] {
    match place {
        Place::Lead | Place::Aside => [[550.0, 430.0], [328.0, 320.0]],
        Place::Side => [[410.0, 225.0], [328.0, 250.0]],
        Place::Below => [[560.0, 300.0], [328.0, 320.0]],
        Place::Wide => [[1180.0, 340.0], [328.0, 360.0]],
    }
}

/// Runs a scenario, and checks the figures that `keep` names at each size and three points of their animation.
fn each_sheet(scenario: &str, keep: impl Fn(Place) -> bool, mut check: impl FnMut(&str, &Sheet)) {
    let mut session = Session::default();
    session.load(scenario);
    let mut figures = (Gallery::of(&session.experiment).figures)(&session.experiment);
    figures.retain(|figure| keep(figure.place));
    session.show(figures.iter().map(|figure| figure.name.to_owned()).collect(), figures.len());
    work(&mut session);
    for figure in figures {
        for [width, height] in sizes(figure.place) {
            for &phase in if figure.needs_scene() { &[0.0, 0.43, 1.0][..] } else { &[1.0] } {
                let what = format!("{} of {scenario} at {width}, {phase}", figure.name);
                let sheet = session.lay_out(figure.name, Look { width, height, text_scale: 1.0, phase });
                check(&what, sheet.unwrap_or_else(|| panic!("{what} is not drawn")));
            }
        }
        let described = session.describe(figure.name).summary + &session.csv(figure.name).unwrap();
        assert!(!described.contains("NaN"), "{} of {scenario}: {described}", figure.name);
    }
    let headline = session.headline();
    assert!(!(headline.title + &headline.detail).contains("NaN"), "{scenario}");
}

fn texts(sheet: &Sheet) -> impl Iterator<Item = (&String, &Rect)> {
    sheet.items.iter().filter(|item| item.1.opacity > 0.5).filter_map(|item| match &item.0 {
        Item::Text { line, extent, .. } => Some((line, extent)),
        _ => None,
    })
}

fn assert_within_bounds(what: &str, sheet: &Sheet) {
    for (item, _) in &sheet.items {
        let points = match item {
            Item::Stroke(points) | Item::Fill(points) => points.clone(),
            Item::Circle { centre, .. } => vec![*centre],
            Item::Text { extent, .. } => extent.corners(),
        };
        assert!(points.iter().all(|&point| sheet.bounds.holds(point)), "{what}: {item:?}");
    }
    assert!(texts(sheet).all(|text| !text.0.contains("NaN")), "{what}");
}

#[test]
fn no_text_covers_other_text() {
    let labs = LABS.iter().map(|lab| (format!("lab={}&trials=400", lab.name), true));
    let learners =
        LEARNERS.iter().map(|kind| (format!("learner={}&k=5&n=8&trials=200&show=ratio", kind.name), false));
    let mut clashes = Vec::new();
    for (scenario, all) in labs.chain(learners) {
        each_sheet(
            &scenario,
            |place| all || matches!(place, Place::Lead | Place::Side),
            |what, sheet| {
                assert_within_bounds(what, sheet);
                for (index, (line, a)) in texts(sheet).enumerate() {
                    // A line's box includes its leading, which may be shared.
                    let meets = |b: &Rect| {
                        a.right.min(b.right) - a.left.max(b.left) > 0.5
                            && a.bottom.min(b.bottom) - a.top.max(b.top) > 4.0
                    };
                    clashes.extend(
                        texts(sheet)
                            .take(index)
                            .filter(|other| meets(other.1))
                            .map(|other| format!("{what}: {line} on {}", other.0)),
                    );
                }
            },
        );
    }
    assert!(clashes.is_empty(), "{}", clashes.join("\n"));
}

#[test]
fn extreme_scenarios_stay_on_the_sheet() {
    for case in 0..80 {
        let query =
            random_experiment(case, 1e5).scenario.query().with("trials", ["1", "2", "25"][case as usize % 3]);
        each_sheet(
            &query.to_string(),
            |place| case % 8 == 0 || matches!(place, Place::Lead | Place::Side),
            assert_within_bounds,
        );
    }
}

#[test]
fn every_preset_is_a_clean_scenario_of_its_lab() {
    for lab in LABS {
        for preset in Gallery::of(&experiment(&format!("lab={}", lab.name))).presets {
            let read = experiment(preset.scenario);
            assert!(read.lab.name == lab.name && read.scenario.notices.is_empty(), "{}", preset.title);
        }
    }
}

#[test]
fn csv_has_full_digits_errors_and_no_formulas() {
    let row = vec![Cell::from("=1+1, \"x\""), Cell::from(-0.25), Cell::from(&Estimate::new(1.0 / 3.0, 0.01))];
    let csv = Table::new(&["@name", "x", "ratio"], [row]).csv();
    assert_eq!(
        csv,
        "'@name,x,ratio,ratio (standard error)\n\"'=1+1, \"\"x\"\"\",-0.25,0.3333333333333333,0.01\n"
    );
}

#[test]
fn only_the_digits_that_the_error_supports_are_printed() {
    for (estimate, text) in [
        (Estimate::new(1.12034, 0.00262), "1.120 ± 0.003"),
        (Estimate::new(1.12034, 0.0114), "1.120 ± 0.011"),
        (Estimate::new(5.06543e-5, 1.24e-7), "(5.065 ± 0.012)×10⁻⁵"),
        (Estimate::new(-0.0004, 0.03), "0.00 ± 0.03"),
        (Estimate::new(2021.4, 40.0), "2020 ± 40"),
        (Estimate::sampled_maximum(0.171), "≥ 0.17"),
        (Estimate::undefined("infinite under Cauchy data"), "infinite"),
    ] {
        assert_eq!(estimate.to_string(), text);
    }
}
