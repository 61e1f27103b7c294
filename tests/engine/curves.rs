//! Custom curves and noise, and sparse and correlated inputs, against their definitions.

use super::{TOLERANCE, assert_agrees, assert_cases, checked, estimates, experiment, model};
use crate::lab::splits::Splitting;
use crate::metric::Loss;
use crate::problem::curve::Shape;
use crate::problem::formula::{Formula, Scratch};
use crate::problem::{Expansion, Hypothesis, Predictor, Problem, Steps};
use crate::random::{Purpose, Stream};
use crate::sample::{Matrix, Sample, mean};

fn problem(keys: &str) -> Box<dyn Problem> {
    super::simulation::<Splitting>(&format!("lab=splits&learner=ridge&{keys}")).problem
}

fn drawn(problem: &dyn Problem, count: usize) -> Sample {
    let mut sample = Sample::default();
    problem.draw(&mut Stream::new(5, 0, Purpose::Examples), count, &mut sample);
    sample
}

#[track_caller]
fn assert_mean(what: &str, values: impl Iterator<Item = f64>, expected: f64) {
    let values: Vec<f64> = values.collect();
    let average = mean(&values);
    let se = values.iter().map(|value| (value - average).powi(2)).sum::<f64>().sqrt() / values.len() as f64;
    assert!(
        (average - expected).abs() <= TOLERANCE * se,
        "{what}: sampled {average} ± {se}, expected {expected}"
    );
}

#[test]
fn the_reference_cases_of_custom_curves_agree() {
    let mut cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../fixtures/what-if.json")).unwrap();
    cases.retain(|case| !case["scenario"].as_str().unwrap().starts_with("lab=tuning"));
    assert_cases(cases, 1.0);
}

/// A model of no known form, with a jump.
struct Opaque;

impl Predictor for Opaque {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        predictions.extend(inputs.cells.iter().map(|&x| if x <= 0.123 { -0.7 } else { 0.9 }));
    }
}

fn fits() -> [Hypothesis; 5] {
    let (centres, weights) = (vec![-0.8, 0.1, 0.33], vec![1.0, -0.6, 0.8]);
    [
        Hypothesis::Polynomial(vec![0.1, 0.4, 0.0, -0.3, 0.05]),
        Hypothesis::Polynomial((1..=60).map(|j| 0.3 / f64::from(j)).collect()),
        Hypothesis::Kernel(Expansion { bandwidth: 0.05, centres, weights, ..Expansion::default() }),
        Hypothesis::Steps(Steps { cuts: vec![-0.6, 0.123, 0.5], values: vec![0.2, -1.0, 0.7, 0.1] }),
        Hypothesis::Other(Box::new(Opaque)),
    ]
}

#[test]
fn true_errors_are_exact_across_jumps_and_kinks() {
    // Every jump and kink here is at a multiple of 0.001, so Gauss's rule on such cells never straddles one.
    let nodes = (0..2000).flat_map(|cell| {
        let root = 0.6f64.sqrt();
        [(-root, 5.0), (0.0, 8.0), (root, 5.0)]
            .map(|(t, weight)| ((f64::from(cell) + 0.5 + 0.5 * t) / 1e3 - 1.0, weight / 36e3))
    });
    let (inputs, weights): (Vec<f64>, Vec<f64>) = nodes.unzip();
    let predictions = fits().map(|fit| fit.predictions(Matrix { cells: &inputs, width: 1 }));
    for text in [
        "sin(pi*x)",
        "sign(x-0.317)",
        "abs(x+0.211)+100",
        "max(0,sin(5pi*x))",
        "through(0,1,-1,2,0,1)",
        "sin(40x)",
        "sign(x-0.3)-sign(x-0.301)+sign(abs(x+0.502)-0.001)",
    ] {
        let (formula, problem) =
            (Formula::parse(text).unwrap(), problem(&format!("f={text}&sd=1+x&outliers=0.1")));
        let floor = 0.09 * 4.0 / 3.0 * 10.9;
        assert!((problem.noise_floor().unwrap() - floor).abs() < 1e-13);
        let truths: Vec<f64> = inputs.iter().map(|&x| formula.at(x, &mut Scratch::default())).collect();
        for (index, (fit, predictions)) in fits().iter().zip(&predictions).enumerate() {
            let terms = predictions.iter().zip(&truths).zip(&weights);
            let expected = floor + terms.map(|((h, f), weight)| weight * (h - f) * (h - f)).sum::<f64>();
            let miss = (problem.error_rate(fit, Loss::Squared) / expected - 1.0).abs();
            // A model of no known form has its jumps searched for. The rule above is the limit at degree 59.
            assert!(miss < [1e-10, 1e-6, 1e-10, 1e-10, 1e-6][index], "{text}, fit {index}: {miss:e}");
        }
    }
    // The mean of |x| is ½, and a cusp is the hardest place for polynomial pieces.
    let cusp = Shape::read("sqrt(abs(x))").unwrap();
    assert!((cusp.mean - 2.0 / 3.0).abs() + (cusp.variance - 1.0 / 18.0).abs() < 1e-11);
}

#[test]
fn true_errors_and_changes_in_loss_are_the_means_over_drawn_examples() {
    for keys in [
        "f=sign(x-0.2)",
        "f=abs(x)&sd=1+sign(x-0.4)&outliers=0.1",
        "tails=gaussian&sd=1+x&noise=0.7",
        "tails=t&df=9.5&outliers=0.02&noise=1",
    ] {
        let (problem, [a, _, kernel, steps, other]) = (problem(keys), fits());
        let sample = drawn(&*problem, 100_000);
        let tube = Loss::Insensitive(0.2);
        for (a, b, loss) in
            [(&a, &kernel, Loss::Squared), (&kernel, &a, tube), (&steps, &other, Loss::Squared)]
        {
            let losses = [a, b].map(|fit| fit.losses(&sample, loss));
            assert_mean(keys, losses[0].iter().copied(), problem.error_rate(a, loss));
            let changes = || losses[0].iter().zip(&losses[1]).map(|(a, b)| a - b);
            let gap = problem.gap(a, b, loss);
            assert_eq!(gap.is_none(), keys.contains("tails"));
            if let Some(gap) = gap {
                assert_mean(keys, changes().map(|it| it * it), gap.mean_square);
                assert_mean(keys, changes().map(f64::abs), gap.mean_abs);
            }
        }
    }
}

#[test]
fn noise_and_shifted_inputs_have_their_distributions() {
    // P(|u| > 2), from tables of the normal distribution and of t at 2√3.
    for (tails, beyond) in
        [("gaussian", 0.045_500), ("t&df=3", 0.040_519), ("uniform&outliers=0.1", 0.088_453)]
    {
        let sample = drawn(&*problem(&format!("f=0&noise=1&tails={tails}")), 100_000);
        assert_mean(tails, sample.y.iter().map(|y| f64::from(y.abs() > 2.0)), beyond);
    }
    // E|T| = 2√3/π with 3 degrees of freedom.
    let heavy = problem("f=0&noise=1&tails=t&df=3")
        .error_rate(&Hypothesis::Polynomial(vec![0.0]), Loss::Insensitive(0.0));
    assert!((heavy - std::f64::consts::FRAC_2_PI).abs() < 1e-9, "{heavy}");
    for shift in [2.0, -0.5, 50.0, -50.0f64] {
        let sample = drawn(&*problem(&format!("shift={shift}")), 50_000);
        assert_mean("x", sample.x.into_iter(), 1.0 / shift - 1.0 / shift.tanh());
    }
    assert!(experiment("lab=variance&shift=2").scenario.entry("shift").is_none());
}

#[test]
fn groups_and_series_follow_their_curve() {
    for (keys, level) in
        [("problem=groups&spread=0", 0.0), ("problem=series&drift=0", 0.0), ("problem=series&drift=2", 2.0)]
    {
        let problem = problem(&format!("{keys}&noise=0&f=abs(x)"));
        let sample = drawn(&*problem, 50);
        assert!(level != 0.0 || sample.x.iter().zip(&sample.y).all(|(x, y)| (x.abs() - y).abs() < 1e-12));
        for fit in
            [Hypothesis::Polynomial(vec![1.0]), Hypothesis::Steps(Steps { cuts: vec![], values: vec![1.0] })]
        {
            let expected = 1.0 / 12.0 + (level - 0.5f64).powi(2);
            assert!((problem.error_rate(&fit, Loss::Squared) - expected).abs() < 1e-12, "{keys}");
        }
    }
}

#[test]
fn closed_forms_follow_the_curve_and_bounds_need_bounded_noise() {
    let scenario =
        "learner=ridge&degree=0&lambda=0&k=3&n=4&f=exp(x)&sd=1+x&tails=gaussian&noise=0.5&trials=40000";
    let (measured, theory) = (estimates(scenario), model(scenario).theory());
    assert_eq!(theory.closed_forms.len(), 6);
    for (quantity, value) in theory.closed_forms {
        assert_agrees(&quantity.name(), measured.get(quantity), value, 0.0);
    }
    for learner in ["ridge", "svr", "knn", "ridge&degree=0&lambda=0"] {
        let bound =
            |keys: &str| model(&format!("problem=curve&learner={learner}&{keys}")).theory().loss_bound;
        assert!(bound("") < bound("f=3x") && bound("") < bound("outliers=0.1"), "{learner}");
        assert_eq!([bound("tails=gaussian"), bound("tails=t")], [None; 2], "{learner}");
    }
}

#[test]
fn an_estimate_whose_variance_is_infinite_is_cautioned() {
    let blames_noise = |scenario: &str, name: &str| {
        let estimate = &estimates(&format!("problem=curve&tails=t&trials=40&{scenario}"))[name];
        (estimate.remark().is_some_and(|why| why.contains("noise")), estimate.never_settles())
    };
    for (scenario, name, expected) in [
        ("df=4", "error_rate", (true, false)),
        ("df=4.5", "error_rate", (false, false)),
        ("df=4", "var_gen_cv", (true, true)),
        ("df=8", "ratio", (true, false)),
        ("df=9", "ratio", (false, false)),
        ("df=3&noise=0", "ratio", (false, false)),
        ("df=3&learner=svr", "error_rate", (false, false)),
        ("df=3&learner=svr", "var_gen_1", (true, false)),
        ("df=8&lab=stability", "beta", (true, false)),
        ("df=8&lab=splits", "rmse_kfold", (true, false)),
        ("df=8&lab=splits", "bias_kfold", (false, false)),
        ("df=3&lab=splits", "near_kfold", (false, false)),
        ("df=3&lab=tuning", "error_picked", (true, false)),
    ] {
        assert_eq!(blames_noise(scenario, name), expected, "{name} of {scenario}");
    }
}

#[test]
fn sparse_and_correlated_inputs_have_their_true_errors() {
    for rho in [0.6, -0.25] {
        let problem = problem(&format!("problem=linear&dim=4&active=2&noise=0.5&rho={rho}"));
        let sample = drawn(&*problem, 100_000);
        let rows = || sample.inputs().rows();
        assert_mean("variance", rows().map(|x| x[1] * x[1]), 1.0);
        assert_mean("correlation", rows().map(|x| x[0] * x[3]), rho);
        assert_mean(
            "noise",
            rows().zip(&sample.y).map(|(x, y)| (y - (x[0] + x[1]) / 2f64.sqrt()).powi(2)),
            0.25,
        );
        let mut linear = Hypothesis::default();
        linear.linear().weights = vec![1.0, 0.2, -0.3, 0.5];
        let kernel = |ignored, centres: &[f64]| {
            let (centres, weights) = (centres.to_vec(), vec![2.0, -1.5]);
            Hypothesis::Kernel(Expansion { bandwidth: 1.5, centres, weights, intercept: 0.0, ignored })
        };
        let centres = [1.0, 0.5, 1.0, 2.0, -1.0, -0.3, 0.4, -1.0];
        for fit in [linear, kernel([0, 0], &centres), kernel([1, 1], &centres[..4])] {
            assert_mean(
                "loss",
                fit.losses(&sample, Loss::Squared).into_iter(),
                problem.error_rate(&fit, Loss::Squared),
            );
        }
    }
    for impossible in ["dim=4&active=5", "dim=4&rho=-0.4"] {
        assert!(checked(&format!("problem=linear&{impossible}")).is_err());
    }
}

#[test]
fn a_generated_table_has_the_rare_share_that_is_asked_for() {
    for (keys, expected) in
        [("moons&rare=0.05", &[50, 950][..]), ("blobs&rare=0.1", &[100, 450, 450]), ("circles", &[500, 500])]
    {
        let experiment = experiment(&format!("lab=evaluate&data={keys}"));
        let mut counts: Vec<usize> = experiment.rows().unwrap().target().counts.clone();
        counts.sort_unstable();
        assert_eq!(counts, expected);
    }
}
