//! A run that is kept to compare the next with.

use crate::scenario::Entry;
use crate::study::Experiment;
use crate::tally::{Estimate, Estimates, Quantity};

pub struct Pinned {
    pub experiment: Experiment,
    pub estimates: Estimates,
    pub sweep: Vec<(f64, Estimates)>,
}

impl Pinned {
    /// "Pinned", then after `gap` the settings in which it differs from another, if it does.
    pub fn label(&self, other: &Experiment, gap: &str) -> String {
        let differs =
            |entry: &&Entry| !entry.param.outside_run && other.scenario.text(entry.param.key) != entry.value;
        let changed = self.experiment.scenario.entries.iter().filter(differs).take(2);
        let settings: Vec<_> = changed.map(|entry| format!("{}={}", entry.param.key, entry.value)).collect();
        format!("Pinned{gap}{}", settings.join(", ")).trim_end().to_owned()
    }

    /// One of its estimates along `key`: its sweep if that ran along the same key, or else its own point.
    pub fn along(&self, key: &str, name: Quantity) -> Vec<(f64, Estimate)> {
        if self.experiment.axis().is_some_and(|axis| axis.param.key == key) {
            return self.sweep.iter().map(|(x, estimates)| (*x, estimates.get(name).clone())).collect();
        }
        self.experiment
            .scenario
            .number(key)
            .map(|x| (x, self.estimates.get(name).clone()))
            .into_iter()
            .collect()
    }
}
