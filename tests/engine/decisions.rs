//! The decisions behind headlines and captions, apart from their words.

use super::{assert_agrees, estimates, experiment, figure, on_run};
use crate::figure::Outcome;
use crate::figure::chart::{Cell, Shape};
use crate::lab::compare::Winner;
use crate::lab::compare::sample_size::{Needed, needed};
use crate::lab::compare::truth::TrueOrder;
use crate::lab::intervals::Intervals;
use crate::lab::intervals::diagnosis::{Diagnosis, diagnosis};
use crate::lab::splits::ranking::MethodRanking;
use crate::lab::stability::{Notion, Tail};
use crate::schedule::Run;
use crate::study::enough_folds::{enough, is_settled};
use crate::tally::{Estimate, Side};

#[test]
fn a_line_crosses_a_level_in_log_x_unless_it_starts_at_zero() {
    let crossing = |from: f64| {
        Estimate::crossing([&(from, Estimate::new(1.0, 0.1)), &(4.0, Estimate::exact(-1.0))], 0.0)
    };
    let [logarithmic, linear] = [1.0, 0.0].map(|from| crossing(from).pair().unwrap());
    assert!((logarithmic.0 - 2.0).abs() < 1e-12 && (logarithmic.1 - 0.05 * 4f64.ln()).abs() < 1e-12);
    assert!((linear.0 - 2.0).abs() < 1e-12 && (linear.1 - 0.1).abs() < 1e-12);
}

fn needed_at(powers: [f64; 3], se: f64) -> Needed {
    needed(
        &[100.0, 400.0, 1600.0].into_iter().zip(powers.map(|it| Estimate::new(it, se))).collect::<Vec<_>>(),
    )
}

#[test]
fn the_size_is_read_off_where_the_power_last_passes_the_mark() {
    let Needed::About(size, [400.0, 1600.0]) = needed_at([0.85, 0.7, 0.9], 0.01) else { panic!() };
    let (value, se) = size.pair().unwrap();
    assert!((value - 800.0).abs() < 1e-9 && (se - 800.0 * 4f64.ln() * 0.05).abs() < 1e-9, "{size:?}");
}

#[test]
fn a_bound_is_given_only_where_the_power_is_sure() {
    assert_eq!(needed_at([0.81, 0.9, 0.95], 0.01), Needed::AtMost(400.0));
    assert_eq!(needed_at([0.1, 0.5, 0.79], 0.01), Needed::MoreThan(400.0));
    assert_eq!(needed_at([0.7, 0.75, 0.79], 0.1), Needed::Unknown);
}

#[test]
fn the_examples_that_are_said_to_be_enough_are() {
    let scenario = "lab=compare&a.learner=ridge&b.learner=knn&k=5&repeats=1&trials=400";
    let Shape::Curve(powers) = figure(scenario, "examples").panels.remove(1).1.marks.pop().unwrap().shape
    else {
        panic!("the power is drawn last")
    };
    let Needed::About(size, _) = needed(&powers) else { panic!("{powers:?}") };
    let power = &estimates(&format!("{scenario}&m={}&seed=2", size.position().unwrap().round()))["says_a_corrected_t"];
    assert_agrees("the power", power, 0.8, 0.02);
}

#[test]
fn only_a_known_tie_makes_a_verdict_a_false_alarm() {
    for (keys, truth) in [
        ("", TrueOrder::Tied),
        ("b.lambda=0.1001", TrueOrder::Undecided(Outcome::TooClose)),
        ("a.learner=knn&b.learner=ridge&k=5&repeats=2", TrueOrder::Better(Winner::B)),
    ] {
        assert_eq!(on_run(&format!("lab=compare&trials=300&{keys}"), TrueOrder::of), truth, "{keys}");
    }
}

#[test]
fn the_diagnosis_names_the_main_cause() {
    for (keys, cause) in [
        ("learner=ridge&n=50&trials=20000", Diagnosis::Holds),
        ("trials=300", Diagnosis::Unclear),
        ("learner=majority&n=21&trials=2000", Diagnosis::Correlated),
        ("data=engel&n=5&trials=2000", Diagnosis::Skewed),
        ("learner=erm&noise=0&n=5&trials=2000", Diagnosis::NoWidth),
        ("problem=linear&dim=30&k=2&n=50&method=all_pairs&truth=refit&trials=2000", Diagnosis::Refitting),
    ] {
        let scenario = format!("lab=intervals&{keys}");
        let experiment = experiment(&scenario);
        let study: &Intervals = experiment.study_as().unwrap();
        let found = diagnosis(study, &estimates(&scenario), study.method);
        assert_eq!(found, cause, "{keys}");
    }
}

#[test]
fn a_larger_k_must_gain_clearly_and_usefully() {
    let points = |se| {
        [(2.0, 1.3), (5.0, 1.03), (10.0, 1.0), (20.0, 1.01)].map(|(k, miss)| (k, Estimate::new(miss, se)))
    };
    assert_eq!([0.001, 0.2].map(|se| enough(&points(se))), [Some(1), Some(0)]);
    assert!(is_settled(&points(0.001), 1) && !is_settled(&points(0.2), 0));
}

#[test]
fn which_k_tries_the_usual_small_values() {
    let rows = figure("n=200&trials=40", "which-k").table().rows;
    assert_eq!(
        rows.iter().take(5).map(|row| row[0].clone()).collect::<Vec<_>>(),
        [2.0, 4.0, 5.0, 8.0, 10.0].map(Cell::from)
    );
}

/// The advised scheme, the one that is set against it, and how the second's miss stands to the first's.
fn schemes(keys: &str) -> (&'static str, &'static str, Outcome) {
    on_run(keys, |run| {
        let ranked = MethodRanking::of(run.experiment.study_as().unwrap(), run);
        let (best, name) = (ranked.advised(), |place| ranked.method(place).kind.name);
        let simple = ranked.simple_choice(best).unwrap();
        (name(best), name(simple), ranked.compare(simple, best))
    })
}

#[test]
fn a_scheme_is_called_better_only_on_sound_evidence() {
    let presets = experiment("lab=splits").lab.presets;
    let patients = presets.iter().find(|preset| preset.scenario.contains("problem=groups")).unwrap().scenario;
    assert_eq!(schemes(&format!("{patients}&trials=500")), ("grouped", "kfold", Outcome::Above));
    assert_eq!(schemes("lab=splits&schemes=kfold,loo&m=10&k=10&learner=knn&trials=300").2, Outcome::TooClose);
    assert_eq!(schemes("lab=splits&trials=1").2, Outcome::Unreliable);
}

#[test]
fn a_scheme_with_a_cautioned_miss_does_not_tie_with_the_best() {
    on_run("lab=splits&problem=groups&test=0.05&spread=0.1&trials=2500", |run| {
        assert!(
            run.estimates()["rmse_holdout"].is_cautioned() && !run.estimates()["rmse_grouped"].is_cautioned()
        );
        let ranked = MethodRanking::of(run.experiment.study_as().unwrap(), run);
        let holdout =
            ranked.order.iter().copied().find(|&it| ranked.method(it).kind.name == "holdout").unwrap();
        assert_ne!(ranked.compare(holdout, ranked.best()), Outcome::TooClose);
    });
}

#[test]
fn lemmas_1_and_2_bound_beta_from_both_sides() {
    on_run("lab=stability&learner=entropy&k=3&n=5&trials=2000", |run: &Run| {
        let (beta, tail) = (&run.estimates()["beta"], |notion| Tail::of(run.tally(), notion));
        for notion in [Notion::Hypothesis, Notion::L1] {
            assert_eq!(tail(notion).upper_bound(notion, 1.0).against_other(beta), Side::Above, "{notion:?}");
        }
        let lower = tail(Notion::Error).lower_bound();
        assert_eq!([lower.against(0.0), lower.against_other(beta)], [Side::Above, Side::Below]);
    });
}
