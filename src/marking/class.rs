//! The marks of a whole class: whether each file is the homework that was set, and the table of verdicts.

use super::{Assessment, Verdict};
use crate::scenario::params::{DATA, LAB, SEED, TRIALS};
use crate::scenario::{Query, counted, grouped};
use crate::study::Experiment;
use crate::supplied::Supplied;
use crate::table::{self, Reading, listing, split_key};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkedFile {
    pub name: String,
    pub mark: Assessment,
}

/// The scenario that was set as homework.
pub struct Assignment {
    settings: Query,
    trials: u64,
    /// Its table is not here, so it is not known what its other settings mean.
    lacks_table: bool,
}

impl Assignment {
    pub fn new(query: &Query, supplied: &Supplied) -> Result<Self, String> {
        if query.get("page").is_some() {
            return Err("That link opens a lesson or another page. Give the link of one experiment.".into());
        }
        let experiment = Experiment::read(query, supplied);
        let (scenario, lacks_table) = (&experiment.scenario, experiment.awaited_file().is_some());
        // A misspelt key would otherwise fail the whole class.
        let mistake = scenario.mistakes.first().map(|mistake| &mistake.message);
        match mistake.or(scenario.notices.first()).filter(|_| !lacks_table) {
            Some(why) => Err(why.clone()),
            None => Ok(Self { settings: scenario.query(), trials: experiment.trials, lacks_table }),
        }
    }

    /// Each setting that is not as it was set, as in "k=5 instead of k=10".
    fn differences(&self, given: &Query, is_opened: bool) -> Vec<String> {
        let queries = [given, &self.settings];
        let differs = |key: &&str| {
            // A table may have been renamed.
            let [given, set] =
                queries.map(|query| query.get(key).map(|it| split_key(it).map_or(it, |parts| parts.1)));
            given != set && ![SEED.key, TRIALS.key].contains(key) && !Reading::has_key(key)
        };
        // Another lab or table has other keys, which are not worth listing.
        let mut keys: Vec<&str> = [LAB.key, DATA.key].into_iter().find(differs).into_iter().collect();
        if keys.is_empty() && is_opened && !self.lacks_table {
            let added = given.pairs.iter().filter(|pair| self.settings.get(&pair.0).is_none());
            keys.extend(self.settings.pairs.iter().chain(added).map(|pair| pair.0.as_str()).filter(differs));
        }
        let in_words =
            |key: &str| match queries.map(|query| query.get(key).map(|it| table::shortened(it, 60))) {
                [Some(given), Some(set)] => Some(format!("{key}={given} instead of {key}={set}")),
                [Some(given), None] => Some(format!("an extra {key}={given}")),
                [None, set] => Some(format!("no {key}={}", set?)),
            };
        keys.into_iter().filter_map(in_words).collect()
    }

    /// The mark of file number `at`, given every file's name and seed.
    pub fn judge(&self, mut mark: Assessment, at: usize, class: &[(&str, Option<&str>)]) -> Assessment {
        let Some(given) = mark.scenario.as_deref().and_then(|text| Query::parse(text).ok()) else {
            return mark;
        };
        let mut faults = Vec::new();
        let differences = self.differences(&given, !mark.needs_table);
        if !differences.is_empty() {
            faults.push(format!(
                "The settings are not those of the assignment: the file has {}.",
                listing(differences)
            ));
        }
        // A ranking's trials are its fits, which follow from its settings.
        if let Some(trials) =
            mark.trials.filter(|&trials| trials < self.trials && given.get(TRIALS.key).is_some())
        {
            let (trials, due) = (counted(trials, "trial"), grouped(self.trials));
            faults.push(format!("The file has {trials}, but the assignment asks for {due}."));
        }
        if let Some(seed) = mark.seed.as_deref() {
            let sharing =
                class.iter().enumerate().filter(|(other, file)| *other != at && file.1 == Some(seed));
            let names: Vec<String> = sharing.map(|(_, file)| file.0.to_owned()).collect();
            faults.extend(
                (!names.is_empty()).then(|| format!("Seed {seed} is also used by {}.", listing(names))),
            );
        }
        if !faults.is_empty() {
            // Wrong numbers are the more serious finding, so they keep their verdict and come first.
            let is_contradicted = mark.verdict == Verdict::Contradicted;
            faults.insert(if is_contradicted { 0 } else { faults.len() }, mark.why);
            mark.verdict = if is_contradicted { Verdict::Contradicted } else { Verdict::Failed };
            mark.why = faults.join(" ");
        }
        mark
    }
}

/// Such as "120 files: 115 confirmed, 3 failed and 2 not checked."
pub fn summary(files: &[MarkedFile]) -> String {
    let count = |verdict: Verdict| {
        let count = files.iter().filter(|file| file.mark.verdict == verdict).count();
        (count > 0).then(|| format!("{count} {}", verdict.name()))
    };
    let counts = listing(Verdict::ALL.into_iter().filter_map(count).collect());
    format!("{}: {counts}.", counted(files.len() as u64, "file"))
}

pub fn csv(files: &[MarkedFile]) -> String {
    let row = |MarkedFile { name, mark }: &MarkedFile| {
        let [seed, scenario] = [&mark.seed, &mark.scenario].map(|text| text.clone().unwrap_or_default());
        let trials = mark.trials.map(|trials| trials.to_string()).unwrap_or_default();
        // The apostrophe keeps a spreadsheet from turning a name such as 00123 or 1-2 into a number or a date.
        let is_numeric = name.bytes().all(|byte| byte.is_ascii_digit() || b".,:/-+eE% ".contains(&byte));
        let name = if is_numeric { format!("'{name}") } else { name.clone() };
        [name, mark.verdict.name().to_owned(), mark.why.clone(), seed, scenario, trials]
    };
    let header = ["file", "verdict", "reason", "seed", "scenario", "trials"].map(String::from);
    table::csv([header].into_iter().chain(files.iter().map(row)))
}
