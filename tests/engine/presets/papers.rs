//! The presets of Variance, Stability and No free lunch.

use super::{Check, Preset, above, below, between, exceeds, value};
use crate::lab::nfl::theorem::Strategy;
use crate::tally::{Estimate, log_log_slope};
use crate::tests::{TOLERANCE, assert_agrees};

/// The slope of β against N on logarithmic axes, over these odd sizes.
fn slope(preset: Preset, sizes: [u32; 2], trials: u32) -> Estimate {
    let beta = |size| preset.with(&format!("k=2&n={size}&seed={size}&trials={trials}"))["beta"].clone();
    let middle = f64::from(sizes[0] * sizes[1]).sqrt() as u32 | 1;
    log_log_slope(&[sizes[0], middle, sizes[1]].map(|size| (f64::from(size), beta(size))))
}

/// The ends of an estimate's range of agreement.
fn reach(estimate: &Estimate) -> [f64; 2] {
    let (value, se) = estimate.pair().unwrap();
    [value - TOLERANCE * se, value + TOLERANCE * se]
}

pub const CHECKS: &[Check] = &[
    ("variance: Larger folds", |preset| {
        let ratios = preset.along("ratio", 20_000);
        assert!(reach(&ratios[0].1)[0] > 1.2 && reach(&ratios[ratios.len() - 1].1)[0] < 1.0, "{ratios:?}");
    }),
    ("variance: Nearest neighbours", |preset| {
        assert!(preset.along("ratio", 10_000).iter().all(|(k, ratio)| reach(ratio)[1] < k.sqrt()));
    }),
    ("variance: Folds that stay correlated", |preset| {
        assert!(preset.along("ratio", 10_000).iter().all(|(_, ratio)| reach(ratio)[0] > 1.0));
    }),
    ("variance: Only nine possible models", |preset| {
        let at = |n: f64| value(&preset.with(&format!("n={n}&trials=50000"))["var_gen_1"]);
        let power = |from: f64, to: f64| (at(from) / at(to)).ln() / (to / from).ln();
        assert!(power(20.0, 50.0) > power(5.0, 10.0) + 1.0);
    }),
    ("variance: Ten folds worth one", |preset| {
        assert!(
            preset.along("holdouts_worth", 100).iter().all(|point| (value(&point.1) - 1.0).abs() < 1e-12)
        );
    }),
    ("variance: Up to leave-one-out", |preset| {
        let splits = crate::tests::experiment(preset.0).along("k", Some(60));
        assert_eq!(crate::tests::experiment(preset.0).held_total(), Some(60));
        assert_eq!(splits.last().unwrap().1.get("n"), Some("1"));
        assert_eq!(preset.along("ratio", 100).len(), splits.len());
    }),
    ("variance: Unstable least squares", |preset| {
        let errors = preset.along("error_rate", 100);
        assert_eq!(errors.iter().max_by(|a, b| value(&a.1).total_cmp(&value(&b.1))).unwrap().0, 20.0);
    }),
    ("stability: Ridge regression is stable", |preset| {
        let [small, large] = [[21, 81], [161, 641]].map(|sizes| slope(preset, sizes, 6000));
        assert!(reach(&small)[1] < -2.0 && (-2.3..-1.8).contains(&value(&large)), "{small:?}, {large:?}");
    }),
    ("stability: Neighbours change only nearby", |preset| {
        between(&slope(preset, [21, 161], 4000), -1.25, -0.75);
    }),
    ("stability: A majority vote can flip", |preset| {
        between(&slope(preset, [9, 161], 10_000), -0.7, -0.3);
    }),
    ("stability: Parity is never stable", |preset| between(&slope(preset, [9, 161], 2000), -0.1, 0.1)),
    ("nfl: Choosing can hurt", |preset| above(&preset.with("trials=1e4")["c_minus_a"], 0.0)),
    ("nfl: Mean or median", |preset| {
        for (worse, better) in [("k=3", "k=4"), ("b=p70&k=16", "b=p70&k=24")] {
            above(&preset.with(&format!("{worse}&trials=1e6"))["c_minus_a"], 0.0);
            below(&preset.with(&format!("{better}&trials=1e6"))["c_minus_a"], 0.0);
        }
    }),
    ("nfl: Many validation points", |preset| {
        above(&preset.with("k=50&trials=1e6")["c_minus_a"], 0.0);
        let own = preset.with("trials=1e6");
        between(&own["c_minus_a"], -0.01 * value(&own["mse_a"]), 0.0);
    }),
    ("nfl: B is chosen only by chance", |preset| {
        let run = preset.with("trials=1e5");
        below(&run["picks_b_correctly"], 0.02 * value(&run["prefers_b"]));
    }),
    ("nfl: Two good estimators", |preset| {
        for k in [2, 3, 21] {
            let run = preset.with(&format!("k={k}&trials=3e5"));
            below(&run["c_minus_a"], 0.0);
            below(&run["c_minus_b"], 0.0);
        }
    }),
    ("nfl: The mean beats every percentile", |preset| {
        for percentile in [40, 45, 50] {
            let run = preset.with(&format!("b=p{percentile}&trials=5000"));
            exceeds(&run["mse_b"], &run["mse_a"]);
        }
    }),
    ("nfl: Data with outliers", |preset| {
        let [gaussian, own, cauchy] =
            ["prior=0&", "", "prior=1&"].map(|it| preset.with(&format!("{it}trials=1e5")));
        above(&gaussian["capped_c_minus_a"], 0.0);
        above(&cauchy["capped_c_minus_b"], 0.0);
        below(&own["capped_c_minus_a"], 0.0);
        below(&own["capped_c_minus_b"], 0.0);
    }),
    ("nfl: Tuning a hyperparameter", |preset| {
        above(&preset.with("trials=1e5")["capped_tuned_minus_bayes"], 0.0)
    }),
    ("nfl: Leave-one-out", |preset| {
        below(&preset.with("trials=2e4")["prefers_b"], 0.002);
        above(&preset.with("b=p50&trials=2e4")["c_minus_a"], 0.0);
    }),
    ("nfl: Choosing the worse score", |preset| {
        let run = preset.with("trials=1e4");
        exceeds(&run["mse_anti"], &run["mse_c"]);
    }),
    ("nfl: A wrong prior", |preset| {
        below(&preset.with("trials=1e5")["capped_tuned_minus_bayes"], 0.0);
        above(&preset.with("belief=0.05&trials=2e5")["capped_tuned_minus_bayes"], 0.0);
    }),
    ("nfl: The No Free Lunch theorem", |preset| {
        let tilt = crate::tests::experiment(preset.0).scenario.number("tilt").unwrap();
        assert_agrees("CV", &Estimate::exact(Strategy::CrossValidation.expected_error(tilt)), 0.5, 0.0);
        assert!(Strategy::CrossValidation.expected_error(0.5) < 0.5);
    }),
    ("nfl: Good estimates, bad choices", |preset| {
        above(&preset.with("trials=1e4")["c_minus_a"], 0.0);
        above(&Preset("learner=ridge&k=10&n=20").with("trials=4000")["holdouts_worth"], 5.0);
    }),
];

#[test]
fn each_preset_of_stability_opens_on_a_trial_in_which_losses_change() {
    for preset in crate::tests::experiment("lab=stability").lab.presets {
        let mut opened = crate::tests::experiment(preset.scenario);
        let scene = opened.study.replay(opened.seed, &mut Default::default()).unwrap();
        let change = scene.get::<crate::lab::stability::ReplacementScene>().unwrap().mean_square;
        let typical = value(&Preset(preset.scenario).with("trials=200")["beta"]);
        assert!(change > 0.2 * typical, "{}: {change} against {typical}", preset.title);
    }
}
