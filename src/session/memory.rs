//! What the user has set in each lab. A control, an offer, a file and a change of lab are all edits of that.

use crate::lab::LABS;
use crate::scenario::params::{DATA, LAB, PROBLEM};
use crate::scenario::{Mistake, Query, Scenario};
use crate::study::{Experiment, Settings};
use crate::supplied::Supplied;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Memory(BTreeMap<&'static str, LabMemory>);

#[derive(Default)]
pub struct LabMemory {
    settings: Settings,
    /// The link that the lab was left on.
    pub left: Query,
    /// The table that has been chosen in another lab since then: `data`, and the keys that belong to it.
    new_table: Query,
}

impl Memory {
    pub fn of(&mut self, lab: &'static str) -> &mut LabMemory {
        self.0.entry(lab).or_default()
    }

    /// Takes a link's settings as the user's. A table that is only the lab's own example stays in that lab.
    pub fn opened(&mut self, experiment: &Experiment) {
        let memory = self.of(experiment.lab.name);
        memory.settings.adopt(&experiment.scenario);
        memory.new_table = Query::default();
        if experiment.scenario.entry(DATA.key).is_some() && !is_example(experiment) {
            self.share_table(experiment);
        }
    }

    pub fn edit(&mut self, from: &Experiment, edit: &Query) -> Result<Experiment, Mistake> {
        let next = self.of(from.lab.name).settings.edit(from, edit)?;
        let table = table_of(&next.scenario);
        if edit.pairs.iter().any(|(key, _)| key == PROBLEM.key || table.get(key).is_some()) {
            self.share_table(&next);
        }
        Ok(next)
    }

    fn share_table(&mut self, from: &Experiment) {
        let table = table_of(&from.scenario);
        LABS.iter().for_each(|lab| self.of(lab.name).new_table = table.clone());
        self.of(from.lab.name).new_table = Query::default();
    }

    /// A lab as it was left, but on the table that has been chosen since, with as many of its keys as suit the lab.
    pub fn visit(&mut self, lab: &'static str, supplied: &Supplied) -> Experiment {
        let LabMemory { settings, left, new_table } = self.of(lab);
        let mut as_left = Experiment::read(&left.clone().with(LAB.key, lab), supplied);
        if left.pairs.is_empty() {
            settings.adopt(&as_left.scenario);
        }
        let mut table = std::mem::take(new_table);
        // Only Your table has keys such as `folds`.
        let on_table = Experiment::read(&table.clone().with(LAB.key, lab), supplied).scenario;
        table.pairs.retain(|pair| on_table.entry(&pair.0).is_some());
        while !table.pairs.is_empty() && as_left.lab_takes_tables() {
            match settings.edit(&as_left, &table) {
                Ok(mut next) => {
                    next.scenario.notices.retain(|_| as_left.scenario.query() != usual(&as_left).query());
                    return next;
                }
                Err(Mistake { key, .. }) if key != DATA.key && table.get(&key).is_some() => {
                    table = table.without(&key)
                }
                Err(refusal) => {
                    table.pairs.pop();
                    as_left.scenario.notices =
                        vec![format!("This lab cannot use your table. {}", refusal.message)];
                }
            }
        }
        as_left
    }
}

/// The default scenario of the experiment's lab.
fn usual(experiment: &Experiment) -> Scenario {
    Experiment::read(&Query::from_pairs([(LAB.key, experiment.lab.name)]), &experiment.supplied).scenario
}

fn is_example(experiment: &Experiment) -> bool {
    let Experiment { scenario, lab, supplied, .. } = experiment;
    let mut presets =
        lab.presets.iter().filter_map(|preset| Experiment::parse(preset.scenario, supplied).ok());
    usual(experiment).text(DATA.key) == scenario.text(DATA.key)
        || presets.any(|preset| preset.scenario.query() == scenario.query())
}

/// `data` comes first. It is empty if the scenario has no table.
fn table_of(scenario: &Scenario) -> Query {
    let own = scenario.entries.iter().filter(|entry| entry.owner() == Some(DATA.key));
    let entries = scenario.entry(DATA.key).into_iter().chain(own);
    Query::from_pairs(entries.map(|entry| (&*entry.param.key, entry.value.as_str())))
}
