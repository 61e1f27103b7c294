//! A scenario as a scikit-learn script, for people whose next step is to do it themselves.
//!
//! The scripts in `scripts/` are templates. `«key»` stands for a value or for a piece that this module writes.

pub mod model;
mod preamble;
mod problems;
pub mod simulation;
pub mod table;

use crate::lab::LABS;
use crate::scenario::either;
use crate::study::Experiment;
use serde::Serialize;

pub use table::SavedTable;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Script {
    pub code: String,
    /// The file that the script reads, if the scenario is on a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub table: Option<SavedTable>,
}

/// Writes all of a script but its imports and shared definitions.
pub type Write = fn(&Experiment) -> Result<Script, String>;

pub fn is_offered(experiment: &Experiment) -> bool {
    experiment.lab.script.is_some() && experiment.awaited_file().is_none()
}

/// A scenario on a table needs the table's values, which the page's main thread lacks.
pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let Some(write) = experiment.lab.script.filter(|_| is_offered(experiment)) else {
        let labs: Vec<_> = LABS.iter().filter(|lab| lab.script.is_some()).map(|lab| lab.name).collect();
        return Err(format!("lab must be {} for a Python script.", either(&labs)));
    };
    // A scenario's text is escaped, so it cannot end the comment that it stands in.
    let (Script { code, table }, version) = (write(experiment)?, env!("CARGO_PKG_VERSION"));
    let preamble = preamble::of(&code, has_classes(experiment));
    let code =
        format!("# Written by kfold-lab {version} for\n# {}\n\n{preamble}\n{code}", experiment.scenario);
    Ok(Script { code, table })
}

/// Leaks has no problem to choose, and always has two classes.
fn has_classes(experiment: &Experiment) -> bool {
    experiment.study.subject().is_none_or(|subject| subject.problem.classes() > 0)
}

/// Fills in a template once, so that someone's own text is never taken for a placeholder.
pub fn filled(template: &str, value: &dyn Fn(&str) -> String) -> String {
    template
        .split(['«', '»'])
        .enumerate()
        .map(|(at, part)| if at % 2 == 0 { part.to_owned() } else { value(part) })
        .collect()
}

/// Someone's text as a Python string. JSON's escapes are Python's too.
pub fn literal(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}
