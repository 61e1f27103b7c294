//! `kfold-lab run`.

use super::threads::settle;
use crate::scenario::{grouped, plain};
use crate::schedule::{Report, Schedule};
use crate::study::Experiment;
use crate::tally::{Estimate, Estimates};

/// How many of a lab's first estimates a sweep's table shows.
const SWEEP_COLUMNS: usize = 4;

pub fn run(experiment: &Experiment, threads: usize, json: bool) -> Result<String, String> {
    let report = settle(&mut Schedule::default(), threads, |view| Report::of(experiment, view))?;
    if json {
        return serde_json::to_string_pretty(&report)
            .map(|text| text + "\n")
            .map_err(|error| error.to_string());
    }
    let mut text =
        format!("{}\n{} trials; ± is one standard error\n\n", report.scenario, grouped(report.trials));
    let rows = report.estimates.0.iter().map(|named| {
        let remark = named.estimate.remark().map_or(String::new(), |remark| format!(" ({remark})"));
        vec![named.name.clone(), named.estimate.to_string(), format!("{}{remark}", named.label)]
    });
    text += &aligned(rows.collect());
    if let Some((key, points)) = experiment.swept_key().zip(report.points.as_ref()) {
        let names = || report.estimates.0.iter().take(SWEEP_COLUMNS).map(|named| named.name.as_str());
        let cell =
            |estimate: &Estimate| format!("{estimate}{}", if estimate.caution.is_some() { " *" } else { "" });
        let row = |x: f64, estimates: &Estimates| {
            [plain(x)].into_iter().chain(names().map(|name| cell(estimates.get(name)))).collect()
        };
        let mut rows = vec![[key].into_iter().chain(names()).map(str::to_owned).collect()];
        rows.extend(points.iter().map(|point| row(point.x, &point.estimates)));
        text += &format!("\n{}", aligned(rows));
        if points.iter().any(|point| names().any(|name| point.estimates.get(name).caution.is_some())) {
            text += "* This standard error cannot be trusted; --json says why.\n";
        }
    }
    Ok(text)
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
