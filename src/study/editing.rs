//! Changing one key, as a control does, while the keys that depend on it follow.

use super::Experiment;
use crate::scenario::{Mistake, Query, plain};

impl Experiment {
    /// The experiment with `key` set to `typed`, or what is wrong with that value.
    pub fn edited(&self, key: &str, typed: &str) -> Result<Experiment, Mistake> {
        let mut query = self.scenario.query().with(key, typed.trim());
        let mut next = Self::read(&query);
        if next.lab.family != self.lab.family {
            query = Query::from_pairs([("lab", next.lab.name), ("seed", self.scenario.text("seed"))]);
        }
        if ["learner", "data", "target"].contains(&key) {
            query = self.suited_to_table(query, key)?;
            next = Self::read(&query);
        }
        // A new learner may bring a new problem, and each of them brings its own defaults.
        for entry in self.scenario.entries.iter().filter(|entry| entry.param.key != key) {
            if entry.owner.is_some_and(|owner| next.scenario.text(owner) != self.scenario.text(owner)) {
                query = query.without(entry.param.key);
            }
        }
        if let (Some(total), "k", Some(k)) = (self.held_total(), key, next.scenario.number("k")) {
            query = query.with("n", &plain((total as f64 / k).round().max(1.0)));
        }
        next = Self::read(&query);

        let mistakes = std::mem::take(&mut next.scenario.mistakes);
        if let Some(mistake) = mistakes.iter().find(|mistake| mistake.key == key) {
            return Err(mistake.clone());
        }
        let adjusted =
            mistakes.iter().filter(|mistake| !["problem", "sweep", "data", "target"].contains(&mistake.key));
        let notice =
            |mistake: &Mistake| format!("{} It is now {}.", mistake.message, next.scenario.text(mistake.key));
        next.scenario.notices = adjusted.map(notice).collect();
        Ok(next)
    }
}
