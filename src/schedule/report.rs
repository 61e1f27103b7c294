//! The Result: what the element, the script and `--json` return. Its fields are public for good.

use super::{Run, View};
use crate::lab::evaluate::{Evaluation, Leaderboard};
use crate::study::Experiment;
use crate::tally::Estimates;
use serde::Serialize;

pub const FORMAT: u32 = 1;
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Result"))]
pub struct Report {
    #[cfg_attr(test, ts(type = "1"))]
    format: u32,
    version: &'static str,
    /// The scenario, with every key that affects the numbers spelt out.
    pub scenario: String,
    pub trials: u64,
    pub estimates: Estimates,
    /// Says so if the rows of a table were drawn with replacement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub warning: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub points: Option<Vec<Point>>,
    /// In the tuning lab, the values that were tried, the simplest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub candidates: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub evaluation: Option<Evaluation>,
}

/// One setting of a sweep.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub x: f64,
    pub trials: u64,
    pub estimates: Estimates,
}

impl Point {
    pub fn of(x: f64, run: Option<&Run>) -> Self {
        let estimates = run.map(|run| run.estimates().clone()).unwrap_or_default();
        Self { x, trials: run.map_or(0, Run::trials), estimates }
    }
}

impl Report {
    pub fn of(experiment: &Experiment, view: &View) -> Self {
        let main = view.detailed(&experiment.scenario.run_query());
        let swept = experiment.swept_key().map(|_| view.sweep(experiment));
        let points = swept.map(|swept| swept.iter().map(|&(x, run)| Point::of(x, Some(run))).collect());
        Self { points, ..Self::of_run(experiment, main) }
    }

    /// Without a sweep's points.
    pub fn of_run(experiment: &Experiment, run: Option<&Run>) -> Self {
        let Point { trials, estimates, .. } = Point::of(0.0, run);
        let point = |(x, estimates)| Point { x, trials, estimates };
        let candidates: Vec<Point> = run.into_iter().flat_map(Run::candidates).map(point).collect();
        Self {
            format: FORMAT,
            version: VERSION,
            scenario: experiment.scenario.to_string(),
            trials,
            estimates,
            warning: experiment.replacement_note(),
            points: None,
            candidates: Some(candidates).filter(|candidates| !candidates.is_empty()),
            evaluation: run.and_then(Run::progress_as::<Leaderboard>).map(|it| it.evaluation.clone()),
        }
    }
}
