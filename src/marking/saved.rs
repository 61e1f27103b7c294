//! A Result as it was handed in: any text at all, until it has been read.

use super::Assessment;
use super::release::Release;
use crate::problem::table::REPLACEMENT;
use crate::scenario::Query;
use crate::scenario::params::{DRAW, SEED};
use crate::schedule::{FORMAT, VERSION};
use crate::study::Experiment;
use crate::supplied::Supplied;
use serde_json::Value;

pub const MOST_BYTES: u64 = 5_000_000;

pub fn check_size(bytes: u64) -> Result<(), String> {
    (bytes <= MOST_BYTES)
        .then_some(())
        .ok_or("The file is larger than 5 MB, so it is not a saved Result.".into())
}

pub struct Saved {
    pub json: Value,
    pub release: Release,
    pub experiment: Experiment,
    pub trials: u64,
    /// Each point's x and trials.
    pub points: Vec<(f64, u64)>,
}

/// Some tools write 300 back as 300.0.
fn trials(run: &Value) -> Option<u64> {
    let whole = run["trials"].as_f64().filter(|trials| *trials >= 0.0 && trials.fract() == 0.0);
    whole.filter(|_| run["estimates"].is_object()).map(|trials| trials as u64)
}

fn points(json: &Value) -> Option<Vec<(f64, u64)>> {
    let Some(points) = json.get("points") else { return Some(Vec::new()) };
    points.as_array()?.iter().map(|point| point["x"].as_f64().zip(trials(point))).collect()
}

fn version(json: &Value) -> Option<&str> {
    let plausible = |version: &&str| {
        version.len() <= 24
            && version.starts_with(|c: char| c.is_ascii_digit())
            && version.chars().all(|c| c.is_ascii_alphanumeric() || ".-+".contains(c))
    };
    json["version"].as_str().filter(plausible)
}

impl Saved {
    pub fn read(text: &str, supplied: &Supplied) -> Result<Self, Assessment> {
        let refusal = |why: &str| Assessment::not_checked(why.to_owned());
        let json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|_| {
            refusal("The file is not a saved Result, or it was cut short: it is not complete JSON.")
        })?;
        let format = json["format"].as_f64().unwrap_or(0.0);
        if format > f64::from(FORMAT) {
            return Err(refusal(
                "The file was made by a later version of kfold-lab. Check it with that version.",
            ));
        }
        let parts = json["scenario"].as_str().zip(trials(&json)).zip(points(&json));
        let ((scenario, trials), points) = parts
            .filter(|_| format == f64::from(FORMAT))
            .ok_or_else(|| refusal("The file is JSON, but it is not a kfold-lab Result."))?;

        let release = Release::of(version(&json));
        if let Some(version) = version(&json).filter(|_| release == Release::Later) {
            return Err(Assessment::not_checked(format!(
                "The file says that it was made by version {version}, and this is version {VERSION}. Check it with \
                 the later version."
            )));
        }

        let unusable =
            |why: String| Assessment::not_checked(format!("The file’s settings cannot be run. {why}"));
        let query = Query::parse(scenario).map_err(unusable)?;
        let mut experiment = Experiment::read(&query, supplied);
        // Releases that had no such key drew rows with replacement.
        if query.get(DRAW.key).is_none() && experiment.scenario.entry(DRAW.key).is_some() {
            experiment = Experiment::read(&query.clone().with(DRAW.key, REPLACEMENT), supplied);
        }
        if let Some(name) = experiment.awaited_file() {
            let why = format!(
                "The file was made with the table {}, which is needed to check it.",
                crate::table::quoted(name)
            );
            let (scenario, seed) = (Some(scenario.to_owned()), query.get(SEED.key).map(str::to_owned));
            return Err(Assessment {
                scenario,
                seed,
                trials: Some(trials),
                needs_table: true,
                ..Assessment::not_checked(why)
            });
        }
        // A key that this release ignores may have changed the numbers in the release that wrote it.
        match experiment.scenario.refusal().or_else(|| experiment.scenario.notices.first().cloned()) {
            Some(why) => Err(unusable(why)),
            None => Ok(Self { json, release, experiment, trials, points }),
        }
    }

    pub fn version(&self) -> Option<&str> {
        version(&self.json)
    }

    /// See [`Release::uncorrected`].
    pub fn uncorrected(&self) -> Option<&'static [&'static str]> {
        self.release.uncorrected(&self.experiment)
    }

    /// Of the runs that had begun.
    pub fn fewest_trials(&self) -> u64 {
        let counts = self.points.iter().map(|point| point.1).chain([self.trials]);
        counts.filter(|&trials| trials > 0).min().unwrap_or(1)
    }

    /// About how many estimates it holds.
    pub fn comparisons(&self) -> usize {
        self.json["estimates"].as_object().map_or(1, |estimates| estimates.len().max(1))
            * (1 + self.points.len())
    }
}
