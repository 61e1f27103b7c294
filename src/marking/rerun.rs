//! The runs that a saved Result says it came from, each as far as it says it had got.

use super::Assessment;
use super::saved::Saved;
use crate::scenario::{Query, grouped, plain};
use crate::schedule::{Point, Report, View};
use crate::study::Experiment;

/// The part of a file's time that is spent on it if it cannot be run in full.
const SAMPLE_OF_TIME: f64 = 1.0 / 30.0;

pub struct Rerun {
    /// Each point's x, its scenario and the trials that it claims, in the file's order.
    points: Vec<(f64, Query, u64)>,
    /// The part of each run's trials that there is time for.
    pub share: f64,
}

/// The points that the scenario's sweep has.
fn sweep(experiment: &Experiment) -> Vec<(f64, Query, f64)> {
    let along = experiment.swept_key().map(|key| experiment.along(key, experiment.held_total()));
    let costed = |(x, query): (f64, Query)| {
        let cost = Experiment::checked(&query, &experiment.supplied).ok()?.study.cost();
        Some((x, query, cost))
    };
    along.into_iter().flatten().filter_map(costed).collect()
}

impl Rerun {
    /// The error is the mark of a file whose counts or points decide it.
    pub fn plan(saved: &Saved, seconds: f64) -> Result<Self, Assessment> {
        let budget = saved.experiment.trials;
        let most = saved.points.iter().fold(saved.trials, |most, point| most.max(point.1));
        if most > budget {
            let why = format!(
                "The file claims {} trials, but its settings allow only {}.",
                grouped(most),
                grouped(budget)
            );
            return Err(Assessment::contradicted(why));
        }
        // A simulation's first trials can be run again, but a ranking can only be run whole.
        let is_whole_only = saved.experiment.study.simulation().is_none();
        let is_partial = saved.points.iter().any(|point| point.1 < budget);
        if is_whole_only && (is_partial || saved.json["evaluation"]["complete"] == false) {
            return Err(Assessment::not_checked("The file was saved before every model had been fitted."));
        }
        let mut unclaimed = sweep(&saved.experiment);
        let mut nanos = saved.experiment.study.cost() * saved.trials as f64;
        let mut points = Vec::new();
        for &(x, trials) in &saved.points {
            let Some(place) = unclaimed.iter().position(|point| (point.0 - x).abs() <= 1e-13 * x.abs())
            else {
                let why = format!("The file has a point at {}, which its settings do not produce.", plain(x));
                return Err(Assessment::contradicted(why));
            };
            let (x, query, cost) = unclaimed.remove(place);
            nanos += cost * trials as f64;
            points.push((x, query, trials));
        }
        if let Some((x, ..)) = unclaimed.first() {
            return Err(Assessment::contradicted(format!(
                "The file is missing the point at {} of its plot.",
                plain(*x)
            )));
        }
        if most == 0 && saved.json["estimates"].as_object().is_some_and(|estimates| estimates.is_empty()) {
            return Err(Assessment::not_checked("The file was saved before its first trial."));
        }
        let share = if nanos <= seconds * 1e9 { 1.0 } else { SAMPLE_OF_TIME * seconds * 1e9 / nanos };
        if share < 1.0 && (share * (most as f64) < 2.0 || is_whole_only) {
            return Err(Assessment {
                needs_time: true,
                ..Assessment::not_checked("The trials are too slow to run again.")
            });
        }
        Ok(Self { points, share })
    }

    /// A run's first trials give the same digits however many were to follow. None if there are none to run.
    fn cut(&self, query: Query, claimed: u64) -> Option<Query> {
        let trials = (claimed as f64 * self.share) as u64;
        (trials > 0).then(|| query.with("trials", &trials.to_string()))
    }

    /// What the file should hold.
    pub fn report(&self, saved: &Saved, view: &View) -> Report {
        let main = self.cut(saved.experiment.scenario.query().without("sweep"), saved.trials);
        let main =
            main.map(|query| Experiment::read(&query, &saved.experiment.supplied).scenario.run_query());
        let mut report = Report::of_run(&saved.experiment, main.and_then(|query| view.detailed(&query)));
        let point = |(x, query, claimed): &(f64, Query, u64)| {
            Point::of(*x, self.cut(query.clone(), *claimed).and_then(|query| view.full(&query)))
        };
        report.points = saved.experiment.swept_key().map(|_| self.points.iter().map(point).collect());
        report
    }
}
