//! `kfold-lab check`.

use super::data::{self, DataFile};
use super::threads::{progress_bar, settle_with};
use super::{Failure, print, read_file, write_file};
use crate::marking::{self, Assessment, Assignment, MarkedFile, Marking, USUAL_SECONDS, Verdict};
use crate::scenario::Query;
use crate::schedule::Schedule;
use crate::supplied::Supplied;
use crate::table;
use clap::Args;
use indicatif::ProgressBar;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Course platforms put each student's files in a folder, or in a folder inside that.
const FOLDER_DEPTH: usize = 4;

#[derive(Args)]
pub struct CheckArgs {
    /// Result files, saved from the page or by `run --json`. A folder stands for all the .json files in it
    #[arg(required = true, value_name = "FILE.json")]
    files: Vec<PathBuf>,
    /// The scenario that was set as homework. A file fails if it differs in anything but the seed, has fewer trials,
    /// or has the same seed as another file
    #[arg(long, value_name = "SCENARIO")]
    expect: Option<String>,
    /// Also write one row for each file, with its verdict, reason, seed, scenario and trials
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// A table that some of the Results were made with. Repeat this option for each table
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Run all the trials of every file. Otherwise, a file that needs over a minute is checked on a sample of them
    #[arg(long)]
    full: bool,
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
}

/// A folder that holds no Result stands for itself, so that it still gets a line.
fn results_in(path: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten().filter(|_| depth > 0);
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut inside: Vec<PathBuf> =
        visible.map(|it| it.path()).filter(|it| it.is_dir() || is_json(it)).collect();
    inside.sort();
    if inside.is_empty() {
        vec![path.to_owned()]
    } else {
        inside.iter().flat_map(|it| results_in(it, depth - 1)).collect()
    }
}

fn read(path: &Path) -> Result<String, String> {
    if path.is_dir() {
        return Err("This folder has no .json file.".into());
    }
    let bytes = read_file(path, marking::MOST_BYTES)?;
    marking::check_size(bytes.len() as u64)?;
    Ok(table::decode(&bytes).to_string())
}

/// The tables of `--data`. Each is read once for each way of reading it that a Result asks for.
struct Tables {
    files: Vec<DataFile>,
    supplied: Supplied,
    reported: HashSet<String>,
}

impl Tables {
    /// Reads them as the scenario's keys say, until one is the table that it names.
    fn supply(&mut self, query: &Query) {
        let wanted = query.get("data").and_then(table::split_key).map(|parts| parts.1);
        for file in &self.files {
            match file.read(query) {
                Ok(table) => {
                    let is_wanted = wanted.is_some_and(|it| it.eq_ignore_ascii_case(&table.fingerprint));
                    self.supplied.add_table(table);
                    if is_wanted {
                        return;
                    }
                }
                Err(message) if self.reported.insert(message.clone()) => eprintln!("kfold-lab: {message}"),
                Err(_) => {}
            }
        }
    }

    fn assignment(&mut self, scenario: &str) -> Result<Assignment, String> {
        let mut query = Query::parse(scenario)?;
        match (query.get("data").map(table::split_key), &self.files[..]) {
            (Some(Some(_)), _) => self.supply(&query),
            (None, [file]) => query = data::load(file, query, &mut self.supplied)?,
            (None, [_, _, ..]) => {
                return Err(
                    "The assignment does not say which table it uses, so give exactly one table with --data."
                        .into(),
                );
            }
            _ => {}
        }
        Assignment::new(&query, &self.supplied)
    }
}

fn mark(text: &str, tables: &mut Tables, seconds: f64, threads: usize) -> Result<Assessment, Assessment> {
    let marking = Marking::read(text, seconds, &tables.supplied).or_else(|mark| {
        let scenario = mark.scenario.as_deref().filter(|_| mark.needs_table);
        let Some(query) = scenario.and_then(|scenario| Query::parse(scenario).ok()) else { return Err(mark) };
        tables.supply(&query);
        Marking::read(text, seconds, &tables.supplied)
    })?;
    settle_with(&mut Schedule::new(&tables.supplied), threads, &ProgressBar::hidden(), |view| {
        marking.mark(view)
    })
    .map_err(|(Failure::Input(why) | Failure::Work(why))| marking.not_checked(why))
}

/// Prints a line for each file as it is decided, and says whether all were confirmed.
pub fn check(options: &CheckArgs, threads: usize) -> Result<bool, Failure> {
    let files = options.data.iter().map(|path| DataFile::open(path)).collect::<Result<_, _>>()?;
    let mut tables = Tables { files, supplied: Supplied::default(), reported: HashSet::new() };
    let assignment = options.expect.as_deref().map(|scenario| tables.assignment(scenario)).transpose();
    let assignment =
        assignment.map_err(|why| format!("The scenario after --expect cannot be used. {why}"))?;
    // `--csv *.json` would otherwise write over the first student's file.
    if let Some(path) = options.csv.as_ref().filter(|path| is_json(path) || options.data.contains(path)) {
        Err(format!("--csv would write over {}. Give it a new name, such as marks.csv.", path.display()))?;
    }
    // The mark lets Excel read accents in names. Writing now finds a bad path before the long wait.
    let save = |marked: &[MarkedFile]| {
        options.csv.iter().try_for_each(|path| write_file(path, &format!("\u{feff}{}", marking::csv(marked))))
    };
    save(&[])?;

    let mut paths: Vec<PathBuf> =
        options.files.iter().flat_map(|path| results_in(path, FOLDER_DEPTH)).collect();
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    let texts: Vec<_> = paths.iter().map(|path| (path.display().to_string(), read(path))).collect();
    let seeds: Vec<_> = texts.iter().map(|(_, text)| marking::seed(text.as_ref().ok()?)).collect();
    let class: Vec<_> =
        texts.iter().zip(&seeds).map(|(file, seed)| (file.0.as_str(), seed.as_deref())).collect();

    let seconds = if options.full { f64::INFINITY } else { USUAL_SECONDS };
    let bar = progress_bar(texts.len() as u64, "{wide_bar} {pos} of {len} files  {eta} left");
    let mut marked = Vec::new();
    for (at, (name, text)) in texts.iter().enumerate() {
        let text = text.as_ref().map_err(Assessment::not_checked);
        let (Ok(mut mark) | Err(mut mark)) = text.and_then(|text| mark(text, &mut tables, seconds, threads));
        mark.why += match (mark.needs_table, mark.needs_time) {
            (true, _) if options.data.is_empty() => " Give that table with --data.",
            (true, _) => " None of the tables given with --data has the same values.",
            (_, true) => " Add --full to run all the trials.",
            _ => "",
        };
        if let Some(assignment) = &assignment {
            mark = assignment.judge(mark, at, &class);
        }
        // A file's name or scenario must not forge a line, or steer the terminal.
        let line = format!("{name}: {}. {}", mark.verdict.name(), mark.why).replace(char::is_control, " ");
        bar.suspend(|| print(&(line + "\n")))?;
        bar.inc(1);
        marked.push(MarkedFile { name: name.clone(), mark });
    }
    bar.finish_and_clear();
    if marked.len() > 1 {
        eprintln!("{}", marking::summary(&marked));
    }
    save(&marked)?;
    Ok(marked.iter().all(|file| file.mark.verdict == Verdict::Confirmed))
}
