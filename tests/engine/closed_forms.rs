//! Results that are known exactly, written out here apart from the engine's own overlays.

use super::{assert_agrees, estimates, model};
use crate::tally::names::RATIO;

/// Checks the simulation and the overlay against each expected value.
fn assert_exact(scenario: &str, expected: &[(&str, f64)]) {
    let (measured, theory) = (estimates(scenario), model(scenario).theory());
    for &(name, value) in expected {
        let form = theory.closed_forms.iter().find(|form| form.0.name() == name);
        let overlay = form.unwrap_or_else(|| panic!("{scenario} has no overlay for {name}")).1;
        assert!((overlay / value - 1.0).abs() < 1e-9, "{name} of {scenario}: {overlay}, expected {value}");
    }
    for (quantity, value) in theory.closed_forms {
        assert_agrees(&format!("{} of {scenario}", quantity.name()), measured.get(quantity), value, 0.0);
    }
}

#[test]
fn the_sample_mean() {
    for (k, n, noise) in [(2, 5, 0.3), (5, 2, 1.0), (4, 4, 0.0), (12, 1, 0.5)] {
        let (variance, size) = (0.5 + noise * noise, f64::from((k - 1) * n));
        let covariance = 4.0 * variance * variance / (size * size);
        let scenario = format!("degree=0&lambda=0&k={k}&n={n}&noise={noise}&trials=400000");
        assert_exact(&scenario, &[("cov_12", covariance), ("gamma", 2.0 * covariance)]);
    }
}

fn choose(n: i32, k: i32) -> f64 {
    if (0..=n).contains(&k) { (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product() } else { 0.0 }
}

#[test]
fn majority_with_an_odd_training_size() {
    for (k, n) in [(10, 21), (2, 7), (4, 5), (8, 1)] {
        let (m, size) = (k * n, (k - 1) * n);
        let terms = (0..n).map(|j| choose(n - 1, j).powi(2) * choose(m - 2 * n, size / 2 - j));
        let covariance = terms.sum::<f64>() / 2f64.powi(m);
        let scenario = format!("learner=majority&k={k}&n={n}&trials=200000");
        assert_exact(&scenario, &[("var_gen_1", 0.25 / f64::from(n)), ("cov_12", covariance)]);
    }
    let ratio = model("learner=majority&k=10&n=21").theory().closed_form(RATIO).unwrap();
    assert!((ratio - 2.4141).abs() < 5e-5);
}

#[test]
fn majority_tends_to_its_limit() {
    let ratio = model("learner=majority&k=10&n=9999").theory().closed_form(RATIO).unwrap();
    assert!((ratio - (1.0 + std::f64::consts::FRAC_2_PI * 9.0 / 17f64.sqrt())).abs() < 1e-3, "{ratio}");
}

#[test]
fn parity_gains_nothing_from_leave_one_out() {
    for k in [2, 7, 40] {
        assert_exact(&format!("learner=parity&k={k}&n=1&trials=2000"), &[("ratio", f64::from(k))]);
    }
}

#[test]
fn memorising_a_language() {
    for (words, k, n) in [(20, 5, 4), (3, 2, 3), (200, 10, 20)] {
        let total: f64 = (1..=words).map(|word| 1.0 / f64::from(word)).sum();
        let chances = (1..=words).map(|word| 1.0 / f64::from(word) / total);
        let beta = chances.map(|p| 2.0 * p * p * (1.0 - p).powi((k - 1) * n)).sum();
        assert_exact(&format!("learner=memorise&words={words}&k={k}&n={n}&trials=30000"), &[("beta", beta)]);
    }
}

#[test]
fn both_labs_measure_the_same_things() {
    for settings in ["learner=ridge", "learner=knn&t=5", "learner=erm", "problem=linear", "learner=svr"] {
        let run = |lab: &str, seed: u8| {
            estimates(&format!("lab={lab}&{settings}&k=4&n=8&trials=20000&seed={seed}"))
        };
        let (variance, stability) = (run("variance", 1), run("stability", 2));
        for name in ["beta", "gamma", "var_gen_1", "cov_12", "error_rate"] {
            let (value, se) = stability[name].pair().unwrap();
            assert_agrees(&format!("{name} of {settings}"), &variance[name], value, se);
        }
    }
}

#[test]
fn each_rung_of_the_proof_is_at_least_the_one_below() {
    let rungs = ["cov_12", "rung_inner", "rung_outer", "rung_steele", "rung_gamma", "rung_beta"];
    for settings in ["learner=ridge", "learner=knn", "learner=majority", "learner=entropy"] {
        let measured = estimates(&format!("lab=stability&{settings}&k=4&n=5&trials=40000"));
        for names in rungs.windows(2) {
            let [lower, upper] = [0, 1].map(|index| measured[names[index]].pair().unwrap());
            assert!(
                lower.0 - upper.0 <= super::TOLERANCE * (lower.1 + upper.1),
                "{settings} {names:?}: {lower:?} {upper:?}"
            );
        }
    }
}
