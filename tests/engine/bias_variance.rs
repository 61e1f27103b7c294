//! Each candidate's bias² and variance, AIC and BIC, and the figures that show them.

use super::{TOLERANCE, assert_agrees, experiment, figure, report};
use crate::figure::chart::Shape;
use crate::lab::tuning::TuningScene;
use crate::study::Replay;
use crate::tally::{Estimates, mean_and_variance, order_of};

/// The folds do not affect bias or variance, so the fewest will do.
fn candidates(keys: &str) -> Vec<Estimates> {
    let all = report(&format!("lab=tuning&k=2&inner=2&{keys}"), 2).candidates.unwrap();
    all.into_iter().map(|it| it.estimates).collect()
}

fn value(estimates: &Estimates, name: &str) -> f64 {
    estimates[name].position().unwrap()
}

#[test]
fn they_meet_the_references() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../fixtures/what-if.json")).unwrap();
    let cases: Vec<_> = cases.iter().filter(|case| case["candidates"].is_array()).collect();
    assert_eq!(cases.len(), 4);
    for case in cases {
        let scenario = case["scenario"].as_str().unwrap();
        let run = report(&format!("{scenario}&inner=2&trials={}", case["trials"]), 2);
        let agree = |ours: &Estimates, theirs: &serde_json::Value| {
            for (name, reference) in theirs["estimates"].as_object().unwrap() {
                let [value, se] = ["value", "se"].map(|field| reference[field].as_f64().unwrap());
                assert_agrees(&format!("{name} at {} of {scenario}", theirs["x"]), &ours[name], value, se);
            }
        };
        agree(&run.estimates, case);
        for (ours, theirs) in run.candidates.unwrap().iter().zip(case["candidates"].as_array().unwrap()) {
            assert_eq!(theirs["x"], ours.x);
            agree(&ours.estimates, theirs);
        }
    }
}

/// Over many seeds, the distances from the closed forms must be standard normal.
#[test]
fn they_are_unbiased_and_their_standard_errors_are_honest() {
    const SEEDS: u64 = 100;
    for (keys, bias2, variance) in [
        // The mean of 8 examples, as a polynomial and as steps. The second curve has a jump and a mean of −0.3.
        ("lambda=0&values=0&m=8", 0.5, 0.75 / 8.0),
        ("learner=tree&problem=curve&f=sign(x-0.3)&values=0&m=8", 0.91, 1.16 / 8.0),
        // Least squares is unbiased, with variance dim/(m − dim − 1) whatever the correlation.
        ("problem=linear&dim=2&rho=0.6&values=0&m=16", 0.0, 2.0 / 13.0),
    ] {
        let mut study = experiment(&format!("lab=tuning&k=2&inner=2&{keys}")).study;
        let mut run = |seed| {
            let tally = study.run(seed, 0..150).unwrap();
            study.candidates(&tally).remove(0).1
        };
        let runs: Vec<_> = (0..SEEDS).map(&mut run).collect();
        for (name, expected) in [("bias2", bias2), ("variance", variance)] {
            let (values, errors): (Vec<f64>, Vec<f64>) =
                runs.iter().map(|run| run[name].pair().unwrap()).unzip();
            let (mean, spread) = mean_and_variance(&values);
            let ratio = (errors.iter().map(|se| se * se).sum::<f64>() / SEEDS as f64 / spread).sqrt();
            assert!(
                (mean - expected).abs() <= 4.5 * (spread / SEEDS as f64).sqrt(),
                "{name} of {keys}: {mean}"
            );
            // A standard deviation from 100 runs has a relative standard error of about 0.07.
            assert!((0.68..1.45).contains(&ratio), "{name} of {keys}: {ratio}");
        }
    }
}

#[test]
fn noise_bias_and_variance_add_up_to_the_true_error() {
    for keys in [
        "values=1,9&sd=1+x&outliers=0.1&shift=1",
        "problem=groups&learner=knn&values=1,5",
        "problem=series&learner=tree&values=1,4",
        "kernel=gaussian&tune=bandwidth&values=0.1,1",
        "problem=linear&kernel=gaussian&rho=0.4&active=2&values=0.01,1",
        "problem=linear&learner=lasso&rho=-0.05&values=0.1,100",
    ] {
        let run = report(&format!("lab=tuning&k=2&inner=2&trials=15&{keys}"), 1);
        for it in run.candidates.unwrap().iter().map(|it| &it.estimates) {
            let sum = value(&run.estimates, "noise_floor") + value(it, "bias2") + value(it, "variance");
            assert!(
                (sum - value(it, "true")).abs() < 1e-9 * sum && value(it, "variance") > -1e-12,
                "{keys}: {it:?}"
            );
        }
    }
}

#[test]
fn the_digits_do_not_depend_on_the_workers() {
    let json = |threads| {
        serde_json::to_string(&report("lab=tuning&k=2&inner=2&values=1,4&trials=301", threads)).unwrap()
    };
    assert_eq!(json(1), json(3));
}

#[test]
fn another_loss_has_the_bias_and_variance_of_squared_error() {
    // Tuning epsilon scores by squared error, and tuning lambda by the learner's own loss.
    let [own, squared] = ["tune=lambda&values=0.1", "tune=epsilon&values=0.1"].map(|keys| {
        candidates(&format!("learner=svr&degree=3&lambda=0.1&epsilon=0.1&m=12&trials=12&{keys}")).remove(0)
    });
    assert!(own["true"] != squared["true"]);
    for name in ["bias2", "variance"] {
        assert!((value(&own, name) - value(&squared, name)).abs() < 1e-9, "{name}");
    }
}

#[test]
fn aic_and_bic_follow_their_definitions() {
    let mut differed = false;
    for (keys, freedom) in [
        ("lambda=0&values=0..8", (|degree| degree + 1.0) as fn(f64) -> f64),
        ("learner=knn&problem=curve&values=2..7", |t| 30.0 / t),
        ("learner=stepwise&problem=linear&dim=6&active=2&values=1..6", |keep| keep),
    ] {
        for seed in 1..5 {
            let scenario = format!("lab=tuning&m=30&k=2&inner=2&trials=1&seed={seed}&{keys}");
            let (run, scene) =
                (report(&scenario, 1), experiment(&scenario).study.replay(seed, &mut Replay::default()));
            let (scene, values) = (scene.unwrap(), run.candidates.unwrap());
            let fits = &scene.get::<TuningScene>().unwrap().fits;
            for (name, c) in [("error_aic", 2.0), ("error_bic", libm::log(30.0))] {
                let criteria = fits
                    .iter()
                    .zip(&values)
                    .map(|(fit, it)| 30.0 * libm::log(fit.training) + c * freedom(it.x));
                assert_eq!(
                    value(&run.estimates, name),
                    fits[order_of(criteria).next().unwrap()].truth,
                    "{scenario}"
                );
            }
            differed |= run.estimates["error_aic"] != run.estimates["error_bic"];
        }
    }
    assert!(differed);
    for keys in ["learner=tree&problem=curve", "learner=knn&problem=threshold"] {
        assert_eq!(
            report(&format!("lab=tuning&k=2&inner=2&trials=2&{keys}"), 1).estimates["error_aic"].position(),
            None
        );
    }
}

#[test]
fn the_stack_passes_through_the_estimates_and_never_dips_between_them() {
    let keys = "values=0,1,3,9&trials=40";
    let (stack, measured) =
        (figure(&format!("lab=tuning&k=2&inner=2&{keys}"), "bias-variance"), candidates(keys));
    let mut layers = stack.panels[0].1.marks.iter().filter_map(|mark| match &mark.shape {
        Shape::Layer(lines) => Some(lines),
        _ => None,
    });
    let [lower, upper] = layers.next_back().unwrap();
    for (&[x, middle], &[_, top]) in lower.iter().zip(upper) {
        let [before, after] = [x.floor(), x.ceil()].map(|place| value(&measured[place as usize], "true"));
        assert!(before.min(after) - 1e-12 <= top && top <= before.max(after) + 1e-12, "{x}");
        if x.fract() == 0.0 {
            assert!((middle - 0.25 - value(&measured[x as usize], "bias2").max(0.0)).abs() < 1e-12, "{x}");
        }
    }
}

#[test]
fn the_default_candidates_show_a_u() {
    let mut flat = Vec::new();
    for keys in [
        "learner=ridge",
        "learner=ridge&tune=lambda",
        "learner=ridge&kernel=gaussian&tune=bandwidth",
        "learner=ridge&problem=linear",
        "learner=svr",
        "learner=svr&tune=lambda",
        "learner=lasso",
        "learner=lasso&problem=linear",
        "learner=stepwise",
        "learner=stepwise&problem=linear",
        "learner=boost&problem=curve",
        "learner=knn&k=10&inner=5",
        "learner=knn&problem=curve&k=10&inner=5",
        "learner=tree",
        "learner=tree&problem=curve",
    ] {
        let all = candidates(&format!("{keys}&trials=3000"));
        let best =
            all[order_of(all.iter().map(|it| value(it, "true"))).next().unwrap()]["true"].pair().unwrap();
        // The most flexible candidate's error can have a long upper tail, so its standard error is only used if it is small.
        let is_higher = |end: &Estimates| {
            let (error, se) = end["true"].pair().unwrap();
            error > 2.0 * best.0 || error - best.0 > TOLERANCE * se.hypot(best.1)
        };
        flat.extend((!is_higher(&all[0]) || !is_higher(&all[all.len() - 1])).then_some(keys));
    }
    assert!(flat.is_empty(), "{flat:?}");
}
