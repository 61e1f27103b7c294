//! Every figure, laid out as the page lays it out.

use super::robustness::random_experiment;
use super::{experiment, work};
use crate::draw::{Item, Rect, Sheet};
use crate::figure::Place;
use crate::figure::chart::{Cell, Table};
use crate::lab::LABS;
use crate::learner::LEARNERS;
use crate::session::{Session, pictures::Look};
use crate::tally::{Estimate, Formatter, significant};

/// The plot's size on a 1280×720 screen, and on a phone.
fn sizes(place: Place) -> [[f64; 2]; 2] {
    match place {
        Place::Lead | Place::Aside => [[550.0, 430.0], [328.0, 320.0]],
        Place::Side => [[410.0, 170.0], [328.0, 250.0]],
        Place::Below => [[560.0, 300.0], [328.0, 320.0]],
        Place::Wide => [[1180.0, 340.0], [328.0, 360.0]],
    }
}

/// Runs a scenario, and checks the figures that `keep` names at each size and three points of their animation.
fn faults(
    scenario: &str,
    keep: impl Fn(Place) -> bool,
    check: impl Fn(&Sheet) -> Vec<String>,
) -> Vec<String> {
    let mut found = Vec::new();
    let mut session = Session::default();
    session.load(scenario);
    let mut figures = session.experiment.figures();
    figures.retain(|figure| keep(figure.place));
    session.show(figures.iter().map(|figure| figure.name.to_owned()).collect(), figures.len());
    work(&mut session);
    for figure in figures {
        for [width, height] in sizes(figure.place) {
            for &phase in if figure.needs_scene() { &[0.0, 0.43, 1.0][..] } else { &[1.0] } {
                let what = format!("{} of {scenario} at {width}, {phase}", figure.name);
                let sheet = session
                    .lay_out(figure.name, Look { width, height, text_scale: 1.0, phase })
                    .map(|sheets| sheets.0);
                let faults = sheet.map_or(vec!["not drawn".to_owned()], &check);
                found.extend(faults.iter().map(|fault| format!("{what}: {fault}")));
            }
        }
        let described = session.describe(figure.name).summary + &session.csv(figure.name).unwrap();
        assert!(!described.contains("NaN"), "{} of {scenario}: {described}", figure.name);
    }
    let headline = session.headline();
    assert!(!(headline.title + &headline.detail).contains("NaN"), "{scenario}");
    found
}

fn texts(sheet: &Sheet) -> impl Iterator<Item = (&String, &Rect)> {
    sheet.items.iter().filter(|item| item.1.opacity > 0.5).filter_map(|item| match &item.0 {
        Item::Text { line, extent, .. } => Some((line, extent)),
        _ => None,
    })
}

/// What lies off the sheet, or reads NaN.
fn strays(sheet: &Sheet) -> Vec<String> {
    let is_stray = |item: &&Item| {
        let points = match item {
            Item::Stroke(points) | Item::Fill(points) => points.clone(),
            Item::Circle { centre, .. } => vec![*centre],
            Item::Text { line, .. } if line.contains("NaN") => return true,
            Item::Text { extent, .. } => extent.corners(),
        };
        // The patch behind a label reaches two pixels past it.
        let reach = |point: &[f64; 2]| {
            (0..2).all(|side| (point[side] - sheet.bounds.nearest(*point)[side]).abs() <= 2.01)
        };
        !points.iter().all(reach)
    };
    sheet.items.iter().map(|item| &item.0).filter(is_stray).map(|item| format!("{item:?}")).collect()
}

fn overlaps(sheet: &Sheet) -> Vec<String> {
    // A line's box includes its leading, which may be shared.
    let meet = |a: &Rect, b: &Rect| {
        a.right.min(b.right) - a.left.max(b.left) > 0.5 && a.bottom.min(b.bottom) - a.top.max(b.top) > 4.0
    };
    let pairs = texts(sheet).enumerate().flat_map(|(index, a)| texts(sheet).take(index).map(move |b| (a, b)));
    let has_ink = |text: &str| !text.trim().is_empty();
    pairs
        .filter(|(a, b)| has_ink(a.0) && has_ink(b.0) && meet(a.1, b.1))
        .map(|(a, b)| format!("{} on {}", a.0, b.0))
        .collect()
}

fn untidy(sheet: &Sheet) -> Vec<String> {
    [strays(sheet), overlaps(sheet)].concat()
}

fn on_first_screen(place: Place) -> bool {
    matches!(place, Place::Lead | Place::Side)
}

#[test]
fn no_text_covers_other_text() {
    let labs = LABS.iter().flat_map(|lab| faults(&format!("lab={}&trials=400", lab.name), |_| true, untidy));
    let learners = LEARNERS.iter().map(|kind| format!("learner={}&k=5&n=8&trials=100&show=ratio", kind.name));
    let found: Vec<_> =
        labs.chain(learners.flat_map(|scenario| faults(&scenario, on_first_screen, untidy))).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_no_free_lunch_splits_and_stability_presets_are_tidy() {
    let short = |(lab, trials)| {
        experiment(lab).lab.presets.iter().map(move |it| format!("{}&trials={trials}", it.scenario))
    };
    let scenarios =
        [("lab=nfl", 2000), ("lab=splits", 12), ("lab=stability", 40)].into_iter().flat_map(short);
    let found: Vec<_> = scenarios.flat_map(|scenario| faults(&scenario, on_first_screen, untidy)).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_first_lessons_pictures_are_tidy_and_show_the_labs_own_first_trial() {
    let data = "problem=curve&noise=0.5&m=40&seed=8&learner=ridge&lambda=0.03&k=5&trials=1";
    let splits = format!("lab=splits&{data}&degree=3&schemes=training,kfold");
    let tuning = format!("lab=tuning&{data}&tune=degree&values=1..12");
    let found =
        [&splits, &tuning].map(|scenario| faults(scenario, |place| place == Place::Aside, untidy)).concat();
    assert!(found.is_empty(), "{}", found.join("\n"));

    let (shown, measured) =
        (super::figure(&splits, "new-points").table().rows.concat(), super::estimates(&splits));
    for (cell, name) in shown.iter().zip(["score_training", "error_rate_refit"]) {
        let scored = measured[name].position().unwrap();
        assert!(matches!(cell, Cell::Number(drawn) if (drawn - scored).abs() < 1e-9), "{name}: {cell:?}");
    }
}

#[test]
fn a_band_that_leaves_the_plot_keeps_its_slope() {
    let outline = Rect::sized(10.0, 10.0).confine(&[[0.0, 5.0], [10.0, -50.0], [10.0, 5.0]]);
    assert!(outline.contains(&[1.0, 0.0]), "{outline:?}");
}

#[test]
fn extreme_scenarios_stay_on_the_sheet() {
    let case = |case: u64| {
        let query =
            random_experiment(case, 1e5).scenario.query().with("trials", ["1", "2", "25"][case as usize % 3]);
        faults(&query.to_string(), |place| case.is_multiple_of(8) || on_first_screen(place), strays)
    };
    let found: Vec<_> = (0..80).flat_map(case).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_preset_is_a_clean_scenario_of_its_lab() {
    for lab in LABS {
        for preset in experiment(&format!("lab={}", lab.name)).lab.presets {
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
        (Estimate::infinite("Cauchy data"), "infinite"),
    ] {
        assert_eq!(Formatter::default().say(&estimate), text);
    }
    assert_eq!(
        [significant(3321.4, 2), Table::new(&[""], [vec![12_345.0.into()]]).readable()[0].concat()],
        ["3300", "12345"]
    );
}

#[test]
fn no_two_figures_share_a_title() {
    let (mut owners, mut shared) = (std::collections::BTreeMap::new(), std::collections::BTreeSet::new());
    for lab in LABS {
        let opening = format!("lab={}", lab.name);
        let presets = experiment(&opening).lab.presets.iter().map(|preset| preset.scenario);
        for figure in presets.chain([&*opening]).flat_map(|scenario| experiment(scenario).figures()) {
            let own = (lab.name, figure.name);
            let first = *owners.entry(figure.title.to_lowercase()).or_insert(own);
            shared.extend((first != own).then(|| format!("“{}”: {first:?} and {own:?}", figure.title)));
        }
    }
    assert!(shared.is_empty(), "{shared:#?}");
}
