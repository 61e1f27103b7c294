//! What a scenario can name but a link cannot carry.

use crate::table::{Table, split_key};
use std::sync::Arc;

/// The user's own tables. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Supplied {
    /// The newest is first.
    tables: Vec<Arc<Table>>,
}

impl Supplied {
    /// Gives the value of `data` that names the table.
    pub fn add_table(&mut self, table: Table) -> String {
        let key = table.key();
        self.remove_table(&key);
        self.tables.insert(0, Arc::new(table));
        key
    }

    pub fn remove_table(&mut self, key: &str) {
        self.tables.retain(|table| table.key() != key);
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
}
