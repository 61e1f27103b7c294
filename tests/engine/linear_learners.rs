//! The linear learners against their own definitions, on tables that are wide, tied or collinear.

use super::experiment;
use crate::learner::{Learner, LearnerSpec, Scope};
use crate::problem::{Domain, Hypothesis};
use crate::random::{Purpose, Stream};
use crate::sample::{Indices, Sample, dot};
use crate::scenario::Query;
use crate::supplied::Supplied;

/// Few levels make ties. With `has_twins`, the last input repeats the first and the one before it is constant.
pub fn table(seed: u64, [rows, width, levels]: [usize; 3], classes: usize, has_twins: bool) -> Sample {
    let (mut stream, mut sample) =
        (Stream::new(seed, 0, Purpose::Examples), Sample { classes, ..Sample::default() });
    sample.resize(rows, width);
    for row in 0..rows {
        let mut uniform = |levels: usize| 2.0 * stream.below(levels) as f64 / (levels - 1) as f64 - 1.0;
        let (x, y) = sample.example_mut(row);
        x.fill_with(|| uniform(levels));
        if has_twins {
            (x[width - 1], x[width - 2]) = (x[0], 0.3);
        }
        *y = 3.0 + x[0] - x[1] * x[1] + 0.5 * uniform(1001);
        *y = if classes == 0 { *y } else { (2.0 * *y).floor() % classes as f64 };
    }
    sample
}

pub fn learner(keys: &str, scope: Scope) -> Box<dyn Learner> {
    let values = Query::parse(keys).unwrap();
    let algorithm = Supplied::default().algorithm(values.get("learner").unwrap()).unwrap();
    LearnerSpec { algorithm, scope, values, inputs: None }.build()
}

pub fn scope(sample: &Sample) -> Scope {
    Scope::new(Domain::Table, sample.width, sample.classes, sample.len(), sample.len())
}

pub fn fit(learner: &mut dyn Learner, sample: &Sample, train: Indices) -> Hypothesis {
    let mut fit = Hypothesis::default();
    learner.prepare(sample);
    learner.fit(sample.subset(train), &mut Stream::new(0, 0, Purpose::Fitting), &mut fit).unwrap();
    assert!(learner.has_converged());
    fit
}

pub const ALL: Indices = Indices::AllBut(&[]);

/// At the optimum no slope of the loss is steeper than λ, and that of a non-zero weight equals it.
#[test]
fn the_lasso_reaches_its_optimum() {
    for (seed, shape) in (0..24).zip([[30, 6, 1001], [12, 30, 2], [8, 160, 3], [25, 25, 1001]].iter().cycle())
    {
        for (classes, lambda) in [(0, 0.0), (0, 1e-4), (0, 0.2), (2, 1e-5), (2, 0.03), (4, 1e-3)] {
            let sample = table(seed, *shape, classes, seed % 3 > 0);
            let fit =
                fit(&mut *learner(&format!("learner=lasso&lambda={lambda}"), scope(&sample)), &sample, ALL);
            let predictions = fit.predictions(sample.inputs());
            let residual = |(predicted, &y): (&[f64], &f64)| {
                if classes == 0 { 2.0 * (y - predicted[0]) } else { f64::from(y == 1.0) - predicted[1] }
            };
            let residuals: Vec<_> =
                predictions.chunks(sample.outputs()).zip(&sample.y).map(residual).collect();
            assert!(residuals.iter().sum::<f64>().abs() < 1e-7, "seed {seed}, λ = {lambda}");
            for input in 0..sample.width {
                let slope =
                    dot(&sample.inputs().column(input).collect::<Vec<_>>(), &residuals) / sample.len() as f64;
                let miss = match fit.weights().map_or(0.0, |weights| weights[input]) {
                    0.0 => slope.abs() - lambda,
                    weight => (slope - lambda * weight.signum()).abs(),
                };
                assert!(miss < 1e-8, "seed {seed}, λ = {lambda}, input {input}: {miss}");
            }
        }
    }
}

#[test]
fn a_wide_table_gets_the_fit_that_its_own_inputs_give() {
    for (keys, classes) in [
        ("ridge&lambda=0.1", 0),
        ("ridge&lambda=0", 0),
        ("svr&lambda=0.1&epsilon=0.1", 0),
        ("logistic&lambda=0.01", 3),
    ] {
        let (sample, probes) = (table(1, [15, 40, 3], classes, true), table(2, [9, 40, 3], classes, false));
        for train in [ALL, Indices::AllBut(&[2, 7]), Indices::Listed(&[0, 0, 1, 3, 4, 4, 8, 9, 11, 14])] {
            let [reduced, plain] = [15, 100].map(|examples| {
                let mut learner = learner(&format!("learner={keys}"), Scope { examples, ..scope(&sample) });
                fit(&mut *learner, &sample, train).predictions(probes.inputs())
            });
            assert!(
                reduced.iter().zip(&plain).all(|(a, b)| (a - b).abs() < 1e-5),
                "{keys}: {reduced:?}, {plain:?}"
            );
        }
    }
}

/// The trace of the hat matrix is how far the fitted values follow their own targets, in all.
#[test]
fn the_degrees_of_freedom_of_a_smoother_are_the_trace_of_its_hat_matrix() {
    for keys in ["ridge&lambda=0.3", "ridge&lambda=0", "ridge&lambda=0.1&degree=2", "knn&t=4"] {
        for shape in [[20, 5, 1001], [9, 14, 1001]] {
            let sample = table(3, shape, 0, true);
            let mut learner = learner(&format!("learner={keys}"), scope(&sample));
            let whole = fit(&mut *learner, &sample, ALL);
            let freedom = learner.degrees_of_freedom(&sample, &whole).unwrap();
            let followed = |row: usize| {
                let mut moved = sample.clone();
                moved.y[row] += 1.0;
                fit(&mut *learner, &moved, ALL).at(sample.input(row)) - whole.at(sample.input(row))
            };
            let trace: f64 = (0..sample.len()).map(followed).sum();
            assert!((freedom - trace).abs() < 1e-6, "{keys}, {shape:?}: {freedom}, not {trace}");
        }
    }
}

#[test]
fn selection_counts_its_features_and_never_takes_a_copy() {
    let sample = table(4, [40, 6, 1001], 0, true);
    for (keys, features) in
        [("stepwise&keep=2", 2.0), ("stepwise&keep=6", 4.0), ("lasso&lambda=0", 4.0), ("lasso&lambda=9", 0.0)]
    {
        let mut learner = learner(&format!("learner={keys}"), scope(&sample));
        let fit = fit(&mut *learner, &sample, ALL);
        assert_eq!(learner.degrees_of_freedom(&sample, &fit), Some(features), "{keys}");
        assert_eq!(fit.weights().unwrap()[4..], [0.0; 2], "{keys}");
    }
}

#[test]
fn a_curves_degree_does_not_follow_the_user_to_a_table() {
    let on_table = experiment("lab=splits&learner=ridge&degree=7").edited("data", "engel").unwrap().scenario;
    assert_eq!((on_table.text("learner"), on_table.number("degree")), ("ridge", Some(1.0)));
    assert!(!on_table.to_string().contains("degree"));
    assert_eq!(experiment("lab=tuning&data=engel&learner=ridge").scenario.text("tune"), "lambda");
}

#[test]
fn only_the_papers_labs_offer_the_papers_learners() {
    let offers = |scenario: &str, name: &str| {
        let scenario = experiment(scenario).scenario;
        let crate::scenario::Input::Choice(choices) = &scenario.entry("learner").unwrap().input else {
            panic!()
        };
        choices.iter().any(|choice| choice.value == name)
    };
    for name in ["entropy", "erm", "parity", "memorise"] {
        assert!(offers("lab=variance", name) && offers("lab=stability", name) && !offers("lab=splits", name));
        assert_eq!(experiment(&format!("lab=splits&learner={name}")).scenario.text("learner"), name);
    }
}
