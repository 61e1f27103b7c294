//! The command line.

mod check;
mod claims;
mod data;
mod evaluate;
mod plot;
mod python;
mod run;
mod threads;

use clap::{Args, Parser, Subcommand};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::scenario::Query;
use crate::study::Experiment;
use crate::supplied::Supplied;

#[cfg(test)]
pub use threads::settle;

#[derive(Parser)]
#[command(name = "kfold-lab", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scenario and print its estimates, each with its standard error
    Run {
        #[command(flatten)]
        input: Input,
        /// Print the Result as JSON
        #[arg(long)]
        json: bool,
        /// With lab=evaluate, also write the folds and every model's held-out predictions
        #[arg(long, value_name = "FILE.csv")]
        held_out: Option<PathBuf>,
    },
    /// Run a scenario and write one of its figures as SVG
    Plot {
        #[command(flatten)]
        input: Input,
        /// The figure's name [default: the link's figure, or the lab's first]. A wrong name lists them all
        #[arg(long, value_name = "NAME")]
        figure: Option<String>,
        /// Where to write it
        #[arg(short, long, value_name = "FILE.svg")]
        output: PathBuf,
    },
    /// Run saved Results again, and say of each whether it is confirmed, contradicted or not checked
    Check {
        #[command(flatten)]
        options: check::Options,
        #[command(flatten)]
        threads: Threads,
    },
    /// Write a scikit-learn script for a scenario to standard output, and save the table that it reads
    Python {
        #[command(flatten)]
        input: Input,
    },
    /// Measure each claim of the two papers and print its verdict
    Claims {
        #[command(flatten)]
        options: claims::Options,
        #[command(flatten)]
        threads: Threads,
    },
}

#[derive(Args)]
struct Input {
    /// A query string or a link, in quotes: 'learner=knn&k=10&n=20'
    scenario: String,
    /// A CSV file: the table that lab=evaluate scores, or that the other labs draw their examples from
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
struct Threads {
    /// How many threads to use [default: all cores]. The digits do not depend on it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn count(&self) -> usize {
        self.threads
            .map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }
}

impl Input {
    /// The same for a command that will run it.
    fn to_run(&self) -> Result<Experiment, String> {
        let experiment = self.experiment()?;
        if let Some(slow) = experiment.slowness() {
            eprintln!("kfold-lab: {slow} Ctrl-C stops it.");
        }
        Ok(experiment)
    }

    fn experiment(&self) -> Result<Experiment, String> {
        let mut query = Query::parse(&self.scenario)?;
        let mut supplied = Supplied::default();
        if let Some(path) = &self.data {
            query = data::load(path, query, &mut supplied)?;
        }
        if let Some(page) = query.get("page") {
            eprintln!("kfold-lab: page={page} was ignored: a page's own experiments run only in a browser.");
        }
        let experiment = Experiment::checked(&query, &supplied)?;
        if let Some(key) = experiment.swept_key() {
            for (x, point) in experiment.along(key, experiment.held_total()) {
                if let Err(why) = Experiment::checked(&point, &supplied) {
                    eprintln!("kfold-lab: The sweep leaves out {key}={x}: {why}");
                }
            }
        }
        let remarks = experiment.preview().map(data::remarks).unwrap_or_default();
        experiment
            .scenario
            .notices
            .iter()
            .chain(&remarks)
            .for_each(|notice| eprintln!("kfold-lab: {notice}"));
        Ok(experiment)
    }
}

/// The exit status, or the message for bad input.
fn execute(command: Command) -> Result<ExitCode, String> {
    let text = match command {
        Command::Check { options, threads } => {
            return check::check(&options, threads.count()).map(|confirmed| u8::from(!confirmed).into());
        }
        Command::Claims { options, threads } => claims::claims(&options, threads.count()),
        Command::Run { input, json, held_out } => {
            run::run(&input.to_run()?, input.threads.count(), json, held_out.as_deref())
        }
        Command::Python { input } => python::python(&input.experiment()?),
        Command::Plot { input, figure, output } => {
            let link = Query::parse(&input.scenario)?;
            let dark = link.get("theme").is_some_and(|theme| theme.eq_ignore_ascii_case("dark"));
            let figure = figure.as_deref().or(link.get("figure"));
            if link.get("pin").is_some() {
                eprintln!("kfold-lab: Only the page draws a pinned run, so pin was ignored.");
            }
            let (replay, threads) = (link.get("replay"), input.threads.count());
            plot::plot(&input.to_run()?, figure, replay, dark, &input.scenario, threads, &output)
                .map(|()| String::new())
        }
    }?;
    Ok(match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => failure(&error.to_string(), 1),
        _ => ExitCode::SUCCESS,
    })
}

fn failure(message: &str, status: u8) -> ExitCode {
    eprintln!("kfold-lab: {message}");
    ExitCode::from(status)
}

pub fn main() -> ExitCode {
    execute(Cli::parse().command).unwrap_or_else(|message| failure(&message, 2))
}
