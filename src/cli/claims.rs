//! `kfold-lab claims`.

use super::{Failure, aligned, json, print, settle};
use crate::claims::{Finding, HOW_VERDICTS_ARE_MADE, findings};
use crate::scenario::params::MAX_SEED;
use crate::schedule::Schedule;
use clap::Args;

#[derive(Args)]
pub struct Options {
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

pub fn claims(options: &Options, threads: usize) -> Result<(), Failure> {
    let findings = settle(&mut Schedule::default(), threads, |view| findings(view, options.seed))?;
    print(&match options {
        Options { json: true, .. } => json(&findings),
        Options { markdown: true, .. } => markdown(&findings, options.seed),
        _ => plain_text(&findings),
    })
}

fn by_paper(findings: &[Finding]) -> impl Iterator<Item = &[Finding]> {
    findings.chunk_by(|a, b| a.paper == b.paper)
}

fn checks(finding: &Finding) -> impl Iterator<Item = Vec<String>> {
    let cells = |check: &crate::claims::Check| {
        vec![check.verdict.to_string(), check.what.clone(), check.measured.clone(), check.rule.clone()]
    };
    finding.checks.iter().map(cells)
}

fn plain_text(findings: &[Finding]) -> String {
    let mut text = format!("{HOW_VERDICTS_ARE_MADE}\n");
    for paper in by_paper(findings) {
        text += &format!("\n{}, by {}\n", paper[0].paper, paper[0].authors);
        for finding in paper {
            let Finding { id, verdict, place, claim, printed, note, .. } = finding;
            let details =
                format!("{claim}\nPrinted: {printed}\n{}{note}", aligned(checks(finding).collect()));
            text += &format!("\n{id} ({place}): {verdict}\n");
            text.extend(details.lines().map(|line| format!("    {line}\n")));
        }
    }
    text
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let lines = [headings.join(" | "), vec!["---"; headings.len()].join(" | ")];
    lines.into_iter().chain(rows.map(|row| row.join(" | "))).map(|line| format!("| {line} |\n")).collect()
}

pub fn markdown(findings: &[Finding], seed: u64) -> String {
    let mut text = format!(
        "# The papers’ claims\n\nWritten by `kfold-lab claims --markdown --seed {seed}`. The site’s Claims page \
         runs the same checks live.\n\n{HOW_VERDICTS_ARE_MADE} Each ± is one standard error. Where a check combines \
         several estimates, their errors are added outright, so it is on the safe side.\n"
    );
    for paper in by_paper(findings) {
        let summary = |finding: &Finding| {
            let Finding { id, place, claim, verdict, .. } = finding;
            vec![format!("[{id}](#{id})"), (*place).to_owned(), (*claim).to_owned(), verdict.to_string()]
        };
        let overview = table(&["Id", "Where", "Claim", "Verdict"], paper.iter().map(summary));
        text += &format!("\n## {}\n\nBy {}.\n\n{overview}", paper[0].paper, paper[0].authors);
        for finding in paper {
            let Finding { id, printed, note, scenario, .. } = finding;
            let evidence = table(&["Verdict", "Check", "Measured", "Rule"], checks(finding));
            let lead = format!("Printed: {printed}. {note}");
            text += &format!("\n### {id}\n\n{}\n\n{evidence}\nExperiment: `{scenario}`\n", lead.trim_end());
        }
    }
    text
}
