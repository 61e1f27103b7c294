//! The statistics that lessons quote, against the labs' own estimates and against differences.

use super::estimates;
use crate::session::statistic;
use crate::tally::Estimate;

fn value(name: &str, parts: &[f64]) -> f64 {
    let parts: Vec<Estimate> = parts.iter().copied().map(Estimate::exact).collect();
    statistic(name, &parts).unwrap().position().unwrap()
}

#[test]
fn they_agree_with_the_variance_lab() {
    let run = estimates("learner=majority&problem=threshold&k=5&n=7&trials=400");
    let [ratio, beta, one, cv, cov, allowed] =
        ["ratio", "beta", "var_gen_1", "var_gen_cv", "cov_12", "ratio_theorem_2"]
            .map(|name| run[name].position().unwrap());
    for (found, expected) in [
        (value("fold_correlation", &[ratio, 5.0]), cov / one),
        (value("covariance_term", &[cov, 5.0]), cv - one / 5.0),
        (value("theorem_2_ratio", &[beta, one, 5.0]), allowed),
    ] {
        assert!((found / expected - 1.0).abs() < 1e-9, "{found} {expected}");
    }
}

#[test]
fn values_and_standard_errors_are_right() {
    for (name, parts, expected) in [
        ("product", &[3.0, 2.0][..], 6.0),
        ("standard_deviation", &[9.0], 3.0),
        ("excess_over_root_k", &[3.0, 16.0], 0.5),
        ("theorem_2_ratio", &[0.5, 4.0, 5.0], 2.0),
        ("entropy_beta_bound", &[0.1, 10.0], 0.25),
        ("in_units_of_sample_mean", &[1.0, 2.0, 4.0], 4.0),
        ("power_law_exponent", &[32.0, 2.0, 4.0], -2.0),
    ] {
        assert!((value(name, parts) - expected).abs() < 1e-12, "{name}");
        // With a standard error of 1 in the first part, the statistic's is the size of its slope.
        let mut uncertain: Vec<Estimate> = parts.iter().copied().map(Estimate::exact).collect();
        uncertain[0] = Estimate::new(parts[0], 1.0);
        let slope = (value(name, &[&[parts[0] + 1e-7], &parts[1..]].concat()) - expected).abs() / 1e-7;
        assert!(
            (statistic(name, &uncertain).unwrap().pair().unwrap().1 / slope - 1.0).abs() < 1e-4,
            "{name}"
        );
    }
    assert_eq!(statistic("sum", &[]), None);
}
