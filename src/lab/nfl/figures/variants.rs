//! Runs that differ from the scenario's own in a key or two.

use crate::figure::prelude::*;
use crate::scenario::Query;

/// Fewer trials than this would show nothing.
const FEWEST_TRIALS: f64 = 50.0;

pub const HOLDOUT: (&str, &str) = ("select", "holdout");

pub struct Variants<'a> {
    context: &'a Context<'a>,
    base: Query,
}

fn changed(query: Query, changes: &[(&str, &str)]) -> Query {
    changes.iter().fold(query, |query, (key, value)| query.with(key, value))
}

impl<'a> Variants<'a> {
    /// Every run gets the trials that one with these changes does in `seconds`, and more if the scenario
    /// asks for more than usual. They share the seed, so their curve is smooth.
    pub fn new(context: &'a Context<'a>, changes: &[(&str, &str)], seconds: f64) -> Self {
        let typical = Experiment::read(
            &changed(context.experiment.scenario.run_query(), changes),
            &context.experiment.supplied,
        );
        let asked = context.experiment.trials as f64;
        let seconds = seconds * (asked / typical.lab.default_trials).max(1.0);
        let trials = (seconds * 1e9 / typical.study.cost()).round().max(FEWEST_TRIALS).min(asked);
        Self { context, base: typical.scenario.run_query().with("trials", &plain(trials)) }
    }

    /// None until it has a trial, and for an impossible one.
    pub fn run(&self, changes: &[(&str, &str)]) -> Option<&'a Run> {
        self.context.view.light(&changed(self.base.clone(), changes)).filter(|run| run.trials() > 0)
    }

    pub fn along(&self, key: &'static str, label: &str, values: &[f64]) -> Sweep<'a> {
        Sweep::new(self.context, key, label, values, |value| self.run(&[(key, &plain(value))]))
    }
}

/// A key's usual values for a sweep and the scenario's own, in order.
pub fn with_own(usual: &[f64], own: Option<f64>) -> Vec<f64> {
    let mut values = usual.to_vec();
    if let Some(own) = own.filter(|own| !usual.contains(own)) {
        values.insert(usual.partition_point(|&value| value < own), own);
    }
    values
}
