//! `kfold-lab python`.

use crate::python::{SavedTable, Script, script};
use crate::study::Experiment;

/// Gives the script, and saves its table in the current folder.
pub fn python(experiment: &Experiment) -> Result<String, String> {
    let Script { code, table } = script(experiment)?;
    if let Some(SavedTable { name, csv }) = table {
        std::fs::write(&name, csv).map_err(|error| {
            format!("The script’s table, {name}, cannot be saved in this folder: {error}.")
        })?;
        eprintln!(
            "kfold-lab: Saved the table as {name}. The script reads that file, so run it in this folder."
        );
    }
    Ok(code)
}
