//! The Compare lab: its five tests, its pair of learners, and what it says of them.

use super::{assert_agrees, assert_practice_references, estimates, experiment, seeded};
use crate::lab::compare::{Compare, Differences, Test, TestBattery, Tie, Winner};
use crate::learner::LEARNERS;
use crate::problem::Sampling;
use crate::random::{Purpose, Stream};
use crate::sample::Sample;
use crate::scenario::{Form, Group, Query};
use crate::study::Replay;
use crate::study::{Role, SimulationSetup};
use crate::tally::Statistic;
use proptest::prelude::*;

fn refusal(keys: &str) -> String {
    super::checked(&format!("lab=compare&{keys}")).err().unwrap_or_else(|| panic!("{keys} was accepted"))
}

#[test]
fn the_reference_cases_agree() {
    assert_practice_references("compare", 0.25);
}

/// Two runs of three folds. The first run's six examples have fold means 1, 2 and 3.
fn worked_example() -> Differences {
    Differences {
        examples: vec![0.0, 2.0, 1.0, 3.0, 2.0, 4.0],
        folds: vec![1.0, 2.0, 3.0, 0.0, 2.0, 4.0],
        halves: vec![-6.0, -4.0, 1.0, 1.0, 0.0, 4.0, 2.0, 0.0, 3.0, 3.0],
    }
}

#[test]
fn each_statistic_matches_a_worked_example() {
    let (t_2, t_5, z) = (4.30265273, 2.570581836, 1.959963985);
    let expected: [(f64, f64, f64, _); 5] = [
        (2.0, t_2, 1.0 / 3.0, None),
        (2.0, t_5, 2.0 / 6.0, Some(Winner::B)),
        (2.0, t_5, 2.0 * (1.0 / 6.0 + 1.0 / 2.0), None),
        (-6.0, t_5, (2.0 + 8.0 + 2.0) / 5.0, Some(Winner::A)),
        (2.0, z, 10.0 / 6.0 / 6.0, Some(Winner::B)),
    ];
    let verdicts = TestBattery::new(0.95, 3, 2).verdicts(&worked_example(), 0.0);
    for (verdict, (centre, critical, variance, winner)) in verdicts.iter().zip(expected) {
        assert_eq!((verdict.centre, verdict.winner), (centre, winner));
        assert!((verdict.half_width - critical * variance.sqrt()).abs() < 1e-7, "{verdict:?}");
    }
    // scipy.stats.ttest_1samp([1, 2, 3], 0).
    assert!((Statistic::plain(&[1.0, 2.0, 3.0]).p_value(2).unwrap() - 0.0741799002).abs() < 1e-9);
}

#[test]
fn a_test_with_no_variance_says_nothing() {
    let tenths = Differences { examples: vec![0.1; 6], folds: vec![0.1; 6], halves: vec![0.1; 10] };
    assert!(
        TestBattery::new(0.95, 3, 2).verdicts(&tenths, 0.0).iter().all(|verdict| verdict.winner.is_none())
    );
    // Both fit the line exactly, and differ by rounding alone.
    let exact =
        estimates("lab=compare&problem=linear&noise=0&b.learner=ridge&a.lambda=0&b.lambda=1e-300&trials=20");
    assert!(Test::ALL.iter().all(|test| exact.get(test.wins(None)).position() == Some(0.0)));
}

const PAIRS: [(&str, &str, &str); 6] = [
    ("problem=curve", "learner=ridge&degree=3", "learner=knn&t=2"),
    ("problem=curve", "learner=svr", "learner=tree"),
    ("problem=linear&dim=3", "learner=ridge&inputs=first&kernel=gaussian", "learner=svr&inputs=second"),
    ("problem=threshold", "learner=erm", "learner=majority"),
    ("problem=threshold", "learner=entropy", "learner=knn"),
    ("data=penguins", "learner=forest&trees=3", "learner=logistic"),
];

fn pair(problem: &str, a: &str, b: &str) -> String {
    let keys = |prefix: &str, keys: &str| format!("{prefix}{}", keys.replace('&', &format!("&{prefix}")));
    format!("lab=compare&{problem}&{}&{}&trials=6", keys("a.", a), keys("b.", b))
}

proptest! {
    #![proptest_config(seeded(18))]

    #[test]
    fn swapping_the_learners_swaps_the_verdicts(case in 0..PAIRS.len(), m in 6..30, k in 2..6, seed in 0..99) {
        let (problem, a, b) = PAIRS[case];
        let run = |a, b| estimates(&format!("{}&m={m}&k={k}&repeats=2&level=0.6&seed={seed}", pair(problem, a, b)));
        let (forward, backward) = (run(a, b), run(b, a));
        prop_assert_eq!(forward["difference"].position(), backward["difference"].position().map(|it| -it));
        for test in Test::ALL {
            prop_assert_eq!(forward.get(test.wins(Some(Winner::A))), backward.get(test.wins(Some(Winner::B))));
            prop_assert_eq!(forward.get(test.wins(Some(Winner::B))), backward.get(test.wins(Some(Winner::A))));
        }
    }

    #[test]
    fn identical_learners_say_nothing(case in 0..PAIRS.len(), m in 6..30, seed in 0..99) {
        let (problem, a, _) = PAIRS[case];
        let measured = estimates(&format!("{}&m={m}&k=3&repeats=2&level=0.5&seed={seed}", pair(problem, a, a)));
        prop_assert_eq!(measured["difference"].position(), Some(0.0));
        prop_assert!(Test::ALL.iter().all(|test| measured.get(test.wins(None)).position() == Some(0.0)));
    }
}

#[test]
fn the_replayed_trial_is_the_one_that_was_counted() {
    let mut study = experiment("lab=compare&level=0.7").study;
    for trial in 0..8 {
        let scene = study.replay(1, &mut Replay { trial, ..Replay::default() }).unwrap();
        let scene = scene.get::<crate::lab::compare::PairScene>().unwrap();
        let tally = study.run(1, trial..trial + 1).unwrap();
        let counted = study.estimates(&tally);
        assert_eq!(counted["difference"].position(), Some(scene.truth));
        // A mean of differences and a difference of means round differently.
        let agrees = |([a, b], difference): (&[f64; 2], &f64)| (a - b - difference).abs() < 1e-14 * (a + b);
        assert!(scene.scores.len() == 10 && scene.scores.iter().zip(&scene.differences).all(agrees));
        for (test, verdict) in Test::ALL.into_iter().zip(scene.verdicts.iter().copied()) {
            assert_eq!(
                counted.get(test.wins(verdict.winner)).position(),
                Some(f64::from(verdict.winner.is_some()))
            );
        }
    }
}

/// Least squares on p of the inputs takes the others for noise, and errs by σ²(1 + p/(m − p − 1)).
#[test]
fn least_squares_on_half_of_the_inputs_errs_as_theory_says() {
    let measured = estimates("lab=compare&dim=5&a.lambda=0&b.lambda=0&m=30&k=2&repeats=1&trials=4000");
    assert_agrees("A", &measured["error_rate_a"], (1.0 + 3.0 / 5.0) * (1.0 + 2.0 / 27.0), 0.0);
    assert_agrees("B", &measured["error_rate_b"], (1.0 + 2.0 / 5.0) * (1.0 + 3.0 / 26.0), 0.0);
}

#[test]
fn a_kernel_on_half_of_the_inputs_has_its_exact_error() {
    let query = Query::parse(&pair(
        "problem=linear&dim=5",
        "learner=ridge&inputs=first&kernel=gaussian",
        "learner=ridge&inputs=second&kernel=gaussian",
    ))
    .unwrap();
    let supplied = Default::default();
    let mut form = Form::new(&query, &supplied);
    let roles = ["a.", "b."].map(|prefix| Role { prefix, ..Role::ONLY });
    let (setup, problem) = SimulationSetup::keys(&mut form, &roles, Sampling::Distinct);
    let scope = setup.scope(&mut form, &*problem, 20, 20);
    let validators =
        setup.scoring_keys(&mut form, &*problem, scope, crate::study::Metrics::All).build(&*problem);
    let [mut train, mut test]: [Sample; 2] = Default::default();
    problem.draw(&mut Stream::new(1, 0, Purpose::Examples), 20, &mut train);
    problem.draw(&mut Stream::new(1, 1, Purpose::Examples), 50_000, &mut test);
    for mut validator in validators {
        validator.prepare(&train, 1, 0);
        validator.fit(train.all()).unwrap();
        let exact = problem.error_rate(&validator.hypothesis, validator.loss);
        let sampled = Statistic::plain(validator.losses_on(&test));
        assert!((sampled.centre - exact).abs() < super::TOLERANCE * sampled.se, "{sampled:?} and {exact}");
    }
}

#[test]
fn a_tie_is_declared_only_where_it_follows_from_the_definitions() {
    for (keys, tie) in [
        ("", Some(Tie::Mirrored)),
        (
            "problem=linear&dim=4&a.learner=svr&b.learner=svr&a.inputs=second&b.inputs=first",
            Some(Tie::Mirrored),
        ),
        ("dim=9", None),
        ("a.lambda=0.2", None),
        ("problem=linear&dim=4&b.learner=ridge&a.inputs=first", None),
        ("problem=linear&dim=4&b.learner=svr&a.inputs=first&b.inputs=second", None),
        ("problem=linear&b.learner=ridge", Some(Tie::Identical)),
        ("problem=threshold&noise=0.5", Some(Tie::CoinFlips)),
        ("problem=curve&noise=0.5", None),
    ] {
        assert_eq!(
            experiment(&format!("lab=compare&{keys}")).study_as::<Compare>().unwrap().tie,
            tie,
            "{keys}"
        );
    }
}

#[test]
fn a_refusal_names_the_key() {
    for (keys, start) in [
        ("a.learner=ridge&b.learner=erm", "b.learner must be"),
        ("a.learner=logistic&b.learner=svr", "b.learner must be"),
        ("a.learner=knn&b.learner=tree&problem=linear", "problem must be"),
        ("a.learner=nothing", "a.learner must be"),
        ("b.learner=knn&b.t=31&m=60", "b.t must be a whole number from 1 to 30"),
        ("problem=linear&a.inputs=third", "a.inputs must be all, first or second"),
        ("problem=linear&dim=1&b.inputs=first", "b.inputs must be"),
        ("m=8&k=9", "k must be"),
        ("data=engel&m=200", "m must be"),
        ("repeats=0", "repeats must be"),
    ] {
        assert!(refusal(keys).starts_with(start), "{keys}: {}", refusal(keys));
    }
}

#[test]
fn either_learner_can_be_chosen_alone_or_from_any_other() {
    for start in ["", "&problem=threshold", "&data=penguins"] {
        let from = experiment(&format!("lab=compare{start}"));
        let in_sight = from.scenario.entries.iter().filter(|entry| entry.param.group == Group::Main);
        assert_eq!(in_sight.count(), 5);
        for (key, kind) in
            ["a.learner", "b.learner"].iter().flat_map(|key| LEARNERS.iter().map(move |kind| (key, kind)))
        {
            let next = from
                .edited(key, kind.name)
                .unwrap_or_else(|mistake| panic!("{start}, {key}={}: {mistake:?}", kind.name));
            assert_eq!(experiment(&next.scenario.to_string()).scenario.text(key), kind.name);
            assert_eq!(experiment(&format!("lab=compare&{key}={}", kind.name)).scenario.text(key), kind.name);
        }
    }
}

#[test]
fn the_opening_pair_is_spelt_out_and_inputs_are_otherwise_all() {
    let opening = experiment("lab=compare").scenario;
    assert!(opening.to_string().contains("a.inputs=first") && opening.notices.is_empty());
    assert_eq!(experiment(&opening.to_string()).scenario.to_string(), opening.to_string());
    assert_eq!(experiment("lab=compare&problem=linear").scenario.text("a.inputs"), "all");
    assert_eq!(
        experiment("lab=compare").edited("b.learner", "svr").unwrap().scenario.text("b.inputs"),
        "second"
    );
}
