//! `kfold-lab run`.

use super::evaluate;
use super::threads::settle;
use crate::lab::evaluate::Evaluate;
use crate::lab::evaluate::figures::held_out_csv;
use crate::scenario::params::TUNE;
use crate::scenario::{counted, plain};
use crate::schedule::{Point, Report, Schedule};
use crate::study::Experiment;
use crate::tally::{Estimates, Formatter};
use std::path::Path;

/// How many of a lab's first estimates a sweep's table shows.
const SWEEP_COLUMNS: usize = 4;

pub fn run(
    experiment: &Experiment,
    threads: usize,
    json: bool,
    held_out: Option<&Path>,
) -> Result<String, String> {
    let schedule = &mut Schedule::new(&experiment.supplied);
    if let Some(path) = held_out {
        let csv = settle(schedule, threads, |view| held_out_csv(experiment, view))?
            .ok_or("--held-out needs lab=evaluate.")?;
        std::fs::write(path, csv).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    if let Some(study) =
        experiment.study_as::<Evaluate>().filter(|_| !json && experiment.swept_key().is_none())
    {
        return settle(schedule, threads, |view| {
            evaluate::report(experiment, &study.setup, view).unwrap_or_default()
        });
    }
    let report = settle(schedule, threads, |view| Report::of(experiment, view))?;
    if json {
        return serde_json::to_string_pretty(&report)
            .map(|text| text + "\n")
            .map_err(|error| error.to_string());
    }
    let mut text =
        format!("{}\n{}; ± is one standard error\n\n", report.scenario, counted(report.trials, "trial"));
    let formatter = Formatter::default();
    text += &listed(&report.estimates, &formatter);
    let tuned = Some(experiment.scenario.text(TUNE.key)).zip(report.candidates.as_ref());
    for (key, points) in tuned.into_iter().chain(experiment.swept_key().zip(report.points.as_ref())) {
        text += &format!("\n{}", along(key, points, &formatter));
    }
    Ok(formatter.take_notes().iter().fold(text, |text, note| format!("{text}{note}\n")))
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
