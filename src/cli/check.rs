//! `kfold-lab check`.

use super::{Failure, data, print, read_file, settle};
use crate::marking::{self, Mark, Marking, USUAL_SECONDS, Verdict};
use crate::scenario::Query;
use crate::schedule::Schedule;
use crate::supplied::Supplied;
use crate::table;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Options {
    /// Results, as the page saves them and `run --json` prints them
    #[arg(required = true, value_name = "FILE.json")]
    files: Vec<PathBuf>,
    /// A table that some of them were made with. It may be given more than once
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Run every file in full, however long that takes
    #[arg(long)]
    full: bool,
}

fn read(path: &Path) -> Result<String, String> {
    let bytes =
        read_file(path, table::MOST_BYTES).map_err(|error| format!("It could not be read: {error}."))?;
    marking::check_size(bytes.len() as u64)?;
    Ok(table::decode(&bytes).to_string())
}

fn mark(path: &Path, options: &Options, threads: usize) -> Result<Mark, Mark> {
    let text = read(path).map_err(Mark::not_checked)?;
    let mut supplied = Supplied::default();
    let begin = |supplied: &Supplied| {
        Marking::read(&text, if options.full { f64::INFINITY } else { USUAL_SECONDS }, supplied)
    };
    let marking = begin(&supplied).or_else(|mark| {
        // The scenario's own keys say how its table was read.
        let scenario = mark.scenario.as_deref().filter(|_| mark.needs_table);
        let Some(query) = scenario.and_then(|scenario| Query::parse(scenario).ok()) else { return Err(mark) };
        for path in &options.data {
            match data::read(path, &query) {
                Ok(table) => drop(supplied.add_table(table)),
                Err(message) => eprintln!("kfold-lab: {}: {message}", path.display()),
            }
        }
        begin(&supplied)
    })?;
    settle(&mut Schedule::new(&supplied), threads, |view| marking.mark(view))
        .map_err(|(Failure::Input(why) | Failure::Work(why))| Mark::not_checked(why))
}

/// Prints a line for each file as it is decided, and says whether all were confirmed.
pub fn check(options: &Options, threads: usize) -> Result<bool, Failure> {
    for path in &options.data {
        std::fs::metadata(path).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let mut all_confirmed = true;
    for path in &options.files {
        let (Ok(mark) | Err(mark)) = mark(path, options, threads);
        all_confirmed &= mark.verdict == Verdict::Confirmed;
        let hint = match (mark.needs_table, mark.needs_time) {
            (true, _) if options.data.is_empty() => " Give it with --data.",
            (true, _) => " No table given with --data has its values.",
            (_, true) => " --full runs it all.",
            _ => "",
        };
        let verdict = serde_json::json!(mark.verdict);
        let line =
            format!("{}: {}. {}{hint}", path.display(), verdict.as_str().unwrap_or_default(), mark.why);
        // A file's name or scenario must not forge a line, or steer the terminal.
        print(&(line.replace(char::is_control, " ") + "\n"))?;
    }
    Ok(all_confirmed)
}
