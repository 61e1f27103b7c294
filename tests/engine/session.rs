//! What a viewer does to one element, without the page.

use super::work;
use crate::draw::Item;
use crate::session::{Session, pictures::Look};

const LOOK: Look = Look { width: 550.0, height: 430.0, text_scale: 1.0, phase: 1.0 };

fn showing(scenario: &str, figure: &str) -> Session {
    let mut session = Session::default();
    session.load(scenario);
    session.show(vec![figure.to_owned()], 1);
    work(&mut session);
    session
}

#[test]
fn nothing_of_the_last_scenario_is_drawn() {
    for figure in ["variance", "trial"] {
        let mut session = showing("trials=200", figure);
        assert!(session.status().done && session.lay_out(figure, LOOK).is_some());
        session.edit("noise", "0.5");
        assert!(session.status().trials == 0 && session.lay_out(figure, LOOK).is_none());
    }
}

#[test]
fn a_wrong_value_or_a_way_of_showing_keeps_the_trials() {
    let mut session = showing("trials=200&k=7", "variance");
    session.edit("k", "one");
    session.edit("show", "ratio");
    session.load(&"x".repeat(9000));
    assert_eq!((session.experiment.scenario.text("k"), session.status().trials), ("7", 200));
}

#[test]
fn dragging_an_example_refits() {
    let mut session = showing("lab=stability&trials=20&k=2&n=10", "replace");
    session.lay_out("replace", LOOK);
    let before = session.describe("replace").summary;
    session.drag("replace", [300.0, 60.0]);
    work(&mut session);
    assert_ne!(session.describe("replace").summary, before);
}

#[test]
fn more_trials_go_on_from_those_at_hand() {
    let mut session = showing("trials=200", "histograms");
    session.edit("trials", "2000");
    assert_eq!(session.status().trials, 200);
    work(&mut session);
    assert_eq!(session.result().estimates.0, showing("trials=2000", "histograms").result().estimates.0);
}

fn with_head_start(scenario: &str, figures: &[&str]) -> (Session, bool) {
    let mut session = Session::default();
    session.load(scenario);
    session.show(figures.iter().map(|&name| name.to_owned()).collect(), figures.len());
    let started = session.head_start();
    (session, started)
}

#[test]
fn a_head_start_gives_a_picture_with_no_job_and_changes_no_digit() {
    for (scenario, figures) in [
        ("trials=999&sweep=k", ["variance", "trial"]),
        ("learner=knn&trials=50&sweep=n", ["variance", "trial"]),
        ("lab=nfl&trials=5000", ["trial", "totals"]),
    ] {
        let (mut session, started) = with_head_start(scenario, &figures);
        assert!(started && !session.head_start(), "{scenario}");
        assert!(figures.iter().all(|figure| session.lay_out(figure, LOOK).is_some()), "{scenario}");
        work(&mut session);
        let json = |report| serde_json::to_string(&report).unwrap();
        assert_eq!(json(session.result()), json(super::report(scenario, 1)));
    }
}

#[test]
fn slow_trials_and_tables_are_left_to_the_workers() {
    for scenario in ["n=10000", "learner=svr", "data=engel&learner=ridge&k=2&n=5"] {
        let (session, started) = with_head_start(scenario, &["variance"]);
        assert!(!started && session.status().trials == 0, "{scenario}");
    }
}

#[test]
fn a_head_start_keeps_to_a_pause() {
    let mut session = showing("trials=200", "histograms");
    session.schedule.set_limit(3);
    session.edit("noise", "0.5");
    assert!(session.head_start() && !session.head_start());
    assert_eq!(session.status().trials, 3);
}

fn words(session: &mut Session, figure: &str) -> String {
    let lines = session.lay_out(figure, LOOK).unwrap().0.items.iter().filter_map(|item| match &item.0 {
        Item::Text { line, .. } => Some(line.as_str()),
        _ => None,
    });
    lines.collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_sweep_of_one_point_gives_the_true_reason() {
    for (lab, figure) in [("variance", "variance"), ("intervals", "coverage-sweep")] {
        let mut prime = showing(&format!("lab={lab}&k=7&n=1&hold=m&trials=50"), figure);
        assert!(words(&mut prime, figure).contains("No other value"), "{lab}");
    }
    let mut slow = showing("problem=linear&dim=100&n=5000&trials=1", "variance");
    assert!(words(&mut slow, "variance").contains("Too slow"));
}

#[test]
fn the_two_labs_advise_the_same_k_and_say_so_when_they_cannot() {
    let advice = |lab: &str, figure: &str, trials: u32| {
        let scenario = format!("lab={lab}&problem=linear&dim=10&k=4&n=10&trials={trials}");
        showing(&scenario, figure).describe(figure).summary.to_lowercase()
    };
    let k =
        |text: String| text.split_once("beyond k = ").unwrap().1.split(['.', ',']).next().map(str::to_owned);
    assert_eq!(k(advice("variance", "which-k", 2000)), k(advice("intervals", "advice", 2000)));
    assert!(advice("variance", "which-k", 1).contains("only one k"));
}

#[test]
fn no_winner_is_named_from_an_error_that_is_in_doubt() {
    for seed in 1..30 {
        let mut session =
            showing(&format!("lab=nfl&dist=t&df=1&show=student&trials=600&seed={seed}"), "student");
        assert!(session.result().estimates["capped_tuned_minus_bayes"].is_cautioned());
        assert!(session.headline().title.contains("cannot be measured reliably"), "{seed}");
    }
}

#[test]
fn a_pinned_sweep_stays_on_the_same_axis_however_that_was_chosen() {
    let mut session = showing("lab=intervals&sweep=k&n=3&trials=120", "coverage-sweep");
    session.pin();
    session.follow("lab=intervals&n=4&trials=120");
    work(&mut session);
    assert!(words(&mut session, "coverage-sweep").contains("Pinned"));
}

#[test]
fn a_run_that_was_not_planned_is_not_called_slow() {
    for figure in ["variance", "learners"] {
        assert!(!words(&mut showing("trials=50", "histograms"), figure).contains("slow"), "{figure}");
    }
}
