//! What a scenario can name but a link cannot carry.

use crate::scenario::counted;
use crate::table::{Table, split_key};
use std::sync::Arc;

/// The user's own tables. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Supplied {
    /// In the order in which they were first added.
    tables: Vec<Arc<Table>>,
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
        let versions: Vec<_> = self.tables.iter().filter(|other| other.name == table.name).collect();
        match versions.iter().position(|other| other.fingerprint == table.fingerprint) {
            Some(at) if versions.len() > 1 => {
                format!("Version {} of {} ({})", at + 1, table.name, counted(table.rows as u64, "row"))
            }
            _ => table.name.clone(),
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
}
