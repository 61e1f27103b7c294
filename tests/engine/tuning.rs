//! The tuning lab: its reference values, its fast paths, its rules and its refusals.

use super::{assert_agrees, assert_practice_references, estimates, experiment, report, seeded};
use crate::lab::tuning::Tuning;
use crate::random::{Purpose, Stream};
use crate::resample::{KFold, Scheme, Splits, bootstrap::Bootstrap};
use crate::sample::Sample;
use crate::scenario::Input;
use crate::study::{Experiment, Replay};
use crate::tally::Side;
use crate::validate::Scores;
use proptest::prelude::*;

fn tuning(keys: &str) -> Box<Tuning> {
    super::simulation(&format!("lab=tuning&{keys}"))
}

fn values(keys: &str) -> Vec<f64> {
    tuning(keys).grid.values
}

#[test]
fn it_meets_the_references() {
    assert_practice_references("tuning", 0.5);
}

#[test]
fn every_fast_path_scores_as_plain_refits_do() {
    for keys in [
        "tune=degree",
        "tune=degree&lambda=0&values=0,1,2,5,12,30",
        "tune=degree&learner=ridge&m=6&k=3&inner=2&lambda=0",
        "tune=lambda&values=0,1e-9,0.01,1&degree=6",
        "tune=lambda&kernel=gaussian",
        "problem=linear&dim=30&values=0,0.1,10",
        "data=penguins&learner=ridge&values=0,0.1,10",
        "learner=knn&values=1..12",
        "learner=knn&problem=curve&values=1,2,7,19",
        "learner=knn&data=penguins&values=1..8",
        "learner=knn&data=engel",
        "learner=tree&values=0,1,2,5,40",
        "learner=tree&problem=curve",
        "learner=tree&data=penguins&values=0..4",
        "learner=tree&data=penguins&target=sex&metric=brier",
        "learner=tree&data=engel",
        "learner=lasso&tune=lambda&degree=12",
        "learner=lasso&problem=linear&dim=40",
        "learner=lasso&data=penguins&metric=log_loss&text=omit&k=3",
        "learner=lasso&data=engel&degree=3",
        "learner=logistic&data=penguins&metric=log_loss&k=3&values=0.001,0.1,1",
        "learner=ridge&data=engel&degree=3",
        "learner=stepwise&problem=linear&dim=12",
        "learner=boost&values=1,2,10&depth=2",
        "learner=boost&problem=threshold&values=1,5",
        "learner=boost&data=penguins&metric=brier&values=1,4&k=3",
    ] {
        let (mut fast, mut plain) = (tuning(keys), tuning(keys));
        assert!(plain.tuned.candidates.path.take().is_some(), "{keys}");
        let (mut sample, mut splits, mut scores) =
            (Sample::default(), Splits::default(), <[Scores; 2]>::default());
        for trial in 0..8 {
            let stream = &mut Stream::new(3, trial, Purpose::Examples);
            fast.problem.draw(stream, fast.m, &mut sample);
            let scheme: &dyn Scheme =
                if trial < 6 || fast.m < 20 { &KFold { k: fast.folding.k } } else { &Bootstrap };
            scheme.split(&sample, stream, &mut splits);
            fast.tuned.candidates.score(&sample, &splits, stream, &mut scores[0]).unwrap();
            plain.tuned.candidates.score(&sample, &splits, stream, &mut scores[1]).unwrap();
            for (a, b) in scores[0].means.iter().zip(&scores[1].means) {
                assert!((a - b).abs() <= 1e-6 * b.abs() + 1e-12, "{keys}, trial {trial}: {a} and {b}");
            }
        }
    }
}

#[test]
fn the_nested_score_is_that_of_each_folds_own_winner() {
    let scene = experiment("lab=tuning").study.replay(1, &mut Replay::default()).unwrap();
    let scene = scene.get::<crate::lab::tuning::TuningScene>().unwrap();
    for fold in &scene.outer {
        assert!(fold.inner_scores.iter().all(|&score| score >= fold.inner_scores[fold.pick]));
    }
    let mean = scene.outer.iter().map(|fold| fold.score).sum::<f64>() / 10.0;
    assert!((mean - scene.nested).abs() < 1e-12);
    let picked = estimates("lab=tuning&trials=1")["score_picked"].position();
    assert_eq!(picked, Some(scene.fits[scene.pick].score));
}

#[test]
fn on_coin_flips_only_the_nested_score_is_honest() {
    let found = estimates("lab=tuning&learner=knn&noise=0.5&k=5&values=1..15&trials=3000");
    assert_agrees("the truth", &found["error_picked"], 0.5, 0.0);
    assert_agrees("nested", &found["score_nested"], 0.5, 0.0);
    assert_eq!(found["optimism"].against(0.05), Side::Above);
}

#[test]
fn the_candidates_agree_with_runs_of_their_own() {
    let all = report("lab=tuning&values=5,1,3&trials=40", 1).candidates.unwrap();
    assert_eq!(all.iter().map(|it| it.x).collect::<Vec<_>>(), [1.0, 3.0, 5.0]);
    let at = |place: usize, name: &str| all[place].estimates[name].position().unwrap();
    assert!(((0..3).map(|place| at(place, "picked")).sum::<f64>() - 1.0).abs() < 1e-12);
    let [alone, two] = ["3", "1,3"].map(|values| estimates(&format!("lab=tuning&values={values}&trials=40")));
    for (own, other) in [
        (at(1, "cv"), &alone["score_picked"]),
        (at(1, "cv"), &alone["score_nested"]),
        (at(1, "true"), &alone["error_oracle"]),
        (at(1, "optimism_so_far"), &two["optimism"]),
    ] {
        assert!((own - other.position().unwrap()).abs() < 1e-9);
    }
    assert!(report("trials=2", 1).candidates.is_none());
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_order_of_the_values_does_not_matter(values in Just(vec![1, 2, 3, 3, 6, 9]).prop_shuffle(), seed in 0..99u32) {
        let json = |values: &str| {
            serde_json::to_string(&report(&format!("lab=tuning&learner=knn&values={values}&seed={seed}&trials=5"), 1)).unwrap()
        };
        prop_assert_eq!(json(&format!("{values:?}")), json("1,2,3,6,9"));
    }

    /// No tree on these few examples is so deep, and every noise-free fit is exact but for rounding.
    #[test]
    fn a_tie_goes_to_the_simplest(seed in 0..1000u32) {
        for keys in ["learner=tree&values=60,40,50", "problem=linear&noise=0&values=0,1e-30,1e-25"] {
            let first = &report(&format!("lab=tuning&{keys}&seed={seed}&trials=5"), 1).candidates.unwrap()[0];
            prop_assert_eq!(first.estimates["picked"].position(), Some(1.0));
            prop_assert_eq!(first.estimates["picked_one_se"].position(), Some(1.0));
        }
    }
}

#[test]
fn values_are_read_as_people_type_them_and_the_simplest_comes_first() {
    for typed in ["1,2,3", "3 2 1", "[1, 2, 3]", "1;2;3;", "1..3", "1-3", "3,1:2,2"] {
        assert_eq!(values(&format!("values={typed}")), [1.0, 2.0, 3.0], "{typed}");
    }
    for typed in ["0.01,0.1,100", "0,01; 0,1; 100", "1e-2 1e-1 1e+2"] {
        assert_eq!(values(&format!("tune=lambda&values={typed}")), [100.0, 0.1, 0.01], "{typed}");
    }
    assert_eq!(values("learner=knn&values=1,5"), [5.0, 1.0]);
    assert_eq!(values("learner=erm&values=0,8,2"), [2.0, 8.0, 0.0]);
}

#[test]
fn a_refusal_names_its_key() {
    for (keys, key, says) in [
        ("values=", "values", "not empty"),
        ("values=,", "values", "1 to 200"),
        ("values=1,two", "values", "“two”"),
        ("values=1.5", "values", "whole"),
        ("values=101", "values", "0 to 100"),
        ("learner=knn&k=5&values=1,20", "values", "1 to 19"),
        ("tune=lambda&values=0..999999", "values", "1 to 200"),
        ("tune=lambda&values=0,01,0,1", "values", "commas"),
        ("tune=lambda&values=0,1 0,5", "values", "commas"),
        ("tune=depth&values=1,2", "tune", "degree or lambda"),
        ("problem=linear&tune=degree", "tune", "must be lambda"),
        ("learner=majority&tune=t", "learner", "not “majority”"),
        ("problem=language", "problem", "not “language”"),
        ("m=3", "m", "from 4"),
        ("m=10&k=5&inner=9", "inner", "2 to 8"),
    ] {
        let refusal = super::checked(&format!("lab=tuning&{keys}")).err().expect(keys);
        assert!(refusal.contains(says) && refusal.starts_with(key), "{keys}: {refusal}");
    }
}

#[test]
fn every_setting_of_every_learner_on_the_menu_can_be_tuned() {
    let options = |experiment: &Experiment, key: &str| match &experiment.scenario.entry(key).unwrap().input {
        Input::Choice(choices) => choices.iter().map(|choice| choice.value.clone()).collect::<Vec<_>>(),
        _ => panic!("{key} is no menu"),
    };
    let (start, mut tuned) = (experiment("lab=tuning&m=12&k=2&inner=2"), 0);
    for learner in options(&start, "learner") {
        let with_learner = start.edited("learner", &learner).unwrap();
        for key in options(&with_learner, "tune") {
            let mut next = experiment(&with_learner.edited("tune", &key).unwrap().scenario.to_string());
            let tally = next.study.run(1, 0..1).unwrap();
            assert!(
                next.study.candidates(&tally).len() > 1 && next.scenario.notices.is_empty(),
                "{learner}, {key}"
            );
            tuned += 1;
        }
    }
    assert!(tuned >= 12);
}

#[test]
fn a_large_sample_frees_its_buffers_and_keeps_its_scores() {
    let [few, many] = ["1,2", "1..60"].map(|values| {
        let scenario = format!("lab=tuning&learner=erm&m=2000&k=2&inner=2&values={values}&trials=1");
        report(&scenario, 1).candidates.unwrap().remove(1).estimates
    });
    assert_eq!([&few["cv"], &few["true"]], [&many["cv"], &many["true"]]);
}

#[test]
fn fewer_examples_keep_the_values_that_still_fit() {
    let next = experiment("lab=tuning&learner=knn&values=1,5,15").edited("m", "15").unwrap();
    assert_eq!((next.scenario.text("values"), next.scenario.notices.len()), ("1,5", 1));
    let linear = experiment("lab=tuning").edited("problem", "linear").unwrap();
    assert_eq!(experiment(&linear.scenario.to_string()).scenario.text("tune"), "lambda");
}

#[test]
fn with_groups_the_nested_score_leaks_only_in_random_folds() {
    let [random, usual] = ["&scheme=kfold", ""].map(|scheme| {
        estimates(&format!("lab=tuning&problem=groups&learner=knn&m=60&k=3&trials=400{scheme}"))["optimism_nested"].clone()
    });
    assert_eq!([random.against(0.1), usual.against(0.1)], [Side::Above, Side::Below]);
}

#[test]
fn the_nested_score_is_recommended_only_where_it_is_not_optimistic() {
    let advice = |keys: &str| {
        let mut session = crate::session::Session::default();
        session.load(&format!("lab=tuning&learner=knn&values=1,3&k=2&inner=2&trials=2&{keys}"));
        session.show(vec!["nested".to_owned()], 1);
        super::work(&mut session);
        session.describe("nested").summary.contains("Report")
    };
    assert!(advice("problem=groups") && !advice("problem=series") && !advice("problem=groups&scheme=kfold"));
}

#[test]
fn a_tuned_tube_is_not_its_own_judge() {
    let candidates =
        report("lab=tuning&learner=svr&tune=epsilon&values=0.1,50&trials=3", 1).candidates.unwrap();
    // So wide a tube predicts 0 everywhere.
    assert!((candidates[0].estimates["true"].position().unwrap() - 0.75).abs() < 1e-6);
}

#[test]
fn a_pick_at_the_edge_of_the_grid_is_reported() {
    let caution = |values: &str| {
        let scenario =
            format!("lab=tuning&learner=ridge&problem=curve&m=50&tune=degree&values={values}&trials=400");
        super::evaluate::finished(&scenario, |experiment, view| {
            crate::figure::Context::new(experiment, view).headline().caution
        })
    };
    let is_reported =
        |values| caution(values).is_some_and(|it| it.contains(crate::scenario::params::VALUES.label));
    assert!(is_reported("0,1") && !is_reported("0,1,3,12"));
}
