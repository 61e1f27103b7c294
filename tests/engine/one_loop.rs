//! The one loop, and what every lab gains from it: any folds, any metric, nested tuning and fits that fail.

use super::{TOLERANCE, assert_agrees, checked, estimates, experiment, study};
use crate::lab::tuning::Tuning;
use crate::learner::{Cost, Fallible, FitError, Learner};
use crate::metric::METRICS;
use crate::problem::Hypothesis;
use crate::random::{Purpose, Stream};
use crate::resample::{KFold, Scheme, Splits};
use crate::sample::{Sample, Subset, Task, mean};
use crate::validate::{HeldOut, cross_predict};

fn stream(trial: u64) -> Stream {
    Stream::new(7, trial, Purpose::Examples)
}

fn predict(learner: &mut dyn Learner, sample: &Sample, splits: &Splits) -> Fallible<HeldOut> {
    let (mut fit, mut held_out) = Default::default();
    learner.prepare(sample);
    cross_predict(learner, sample, splits.iter(), &mut stream(0), &mut fit, &mut held_out, &mut |_, _| ())?;
    Ok(held_out)
}

/// Predicts one value, or fails.
struct Constant(Option<f64>);

impl Learner for Constant {
    fn fit(&mut self, _: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        hypothesis.steps().start(self.0.ok_or(FitError("no fit".into()))?);
        Ok(())
    }

    fn cost(&self, _: f64, _: f64) -> Cost {
        Cost::default()
    }
}

#[test]
fn a_failed_fit_or_a_nan_prediction_is_an_error() {
    let (sample, mut splits) =
        (Sample { width: 1, x: vec![0.0; 6], y: vec![1.0; 6], ..Sample::default() }, Splits::default());
    KFold { k: 3 }.split(&sample, &mut stream(0), &mut splits);
    assert_eq!(predict(&mut Constant(Some(2.0)), &sample, &splits).unwrap().predictions, [2.0; 6]);
    assert_eq!(predict(&mut Constant(None), &sample, &splits).unwrap_err().0, "no fit");
    assert!(predict(&mut Constant(Some(f64::NAN)), &sample, &splits).is_err());
}

#[test]
fn a_tuned_learner_never_sees_the_targets_that_it_is_tested_on() {
    for keys in ["learner=ridge", "learner=knn&problem=groups", "learner=tree&problem=series"] {
        let (mut lab, mut sample, mut splits) =
            (study::<Tuning>(&format!("lab=tuning&{keys}")), Sample::default(), Splits::default());
        lab.problem.draw(&mut stream(1), lab.m, &mut sample);
        lab.folding.scheme(3).split(&sample, &mut stream(2), &mut splits);
        let before = predict(&mut lab.tuned, &sample, &splits).unwrap();
        splits.get(2).test.iter().for_each(|&row| sample.y[row as usize] += 100.0);
        let after = predict(&mut lab.tuned, &sample, &splits).unwrap();
        let last = before.folds[2].clone();
        assert_eq!(before.predictions[last.clone()], after.predictions[last], "{keys}");
    }
}

#[test]
fn every_metric_is_the_mean_of_its_row_errors() {
    for (metric, trial) in METRICS.iter().flat_map(|metric| (0..6).map(move |trial| (metric, trial))) {
        let (mut random, classes) =
            (stream(trial), if metric.task == Task::Numbers { 0 } else { 2 + trial as usize % 2 });
        let mut held_out = HeldOut::default();
        held_out.folds.extend([0..12, 12..30, 30..40]);
        held_out.y =
            (0..40).map(|row| if classes == 0 { random.uniform() } else { (row % classes) as f64 }).collect();
        held_out.predictions = (0..40 * classes.max(1)).map(|_| random.uniform() / 3.0).collect();
        let positive = (classes == 2).then_some(1);
        let of = |rows| metric.of(held_out.stretch(rows, positive)).unwrap();
        let score = match metric.is_within_folds() {
            true => mean(&held_out.folds.iter().cloned().map(of).collect::<Vec<_>>()),
            false => of(0..40),
        };
        let mut losses = Vec::new();
        held_out.losses(metric.loss(positive), &mut losses);
        let expected = if metric.higher_is_better { 1.0 - score } else { score };
        assert!(
            (mean(&losses) - expected).abs() < 1e-12,
            "{}: {} for {expected}",
            metric.name,
            mean(&losses)
        );
    }
}

#[test]
fn every_metric_runs_in_every_practice_lab() {
    for metric in METRICS {
        let table = if metric.task == Task::Numbers { "data=engel" } else { "data=penguins&target=sex" };
        for (lab, name) in [
            ("splits&m=30&learner=knn&draws=3&repeats=2", "bias_b632plus"),
            ("tuning&m=30&k=3&inner=2&learner=knn&values=1,5", "score_nested"),
            ("compare&m=30&k=3&repeats=1&a.learner=tree&b.learner=knn", "difference"),
            ("intervals&k=3&n=10&learner=knn", "error_rate_refit"),
        ] {
            let scenario = format!("lab={lab}&{table}&metric={}&trials=3", metric.name);
            let value = estimates(&scenario)[name].position();
            assert!(value.is_some_and(f64::is_finite), "{scenario}");
        }
    }
}

#[test]
fn a_constant_prediction_has_an_auc_and_a_balanced_error_of_a_half() {
    for metric in ["auc", "balanced_error"] {
        let found = estimates(&format!(
            "lab=splits&data=penguins&target=sex&learner=majority&metric={metric}&m=30&schemes=kfold&trials=40"
        ));
        assert!((found["error_rate_refit"].position().unwrap() - 0.5).abs() < 1e-12, "{metric}");
    }
}

#[test]
fn auc_is_refused_where_a_fold_is_too_small_for_it() {
    for keys in ["splits&schemes=loo", "intervals&k=10&n=2"] {
        assert!(checked(&format!("lab={keys}&data=penguins&target=sex&metric=auc")).is_err(), "{keys}");
    }
}

#[test]
fn tuning_respects_groups_and_time_unless_it_is_told_not_to() {
    for (problem, scheme) in [("groups", "grouped"), ("series", "forward")] {
        let shared = format!("learner=knn&problem={problem}&m=60&k=4&trials=1000");
        let scenario = format!("lab=tuning&{shared}&values=3&inner=2");
        assert_eq!(experiment(&scenario).scenario.text("scheme"), scheme);
        // With one candidate, the nested score is the score of that scheme in Splits.
        let splits = estimates(&format!("lab=splits&{shared}&t=3&schemes={scheme}&seed=2"));
        let (bias, se) = splits[&format!("bias_{scheme}")].pair().unwrap();
        assert_agrees(problem, &estimates(&scenario)["optimism_nested"], -bias, se);
        let (leaky, leaky_se) =
            estimates(&format!("{scenario}&scheme=kfold"))["optimism_nested"].pair().unwrap();
        assert!(leaky + bias > TOLERANCE * se.hypot(leaky_se), "{problem}: {leaky} and {bias}");
    }
}

#[test]
fn grouped_folds_measure_the_true_difference_between_two_learners() {
    // With many groups, a training set is nearly as large as the sample.
    let scenario =
        "lab=compare&problem=groups&a.learner=knn&a.t=1&b.learner=knn&b.t=15&m=100&k=20&repeats=1&trials=150";
    let found = estimates(scenario);
    let (truth, se) = found["difference"].pair().unwrap();
    assert_agrees("grouped", &found["score_difference"], truth, se);
    let (leaky, leaky_se) =
        estimates(&format!("{scenario}&scheme=kfold"))["score_difference"].pair().unwrap();
    assert!(truth - leaky > TOLERANCE * se.hypot(leaky_se));
}

#[test]
fn an_older_link_with_more_folds_than_groups_still_opens() {
    for lab in ["tuning", "compare&repeats=10"] {
        for problem in ["groups&size=5", "series"] {
            let opened = experiment(&format!("lab={lab}&problem={problem}&m=30&k=10&trials=2"));
            assert!(!estimates(&opened.scenario.to_string()).0.is_empty());
        }
    }
    assert_eq!(experiment("lab=tuning&problem=groups&size=5&m=30&k=10").scenario.text("k"), "6");
}
