//! An experiment's table: what is known of it, and moving to another.

use super::Experiment;
use crate::lab::evaluate;
use crate::problem::table::{Preview, Rows};
use crate::sample::Task;
use crate::scenario::params::{DATA, DRAW, GAPS, K, LAB, LEARNER, N, PROBLEM, SEED, SWEEP, TARGET, TEXT};
use crate::scenario::{Entry, Query};
use crate::table::{Ambiguity, BUILT_IN, Usage, split_key};
use serde::Serialize;

/// Any other target can be chosen once the table is open.
const MOST_OFFERED: usize = 4;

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

    /// What choosing this value would do to the table in use, if it would do anything.
    pub fn cost_to_table(&self, key: &str, value: &str) -> Option<&'static str> {
        let next = Self::read(&self.scenario.query().with(key, value), &self.supplied);
        let kept = |key| next.scenario.text(key) == self.scenario.text(key);
        if !kept(DATA.key) || next.scenario.mistake(DATA.key).is_some() {
            Some("not for this table")
        } else {
            (!kept(TARGET.key)).then_some("another target")
        }
    }

    /// The scenario to show once the table that `key` names has been loaded: here, or else in `lab=evaluate`.
    /// `target` is the column that was chosen after a refusal, which offers the columns that can be predicted.
    pub fn with_table(&self, key: &str, evaluate: bool, target: Option<&str>) -> Result<Opened, Ambiguity> {
        let fingerprint = |key| split_key(key).map(|parts| parts.1.to_lowercase());
        let (present, awaited) = (self.scenario.text(DATA.key), self.awaited_file().is_some());
        let notice = (awaited && fingerprint(present) != fingerprint(key))
            .then_some("This file’s numbers differ from those of the file that the link was made with.");
        let reading = self.supplied.table(key).map(|table| table.reading.clone()).unwrap_or_default();
        let on_table = |query: Query| {
            target
                .iter()
                .fold(reading.onto(query).with(DATA.key, key), |query, name| query.with(TARGET.key, name))
        };
        let opened = |next: Self| Opened { scenario: next.scenario.to_string(), notice };
        // A corrected copy of a file keeps the columns that were chosen for it.
        if let Some(next) =
            fingerprint(present).and_then(|_| self.shrunk_to_fit(on_table(self.scenario.query())))
        {
            return Ok(opened(next));
        }
        let lab = if evaluate || !self.lab_takes_tables() { evaluate::LAB.name } else { self.lab.name };
        let in_full =
            |query: Query| on_table(query).with(TEXT.key, "use").with(GAPS.key, "fill").without(PROBLEM.key);
        let fresh = Self::read(
            &in_full(Query::from_pairs([(LAB.key, lab), (SEED.key, self.scenario.text(SEED.key))])),
            &self.supplied,
        );
        if let Some(message) = fresh.scenario.refusal() {
            return Err(fresh.offering_targets(message.into()));
        }
        // Her other settings stay if they suit, but a learner that was not chosen for this table must not pick its target.
        let keeping = |dropped: &[&str]| {
            let stays =
                |entry: &Entry| {
                    !self.scenario.owners(&entry.param.key).chain([&*entry.param.key]).any(|key| {
                        key.rsplit('.').next().is_some_and(|unprefixed| dropped.contains(&unprefixed))
                    })
                };
            let next = self.shrunk_to_fit(
                in_full(self.scenario.query_of(stays)).with(DRAW.key, fresh.scenario.text(DRAW.key)),
            )?;
            (lab == self.lab.name && next.scenario.text(TARGET.key) == fresh.scenario.text(TARGET.key))
                .then_some(next)
        };
        let kept = || {
            keeping(&[PROBLEM.key, DATA.key])
                .or_else(|| keeping(&[PROBLEM.key, DATA.key, LEARNER.key, SWEEP.key]))
        };
        Ok(opened(fresh.study.simulation().and_then(|_| kept()).unwrap_or(fresh)))
    }

    /// The scenario as it is or, if the table is too small for that, with the default n and then the default k.
    fn shrunk_to_fit(&self, query: Query) -> Option<Self> {
        let without_n = query.clone().without(N.key);
        [query, without_n.clone(), without_n.without(K.key)]
            .iter()
            .find_map(|query| Self::checked(query, &self.supplied).ok())
    }

    /// If the target is at fault, adds an offer for each of the last columns that can be predicted.
    fn offering_targets(&self, refusal: Ambiguity) -> Ambiguity {
        let Some(rows) = self.rows().filter(|_| self.scenario.mistake(TARGET.key).is_some()) else {
            return refusal;
        };
        let targets = rows.table.targets(&Usage { predicts: Task::Either, ..rows.selection.usage.clone() });
        let names = targets.iter().rev().take(MOST_OFFERED).map(|&at| &rows.table.columns[at].name);
        names.fold(refusal, |refusal, name| refusal.offer(&format!("Predict “{name}”"), TARGET, name))
    }
}
