//! One scenario's runs, for a caller that asks for its Result and then for its figures.

use super::Inputs;
use crate::cli::{self, data, plot};
use crate::draw::svg;
use crate::figure::{Context, FigureKind, Place};
use crate::lab::evaluate::Leaderboard;
use crate::metric::METRICS;
use crate::scenario::params::{METRIC, TRIALS, TUNE};
use crate::scenario::{Query, quoted};
use crate::schedule::{Point, Report, RunRequest, Schedule, View, Work};
use crate::study::Experiment;
use crate::tally::{Estimate, Estimates};
use serde_json::{Value, json};
use std::sync::Arc;

/// Unless it is told its trials, a run with an estimator gets the most of these that fit in the nominal time.
const USUAL_TRIALS: [f64; 7] = [2000.0, 1000.0, 500.0, 200.0, 100.0, 50.0, 30.0];
const USUAL_SECONDS: f64 = 30.0;

pub struct Session {
    /// As it was asked, with the keys that only pictures read.
    link: Query,
    experiment: Experiment,
    schedule: Schedule,
    figure: Option<FigureKind>,
    assumptions: Vec<String>,
}

pub(super) fn needs_probabilities(experiment: &Experiment) -> bool {
    METRICS.iter().any(|it| it.name == experiment.scenario.text(METRIC.key) && it.needs_probabilities)
}

/// Refuses an estimator that the scenario would leave out, or could not score.
fn check_estimators(inputs: &Inputs, experiment: &Experiment) -> Result<(), String> {
    for estimator in &inputs.estimators {
        let title = &estimator.title;
        if let Some(protocol) = experiment.study.evaluation()
            && protocol.models.iter().all(|model| model.name != estimator.name)
        {
            let holds = if protocol.classes.is_empty() { "numbers" } else { "classes" };
            return Err(format!(
                "{title} cannot be ranked: the target holds {holds}, which it does not predict."
            ));
        }
        if estimator.has_no_probabilities && needs_probabilities(experiment) {
            let metric = experiment.scenario.text(METRIC.key);
            return Err(format!(
                "{title} has no predict_proba, and metric={metric} needs probabilities. Choose another metric, or \
                 wrap the estimator in CalibratedClassifierCV."
            ));
        }
    }
    Ok(())
}

/// JSON has no infinity, so that goes as a word.
fn row(estimate: &Estimate) -> Value {
    let value = if estimate.is_infinite() { json!("inf") } else { json!(estimate.position()) };
    let ((low, high), se) = (estimate.interval().unzip(), estimate.pair().map(|pair| pair.1));
    json!({ "value": value, "se": se, "low": low, "high": high, "caution": estimate.remark() })
}

fn rows(estimates: &Estimates) -> Value {
    estimates.0.iter().map(|it| json!([it.name, row(&it.estimate), it.label])).collect()
}

fn along(key: &str, points: Option<&[Point]>) -> Value {
    let point = |it: &Point| json!({ "x": it.x, "trials": it.trials, "estimates": rows(&it.estimates) });
    json!({ "key": key, "points": Vec::from_iter(points.unwrap_or_default().iter().map(point)) })
}

impl Session {
    pub fn new(inputs: &Inputs) -> Result<Self, String> {
        let (link, supplied) = (inputs.query.clone(), inputs.supplied(&Arc::default())?);
        let mut experiment = Experiment::checked(&link, &supplied)?;
        if let Some(file) = experiment.awaited_file() {
            return Err(format!("This scenario needs the table {}. Give it as data.", quoted(file)));
        }
        check_estimators(inputs, &experiment)?;
        if !inputs.estimators.is_empty()
            && link.get(TRIALS.key).is_none()
            && experiment.study.simulation().is_some()
        {
            let is_affordable = |trials: &f64| trials * experiment.study.cost() <= USUAL_SECONDS * 1e9;
            let trials = USUAL_TRIALS.into_iter().find(is_affordable).unwrap_or(USUAL_TRIALS[6]);
            experiment = Experiment::checked(&link.clone().with(TRIALS.key, &trials.to_string()), &supplied)?;
        }
        let (schedule, assumptions) = (Schedule::new(&supplied), inputs.assumptions.clone());
        Ok(Self { link, experiment, schedule, figure: None, assumptions })
    }

    /// All that is known before any trial, as JSON.
    pub fn outline(&self) -> String {
        let experiment = &self.experiment;
        let outline = json!({
            "scenario": experiment.scenario.to_string(),
            "is_ranking": experiment.study.evaluation().is_some(),
            "figures": Vec::from_iter(experiment.figures().iter().filter(|it| it.place != Place::Aside).map(|it| it.name)),
            "notices": ([self.assumptions.clone(), cli::notices(experiment)].concat()),
            "notes": experiment.preview().map(data::remarks).unwrap_or_default(),
        });
        outline.to_string()
    }

    /// Adds a figure to what is wanted, in place of the last one. Gives its name and its title.
    pub fn want_figure(&mut self, name: Option<&str>) -> Result<(&'static str, String), String> {
        let kind = self.figure.insert(plot::choose(name, &self.link, &self.experiment, &mut self.schedule)?);
        Ok((kind.name, crate::scenario::unlinked(&kind.title)))
    }

    /// Schedules the runs that are wanted. False once nothing is left to do.
    pub fn plan(&mut self) -> bool {
        let build = |view: &View| {
            Report::of(&self.experiment, view);
            self.figure.as_ref().and_then(|kind| kind.figure(&Context::new(&self.experiment, view)))
        };
        cli::plan(&mut self.schedule, build).is_none()
    }

    /// Does the planned work on threads, if no estimator is in it. `watch` is told the share that is done, and
    /// stops the work by giving false.
    pub fn work(&mut self, threads: usize, watch: &mut dyn FnMut(f64) -> bool) -> Result<(), String> {
        cli::drain(&mut self.schedule, threads, watch)
    }

    /// A job of about `millis` nominal milliseconds, as JSON, and whether a failure in it must stop the work. The
    /// other jobs are for the points of a sweep or a figure.
    pub fn next_job(&mut self, millis: f64) -> Option<(String, bool)> {
        let job = self.schedule.next_job(millis)?;
        Some((json!(job).to_string(), !matches!(job.work, Work::Trials { keep_rows: false, .. })))
    }

    pub fn accept(&mut self, reply: &[u8]) -> Result<(), String> {
        self.schedule.accept(postcard::from_bytes(reply).map_err(|error| error.to_string())?);
        cli::check_running(&self.schedule)
    }

    /// Leaves out the run that a failed job was for.
    pub fn give_up(&mut self, job: u64) {
        self.schedule.give_up(job);
    }

    pub fn progress(&self) -> f64 {
        self.schedule.progress()
    }

    /// Forgets the jobs that are out, and keeps the results.
    pub fn stop(&mut self) {
        self.schedule = self.schedule.copy(0);
    }

    /// Ends a simulation at the trials that it has, so that its figures show those.
    pub fn end_here(&mut self) -> Result<(), String> {
        let trials = Report::of(&self.experiment, &View::new(&self.schedule)).trials;
        if trials > 0 && self.experiment.study.simulation().is_some() {
            let query = self.experiment.scenario.query().with(TRIALS.key, &trials.to_string());
            self.experiment = Experiment::checked(&query, &self.schedule.supplied)?;
            self.schedule.replace_main(RunRequest::main(&self.experiment.scenario.run_query()));
        }
        Ok(())
    }

    /// The results so far, as JSON: what the command line prints, and every estimate with its interval.
    pub fn results(&self) -> String {
        let (experiment, view) = (&self.experiment, &View::new(&self.schedule));
        let report = Report::of(experiment, view);
        let evaluation = report.evaluation.as_ref().map(|it| {
            let placing = |it: &crate::lab::evaluate::Placing| json!([it, row(&it.estimate)]);
            json!({
                "ranking": Vec::from_iter(it.ranking.placings.iter().map(placing)),
                "best": it.ranking.best.as_ref().map(|best| json!([best.name, row(&best.estimate)])),
                "metric": it.ranking.metric,
                "warnings": Vec::from_iter(it.warnings.iter().map(|warning| warning.plain())),
            })
        });
        let results = json!({
            "json": cli::json(&report),
            "text": cli::in_words(&report, experiment, view),
            "scenario": report.scenario,
            "trials": report.trials,
            "estimates": rows(&report.estimates),
            "points": along(experiment.swept_key().unwrap_or_default(), report.points.as_deref()),
            "candidates": along(experiment.scenario.text(TUNE.key), report.candidates.as_deref()),
            "evaluation": evaluation,
        });
        results.to_string()
    }

    /// The figure that was last wanted.
    pub fn svg(&self, dark: bool) -> Result<String, String> {
        let (kind, view) =
            (self.figure.as_ref().ok_or("No figure has been asked for yet.")?, View::new(&self.schedule));
        svg(kind, &Context::new(&self.experiment, &view), dark, "")
    }

    pub fn held_out_csv(&self) -> Option<String> {
        Leaderboard::of(&self.experiment, &View::new(&self.schedule))?.held_out_csv()
    }
}
