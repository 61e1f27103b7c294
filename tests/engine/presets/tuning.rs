//! The presets of Tuning.

use super::{Check, Preset, above, below, between, exceeds, value};
use crate::lab::tuning::TuningScene;
use crate::problem::curve::keys::SHAPES;
use crate::study::Replay;
use crate::tally::{Estimates, order_of};
use crate::tests::{assert_agrees, experiment, report};

/// Each candidate's value and its estimates.
fn candidates(preset: Preset, changes: &str) -> (Vec<f64>, Vec<Estimates>) {
    let all = report(&format!("{}&{changes}", preset.0), 2).candidates.unwrap();
    all.into_iter().map(|it| (it.x, it.estimates)).unzip()
}

fn lowest(all: &[Estimates], name: &str) -> usize {
    order_of(all.iter().map(|it| value(&it[name]))).next().unwrap()
}

fn falls(all: &[Estimates], name: &str) -> bool {
    all.is_sorted_by(|simpler, next| value(&simpler[name]) > value(&next[name]))
}

/// Each candidate's coefficients in one trial, and the place of the chosen one.
fn coefficients(preset: Preset, trial: u64) -> (Vec<Vec<f64>>, usize) {
    let scene = experiment(preset.0).study.replay(1, &mut Replay { trial, ..Replay::default() }).unwrap();
    let scene = scene.get::<TuningScene>().unwrap();
    (scene.fits.iter().map(|fit| fit.weights.clone()).collect(), scene.pick)
}

pub const CHECKS: &[Check] = &[
    ("tuning: Bias and variance", |preset| {
        let all = candidates(preset, "trials=1000").1;
        let (many, best, few) = (&all[0], &all[lowest(&all, "true")], &all[all.len() - 1]);
        above(&many["bias2"], 2.0 * value(&many["variance"]).max(value(&best["bias2"])));
        above(&few["variance"], 2.0 * value(&few["bias2"]).max(value(&best["variance"])));
        [many, few].into_iter().for_each(|end| above(&end["true"], 1.3 * value(&best["true"])));
    }),
    ("tuning: The best degree depends on the true curve", |preset| {
        let [line, sine, wiggly] = [0, 1, 2].map(|shape| {
            let (degrees, all) = candidates(preset, &format!("f={}&trials=500", SHAPES[shape].0));
            let [best, by_score] = ["true", "cv"].map(|name| degrees[lowest(&all, name)]);
            assert!((best - by_score).abs() <= 2.0, "{best} and {by_score}");
            best
        });
        assert!(line == 1.0 && sine > line && wiggly >= sine + 4.0, "{line}, {sine}, {wiggly}");
    }),
    ("tuning: Lasso finds the inputs that matter", |preset| {
        let holds = |&trial: &u64| {
            let (all, pick) = coefficients(preset, trial);
            let (active, others) = all[pick].split_at(2);
            others.iter().all(|other| other.abs() < active[0].min(active[1]))
                && 2 * others.iter().filter(|&&other| other == 0.0).count() > others.len()
        };
        assert!(holds(&0) && (0..40).filter(holds).count() >= 32);
    }),
    ("tuning: Early stopping", |preset| {
        let all = candidates(preset, "trials=600").1;
        assert!(falls(&all, "training"));
        [0, all.len() - 1]
            .into_iter()
            .for_each(|end| above(&all[end]["true"], 1.05 * value(&all[lowest(&all, "true")]["true"])));
    }),
    ("tuning: AIC, BIC and cross-validation", |preset| {
        let all = candidates(preset, "trials=600").1;
        exceeds(&all[3]["picked_bic"], &all[3]["picked"]);
        assert!(all[4..].iter().map(|it| value(&it["picked_aic"])).sum::<f64>() > 0.6);
    }),
    ("tuning: Double descent", |preset| {
        let (degrees, all) = candidates(preset, "trials=1500");
        let peak = order_of(all.iter().map(|it| -value(&it["true"]))).next().unwrap();
        assert!((10.0..=20.0).contains(&degrees[peak]) && degrees[lowest(&all, "true")] == 3.0);
        below(&all[all.len() - 1]["true"], 0.5 * value(&all[peak]["true"]));
    }),
    ("tuning: The ridge penalty", |preset| {
        assert_eq!(experiment(preset.0).scenario.text("degree"), "12");
        assert!(falls(&candidates(preset, "trials=200").1, "training"));
        assert!(
            coefficients(preset, 0).0.iter().map(|it| crate::sample::dot(it, it)).is_sorted_by(|a, b| a < b)
        );
    }),
    ("tuning: Tuning on pure noise", |preset| {
        let run = preset.with("trials=200");
        assert_agrees("the true error", &run["error_picked"], 0.5, 1e-9);
        below(&run["score_picked"], 0.5);
    }),
    ("tuning: More data, less optimism", |preset| {
        between(&preset.with("trials=600")["optimism_share"], -0.05, 0.05)
    }),
    ("tuning: A good guess can beat tuning", |preset| {
        let run = preset.with("trials=3000");
        above(&run["gain_fixed"], 0.0);
        assert!(run.0.iter().any(|named| named.label.ends_with("degree 3")));
    }),
    ("tuning: A tree on real data", |preset| {
        let errors: Vec<_> = candidates(preset, "trials=150").1.iter().map(|it| value(&it["true"])).collect();
        assert!(
            errors[3..].iter().all(|error| (error - errors[2]).abs() < 0.1 * (errors[0] - errors[2])),
            "{errors:?}"
        );
    }),
];
