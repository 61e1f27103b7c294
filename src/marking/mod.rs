//! Marking: a saved Result is run again, and is confirmed, contradicted or not checked.

mod agreement;
mod comparison;
mod release;
mod rerun;
mod saved;

use crate::scenario::grouped;
use crate::schedule::View;
use crate::supplied::Supplied;
use agreement::Standard;
use comparison::{Comparison, Flaw};
use release::Release;
use rerun::Rerun;
use saved::Saved;
use serde::Serialize;

pub use saved::check_size;

/// Nominal seconds of one core that a file may take before only a sample of its trials is run.
pub const USUAL_SECONDS: f64 = 60.0;

const CORRECTED: &str = "The intervals, the tests and some scores of Your table have been corrected since its release, \
                         so a new run cannot confirm it. Run its scenario again for the right values.";

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MarkVerdict"))]
pub enum Verdict {
    #[serde(rename = "confirmed")]
    Confirmed,
    #[serde(rename = "contradicted")]
    Contradicted,
    #[serde(rename = "not checked")]
    NotChecked,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    pub verdict: Verdict,
    pub why: String,
    /// The file's scenario, if this release can open it.
    pub scenario: Option<String>,
    /// It would be checked if its table were loaded.
    pub needs_table: bool,
    /// It would be checked if it were given more time.
    pub needs_time: bool,
}

impl Mark {
    fn new(verdict: Verdict, why: impl Into<String>) -> Self {
        Self { verdict, why: why.into(), scenario: None, needs_table: false, needs_time: false }
    }

    pub fn not_checked(why: impl Into<String>) -> Self {
        Self::new(Verdict::NotChecked, why)
    }

    fn contradicted(why: impl Into<String>) -> Self {
        Self::new(Verdict::Contradicted, why)
    }

    fn of(self, saved: &Saved) -> Self {
        Self { scenario: Some(saved.experiment.scenario.to_string()), ..self }
    }
}

/// One file on its way to a verdict.
pub struct Marking {
    saved: Saved,
    rerun: Rerun,
}

impl Marking {
    /// The error is the mark of a file that needs no run to decide.
    pub fn read(text: &str, seconds: f64, supplied: &Supplied) -> Result<Self, Mark> {
        let saved = Saved::read(text, supplied)?;
        match Rerun::plan(&saved, seconds) {
            Ok(rerun) => Ok(Self { saved, rerun }),
            // Corrected folds can change the number of fits, and the points that a sweep can have.
            Err(mark) if mark.verdict == Verdict::Contradicted && saved.uncorrected().is_some() => {
                Err(Mark::not_checked(format!("{} {CORRECTED}", mark.why)).of(&saved))
            }
            Err(mark) => Err(mark.of(&saved)),
        }
    }

    /// Asks the view for the runs that it needs. The mark counts once they are complete.
    pub fn mark(&self, view: &View) -> Mark {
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
            Mark::not_checked(format!("A fit failed in the new run. {why}"))
        } else if let Some(why) = found.sentences(&Flaw::CONTRADICTIONS) {
            Mark::contradicted(why)
        } else if sampled {
            let why = "It is too long to run again in full. A sample of its trials does not contradict it.";
            Mark { needs_time: true, ..Mark::not_checked(why) }
        } else if saved.uncorrected().is_some() {
            Mark::not_checked(CORRECTED)
        } else if let Some(why) = found.sentences(&Flaw::DOUBTS) {
            Mark::not_checked(why)
        } else if exact {
            Mark::new(Verdict::Confirmed, "Every estimate came back digit for digit.")
        } else if saved.release == Release::Earlier {
            Mark::new(Verdict::Confirmed, "Every estimate agrees within its errors.")
        } else {
            Mark::not_checked("Its estimates agree within their errors.")
        };
        mark.why += &self.circumstances();
        mark.of(saved)
    }

    fn circumstances(&self) -> String {
        let saved = &self.saved;
        let mut text = match saved.version() {
            _ if saved.release == Release::This => String::new(),
            Some(version) if saved.release == Release::Unknown => {
                format!(" It says that it is from release {version}, but there was no such release.")
            }
            Some(version) => format!(" It says that it is from release {version}, whose digits may differ."),
            None => " It names no release, though every Result does.".to_owned(),
        };
        let budget = saved.experiment.trials;
        if saved.trials < budget {
            text += &format!(" It was saved at trial {} of {}.", grouped(saved.trials), grouped(budget));
        } else if saved.points.iter().any(|point| point.1 < budget) {
            text += " It was saved before its sweep had finished.";
        }
        text
    }
}
