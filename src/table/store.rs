//! The tables that this process or worker holds, so that a scenario can name one.

pub use super::split_key;
use super::{BuiltIn, Table};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Enough built-in tables for a sweep along the noise of a generated one.
const MOST_BUILT: usize = 16;

/// People's own tables, newest first.
static OWN: Mutex<Vec<Arc<Table>>> = Mutex::new(Vec::new());
static BUILT: Mutex<Vec<(&str, f64, Arc<Table>)>> = Mutex::new(Vec::new());

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the value of `data` that names the table.
pub fn put(table: Table) -> String {
    let (key, mut own) = (table.key(), lock(&OWN));
    own.retain(|other| other.key() != key || other.has_values() != table.has_values());
    own.insert(0, Arc::new(table));
    key
}

/// Forgets the tables that have values, which are what takes memory.
pub fn release_values() {
    lock(&OWN).retain(|table| !table.has_values());
}

/// For the page's menu: the outlines that its main thread holds.
pub fn own() -> Vec<Arc<Table>> {
    lock(&OWN).iter().filter(|table| !table.has_values()).cloned().collect()
}

/// The same numbers will do under another file name.
pub fn find(key: &str) -> Option<Arc<Table>> {
    let ((name, fingerprint), own) = (split_key(key)?, lock(&OWN));
    let matching = own.iter().filter(|table| table.fingerprint.eq_ignore_ascii_case(fingerprint));
    matching.min_by_key(|table| (table.name != name, !table.has_values())).cloned()
}

pub fn built_in(source: &BuiltIn, noise: f64) -> Arc<Table> {
    let mut built = lock(&BUILT);
    let found = built.iter().position(|entry| (entry.0, entry.1) == (source.name, noise));
    let entry =
        found.map_or_else(|| (source.name, noise, Arc::new(source.table(noise))), |at| built.remove(at));
    built.truncate(MOST_BUILT - 1);
    built.insert(0, entry);
    built[0].2.clone()
}
