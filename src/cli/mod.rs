//! The command line.

mod check;
mod claims;
pub mod data;
pub mod plot;
mod run;
mod site;
mod threads;

use clap::{Args, Parser, Subcommand};
use std::ffi::OsString;
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::python::{SavedTable, Script, script};
use crate::scenario::Query;
use crate::study::Experiment;
use crate::supplied::Supplied;

pub use run::{aligned, in_words, listed};
pub use threads::{all_fitted, check_running, drain, plan, settle};

const EXAMPLES: &str = "\
A scenario is a list of settings joined by &, as in a link from the page. Put it in quotes.

Examples:
  kfold-lab run 'lab=splits&trials=1000'
  kfold-lab run 'lab=evaluate&target=price' --data houses.xlsx
  kfold-lab plot 'lab=tuning' -o tuning.svg
  kfold-lab check homework/ --expect 'lab=splits' --csv marks.csv";

#[derive(Parser)]
#[command(name = "kfold-lab", version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use [default: all cores]. The results are the same for any number
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Run an experiment and print its results, each with its standard error
    Run(run::RunArgs),
    /// Run an experiment and save one of its figures as an SVG file
    Plot(plot::PlotArgs),
    /// Mark homework: run saved Results again, and report whether their numbers are right
    Check(check::CheckArgs),
    /// Print a scikit-learn script for an experiment. If the script needs a table, save that table too
    Python(ScenarioArgs),
    /// Test each claim of the two research papers by simulation, and print whether it holds
    Claims(claims::ClaimsArgs),
    /// Write the site, its one-file copy and the JavaScript file for embedding to a folder. Only the Python package holds these files
    Site {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

#[derive(Args)]
struct ScenarioArgs {
    /// The settings, or a link from the page, in quotes: 'learner=knn&k=10&n=20'
    scenario: String,
    /// Your own table, as a CSV, .xlsx, .ods or ARFF file. lab=evaluate ranks models on it, and the other labs draw their examples from it
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
}

#[derive(Debug)]
pub enum Failure {
    /// The user must change something. The exit status is 2.
    Input(String),
    /// The work itself went wrong. The exit status is 1.
    Work(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Input(message)
    }
}

impl ScenarioArgs {
    /// Warns if it will be slow.
    fn to_run(&self) -> Result<Experiment, String> {
        let experiment = self.experiment()?;
        if let Some(slow) = experiment.slowness() {
            eprintln!("kfold-lab: {slow} Press Ctrl-C to stop.");
        }
        Ok(experiment)
    }

    fn experiment(&self) -> Result<Experiment, String> {
        let mut query = Query::parse(&self.scenario)?;
        let mut supplied = Supplied::default();
        if let Some(path) = &self.data {
            query = data::load(&data::DataFile::open(path)?, query, &mut supplied)?;
        }
        if let Some(page) = query.get("page") {
            eprintln!(
                "kfold-lab: page={page} was ignored, because lessons and other pages run only in a browser."
            );
        }
        let experiment = Experiment::checked(&query, &supplied)?;
        let remarks = experiment.preview().map(data::remarks).unwrap_or_default();
        for notice in notices(&experiment).iter().chain(&remarks) {
            eprintln!("kfold-lab: {notice}");
        }
        Ok(experiment)
    }
}

/// The points that a sweep leaves out, and the keys that were ignored or changed.
pub fn notices(experiment: &Experiment) -> Vec<String> {
    let mut notices = Vec::new();
    if let Some(key) = experiment.swept_key() {
        for (x, point) in experiment.along(key, experiment.held_total()) {
            if let Err(why) = Experiment::checked(&point, &experiment.supplied) {
                notices.push(format!("The sweep leaves out {key}={x}. {why}"));
            }
        }
    }
    [notices, experiment.scenario.notices.clone()].concat()
}

/// A pipe has no size to ask for, so this reads one byte past `most` for the caller to refuse.
fn read_file(path: &Path, most: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            Err("There is no file with this name.".into())
        }
        Err(error) => Err(format!("The file could not be read: {error}.")),
    }
}

fn write_file(path: &Path, text: &str) -> Result<(), String> {
    std::fs::write(path, text).map_err(|error| format!("{} cannot be written: {error}.", path.display()))
}

/// A reader that has gone, as `head` does, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Failure::Work(error.to_string())),
        _ => Ok(()),
    }
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data") + "\n"
}

/// Prints the script, and saves its table in the current folder.
fn python(input: &ScenarioArgs) -> Result<(), Failure> {
    let Script { code, table } = script(&input.experiment()?)?;
    if let Some(SavedTable { name, csv }) = table {
        write_file(Path::new(&name), &csv)?;
        eprintln!(
            "kfold-lab: Saved the table as {name}. The script reads that file, so run the script in this folder."
        );
    }
    print(&code)
}

/// Gives the exit status. `site` is the folder that holds the built page, if there is one.
pub fn main(arguments: Vec<OsString>, site: Option<&Path>) -> u8 {
    let Cli { command, threads } = Cli::parse_from(arguments);
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = threads.map_or_else(cores, usize::from);
    let status = match command {
        Command::Run(options) => run::run(&options, threads).map(|()| 0),
        Command::Plot(options) => plot::plot(&options, threads).map(|()| 0),
        Command::Check(options) => check::check(&options, threads).map(|confirmed| u8::from(!confirmed)),
        Command::Python(input) => python(&input).map(|()| 0),
        Command::Claims(options) => claims::claims(&options, threads).map(|()| 0),
        Command::Site { folder } => site::write(site, &folder).map(|()| 0),
    };
    status.unwrap_or_else(|failure| {
        let (Failure::Input(message) | Failure::Work(message)) = &failure;
        eprintln!("kfold-lab: {message}");
        if matches!(failure, Failure::Input(_)) { 2 } else { 1 }
    })
}
