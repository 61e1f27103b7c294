//! `kfold-lab claims`.

use super::{Failure, aligned, json, print, settle};
use crate::claims::{Check, ClaimResult, ClaimVerdict, HOW_VERDICTS_ARE_MADE, findings};
use crate::scenario::params::MAX_SEED;
use crate::scenario::unmarked;
use crate::schedule::Schedule;
use clap::Args;

#[derive(Args)]
pub struct ClaimsArgs {
    /// Print a list of { id, verdict, … } as JSON
    #[arg(long)]
    json: bool,
    /// Print the claims as a Markdown page
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// The seed of every run
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=MAX_SEED as u64))]
    seed: u64,
}

pub fn claims(options: &ClaimsArgs, threads: usize) -> Result<(), Failure> {
    let findings = settle(&mut Schedule::default(), threads, |view| findings(view, options.seed))?;
    let text = match options {
        ClaimsArgs { json: true, .. } => json(&findings),
        ClaimsArgs { markdown: true, .. } => markdown(&findings, options.seed),
        _ => plain_text(&findings),
    };
    print(&unmarked(&text))
}

fn by_paper(findings: &[ClaimResult]) -> impl Iterator<Item = &[ClaimResult]> {
    findings.chunk_by(|a, b| a.paper == b.paper)
}

fn checks(finding: &ClaimResult) -> impl Iterator<Item = Vec<String>> {
    let cells = |check: &Check| {
        vec![check.verdict.to_string(), check.what.clone(), check.measured.clone(), check.rule.clone()]
    };
    finding.checks.iter().map(cells)
}

fn plain_text(findings: &[ClaimResult]) -> String {
    let mut text = format!("{HOW_VERDICTS_ARE_MADE}\n");
    for paper in by_paper(findings) {
        text += &format!("\n{}, by {}\n{}\n", paper[0].paper, paper[0].authors, paper[0].background);
        for finding in paper {
            let ClaimResult { id, verdict, place, claim, printed, note, .. } = finding;
            let details =
                format!("{claim}\nThe paper says: {printed}\n{}{note}", aligned(checks(finding).collect()));
            text += &format!("\n{id} ({place}): {verdict}\n");
            text.extend(details.lines().map(|line| format!("    {line}\n")));
        }
    }
    text
}

/// Each claim with the check that stands for it. The notes are given where the verdict is not "holds".
fn markdown(findings: &[ClaimResult], seed: u64) -> String {
    let mut text = format!(
        "# The papers’ claims\n\nThis page is written by `kfold-lab claims --markdown --seed {seed}`, and gives the \
         main check of each claim. `kfold-lab claims` prints every check, and the site’s Claims page runs them \
         live.\n\n{HOW_VERDICTS_ARE_MADE} Where a check combines several estimates, their standard errors are added, \
         which overstates its error a little.\n"
    );
    for paper in by_paper(findings) {
        let ClaimResult { paper: title, authors, background, .. } = paper[0];
        text += &format!("\n## {title}\n\nBy {authors}. {background}\n\n");
        text += "| Id | Where | Claim | Verdict | Main check | Measured | Holds if |\n|---|---|---|---|---|---|---|\n";
        let mut notes = String::new();
        for ClaimResult { id, place, claim, verdict, note, scenario, checks, .. } in paper {
            let Check { what, measured, rule, .. } = &checks[0];
            text += &format!("| `{id}` | {place} | {claim} | {verdict} | {what} | {measured} | {rule} |\n");
            if *verdict != ClaimVerdict::Holds {
                notes += &format!("\n### {id}\n\n{note}\n\n    kfold-lab run '{scenario}'\n");
            }
        }
        text += &notes;
    }
    text
}
