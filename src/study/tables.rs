//! An experiment's table, and what is known of it.

use super::Experiment;
use crate::problem::table::{Preview, Rows};
use crate::scenario::Query;
use crate::scenario::params::{DATA, LAB};
use crate::table::BUILT_IN;

impl Experiment {
    /// The table that the examples come from, if they do and it is loaded.
    #[inline(never)]
    pub fn rows(&self) -> Option<&Rows> {
        self.study.subject()?.problem.as_kind().filter(|_| self.awaited_file().is_none())
    }

    /// The name of someone's own file, if the scenario needs it and it is not loaded.
    pub fn awaited_file(&self) -> Option<&str> {
        self.scenario.awaited_file.as_deref()
    }

    pub fn preview(&self) -> Option<Preview> {
        Some(self.rows()?.preview(self.table_warning()))
    }

    pub fn table_warning(&self) -> Option<String> {
        self.rows()?.warning(self.study.subject()?.training)
    }

    /// Says that rows are drawn with replacement, if they are.
    pub fn replacement_note(&self) -> Option<String> {
        self.rows()?.replacement_note(self.study.subject()?.training)
    }

    /// Every fit on a table is scored on all its rows, which makes a trial slow.
    pub fn is_on_table(&self) -> bool {
        self.study.subject().is_some_and(|subject| subject.problem.rows().is_some())
    }

    pub fn lab_takes_tables(&self) -> bool {
        let on_table = Query::from_pairs([(LAB.key, self.lab.name), (DATA.key, BUILT_IN[0].name)]);
        Self::read(&on_table, &self.supplied).scenario.entry(DATA.key).is_some()
    }
}
