//! Marking: a saved Result is run again, and is confirmed, contradicted or not checked.

mod agreement;
mod class;
mod comparison;
mod release;
mod rerun;
mod saved;

use crate::scenario::grouped;
use crate::scenario::params::SEED;
use crate::schedule::View;
use crate::supplied::Supplied;
use agreement::Standard;
use comparison::{Comparison, Flaw};
use release::Release;
use rerun::Rerun;
use saved::Saved;
use serde::{Deserialize, Serialize};

pub use class::{Assignment, MarkedFile, csv, summary};
#[cfg(not(target_arch = "wasm32"))]
pub use saved::MOST_BYTES;
pub use saved::check_size;

/// Nominal seconds of one core that a file may take before only a sample of its trials is run.
pub const USUAL_SECONDS: f64 = 60.0;

const CORRECTED: &str = "The way that scores and intervals are computed on a table has been corrected since this \
               file was made, so a new run cannot confirm the file. Run the experiment again to get the right \
               values.";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MarkVerdict"))]
pub enum Verdict {
    #[serde(rename = "confirmed")]
    Confirmed,
    #[serde(rename = "contradicted")]
    Contradicted,
    /// Its numbers are not contradicted, but it is not the homework that was set.
    #[serde(rename = "failed")]
    Failed,
    #[serde(rename = "not checked")]
    NotChecked,
}

impl Verdict {
    const ALL: [Self; 4] = [Self::Confirmed, Self::Contradicted, Self::Failed, Self::NotChecked];

    pub fn name(self) -> &'static str {
        ["confirmed", "contradicted", "failed", "not checked"][self as usize]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Assessment {
    pub verdict: Verdict,
    pub why: String,
    /// The file's scenario, if this release can open it.
    pub scenario: Option<String>,
    pub seed: Option<String>,
    /// In a sweep, those of the run that has the fewest.
    pub trials: Option<u64>,
    /// It would be checked if its table were loaded.
    pub needs_table: bool,
    /// It would be checked if it were given more time.
    pub needs_time: bool,
}

impl Assessment {
    fn new(verdict: Verdict, why: impl Into<String>) -> Self {
        Self {
            verdict,
            why: why.into(),
            scenario: None,
            seed: None,
            trials: None,
            needs_table: false,
            needs_time: false,
        }
    }

    pub fn not_checked(why: impl Into<String>) -> Self {
        Self::new(Verdict::NotChecked, why)
    }

    fn contradicted(why: impl Into<String>) -> Self {
        Self::new(Verdict::Contradicted, why)
    }

    fn of(self, saved: &Saved) -> Self {
        let scenario = &saved.experiment.scenario;
        let trials = saved.points.iter().fold(saved.trials, |fewest, point| fewest.min(point.1));
        let seed = scenario.entry(SEED.key).map(|entry| entry.value.clone());
        Self { scenario: Some(scenario.to_string()), seed, trials: Some(trials), ..self }
    }
}

/// A file's seed, which takes no run to find.
#[cfg(not(target_arch = "wasm32"))]
pub fn seed(text: &str) -> Option<String> {
    Saved::read(text, &Supplied::default())
        .map_or_else(|mark| mark, |saved| Assessment::not_checked("").of(&saved))
        .seed
}

/// One file on its way to a verdict.
pub struct Marking {
    saved: Saved,
    rerun: Rerun,
}

impl Marking {
    /// The error is the mark of a file that needs no run to decide.
    pub fn read(text: &str, seconds: f64, supplied: &Supplied) -> Result<Self, Assessment> {
        let saved = Saved::read(text, supplied)?;
        match Rerun::plan(&saved, seconds) {
            Ok(rerun) => Ok(Self { saved, rerun }),
            // Corrected folds can change the number of fits, and the points that a sweep can have.
            Err(mark) if mark.verdict == Verdict::Contradicted && saved.uncorrected().is_some() => {
                Err(Assessment::not_checked(format!("{} {CORRECTED}", mark.why)).of(&saved))
            }
            Err(mark) => Err(mark.of(&saved)),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn not_checked(&self, why: String) -> Assessment {
        Assessment::not_checked(why).of(&self.saved)
    }

    /// Asks the view for the runs that it needs. The mark counts once they are complete.
    pub fn mark(&self, view: &View) -> Assessment {
        let (saved, sampled) = (&self.saved, self.rerun.share < 1.0);
        let exact = saved.release == Release::This && !sampled;
        let report = serde_json::to_value(self.rerun.report(saved, view)).unwrap_or_default();
        let standard = if exact {
            Standard::Digits
        } else {
            Standard::within_errors(saved.comparisons(), saved.fewest_trials() as f64 * self.rerun.share)
        };
        let found = Comparison::of(saved, &report, standard, self.rerun.share);
        let mut mark = if let Some(why) = view.schedule.stopped_by() {
            Assessment::not_checked(format!("A model could not be fitted in the new run. {why}"))
        } else if let Some(why) = found.sentences(&Flaw::CONTRADICTIONS) {
            Assessment::contradicted(why)
        } else if sampled {
            let why = "Running all the trials again would take too long. A shorter run does not contradict the file.";
            Assessment { needs_time: true, ..Assessment::not_checked(why) }
        } else if saved.uncorrected().is_some() {
            Assessment::not_checked(CORRECTED)
        } else if let Some(why) = found.sentences(&Flaw::INCONCLUSIVE) {
            Assessment::not_checked(why)
        } else if exact {
            Assessment::new(Verdict::Confirmed, "A new run gives the same numbers, digit for digit.")
        } else if saved.release == Release::Earlier {
            Assessment::new(Verdict::Confirmed, "A new run gives the same numbers, within random error.")
        } else {
            Assessment::not_checked("A new run agrees with the file only within random error.")
        };
        mark.why += &self.circumstances();
        mark.of(saved)
    }

    fn circumstances(&self) -> String {
        let saved = &self.saved;
        let mut text = match saved.version() {
            _ if saved.release == Release::This => String::new(),
            Some(version) if saved.release == Release::Unknown => {
                format!(" The file says that it was made by version {version}, but there is no such version.")
            }
            Some(version) => {
                format!(" The file was made by version {version}, whose exact digits may differ.")
            }
            None => " The file does not say which version made it, so it may have been edited.".to_owned(),
        };
        let budget = saved.experiment.trials;
        if saved.trials < budget {
            text +=
                &format!(" The file was saved at trial {} of {}.", grouped(saved.trials), grouped(budget));
        } else if saved.points.iter().any(|point| point.1 < budget) {
            text += " The file was saved before every point of its plot had finished.";
        }
        text
    }
}
