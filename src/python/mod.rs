//! A scenario as a scikit-learn script, for people whose next step is to do it themselves.
//!
//! The scripts in `scripts/` are templates. `«key»` stands for a value or for a piece that this module writes.

mod evaluate;
mod model;
mod preamble;
mod simulation;
mod table;

use crate::scenario::either;
use crate::study::Experiment;

/// `file` is where the script will find someone's own table, if not under its name.
type Write = fn(&Experiment, Option<&str>) -> Result<String, String>;

static SCRIPTS: [(&crate::study::Lab, Write); 5] = [
    (&crate::study::splits::LAB, simulation::splits),
    (&crate::study::tuning::LAB, simulation::tuning),
    (&crate::study::leaks::LAB, simulation::leaks),
    (&crate::study::compare::LAB, simulation::compare),
    (&crate::study::evaluate::LAB, evaluate::script),
];

fn writer(experiment: &Experiment) -> Option<Write> {
    SCRIPTS.iter().find(|script| script.0.name == experiment.lab.name).map(|script| script.1)
}

pub fn is_offered(experiment: &Experiment) -> bool {
    writer(experiment).is_some() && experiment.awaited_file().is_none()
}

pub fn script(experiment: &Experiment, file: Option<&str>) -> Result<String, String> {
    let Some(write) = writer(experiment).filter(|_| is_offered(experiment)) else {
        return Err(format!(
            "lab must be {} for a Python script.",
            either(&SCRIPTS.each_ref().map(|script| script.0.name))
        ));
    };
    // A scenario's text is escaped, so it cannot end the comment that it stands in.
    let (body, version) = (write(experiment, file)?, env!("CARGO_PKG_VERSION"));
    Ok(format!(
        "# Written by kfold-lab {version} for\n# {}\n\n{}\n{body}",
        experiment.scenario,
        preamble::of(&body)
    ))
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

fn list<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(literal).collect::<Vec<_>>().join(", "))
}
