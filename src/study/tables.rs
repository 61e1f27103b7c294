//! An experiment's table: what is known of it, and moving to another.

use super::{Experiment, Subject};
use crate::learner::Trait;
use crate::problem::table::{Preview, Rows, Source};
use crate::scenario::Query;
use crate::scenario::params::{DATA, LAB, TARGET};
use crate::table::{BUILT_IN, store};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    pub scenario: String,
    pub notice: Option<&'static str>,
}

impl Experiment {
    /// The table that the examples come from, if they do and it is loaded.
    pub fn rows(&self) -> Option<&Rows> {
        self.study.subject()?.problem.as_kind().filter(|_| self.awaited_file().is_none())
    }

    /// The name of someone's own file, if the scenario needs it and it is not loaded.
    pub fn awaited_file(&self) -> Option<&str> {
        let Source::Awaited(name) = &self.study.subject()?.problem.as_kind::<Rows>()?.source else {
            return None;
        };
        Some(name)
    }

    pub fn preview(&self) -> Option<Preview> {
        Some(self.rows()?.preview(self.table_warning()))
    }

    pub fn table_warning(&self) -> Option<String> {
        let Subject { validators, training, .. } = self.study.subject()?;
        self.rows()?.warning(validators.iter().any(|it| it.kind.has(Trait::RemembersRows)), training)
    }

    /// Every fit on a table is scored on all its rows, which makes a trial slow.
    pub fn is_on_table(&self) -> bool {
        self.study.subject().is_some_and(|subject| subject.problem.rows().is_some())
    }

    pub fn lab_takes_tables(&self) -> bool {
        let on_table = Query::from_pairs([(LAB.key, self.lab.name), (DATA.key, BUILT_IN[0].name)]);
        Self::read(&on_table).scenario.entry(DATA.key).is_some()
    }

    /// What choosing this value would do to the table in use, if it would do anything.
    pub fn cost_to_table(&self, key: &str, value: &str) -> Option<&'static str> {
        let next = Self::read(&self.scenario.query().with(key, value));
        let kept = |key| next.scenario.text(key) == self.scenario.text(key);
        if !kept(DATA.key) || next.fault(DATA.key).is_some() {
            Some("not for this table")
        } else {
            (!kept(TARGET.key)).then_some("another target")
        }
    }

    /// The scenario to show once the table that `key` names has been loaded.
    pub fn with_table(&self, key: &str) -> Result<Opened, String> {
        let fingerprint = |key| store::split_key(key).map(|parts| parts.1.to_lowercase());
        let differs =
            self.awaited_file().is_some() && fingerprint(self.scenario.text(DATA.key)) != fingerprint(key);
        let notice = differs
            .then_some("This file’s numbers differ from those of the file that the link was made with.");
        // A corrected copy of a file keeps the columns that were chosen for it.
        let same_columns = Self::checked(&self.scenario.query().with(DATA.key, key))
            .ok()
            .filter(|next| next.rows().is_some());
        let next = match same_columns {
            Some(next) => Ok(next),
            None if self.lab_takes_tables() => self.edited(DATA.key, key),
            None => Self::read(&Query::default()).edited(DATA.key, key),
        };
        Ok(Opened { scenario: next.map_err(|mistake| mistake.message)?.scenario.to_string(), notice })
    }
}
