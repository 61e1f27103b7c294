//! An experiment's table: what is known of it, and moving to another.

use super::Subject;
use super::{Experiment, Family};
use crate::learner::Trait;
use crate::problem::table::{Preview, Rows, Source};
use crate::scenario::{Mistake, Query};
use crate::table::store;
use serde::Serialize;

#[derive(Serialize)]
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

    fn mistake(&self, key: &str) -> Option<&Mistake> {
        self.scenario.mistakes.iter().find(|mistake| mistake.key == key)
    }

    /// `query` has a new learner, data or target under `key`. A table or a target that the learner cannot
    /// predict brings a learner that can, but a learner never takes the table away.
    pub(super) fn suited_to_table(&self, mut query: Query, key: &str) -> Result<Query, Mistake> {
        if key == "data" && query.get(key) != Some(self.scenario.text(key)) {
            query = query.with("problem", "table").without("target").without("omit").without("noise");
        }
        let next = Self::read(&query);
        if next.awaited_file().is_some() {
            return Ok(query);
        } else if key == "learner" {
            let refusal = next.mistake("data").map(|mistake| Mistake { key: "learner", ..mistake.clone() });
            return refusal.map_or(Ok(query), Err);
        }
        let open = query.clone().without("learner");
        // A learner that was not chosen for a table should not decide what a table is about.
        let misses_the_point = self.rows().is_none()
            && Self::read(&open).scenario.text("target") != next.scenario.text("target");
        Ok(if next.mistake(key).or(next.mistake("problem")).is_some() || misses_the_point {
            open
        } else {
            query
        })
    }

    /// The scenario to show once the table that `key` names has been loaded.
    pub fn with_table(&self, key: &str) -> Result<Opened, String> {
        let fingerprint = |key| store::split_key(key).map(|parts| parts.1.to_lowercase());
        let differs =
            self.awaited_file().is_some() && fingerprint(self.scenario.text("data")) != fingerprint(key);
        let notice = differs
            .then_some("This file’s numbers differ from those of the file that the link was made with.");
        // A corrected copy of a file keeps the columns that were chosen for it.
        let same_columns =
            Self::checked(&self.scenario.query().with("data", key)).ok().filter(|next| next.rows().is_some());
        let next = match same_columns {
            Some(next) => Ok(next),
            None if self.lab.family == Family::CrossValidation => self.edited("data", key),
            None => Self::read(&Query::default()).edited("data", key),
        };
        Ok(Opened { scenario: next.map_err(|mistake| mistake.message)?.scenario.to_string(), notice })
    }
}
