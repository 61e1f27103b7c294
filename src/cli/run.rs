//! `kfold-lab run`.

use super::{Failure, ScenarioArgs, all_fitted, json, print, settle, write_file};
use crate::figure::Context;
use crate::lab::evaluate::Leaderboard;
use crate::scenario::params::TUNE;
use crate::scenario::{counted, plain};
use crate::schedule::{Point, Report, Schedule, View};
use crate::study::Experiment;
use crate::tally::{Estimates, Formatter};
use std::path::PathBuf;

/// How many of a lab's first estimates a sweep's table shows.
const SWEEP_COLUMNS: usize = 4;

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    input: ScenarioArgs,
    /// Print the whole Result as JSON, which `check` can read
    #[arg(long)]
    json: bool,
    /// With lab=evaluate, also save each row's fold and every model's held-out prediction for that row
    #[arg(long, value_name = "FILE.csv")]
    held_out: Option<PathBuf>,
}

pub fn run(options: &RunArgs, threads: usize) -> Result<(), Failure> {
    let experiment = &options.input.to_run()?;
    if options.held_out.is_some() && experiment.study.evaluation().is_none() {
        Err("--held-out works only when models are ranked on a table. Add lab=evaluate to the scenario."
            .to_owned())?;
    }
    let schedule = &mut Schedule::new(&experiment.supplied);
    let report = settle(schedule, threads, |view| Report::of(experiment, view))?;
    let view = &View::new(schedule);
    let ranking = Leaderboard::of(experiment, view);
    if let Some(path) = &options.held_out {
        write_file(path, &ranking.and_then(Leaderboard::held_out_csv).unwrap_or_default())?;
    }
    print(&if options.json { json(&report) } else { in_words(&report, experiment, view) })?;
    all_fitted(schedule)
}

pub fn in_words(report: &Report, experiment: &Experiment, view: &View) -> String {
    match Leaderboard::of(experiment, view) {
        Some(ranking) if report.points.is_none() => ranking.text(&Context::new(experiment, view)),
        _ => text(report, experiment),
    }
}

fn text(report: &Report, experiment: &Experiment) -> String {
    let mut text = format!(
        "{}\nResults of {}. The number after ± is the standard error.\n\n",
        report.scenario,
        counted(report.trials, "trial")
    );
    let formatter = Formatter::default();
    text += &listed(&report.estimates, &formatter);
    let tuned = Some(experiment.scenario.text(TUNE.key)).zip(report.candidates.as_ref());
    for (key, points) in tuned.into_iter().chain(experiment.swept_key().zip(report.points.as_ref())) {
        text += &format!("\n{}", along(key, points, &formatter));
    }
    formatter.take_notes().iter().fold(text, |text, note| format!("{text}{note}\n"))
}

/// A row for each point, with its first estimates.
fn along(key: &str, points: &[Point], formatter: &Formatter) -> String {
    let columns = || points.iter().take(1).flat_map(|point| &point.estimates.0).take(SWEEP_COLUMNS);
    let row = |point: &Point| {
        let cells = columns().map(|named| formatter.explain(point.estimates.matching(named)));
        [plain(point.x)].into_iter().chain(cells).collect()
    };
    let header = [key.to_owned()].into_iter().chain(columns().map(|named| named.name.clone())).collect();
    aligned([header].into_iter().chain(points.iter().map(row)).collect())
}

pub fn listed(estimates: &Estimates, formatter: &Formatter) -> String {
    let rows = estimates
        .0
        .iter()
        .map(|named| vec![named.name.clone(), formatter.explain(&named.estimate), named.label.clone()]);
    aligned(rows.collect())
}

/// Rows as lines, with their columns lined up.
pub fn aligned(rows: Vec<Vec<String>>) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column).unwrap_or(0)));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
