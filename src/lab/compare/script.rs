//! This lab as a scikit-learn script.

use crate::python::Script;
use crate::python::simulation::{fill, on_problem, with_estimator};
use crate::scenario::params;
use crate::study::Experiment;

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let [a, b] = ["a.", "b."].map(|prefix| {
        let half = match experiment.scenario.text(&format!("{prefix}{}", params::INPUTS.key)) {
            "first" => Some("FunctionTransformer(lambda X: X[:, : «dim» // 2])"),
            "second" => Some("FunctionTransformer(lambda X: X[:, «dim» // 2 :])"),
            _ => None,
        };
        with_estimator(experiment, prefix, |estimator| {
            estimator.expression(half.iter().map(|step| fill(experiment, step, &[])).collect())
        })
    });
    on_problem(
        experiment,
        &fill(experiment, include_str!("scripts/compare.py.in"), &[("a", &a?), ("b", &b?)]),
    )
}
