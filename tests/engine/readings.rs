//! The numbers that lessons quote: their values, their verdicts, and their place in the figure.

use super::{estimates, work};
use crate::draw::Item;
use crate::figure::reading::Reading;
use crate::session::{Session, pictures::Look};
use crate::tally::{Estimate, Formatter};
use serde_json::{Value, json};

const MAJORITY: &str = "lab=variance&learner=majority&problem=threshold&k=5&n=7&trials=600";

fn quoting(scenario: &str, figure: &str, requests: Value) -> (Session, Vec<Reading>) {
    let mut session = Session::default();
    session.load(scenario);
    session.show(vec![figure.to_owned()], 1);
    session.quote(serde_json::from_value(requests).unwrap());
    assert!(session.readings().iter().all(|reading| !reading.settled));
    work(&mut session);
    let readings = session.readings();
    assert!(readings.iter().all(|reading| reading.settled));
    (session, readings)
}

fn said(estimate: &Estimate) -> String {
    Formatter::default().say(estimate)
}

#[test]
fn a_reading_is_the_estimate_of_the_run_that_it_names() {
    let (own, other) = (estimates(MAJORITY), estimates(&MAJORITY.replace("k=5", "k=2")));
    let requests = json!([
        { "of": { "name": "ratio" }, "cuts": [0.5, 1.0, 4.0] },
        { "of": { "name": "ratio", "with": "k=2" } },
        { "of": { "name": "ratio" }, "over": { "name": "ratio", "with": "k=2" } },
        { "of": { "name": "ratio" }, "cuts": [0.5, own["ratio"].position()] },
        { "of": { "name": "no such estimate" }, "cuts": [0.0] },
    ]);
    let (_, readings) = quoting(MAJORITY, "levels", requests);
    let expected = [&own["ratio"], &other["ratio"], &own["ratio"].over(&other["ratio"])].map(said);
    assert_eq!(readings.iter().take(3).map(|it| it.text.clone()).collect::<Vec<_>>(), expected);
    assert_eq!([0, 3, 4].map(|index| readings[index].above), [Some(2), None, None]);
}

#[test]
fn a_figure_prints_each_labelled_reading_once_at_any_width() {
    let requests = json!([
        { "label": "On a bar already", "of": { "name": "var_gen_cv" } },
        { "label": "Worth", "of": { "name": "holdouts_worth" } },
        { "label": "Share", "of": { "name": "ideal" }, "over": { "name": "var_gen_cv" }, "percent": true },
        { "label": "Another run", "of": { "name": "sd_gen_1", "with": "n=3" } },
        { "of": { "name": "excess" } },
    ]);
    let (mut session, readings) = quoting(MAJORITY, "levels", requests);
    for width in [320.0, 700.0] {
        let look = Look { width, height: 400.0, text_scale: 1.0, phase: 1.0 };
        let items = &session.lay_out("levels", look).unwrap().0.items;
        let times = |reading: &Reading| {
            items
                .iter()
                .filter(|it| matches!(&it.0, Item::Text { line, .. } if *line == reading.text))
                .count()
        };
        assert_eq!(readings.iter().map(times).collect::<Vec<_>>(), [1, 1, 1, 1, 0]);
    }
}

#[test]
fn the_statistics_satisfy_their_definitions() {
    let value = |scenario: &str, name: &str| {
        let found = crate::study::statistics::named(name, &super::experiment(scenario), &estimates(scenario));
        found.unwrap().position().unwrap()
    };
    let of = |name| value(MAJORITY, name);
    let entropy = "lab=stability&problem=threshold&learner=entropy&lambda=0.1&k=3&n=5&trials=2";
    for (found, expected) in [
        (of("ideal") + of("covariance_term"), of("var_gen_cv")),
        (of("correlation"), of("cov_12") / of("var_gen_1")),
        (of("sd_gen_1") * of("sd_gen_1"), of("var_gen_1")),
        (of("sd_gen_cv") * of("sd_gen_cv"), of("var_gen_cv")),
        (of("excess"), of("covariance_term") / of("ideal")),
        (of("excess_theorem_2"), 4.0 * (of("beta") / (2.0 * of("var_gen_1"))).sqrt()),
        // (1/(2λN))², with N = 10.
        (value(entropy, "lemma_1_bound"), 0.25),
    ] {
        assert!((found / expected - 1.0).abs() < 1e-9, "{found} {expected}");
    }
}
