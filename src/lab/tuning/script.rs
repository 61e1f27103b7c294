//! This lab as a scikit-learn script.

use crate::python::Script;
use crate::python::simulation::{on_problem, with_estimator};
use crate::study::Experiment;

pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let grid = &experiment.study_as::<super::Tuning>().expect("the tuning lab").grid;
    let candidates = with_estimator(experiment, "", |estimator| {
        estimator.candidates(std::slice::from_ref(grid), Vec::new())
    })?;
    on_problem(experiment, include_str!("scripts/tuning.py.in"), &[("candidates", &candidates)])
}
