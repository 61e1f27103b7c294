//! What someone has set: in each lab, and the table that she takes from one to the next.

use crate::scenario::params::{DATA, LAB};
use crate::scenario::{Mistake, Query, Scenario};
use crate::study::{Experiment, Settings};
use crate::supplied::Supplied;

#[derive(Default)]
pub struct Memory {
    labs: Vec<Visited>,
    /// Her table, and then the keys that belong to it.
    table: Option<Query>,
}

struct Visited {
    lab: &'static str,
    settings: Settings,
    /// The link that it was left on.
    left: Query,
}

impl Memory {
    fn visited(&mut self, lab: &'static str) -> &mut Visited {
        let index = self.labs.iter().position(|visited| visited.lab == lab).unwrap_or_else(|| {
            self.labs.push(Visited { lab, settings: Settings::default(), left: Query::default() });
            self.labs.len() - 1
        });
        &mut self.labs[index]
    }

    /// She has opened a link. A built-in table that only serves as the lab's example is not hers.
    pub fn opened(&mut self, experiment: &Experiment) {
        self.visited(experiment.lab.name).settings.adopt(&experiment.scenario);
        let data = experiment.scenario.text(DATA.key);
        let was_hers = self.table.as_ref().is_some_and(|table| table.get(DATA.key) == Some(data));
        if !data.is_empty() && (was_hers || !is_example(experiment)) {
            self.table = table_of(&experiment.scenario);
        } else if self.table.is_some() && experiment.lab_takes_tables() {
            self.table = None;
        }
    }

    pub fn edit(&mut self, from: &Experiment, key: &str, value: &str) -> Result<Experiment, Mistake> {
        let next = self.visited(from.lab.name).settings.edit(from, &Query::from_pairs([(key, value)]))?;
        let is_about_table = |scenario: &Scenario| {
            let mut around = scenario.owners(key).chain([key]);
            around.any(|key| key == DATA.key) || scenario.owners(DATA.key).any(|owner| owner == key)
        };
        if is_about_table(&from.scenario) || is_about_table(&next.scenario) {
            self.table = table_of(&next.scenario);
        }
        Ok(next)
    }

    pub fn leave(&mut self, lab: &'static str, link: Query) {
        self.visited(lab).left = link;
    }

    /// A lab as she left it, but on her table if it takes one; and the link that she left it on.
    pub fn visit(&mut self, lab: &'static str, supplied: &Supplied) -> (Experiment, Query) {
        let table = self.table.clone().unwrap_or_default();
        let Visited { settings, left, .. } = self.visited(lab);
        let mut experiment = Experiment::read(&left.clone().with(LAB.key, lab), supplied);
        if left.pairs.is_empty() {
            settings.adopt(&experiment.scenario);
        }
        let mut notices = Vec::new();
        for (key, value) in &table.pairs {
            if experiment.scenario.text(key) == value || !experiment.lab_takes_tables() {
                continue;
            }
            match settings.edit(&experiment, &Query::from_pairs([(&**key, &**value)])) {
                Ok(next) => experiment = next,
                Err(refusal) if key == DATA.key => {
                    notices.push(format!("Your table is kept for the other labs: {}", refusal.message));
                    break;
                }
                Err(_) => {}
            }
        }
        experiment.scenario.notices = notices;
        (experiment, left.clone())
    }
}

fn is_example(experiment: &Experiment) -> bool {
    let usual = Experiment::read(&Query::from_pairs([(LAB.key, experiment.lab.name)]), &experiment.supplied);
    let mut presets = experiment
        .lab
        .presets
        .iter()
        .filter_map(|preset| Experiment::parse(preset.scenario, &experiment.supplied).ok());
    usual.scenario.text(DATA.key) == experiment.scenario.text(DATA.key)
        || presets.any(|preset| preset.scenario.query() == experiment.scenario.query())
}

fn table_of(scenario: &Scenario) -> Option<Query> {
    let data = scenario.entry(DATA.key)?;
    let own = scenario.entries.iter().filter(|entry| entry.owner() == Some(DATA.key));
    Some(Query::from_pairs(
        [data].into_iter().chain(own).map(|entry| (&*entry.param.key, entry.value.as_str())),
    ))
}
