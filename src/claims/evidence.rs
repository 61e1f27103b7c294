//! Where a claim asks for its runs and records its checks.

use super::Check;
use super::criterion::Criterion;
use crate::scenario::Query;
use crate::schedule::{Run, View};
use crate::tally::{Estimate, Formatter, Quantity};

pub struct Evidence<'a> {
    view: &'a View<'a>,
    seed: u64,
    pub checks: Vec<Check>,
    /// What differs and what still stands. It is shown only if that is the verdict.
    pub if_it_differs: &'static str,
}

/// One run's results so far. They are undefined until its first trials are in.
#[derive(Clone, Copy)]
pub struct RunSoFar<'a>(pub Option<&'a Run>);

impl RunSoFar<'_> {
    pub fn get(self, quantity: Quantity) -> Estimate {
        let started = self.0.filter(|run| run.trials() > 0);
        started.map_or_else(
            || Estimate::undefined("not measured yet"),
            |run| run.estimates().get(quantity).clone(),
        )
    }

    pub fn quotient(self, above: Quantity, below: Quantity) -> Estimate {
        self.get(above).over(&self.get(below))
    }
}

impl<'a> Evidence<'a> {
    pub fn new(view: &'a View<'a>, seed: u64) -> Self {
        Self { view, seed, checks: Vec::new(), if_it_differs: "" }
    }

    fn query(&self, scenario: &str, trials: f64) -> Query {
        Query::parse(&format!("{scenario}&seed={}&trials={trials}", self.seed)).unwrap_or_default()
    }

    pub fn run(&self, scenario: &str, trials: f64) -> RunSoFar<'a> {
        RunSoFar(self.view.full(&self.query(scenario, trials)))
    }

    /// A run that also keeps its raw rows.
    pub fn detailed(&self, scenario: &str, trials: f64) -> RunSoFar<'a> {
        RunSoFar(self.view.detailed(&self.query(scenario, trials)))
    }

    pub fn check(&mut self, what: impl Into<String>, estimate: Estimate, rule: Criterion) {
        let measured = if estimate.position().is_some() {
            Formatter::noted(|formatter| formatter.say(&estimate)).replace('\n', " ")
        } else {
            "not measured yet".to_owned()
        };
        let verdict = rule.judge(&estimate);
        self.checks.push(Check { what: what.into(), measured, rule: rule.to_string(), verdict, estimate });
    }

    /// Compares an estimate, times `scale`, with what a paper printed after `trials` trials of its own.
    pub fn reproduce(
        &mut self,
        what: String,
        ours: RunSoFar,
        quantity: Quantity,
        [printed, trials, scale]: [f64; 3],
    ) {
        let estimate = ours.get(quantity).scaled(scale);
        let error =
            estimate.pair().zip(ours.0).map(|((_, se), run)| se * (run.trials() as f64 / trials).sqrt());
        self.check(what, estimate, Criterion::Reproduces { printed, error });
    }
}
