//! The Leaks lab, against the reference values, and its fast path against the pipeline.

use super::{assert_agrees, estimates, study};
use crate::lab::leaks::Leaks;

#[test]
fn the_fast_path_matches_the_pipeline() {
    for settings in [
        "m=23&dim=61&keep=7&k=4",
        "m=18&dim=9&keep=9&k=18&t=4",
        "m=25&dim=30&keep=1&k=2&t=3",
        "leak=oversample&m=31&rare=0.2&copies=3&k=4&t=2",
        "leak=oversample&m=12&rare=0.1&copies=9&k=12&t=5&dim=1",
        "leak=oversample&m=20&copies=1",
        "leak=scale&m=17&dim=6&k=3&t=3",
    ] {
        let [mut fast, mut plain] = [(); 2].map(|()| study::<Leaks>(&format!("lab=leaks&{settings}")));
        assert!(plain.fast.take().is_some());
        for trial in 0..8 {
            let [a, b] = [&mut fast, &mut plain].map(|it| it.scores(5, trial).unwrap());
            assert!(
                (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 1e-12,
                "{settings}, trial {trial}: {a:?}, {b:?}"
            );
        }
    }
}

#[test]
fn selecting_first_leaks_for_every_learner_that_uses_its_inputs() {
    for learner in ["ridge", "svr", "logistic", "tree", "forest&trees=10"] {
        let found = estimates(&format!("lab=leaks&learner={learner}&m=20&dim=200&keep=4&k=4&trials=120"));
        assert_agrees(learner, &found["score_inside"], 0.5, 0.0);
        let (outside, se) = found["score_outside"].pair().unwrap();
        assert!(outside + super::TOLERANCE * se < 0.5, "{learner}: {outside}");
    }
}

#[test]
fn every_reference_case_agrees() {
    super::assert_practice_references("leaks", 0.25);
}

#[test]
fn with_fair_coins_an_honest_score_is_a_half() {
    for settings in ["leak=scale&m=20&t=3", "m=12&dim=40&keep=3&k=3&t=2"] {
        assert_agrees(
            settings,
            &estimates(&format!("lab=leaks&{settings}&trials=3000"))["score_inside"],
            0.5,
            0.0,
        );
    }
}

#[test]
fn an_impossible_setting_names_its_key() {
    for (settings, key) in [
        ("dim=10&keep=11", "keep"),
        ("dim=10001", "dim"),
        ("m=100000&dim=10000", "dim"),
        ("m=8&k=9", "k"),
        ("m=10&k=2&t=6", "t"),
        ("leak=oversample&m=20&rare=0.01", "rare"),
        ("leak=oversample&rare=1", "rare"),
        ("leak=oversample&m=90000&copies=5", "copies"),
        ("leak=impute", "leak"),
    ] {
        let message = super::checked(&format!("lab=leaks&{settings}")).err().unwrap();
        assert!(message.starts_with(&format!("{key} must be")), "{settings}: {message}");
    }
}
