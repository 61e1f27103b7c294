//! Where a claim asks for its runs and records its checks.

use super::{Check, Criterion};
use crate::scenario::Query;
use crate::schedule::{Run, View};
use crate::tally::{Estimate, Formatter, Quantity};
use std::cell::{Cell, RefCell};

const NOT_MEASURED: &str = "not measured yet";

pub struct Evidence<'a> {
    view: &'a View<'a>,
    seed: u64,
    pub checks: RefCell<Vec<Check>>,
    /// What differs and what still stands. It is shown only if that is the verdict.
    pub if_it_differs: Cell<&'static str>,
}

/// A scenario and its results so far. A check that is made on it links to that scenario.
pub struct Case<'a> {
    evidence: &'a Evidence<'a>,
    link: String,
    /// None until its first trials are in.
    pub run: Option<&'a Run>,
}

impl<'a> Evidence<'a> {
    pub fn new(view: &'a View<'a>, seed: u64) -> Self {
        Self { view, seed, checks: RefCell::default(), if_it_differs: Cell::default() }
    }

    /// For values that follow from a formula.
    pub fn exact(&'a self, scenario: &str) -> Case<'a> {
        Case { evidence: self, link: format!("{scenario}&seed={}", self.seed), run: None }
    }

    pub fn run(&'a self, scenario: &str, trials: f64) -> Case<'a> {
        self.ask(scenario, trials, View::full)
    }

    /// `show` and `sweep` only choose what the link draws, so claims that differ in them share a run.
    pub fn ask(
        &'a self,
        scenario: &str,
        trials: f64,
        ask: fn(&View<'a>, &Query) -> Option<&'a Run>,
    ) -> Case<'a> {
        let case = self.exact(&format!("{scenario}&trials={trials}"));
        let query = Query::parse(&case.link).unwrap_or_default().without("show").without("sweep");
        Case { run: ask(self.view, &query).filter(|run| run.trials() > 0), ..case }
    }
}

impl Case<'_> {
    #[inline(never)]
    pub fn get(&self, quantity: Quantity) -> Estimate {
        self.run.map_or(Estimate::undefined(NOT_MEASURED), |run| run.estimates().get(quantity).clone())
    }

    pub fn check(&self, what: &str, quantity: Quantity, rule: Criterion) {
        self.check_value(what, self.get(quantity), rule);
    }

    pub fn check_quotient(&self, what: &str, [above, below]: [Quantity; 2], rule: Criterion) {
        self.check_value(what, self.get(above).over(&self.get(below)), rule);
    }

    /// Compares an estimate, times `scale`, with what a paper printed after `trials` trials of its own.
    pub fn check_printed(&self, what: &str, quantity: Quantity, [printed, trials, scale]: [f64; 3]) {
        let estimate = self.get(quantity).scaled(scale);
        let error =
            estimate.pair().zip(self.run).map(|((_, se), run)| se * (run.trials() as f64 / trials).sqrt());
        self.check_value(what, estimate, Criterion::Reproduces { printed, error });
    }

    pub fn check_value(&self, what: &str, estimate: Estimate, rule: Criterion) {
        let measured = match estimate.position() {
            Some(_) => Formatter::noted(|formatter| formatter.say(&estimate)).replace('\n', " "),
            None => NOT_MEASURED.to_owned(),
        };
        let (what, verdict, link) = (what.to_owned(), rule.judge(&estimate), self.link.clone());
        let check = Check { what, measured, rule: rule.to_string(), verdict, estimate, link };
        self.evidence.checks.borrow_mut().push(check);
    }
}
