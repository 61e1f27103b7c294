//! The No Free Lunch study against references, closed forms and a plain version of one trial.

use super::{assert_agrees, assert_references, estimates, experiment, report};
use crate::lab::nfl::bayes::{DEGREES, Posterior, degree_prior};
use crate::lab::nfl::contest::{Bayesian, ChoiceMethod, Contest, Distance};
use crate::lab::nfl::estimator::Estimator;
use crate::lab::nfl::points::sort_lanes;
use crate::lab::nfl::simulator::{Simulator, TrialPoints};
use crate::lab::nfl::theorem;
use crate::lab::nfl::tuning::most_likely_centre;
use crate::lab::nfl::{Nfl, kept_decisions};
use crate::study::Replay;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn contest(keys: &str) -> Contest {
    experiment(&format!("lab=nfl&{keys}")).study_as::<Nfl>().unwrap().contest.clone()
}

#[test]
fn every_reference_case_agrees() {
    assert_references(include_str!("../fixtures/nfl.json"), 0.25);
}

#[test]
fn exact_values_hold() {
    let paper = estimates("lab=nfl&trials=2e7");
    assert_agrees("A", &paper["mse_a"], 1.0 / 16.0, 0.0);
    assert_agrees("B", &paper["mse_b"], 3.413_735, 0.0);
    // The mean of Cauchy points is Cauchy, and E[min(X², 1)] is then 2/π.
    let capped = std::f64::consts::FRAC_2_PI;
    assert_agrees("Cauchy", &estimates("lab=nfl&dist=cauchy")["capped_a"], capped, 0.0);
    let mix = estimates("lab=nfl&dist=mix&prior=0.3&n=100&trials=1e5");
    assert_agrees("mix", &mix["capped_a"], 0.3 * capped + 0.7 / 100.0, 0.0);
}

#[test]
fn standard_errors_cover_the_truth_95_times_in_100() {
    let covers = |seed: &u32| {
        let run = report(&format!("lab=nfl&trials=4000&seed={seed}"), 1).estimates;
        let (low, high) = run["c_minus_a"].interval().unwrap();
        (low..high).contains(&0.512_425)
    };
    assert!((365..=395).contains(&(0..400).filter(covers).count()));
}

#[test]
fn digits_do_not_depend_on_threads() {
    for keys in ["trials=300001", "dist=t&b=p50&k=3&trials=20003", "dist=mix&select=loo&trials=20002"] {
        let scenario = format!("lab=nfl&{keys}");
        assert_eq!(report(&scenario, 1).estimates, report(&scenario, 3).estimates);
    }
}

#[test]
fn expectations_that_do_not_exist_are_infinite() {
    for (keys, expected) in [
        ("dist=cauchy&b=p50", [false, true, false]),
        ("dist=cauchy&b=p50&score=absolute&k=5", [false, true, true]),
        // Two outliers of like size are enough to make leave-one-out take the mean.
        ("dist=cauchy&b=p50&select=loo", [false, true, false]),
        ("dist=cauchy&b=p50&n=4", [false, false, false]),
        ("dist=cauchy&a=p40,p60&b=p100", [true, false, false]),
        ("dist=mix&prior=0.001&b=p50", [false, true, false]),
        ("dist=mix&prior=0", [true, true, true]),
        ("dist=t&df=2&b=p50", [false, true, true]),
        ("dist=t&df=2.5", [true, true, true]),
    ] {
        let run = estimates(&format!("lab=nfl&trials=1000&{keys}"));
        assert_eq!(["mse_a", "mse_b", "mse_c"].map(|name| !run[name].is_infinite()), expected, "{keys}");
        assert!(["capped_a", "capped_b", "capped_c"].iter().all(|name| run[name].pair().is_some()));
    }
    assert!(estimates("lab=nfl&trials=1000&dist=t&df=3")["mse_a"].is_cautioned());
}

#[test]
fn wrong_values_name_their_key() {
    for (keys, key) in [
        ("b=p101", "b"),
        ("a=", "a"),
        ("b=pnan", "b"),
        ("k=0", "k"),
        ("n=99999&k=2", "k"),
        ("n=1&select=loo", "n"),
        ("dist=t&df=0", "df"),
        ("dist=mix&prior=2", "prior"),
    ] {
        let message = super::checked(&format!("lab=nfl&{keys}")).err().unwrap();
        assert!(message.starts_with(&format!("{key} must be")), "{message}");
    }
    assert_eq!(contest("A=MEDIAN&b=P40, p60"), contest("a=p50&b=p40,p60"));
}

#[test]
fn equal_estimators_tie_and_a_tie_goes_to_a() {
    for keys in ["a=p50&b=p50", "n=2&b=p50", "n=1", "n=3&b=p0,p50,p100&score=absolute&k=2"] {
        let run = estimates(&format!("lab=nfl&trials=5000&{keys}"));
        assert_eq!(
            (run["prefers_b"].position(), run["c_minus_a"].position()),
            (Some(0.0), Some(0.0)),
            "{keys}"
        );
    }
}

#[test]
fn a_search_finds_the_next_fooled_trial_of_the_run() {
    let mut study = experiment("lab=nfl&k=5").study;
    let kept: Vec<_> = kept_decisions(&study.run(1, 0..2000).unwrap()).collect();
    let mut request = Replay { trial: 101, seek: Some(2000), moved: None };
    let scene = study.replay(1, &mut request).unwrap();
    let scene = scene.get::<crate::lab::nfl::ChoiceScene>().unwrap();
    let expected = (101..).find(|&trial| kept[trial].takes_b && kept[trial].b.abs() > kept[trial].a.abs());
    assert_eq!(Some(request.trial as usize), expected);
    assert_eq!(scene.points.decision, kept[request.trial as usize]);

    let mut request = Replay { trial: 101, seek: Some(request.trial), moved: None };
    study.replay(1, &mut request).unwrap();
    assert_eq!(request.trial, 101, "a search stops where the run does");
}

fn plain_estimate(estimator: &Estimator, points: &[f64]) -> f64 {
    let mut sorted = points.to_vec();
    sorted.sort_by(f64::total_cmp);
    let percentile = |a: &f64| {
        let at = (points.len() - 1) as f64 * a / 100.0;
        sorted[at as usize] * (1.0 - at.fract()) + sorted[at.ceil() as usize] * at.fract()
    };
    match estimator {
        Estimator::Mean => points.iter().sum::<f64>() / points.len() as f64,
        Estimator::Percentiles(list) => list.iter().map(percentile).sum::<f64>() / list.len() as f64,
    }
}

fn plain_score(contest: &Contest, estimator: &Estimator, trial: &TrialPoints) -> f64 {
    let loss = |gap: f64| if contest.score == Distance::Squared { gap * gap } else { gap.abs() };
    let TrialPoints { sample, validation, .. } = trial;
    if contest.selection == ChoiceMethod::LeaveOneOut {
        let without = |i: usize| [&sample[..i], &sample[i + 1..]].concat();
        (0..sample.len()).map(|i| loss(sample[i] - plain_estimate(estimator, &without(i)))).sum()
    } else {
        validation.iter().map(|x| loss(x - plain_estimate(estimator, sample))).sum()
    }
}

fn any_keys() -> impl Strategy<Value = String> {
    let estimator = || prop_oneof!["mean|p100|p0|p50", "p[0-9]{1,2}(,p[0-9]{1,2}){0,2}"];
    let rest = "&dist=(gaussian|cauchy|t|mix)&score=(squared|absolute)&(select=loo|k=[1-9])";
    (2..40, estimator(), estimator(), rest).prop_map(|(n, a, b, rest)| format!("n={n}&a={a}&b={b}{rest}"))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_simulator_matches_a_plain_trial(keys in any_keys(), first in 0..9_000_000_000u64) {
        let contest = contest(&keys);
        let mut simulator = Simulator::new(&contest, 7);
        for trial in (first..first + 12).map(|trial| simulator.replay(trial)) {
            let size = trial.sample.iter().fold(1.0, |size: f64, x| size.max(x.abs()));
            for (estimator, fast) in [(&contest.a, trial.decision.a), (&contest.b, trial.decision.b)] {
                prop_assert!((plain_estimate(estimator, &trial.sample) - fast).abs() < 1e-6 * size);
            }
            let lead = plain_score(&contest, &contest.a, &trial) - plain_score(&contest, &contest.b, &trial);
            prop_assert!(trial.decision.takes_b == (lead > 0.0) || lead.abs() < 1e-4 * size);
        }
    }

    #[test]
    fn sums_match_the_outcomes_over_any_range(keys in any_keys(), start in 0..600u64, length in 1..700u64) {
        let mut study = experiment(&format!("lab=nfl&{keys}")).study;
        let tally = study.run(3, start..start + length).unwrap();
        let capped: f64 = kept_decisions(&tally).map(|decision| decision.c().powi(2).min(1.0)).sum();
        let taken = kept_decisions(&tally).filter(|decision| decision.takes_b).count();
        let run = study.estimates(&tally);
        prop_assert!((run["capped_c"].position().unwrap() * length as f64 / capped - 1.0).abs() < 1e-5);
        prop_assert_eq!(run["prefers_b"].position(), Some(taken as f64 / length as f64));
        prop_assert!(run.0.iter().all(|named| named.estimate.position().map_or(named.estimate.remark().is_some(), f64::is_finite)));
    }

    #[test]
    fn the_network_sorts(mut values in prop::collection::vec(-1e3f32..1e3, 1..300)) {
        let mut lanes: Vec<_> = values.iter().map(|&x| wide::f32x4::splat(x)).collect();
        sort_lanes(&mut lanes);
        values.sort_by(f32::total_cmp);
        prop_assert_eq!(lanes.iter().map(|x| x.as_array()[2]).collect::<Vec<_>>(), values);
    }
}

fn log_likelihood(points: &[f64], df: f64, centre: f64) -> f64 {
    let constant =
        libm::lgamma((df + 1.0) / 2.0) - libm::lgamma(df / 2.0) - (df * std::f64::consts::PI).ln() / 2.0;
    points.iter().map(|x| constant - (df + 1.0) / 2.0 * ((x - centre).powi(2) / df).ln_1p()).sum()
}

#[test]
fn likelihood_estimators_match_a_fine_grid() {
    let students: Vec<_> = DEGREES.into_iter().zip(degree_prior(0.4)).collect();
    for (keys, bayesian, models) in [
        ("dist=mix&n=16", Bayesian::Mix { prior: 0.3 }, vec![(1.0, 0.3), (1e8, 0.7)]),
        ("dist=t&df=2&n=16", Bayesian::Student { belief: 0.4 }, students.clone()),
        ("dist=t&df=4&n=60", Bayesian::Student { belief: 0.4 }, students),
    ] {
        let contest = contest(keys);
        let (mut simulator, posterior) = (Simulator::new(&contest, 1), Posterior::new(bayesian, contest.n));
        for mut points in (0..20).map(|trial| simulator.replay(trial).sample) {
            let (mut mass, mut moment) = (0.0, 0.0);
            for centre in (-400..=400).map(|i| f64::from(i) / 50.0) {
                let weight: f64 =
                    models.iter().map(|&(df, prior)| prior * log_likelihood(&points, df, centre).exp()).sum();
                (mass, moment) = (mass + weight, moment + weight * centre);
            }
            assert!((posterior.mean(&mut points) - moment / mass).abs() < 1e-3, "{keys}");
            let top = most_likely_centre(&points, 4.0, 0.0);
            let height = |centre| log_likelihood(&points, 4.0, centre);
            assert!(height(top) > height(top - 1e-3).max(height(top + 1e-3)));
        }
    }
}

#[test]
fn a_bayesian_sure_of_gaussian_data_takes_the_mean_of_every_point() {
    assert_agrees("Bayes", &estimates("lab=nfl&dist=mix&prior=0&k=4")["mse_bayes"], 1.0 / 20.0, 0.0);
}

#[test]
fn methods_tie_under_a_uniform_prior_and_trade_under_a_tilt() {
    let [cv, anti] = [theorem::Strategy::CrossValidation, theorem::Strategy::AntiCrossValidation];
    assert_eq!([cv, anti, theorem::Strategy::Guessing].map(|method| method.expected_error(0.0)), [0.5; 3]);
    assert!(cv.expected_error(0.5) < 0.5 && anti.expected_error(0.5) > 0.5);
    assert_eq!(cv.expected_error(0.5) + cv.expected_error(-0.5), 1.0);
}
