//! What a scenario can name but a link cannot carry.

use crate::learner::{Algorithm, LEARNERS, SuppliedLearner};
use crate::scenario::{counted, params, quoted};
use crate::table::{Table, split_key};
use std::sync::Arc;

/// These have other meanings where Your table names its models.
const RESERVED_NAMES: [&str; 4] = ["mean", "baseline", "best", "none"];

/// The user's own tables and learners. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Supplied {
    /// In the order in which they were first added.
    tables: Vec<Arc<Table>>,
    learners: Vec<Arc<SuppliedLearner>>,
}

impl Supplied {
    /// Gives the value of `data` that names the table.
    pub fn add_table(&mut self, table: Table) -> String {
        let key = table.key();
        match self.tables.iter_mut().find(|other| other.key() == key) {
            Some(other) => *other = Arc::new(table),
            None => self.tables.push(Arc::new(table)),
        }
        key
    }

    /// What a menu calls the table. Versions of one file are numbered from the oldest.
    pub fn label(&self, table: &Table) -> String {
        let is_version = |other: &&Arc<Table>| (&other.name, &other.sheet) == (&table.name, &table.sheet);
        let versions: Vec<_> = self.tables.iter().filter(is_version).collect();
        let name =
            table.sheet.as_ref().map_or(table.name.clone(), |sheet| format!("{sheet} in {}", table.name));
        match versions.iter().position(|other| other.fingerprint == table.fingerprint) {
            Some(at) if versions.len() > 1 => {
                format!("Version {} of {name} ({})", at + 1, counted(table.rows as u64, "row"))
            }
            _ => name,
        }
    }

    pub fn tables(&self) -> &[Arc<Table>] {
        &self.tables
    }

    /// The table that a value of `data` names. The same values under another file name will do.
    pub fn table(&self, key: &str) -> Option<&Arc<Table>> {
        let (name, fingerprint) = split_key(key)?;
        let matching = self.tables.iter().filter(|table| table.fingerprint.eq_ignore_ascii_case(fingerprint));
        matching.min_by_key(|table| table.name != name)
    }

    /// Replaces any supplied learner of the same name.
    #[cfg_attr(
        target_arch = "wasm32",
        allow(dead_code, reason = "this page cannot run learners of your own")
    )]
    pub fn add_learner(&mut self, learner: SuppliedLearner) -> Result<(), String> {
        let name = &learner.name;
        let is_word = |text: &str| {
            !text.is_empty()
                && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'))
        };
        let keys = || learner.hyperparameters.iter().map(|param| &param.key);
        if let Some(text) = keys().chain([name]).find(|text| !is_word(text)) {
            return Err(format!("{} may have only lower-case letters, digits, “_” and “-”.", quoted(text)));
        }
        if LEARNERS.iter().map(|kind| kind.name).chain(RESERVED_NAMES).any(|taken| taken == name) {
            return Err(format!("A learner cannot be called {}, because that name is in use.", quoted(name)));
        }
        if let Some(key) =
            keys().find(|&key| params::is_reserved(key) || keys().filter(|&it| it == key).count() > 1)
        {
            return Err(format!(
                "A hyperparameter cannot be called {}, because that key is in use.",
                quoted(key)
            ));
        }
        if let Some(param) = learner.hyperparameters.iter().find(|param| !param.allows(param.default)) {
            return Err(format!("The default of {} must be {}.", param.key, param.range()));
        }
        if learner.domains.is_empty()
            || learner.domains.iter().any(|it| it.task().and(learner.predicts).is_none())
        {
            return Err(format!(
                "{} must list at least one kind of problem, and must be able to predict the target of each kind \
                 that it lists.",
                quoted(name)
            ));
        }
        self.learners.retain(|other| other.name != *name);
        self.learners.push(Arc::new(learner));
        Ok(())
    }

    /// The built-in learners, and then the supplied ones.
    pub fn algorithms(&self) -> impl Iterator<Item = Algorithm> {
        let built_in = LEARNERS.iter().copied().map(Algorithm::BuiltIn);
        built_in.chain(self.learners.iter().cloned().map(Algorithm::Supplied))
    }

    pub fn algorithm(&self, name: &str) -> Option<Algorithm> {
        self.algorithms().find(|algorithm| algorithm.name().eq_ignore_ascii_case(name))
    }
}
