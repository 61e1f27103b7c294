//! A learner as a scikit-learn estimator.

use super::{filled, list};
use crate::learner::{Algorithm, Scope, Sklearn, forest};
use crate::problem::Domain;
use crate::scenario::params::{BANDWIDTH, DEGREE, DEPTH, LAMBDA};
use crate::scenario::plain;
use crate::validate::Grid;

#[derive(Clone, Copy)]
pub struct SklearnModel<'a> {
    pub algorithm: &'a Algorithm,
    pub scope: Scope,
    /// The learner's own keys. Empty for one that it lacks.
    pub key: &'a dyn Fn(&str) -> String,
    /// The target is standardised within each fit.
    pub standardises_target: bool,
}

impl SklearnModel<'_> {
    /// After these `steps`.
    pub fn expression(&self, steps: Vec<String>) -> Result<String, String> {
        self.at_any_of(&[], steps)
    }

    /// The key of each of `grids` is set to a variable that takes its values.
    fn at_any_of(&self, grids: &[Grid], mut steps: Vec<String>) -> Result<String, String> {
        let Sklearn { estimator, for_classes, on_table, by_leaves, at_zero, .. } =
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
        let estimator = for_classes.filter(|_| self.scope.classes > 0).unwrap_or(estimator);
        let estimator = by_leaves.filter(|_| !has(DEPTH.key)).unwrap_or(estimator);
        if has(DEGREE.key) && self.scope.domain == Domain::Table {
            steps.extend(((self.key)(DEGREE.key) != "1").then(|| filled("Powers(«degree»)", &value)));
        } else if has(DEGREE.key) {
            steps.push(filled(r#"FunctionTransformer(legendre, kw_args={"degree": «degree»})"#, &value));
        } else if has(BANDWIDTH.key) {
            steps.push(filled("Nystroem(gamma=0.5 / «bandwidth»**2, n_components=2000)", &value));
        }
        let mut last =
            filled(on_table.filter(|_| self.scope.domain == Domain::Table).unwrap_or(estimator), &value);
        if let Some((key, stand_in)) = at_zero {
            match (self.key)(key).as_str() {
                "0" => last = filled(stand_in, &value),
                tuned if grids.iter().any(|grid| grid.param.key == key && grid.values.contains(&0.0)) => {
                    last += &format!(" if {tuned} else {}", filled(stand_in, &value))
                }
                _ => {}
            }
        }
        if self.standardises_target {
            last = format!("TransformedTargetRegressor({last}, transformer=StandardScaler())");
        }
        Ok(if steps.is_empty() { last } else { format!("make_pipeline({}, {last})", steps.join(", ")) })
    }

    /// A list with one for each combination of the grids' values.
    pub fn candidates(&self, grids: &[Grid], steps: Vec<String>) -> Result<String, String> {
        let is_tuned = |key: &str| grids.iter().any(|grid| grid.param.key == key);
        let key = |key: &str| if is_tuned(key) { variable(key) } else { (self.key)(key) };
        let mut code = format!("[\n    {}\n", SklearnModel { key: &key, ..*self }.at_any_of(grids, steps)?);
        for Grid { param, values } in grids {
            let values = list(values.iter().map(|&value| plain(value)));
            code += &format!("    for {} in {values}  # the simplest first\n", variable(&param.key));
        }
        Ok(code + "]")
    }
}

/// `lambda` is a keyword in Python.
fn variable(key: &str) -> String {
    if key == LAMBDA.key { format!("{key}_") } else { key.to_owned() }
}
