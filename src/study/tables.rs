//! An experiment's table: what is known of it, and moving to another.

use super::{Experiment, Subject, evaluate};
use crate::learner::Trait;
use crate::problem::table::{Preview, Rows, Source};
use crate::scenario::params::{DATA, GAPS, LAB, LEARNER, PROBLEM, SEED, SWEEP, TARGET, TEXT};
use crate::scenario::{Entry, Query};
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

    /// The scenario to show once the table that `key` names has been loaded: here, or else in `lab=evaluate`.
    pub fn with_table(&self, key: &str, evaluate: bool) -> Result<Opened, String> {
        let fingerprint = |key| store::split_key(key).map(|parts| parts.1.to_lowercase());
        let (present, awaited) = (self.scenario.text(DATA.key), self.awaited_file().is_some());
        let notice = (awaited && fingerprint(present) != fingerprint(key))
            .then_some("This file’s numbers differ from those of the file that the link was made with.");
        let reading = store::find(key).map(|table| table.reading.clone()).unwrap_or_default();
        let on_table = |query: Query| reading.onto(query).with(DATA.key, key);
        let opened = |next: Self| Opened { scenario: next.scenario.to_string(), notice };
        // A corrected copy of a file keeps the columns that were chosen for it.
        if let Some(next) =
            fingerprint(present).and_then(|_| Self::checked(&on_table(self.scenario.query())).ok())
        {
            return Ok(opened(next));
        }
        let lab = if evaluate || !self.lab_takes_tables() { evaluate::LAB.name } else { self.lab.name };
        let in_full =
            |query: Query| on_table(query).with(TEXT.key, "use").with(GAPS.key, "fill").without(PROBLEM.key);
        let fresh = Self::checked(&in_full(Query::from_pairs([
            (LAB.key, lab),
            (SEED.key, self.scenario.text(SEED.key)),
        ])))?;
        // Her other settings stay if they suit, but a learner that was not chosen for this table must not pick its target.
        let keeping = |dropped: &[&str]| {
            let stays =
                |entry: &Entry| {
                    !self.scenario.owners(entry.param.key).chain([entry.param.key]).any(|key| {
                        key.rsplit('.').next().is_some_and(|unprefixed| dropped.contains(&unprefixed))
                    })
                };
            let next = Self::checked(&in_full(self.scenario.query_of(stays))).ok()?;
            (lab == self.lab.name && next.scenario.text(TARGET.key) == fresh.scenario.text(TARGET.key))
                .then_some(next)
        };
        let kept = || {
            keeping(&[PROBLEM.key, DATA.key])
                .or_else(|| keeping(&[PROBLEM.key, DATA.key, LEARNER.key, SWEEP.key]))
        };
        Ok(opened(fresh.study.fits().is_none().then(kept).flatten().unwrap_or(fresh)))
    }
}
