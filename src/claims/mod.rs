//! The two papers' statements as checks on studies. A verdict is always computed from the runs.

mod criterion;
mod evidence;
mod free_lunch;
mod stability;

pub use criterion::{ClaimVerdict, Criterion};
pub use evidence::Evidence;

use crate::schedule::View;
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::tally::{Estimate, sort_by_number};
use serde::Serialize;

pub static PAPERS: [&Paper; 2] = [&stability::PAPER, &free_lunch::PAPER];

pub const HOW_VERDICTS_ARE_MADE: &str = "Each claim is tested by a few checks. A check measures one value by \
    simulation, and the claim allows a range for that value. The check holds if the measurement is inside the range \
    by at least four ⟦standard errors⟧. It differs if the measurement is that far outside, and otherwise it is \
    undecided. A claim holds if all of its checks hold, and differs if any check differs. The number after ± is one \
    standard error.";

pub struct Paper {
    pub title: &'static str,
    pub authors: &'static str,
    /// Says what its symbols are.
    pub background: &'static str,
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
    /// The first check is the one that stands for the claim in a summary.
    pub examine: fn(&Evidence),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Check {
    pub what: String,
    pub measured: String,
    pub rule: String,
    pub verdict: ClaimVerdict,
    pub estimate: Estimate,
    #[serde(skip)]
    link: String,
}

/// A claim with its evidence: one row of `kfold-lab claims --json`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClaimResult {
    pub id: &'static str,
    pub verdict: ClaimVerdict,
    pub paper: &'static str,
    pub authors: &'static str,
    pub background: &'static str,
    pub place: &'static str,
    pub claim: &'static str,
    pub printed: &'static str,
    pub note: String,
    /// That of the first check.
    pub scenario: String,
    /// A check that decides the verdict comes first.
    pub checks: Vec<Check>,
}

impl Claim {
    pub fn finding(&self, paper: &Paper, view: &View, seed: u64) -> ClaimResult {
        let evidence = Evidence::new(view, seed);
        (self.examine)(&evidence);
        let mut checks = evidence.checks.take();
        let verdict = checks.iter().map(|check| check.verdict).max().unwrap_or(ClaimVerdict::Undecided);
        sort_by_number(&mut checks, |check| f64::from(check.verdict != ClaimVerdict::Differs));
        let difference = if verdict == ClaimVerdict::Differs { evidence.if_it_differs.get() } else { "" };
        ClaimResult {
            id: self.id,
            verdict,
            paper: paper.title,
            authors: paper.authors,
            background: paper.background,
            place: self.place,
            claim: self.statement,
            printed: self.printed,
            note: format!("{} {difference}", self.note).trim().to_owned(),
            scenario: Experiment::parse(&checks[0].link, &Supplied::default())
                .map(|link| link.scenario.to_string())
                .unwrap_or_default(),
            checks,
        }
    }
}

pub fn findings(view: &View, seed: u64) -> Vec<ClaimResult> {
    let of_paper =
        |paper: &'static Paper| paper.claims.iter().map(move |claim| claim.finding(paper, view, seed));
    PAPERS.into_iter().flat_map(of_paper).collect()
}
