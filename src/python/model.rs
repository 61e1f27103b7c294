//! A learner as a scikit-learn estimator.

use super::filled;
use crate::learner::{Algorithm, Scope, Sklearn, forest};
use crate::problem::Domain;
use crate::scenario::params::{BANDWIDTH, DEGREE};

#[derive(Clone, Copy)]
pub struct Estimator<'a> {
    pub algorithm: &'a Algorithm,
    pub scope: Scope,
    /// The learner's own keys. Empty for one that it lacks.
    pub key: &'a dyn Fn(&str) -> String,
    /// The target is standardised within each fit.
    pub standardises_target: bool,
}

impl Estimator<'_> {
    /// After these `steps`.
    pub fn expression(&self, steps: Vec<String>) -> Result<String, String> {
        self.at_any_of(&[], steps)
    }

    /// `values` are those that the variable `value` takes, if a key is set to it.
    fn at_any_of(&self, values: &[f64], mut steps: Vec<String>) -> Result<String, String> {
        let Sklearn { estimator, on_table, at_zero } =
            self.algorithm.built_in().map_or(Sklearn::new(""), |kind| kind.python);
        if estimator.is_empty() {
            return Err(format!("learner={} has no counterpart in scikit-learn.", self.algorithm.name()));
        }
        let has = |key: &str| !(self.key)(key).is_empty();
        let value = |key: &str| match key {
            "Task" => if self.scope.classes > 0 { "Classifier" } else { "Regressor" }.to_owned(),
            "intercept" => if self.scope.domain == Domain::Table { "True" } else { "False" }.to_owned(),
            "inputs" => forest::inputs_tried(self.scope.width.max(1), self.scope.classes).to_string(),
            _ => (self.key)(key),
        };
        if has(DEGREE.key) {
            steps.push(filled(r#"FunctionTransformer(legendre, kw_args={"degree": «degree»})"#, &value));
        } else if has(BANDWIDTH.key) {
            steps.push(filled("Nystroem(gamma=0.5 / «bandwidth»**2, n_components=2000)", &value));
        }
        let mut last =
            filled(on_table.filter(|_| self.scope.domain == Domain::Table).unwrap_or(estimator), &value);
        if let Some((key, stand_in)) = at_zero {
            match (self.key)(key).as_str() {
                "0" => last = filled(stand_in, &value),
                "value" if values.contains(&0.0) => {
                    last += &format!(" if value else {}", filled(stand_in, &value))
                }
                _ => {}
            }
        }
        if self.standardises_target {
            last = format!("TransformedTargetRegressor({last}, transformer=StandardScaler())");
        }
        Ok(if steps.is_empty() { last } else { format!("make_pipeline({}, {last})", steps.join(", ")) })
    }

    /// A list with one for each value of `tuned`.
    pub fn candidates(&self, tuned: &str, values: &[f64], steps: Vec<String>) -> Result<String, String> {
        let key = |key: &str| if key == tuned { "value".to_owned() } else { (self.key)(key) };
        let each = Estimator { key: &key, ..*self }.at_any_of(values, steps)?;
        let values: Vec<String> = values.iter().map(|&value| crate::scenario::plain(value)).collect();
        Ok(format!(
            "[\n    {each}\n    for value in [{}]  # {tuned}, the simplest first\n]",
            values.join(", ")
        ))
    }
}
