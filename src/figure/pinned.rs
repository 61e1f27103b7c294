//! A run that is kept to compare the next with.

use crate::scenario::params::{DATA, F, HOLD, SD};
use crate::scenario::{Entry, Query};
use crate::study::Experiment;
use crate::tally::Estimates;

/// A label names no more settings than this.
const MOST_NAMED: usize = 4;
const LONGEST_FORMULA: usize = 14;

pub struct Pinned {
    pub experiment: Experiment,
    pub estimates: Estimates,
    pub sweep: Vec<(f64, Estimates)>,
    /// Its sweep runs along the same axis as the present one, and is not that very sweep.
    has_own_curve: bool,
}

impl Pinned {
    pub fn new(experiment: Experiment) -> Self {
        Self { experiment, estimates: Estimates::default(), sweep: Vec::new(), has_own_curve: false }
    }

    /// Call whenever the experiment beside it changes.
    pub fn set_beside(&mut self, other: &Experiment) {
        let axis = |of: &Experiment| Some((of.axis()?.param.key.to_owned(), of.held_total().is_some()));
        let Some((key, _)) = axis(other).filter(|_| axis(other) == axis(&self.experiment)) else {
            self.has_own_curve = false;
            return;
        };
        let runs = self.experiment.along(&key, self.experiment.held_total());
        let other_runs = other.along(&key, other.held_total());
        self.has_own_curve = !runs.iter().any(|run| other_runs.contains(run));
    }

    /// The settings in which it differs from another, such as "k = 10". Naming a learner covers that learner's keys.
    pub fn differences(&self, other: &Experiment) -> Vec<String> {
        let own = &self.experiment.scenario;
        let differs = |key: &str| other.scenario.text(key) != own.text(key);
        let is_told = |entry: &&Entry| {
            let matters = !entry.param.outside_run || entry.param.key == HOLD.key;
            // "A table" does not say which.
            let is_covered = entry.owner().is_some_and(differs) && entry.param.key != DATA.key;
            matters && differs(&entry.param.key) && !is_covered
        };
        let name = |entry: &Entry| {
            // Two files may have one name.
            let is_alike =
                other.scenario.entry(&entry.param.key).is_some_and(|it| it.shown() == entry.shown());
            let value = if is_alike { &entry.value } else { entry.shown() };
            // A dragged curve has a long formula.
            let value = match value.char_indices().nth(LONGEST_FORMULA) {
                Some((end, _)) if [F.key, SD.key].contains(&&*entry.param.key) => {
                    format!("{}…", &value[..end])
                }
                _ => if value.is_empty() { "none" } else { value }.to_owned(),
            };
            match entry.param.symbol() {
                Some(symbol) => format!("{symbol} = {value}"),
                None => format!("{}: {value}", entry.param.label),
            }
        };
        own.entries.iter().filter(is_told).map(name).collect()
    }

    /// "Pinned", then after `gap` the settings in which it differs from another. Where `gap` is a line break, so
    /// that the label is narrow, several settings are only counted.
    pub fn label(&self, other: &Experiment, gap: &str) -> String {
        let mut settings = self.differences(other);
        if gap == "\n" && settings.len() > 1 {
            settings = vec![format!("{} other settings", settings.len())];
        } else if settings.len() > MOST_NAMED {
            settings[MOST_NAMED - 1] = format!("and {} more", settings.len() + 1 - MOST_NAMED);
            settings.truncate(MOST_NAMED);
        }
        format!("Pinned{gap}{}", settings.join(", ")).trim_end().to_owned()
    }

    /// The value of `pin` that brings it back in a link to `other`: the keys that would not follow from that link.
    pub fn link_beside(&self, other: &Experiment) -> String {
        let entries = self.experiment.scenario.entries.iter().enumerate();
        let needed = entries.filter(|(index, entry)| {
            // The lab is always there, so that the value is never empty.
            *index == 0
                || other
                    .scenario
                    .entry(&entry.param.key)
                    .is_none_or(|it| it.value != entry.value || it.is_in_link() != entry.is_in_link())
        });
        Query::from_pairs(needed.map(|(_, entry)| (&*entry.param.key, entry.value.as_str()))).to_string()
    }

    /// Its results along `key`: its sweep if that belongs on the present axis, or else its own point.
    pub fn points(&self, key: &str) -> Vec<(f64, &Estimates)> {
        if self.has_own_curve && self.experiment.axis().is_some_and(|axis| axis.param.key == key) {
            return self.sweep.iter().map(|(x, estimates)| (*x, estimates)).collect();
        }
        self.experiment.scenario.number(key).map(|x| (x, &self.estimates)).into_iter().collect()
    }
}
