//! The two papers' statements as checks on studies. A verdict is always computed from the runs.

mod criterion;
mod evidence;
mod free_lunch;
mod stability;

pub use criterion::{Criterion, Verdict};
pub use evidence::Evidence;

use crate::schedule::View;
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::tally::{Estimate, sort_by_number};
use serde::Serialize;

pub static PAPERS: [&Paper; 2] = [&stability::PAPER, &free_lunch::PAPER];

pub const HOW_VERDICTS_ARE_MADE: &str = "Each claim is a few checks, and each check allows a range of values. \
    A check holds when the measurement, give or take four standard errors, is wholly inside that range; it \
    differs when that is wholly outside; otherwise it is undecided. A claim differs if any check does, and holds \
    if all do.";

pub struct Paper {
    pub title: &'static str,
    pub authors: &'static str,
    pub claims: &'static [Claim],
}

pub struct Claim {
    pub id: &'static str,
    /// Where it stands in the paper.
    pub place: &'static str,
    /// In our own words.
    pub statement: &'static str,
    pub printed: &'static str,
    /// What the evidence covers, and how the claim is read.
    pub note: &'static str,
    /// The experiment to open.
    pub link: &'static str,
    /// The first check is the one that stands for the claim in a summary.
    pub examine: fn(&mut Evidence),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Check {
    pub what: String,
    pub measured: String,
    pub rule: String,
    pub verdict: Verdict,
    pub estimate: Estimate,
}

/// A claim with its evidence: one row of `kfold-lab claims --json`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    pub id: &'static str,
    pub verdict: Verdict,
    pub paper: &'static str,
    pub authors: &'static str,
    pub place: &'static str,
    pub claim: &'static str,
    pub printed: &'static str,
    pub note: String,
    pub scenario: String,
    /// A check that decides the verdict comes first.
    pub checks: Vec<Check>,
}

impl Claim {
    pub fn finding(&self, paper: &Paper, view: &View, seed: u64) -> Finding {
        let mut evidence = Evidence::new(view, seed);
        (self.examine)(&mut evidence);
        let mut checks = evidence.checks;
        let verdict = checks.iter().map(|check| check.verdict).max().unwrap_or(Verdict::Undecided);
        sort_by_number(&mut checks, |check| f64::from(check.verdict != Verdict::Differs));
        let difference = if verdict == Verdict::Differs { evidence.if_it_differs } else { "" };
        Finding {
            id: self.id,
            verdict,
            paper: paper.title,
            authors: paper.authors,
            place: self.place,
            claim: self.statement,
            printed: self.printed,
            note: format!("{difference} {}", self.note).trim().to_owned(),
            scenario: Experiment::parse(&format!("{}&seed={seed}", self.link), &Supplied::default())
                .map(|link| link.scenario.to_string())
                .unwrap_or_default(),
            checks,
        }
    }
}

pub fn findings(view: &View, seed: u64) -> Vec<Finding> {
    let of_paper =
        |paper: &'static Paper| paper.claims.iter().map(move |claim| claim.finding(paper, view, seed));
    PAPERS.into_iter().flat_map(of_paper).collect()
}
