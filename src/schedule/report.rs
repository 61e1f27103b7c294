//! The Result: what the element, the script and `--json` return. Its fields are public for good.

use super::{Run, View};
use crate::study::Experiment;
use crate::tally::Estimates;
use serde::Serialize;

const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    format: u32,
    version: &'static str,
    pub scenario: String,
    pub trials: u64,
    pub estimates: Estimates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<Point>>,
}

#[derive(Serialize)]
pub struct Point {
    pub x: f64,
    pub trials: u64,
    pub estimates: Estimates,
}

impl Report {
    pub fn of(experiment: &Experiment, view: &View) -> Self {
        let main = view.detailed(&experiment.scenario.run_query());
        let swept = experiment.swept_key().map(|_| view.sweep(experiment));
        let point =
            |&(x, run): &(f64, &Run)| Point { x, trials: run.trials(), estimates: run.estimates().clone() };
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            scenario: experiment.scenario.to_string(),
            trials: main.map_or(0, Run::trials),
            estimates: main.map(|run| run.estimates().clone()).unwrap_or_default(),
            points: swept.map(|swept| swept.iter().map(point).collect()),
        }
    }
}
