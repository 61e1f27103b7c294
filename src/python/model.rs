//! A learner as a scikit-learn estimator.

use super::filled;
use crate::learner::{LearnerKind, forest};
use crate::problem::Problem;
use crate::scenario::params::{BANDWIDTH, DEGREE, DEPTH};

pub struct Estimator<'a> {
    pub kind: &'a LearnerKind,
    pub problem: &'a dyn Problem,
    /// The learner's own keys. Empty for one that it lacks.
    pub key: &'a dyn Fn(&str) -> String,
}

impl Estimator<'_> {
    /// After these `steps`.
    pub fn expression(&self, mut steps: Vec<String>) -> Result<String, String> {
        if self.kind.python.is_empty() {
            return Err(format!("learner={} has no counterpart in scikit-learn.", self.kind.name));
        }
        let has = |key: &str| !(self.key)(key).is_empty();
        let value = |key: &str| match key {
            "Task" => if self.problem.classes() > 0 { "Classifier" } else { "Regressor" }.to_owned(),
            "intercept" => if self.problem.rows().is_some() { "True" } else { "False" }.to_owned(),
            "inputs" => forest::inputs_tried(self.problem.width().max(1), self.problem.classes()).to_string(),
            _ => (self.key)(key),
        };
        if has(DEGREE.key) {
            steps.push(filled(r#"FunctionTransformer(legendre, kw_args={"degree": «degree»})"#, &value));
        } else if has(BANDWIDTH.key) {
            steps.push(filled("Nystroem(gamma=0.5 / «bandwidth»**2, n_components=2000)", &value));
        }
        let mut last = filled(self.kind.python, &value);
        // scikit-learn has no tree of depth 0.
        if has(DEPTH.key) && (self.key)(DEPTH.key).parse::<u32>().unwrap_or(0) == 0 {
            last += &filled(" if «depth» else Dummy«Task»()", &value);
        }
        Ok(if steps.is_empty() { last } else { format!("make_pipeline({}, {last})", steps.join(", ")) })
    }

    /// A list with one for each value of `tuned`.
    pub fn candidates(&self, tuned: &str, values: &[f64]) -> Result<String, String> {
        let key = |key: &str| if key == tuned { "value".to_owned() } else { (self.key)(key) };
        let values: Vec<String> = values.iter().map(|&value| crate::scenario::plain(value)).collect();
        let each = Estimator { key: &key, ..*self }.expression(Vec::new())?;
        Ok(format!(
            "[\n    {each}\n    for value in [{}]  # {tuned}, the simplest first\n]",
            values.join(", ")
        ))
    }
}
