//! Standard errors mean what they say, and say when they do not.

use super::{TOLERANCE, assert_agrees, estimates, experiment};
use crate::tally::{Estimate, Moments, Recorder, log_log_slope, sort_by_number};
use proptest::prelude::*;

/// The share of 400 seeds whose 95% interval holds each value.
fn assert_covers(scenario: &str, trials: u64, expected: &[(&str, f64)]) {
    const SEEDS: u64 = 400;
    let mut study = experiment(scenario).study;
    let runs: Vec<_> = (1..=SEEDS)
        .map(|seed| {
            let tally = study.run(seed, 0..trials).unwrap();
            study.estimates(&tally)
        })
        .collect();
    for &(name, value) in expected {
        let holds = |interval: (f64, f64)| (interval.0..=interval.1).contains(&value);
        let share =
            runs.iter().filter(|run| run[name].interval().is_some_and(holds)).count() as f64 / SEEDS as f64;
        let se = (0.95 * 0.05 / SEEDS as f64).sqrt();
        assert!((share - 0.95).abs() <= TOLERANCE * se, "{name} of {scenario} is covered in {share}");
    }
}

#[test]
fn intervals_cover_the_reference_95_times_in_100() {
    // The reference's own error is a twelfth of these runs'.
    let reference =
        [("ratio", 1.12), ("var_gen_cv", 5.06543e-5), ("var_gen_1", 4.52271e-4), ("cov_12", 6.0302e-6)];
    assert_covers("", 2000, &reference);
}

#[test]
fn intervals_cover_a_closed_form_95_times_in_100() {
    assert_covers("learner=majority&k=10&n=21", 1000, &[("ratio", 2.4141), ("var_gen_1", 1.0 / 84.0)]);
}

#[test]
fn no_error_yet_is_not_a_variance_of_zero() {
    let measured = estimates("learner=erm&grid=2&noise=0&k=10&n=100&trials=200");
    for name in ["ratio", "var_gen_1", "var_gen_cv", "beta", "bound_theorem_2"] {
        let estimate = &measured[name];
        assert!(estimate.position().is_none() && estimate.remark().unwrap().contains("undefined"), "{name}");
    }
}

#[test]
fn folds_that_have_never_missed_together_are_not_exactly_independent() {
    for lab in ["variance", "intervals"] {
        let measured =
            estimates(&format!("lab={lab}&learner=erm&grid=8&noise=0&k=2&n=45&trials=3000&seed=2"));
        let ratio = &measured["ratio"];
        assert!(
            measured["var_gen_1"].pair().is_some()
                && (lab == "intervals" || measured["cov_12"].position().is_none())
        );
        assert!(ratio.pair().is_none() && ratio.remark().is_some(), "{ratio:?}");
    }
}

#[test]
fn heavy_tails_are_flagged_and_light_ones_are_not() {
    assert!(estimates("problem=linear&lambda=0&dim=20&k=5&n=5&trials=2000")["ratio"].is_cautioned());
    assert!(!estimates("trials=2000")["ratio"].is_cautioned());
}

#[test]
fn one_trial_has_no_standard_error() {
    let measured = estimates("trials=1");
    assert!(
        measured.0.iter().all(|named| named.estimate.pair().is_none() && named.estimate.remark().is_some())
    );
}

#[test]
fn a_power_law_gives_its_slope() {
    let points: Vec<_> =
        [10.0, 20.0, 40.0, 80.0].map(|x: f64| (x, Estimate::new(3.0 / (x * x), 0.03 / (x * x)))).into();
    let slope = log_log_slope(&points);
    assert_agrees("slope", &slope, -2.0, 0.0);
    // Errors of 1% at points spread by ln 2: 0.01 / √(5·ln²2).
    assert!((slope.pair().unwrap().1 - 0.01 / (5f64.sqrt() * 2f64.ln())).abs() < 1e-9);
}

fn moments_of(values: &[[f64; 2]]) -> Moments {
    let mut recorder = Recorder::new("pairs");
    values.iter().for_each(|&pair| recorder.push(pair));
    recorder.finish()
}

proptest! {
    #![proptest_config(super::seeded(200))]

    #[test]
    fn the_shared_sort_is_the_library_s(mut items in prop::collection::vec((-3..4i8, any::<u8>()), 0..40)) {
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        sort_by_number(&mut items, |item| f64::from(item.0));
        prop_assert_eq!(items, expected);
    }

    #[test]
    fn merging_at_any_split_matches_two_passes(values in prop::collection::vec([-5.0..5.0, 1e6..1e6 + 1.0], 10..40), split in 0..40usize) {
        let (head, tail) = values.split_at(split.min(values.len()));
        let mut merged = moments_of(head);
        merged.merge(&moments_of(tail));
        let (count, means) = (values.len() as f64, merged.means::<2>());
        let mean = [0, 1].map(|i| values.iter().map(|pair| pair[i]).sum::<f64>() / count);
        let power = |of: &dyn Fn(&[f64; 2]) -> f64, power| values.iter().map(|pair| of(pair).powi(power)).sum::<f64>();
        let (value, se) = (&means[1] - &means[0]).estimate().pair().unwrap();
        let squares = power(&|pair| pair[1] - mean[1] - pair[0] + mean[0], 2);
        prop_assert!((value - mean[1] + mean[0]).abs() < 1e-8 && (se * se - squares / count / (count - 1.0)).abs() < 1e-8);
        for i in 0..2 {
            let [squares, fourths] = [2, 4].map(|order| power(&|pair| pair[i] - mean[i], order));
            let ((value, se), variance) = (means[i].variance().pair().unwrap(), squares / (count - 1.0));
            let expected = (fourths / count - variance * variance * (count - 3.0) / (count - 1.0)) / count;
            prop_assert!((value - variance).abs() < 1e-8 && (se * se - expected).abs() < 1e-8);
        }
    }
}
