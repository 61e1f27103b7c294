//! This lab as a scikit-learn script.

use crate::python::Script;
use crate::python::simulation::{fill, on_problem, with_estimator};
use crate::scenario::params;
use crate::study::Experiment;

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let study = experiment.study_as::<super::Compare>().expect("the compare lab");
    if !study.validators[0].loss.is_additive() {
        let metric = experiment.scenario.text(params::METRIC.key);
        return Err(format!(
            "The tests need a loss for each row, which scikit-learn does not give for metric={metric}."
        ));
    }
    let no_halves = if study.offers(super::Test::FiveByTwo) {
        ""
    } else {
        "    del tests[\"five_by_two\"]  # it needs random halves\n"
    };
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
    let pieces = [("a", &*a?), ("b", &*b?), ("no halves", no_halves)];
    on_problem(experiment, include_str!("scripts/compare.py.in"), &pieces)
}
