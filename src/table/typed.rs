//! A table of typed columns, and the name by which a scenario knows it.

use super::ambiguity::Ambiguity;
use super::column::Column;
use super::reading::Reading;
use super::text::{loose, quoted};
use serde::{Deserialize, Serialize};

/// Serialised, a table loses its values and is small enough to hand to the page's main thread.
#[derive(Debug, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub rows: usize,
    pub columns: Vec<Column>,
    /// What the reader skipped or assumed.
    pub notes: Vec<String>,
    /// What it assumed and might have got wrong.
    pub ambiguities: Vec<Ambiguity>,
    pub reading: Reading,
    /// Depends on the values alone: not on names, the order of the columns, or how the file was saved.
    pub fingerprint: String,
    /// If the file is a workbook with several sheets: their names, and the one that this is.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
}

impl Table {
    /// Letters that were lost can make different values look the same.
    pub fn check_legible(&self, used: impl IntoIterator<Item = usize>) -> Result<(), String> {
        let mut columns = used.into_iter().map(|at| &self.columns[at]);
        columns.find_map(|column| Some((column.illegible?, quoted(&column.name)))).map_or(Ok(()), |(line, name)| {
            Err(format!(
                "row {line} of column {name} has letters that could not be read, because the file is not UTF-8. \
                 Save the file as “CSV UTF-8”"
            ))
        })
    }

    /// The value of `data` that names this table, if it is someone's own.
    pub fn key(&self) -> String {
        format!("{}~{}", self.name, self.fingerprint)
    }

    /// "a, b or c", for a message.
    pub fn names(&self, columns: impl Iterator<Item = usize>) -> String {
        const MOST_LISTED: usize = 12;
        let mut names: Vec<String> = columns.map(|at| quoted(&self.columns[at].name)).collect();
        if names.len() > MOST_LISTED {
            names[MOST_LISTED - 1] = format!("{} more", names.len() + 1 - MOST_LISTED);
            names.truncate(MOST_LISTED);
        }
        crate::scenario::either(&names.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// Names with commas between them, and none inside.
    pub fn listed(&self, columns: &[usize]) -> String {
        columns.iter().map(|&at| self.columns[at].name.replace(',', "")).collect::<Vec<_>>().join(",")
    }

    /// The column with this name, however it is spaced or capitalised.
    pub fn find(&self, name: &str) -> Option<usize> {
        // Every slider move looks names up many times, nearly always as the product wrote them.
        self.columns.iter().position(|column| column.name == name).or_else(|| {
            let wanted = loose(name);
            self.columns.iter().position(|column| column.loose_name == wanted)
        })
    }
}

/// The name and the fingerprint in a value of `data`, if it names someone's own file.
pub fn split_key(key: &str) -> Option<(&str, &str)> {
    key.rsplit_once('~').filter(|(_, print)| print.len() == 8 && print.bytes().all(|b| b.is_ascii_hexdigit()))
}

/// A hash of the values, in which all gaps are alike.
pub fn digest(values: &[f64]) -> u64 {
    values.iter().fold(0x9e37_79b9_7f4a_7c15, |hash, value| {
        let bits = if value.is_nan() { u64::MAX } else { value.to_bits() };
        let mixed = (hash ^ bits ^ (bits >> 32)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed ^ (mixed >> 29)
    })
}
