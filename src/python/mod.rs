//! A scenario as a scikit-learn script, for people whose next step is to do it themselves.
//!
//! The scripts in `scripts/` are templates. `«key»` stands for a value or for a piece that this module writes.

mod evaluate;
mod folds;
mod model;
mod preamble;
mod simulation;
mod table;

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
type Write = fn(&Experiment) -> Result<Script, String>;

static SCRIPTS: [(&crate::study::Lab, Write); 5] = [
    (&crate::lab::splits::LAB, simulation::splits),
    (&crate::lab::tuning::LAB, simulation::tuning),
    (&crate::lab::leaks::LAB, simulation::leaks),
    (&crate::lab::compare::LAB, simulation::compare),
    (&crate::lab::evaluate::LAB, evaluate::script),
];

fn writer(experiment: &Experiment) -> Option<Write> {
    SCRIPTS.iter().find(|script| script.0.name == experiment.lab.name).map(|script| script.1)
}

pub fn is_offered(experiment: &Experiment) -> bool {
    writer(experiment).is_some() && experiment.awaited_file().is_none()
}

/// A scenario on a table needs the table's values, which the page's main thread lacks.
pub fn script(experiment: &Experiment) -> Result<Script, String> {
    let Some(write) = writer(experiment).filter(|_| is_offered(experiment)) else {
        return Err(format!(
            "lab must be {} for a Python script.",
            either(&SCRIPTS.each_ref().map(|script| script.0.name))
        ));
    };
    // A scenario's text is escaped, so it cannot end the comment that it stands in.
    let (Script { code, table }, version) = (write(experiment)?, env!("CARGO_PKG_VERSION"));
    let preamble = preamble::of(&code, has_classes(experiment));
    let code =
        format!("# Written by kfold-lab {version} for\n# {}\n\n{preamble}\n{code}", experiment.scenario);
    Ok(Script { code, table })
}

fn has_classes(experiment: &Experiment) -> bool {
    experiment.study.subject().is_some_and(|subject| subject.problem.classes() > 0)
}

/// Fills in a template once, so that someone's own text is never taken for a placeholder.
fn filled(template: &str, value: &dyn Fn(&str) -> String) -> String {
    template
        .split(['«', '»'])
        .enumerate()
        .map(|(at, part)| if at % 2 == 0 { part.to_owned() } else { value(part) })
        .collect()
}

/// Someone's text as a Python string. JSON's escapes are Python's too.
fn literal(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}
