//! The scenario keys that say how to read a file.

use serde::{Deserialize, Serialize};

use super::ambiguity::Ambiguity;
use super::amount::DecimalMark;
use super::cell::Cell;
use super::text::{loose, quoted};
use crate::scenario::{Form, Param, Query, either, params};

/// Each key, with the values that it allows if it is not free text.
const KEYS: [(Param, &[&str]); 7] = [
    (params::SHEET, &[]),
    (params::MISSING, &[]),
    (params::LITERAL, &[]),
    (params::DECIMAL, &["point", "comma"]),
    (params::DASH, &["zero", "missing"]),
    (params::DATES, &["dmy", "mdy"]),
    (params::HEADER, &["yes", "no"]),
];

/// The value of each key; empty where the reader is to work it out from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading([String; KEYS.len()]);

impl Reading {
    pub fn of(query: &Query) -> Result<Reading, String> {
        let mut reading = Reading::default();
        for (value, (param, allowed)) in reading.0.iter_mut().zip(KEYS) {
            let typed = query.get(param.key).unwrap_or_default();
            *value = if allowed.is_empty() { typed.into() } else { typed.to_lowercase() };
            if !allowed.is_empty() && !typed.is_empty() && !allowed.contains(&value.as_str()) {
                return Err(format!("{} must be {}, not {}.", param.key, either(allowed), quoted(typed)));
            }
        }
        Ok(reading)
    }

    pub fn has_key(key: &str) -> bool {
        KEYS.iter().any(|known| known.0.key == key)
    }

    /// Puts the keys in the scenario, so that a link reads its file in the same way.
    pub fn record(&self, form: &mut Form) {
        for (value, (param, _)) in self.0.iter().zip(KEYS) {
            form.record_text(param, value);
        }
    }

    /// `query` with these keys in place of its own.
    pub fn onto(&self, query: Query) -> Query {
        self.0.iter().zip(KEYS).fold(query, |query, (value, (param, _))| match value.as_str() {
            "" => query.without(param.key),
            _ => query.with(param.key, value),
        })
    }

    pub fn get(&self, param: Param) -> &str {
        KEYS.iter().position(|key| key.0.key == param.key).map_or("", |at| &self.0[at])
    }

    pub(super) fn mark(&self) -> Option<DecimalMark> {
        match self.get(params::DECIMAL) {
            "point" => Some(DecimalMark::Point),
            "comma" => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// The marks that a list gives for a column: those that stand alone, and those written `column:mark`.
    pub(super) fn marks(&self, list: Param, column: &str) -> Marks<'_> {
        let items = self.get(list).split(',').map(str::trim).filter(|item| !item.is_empty());
        let own = items.map(|item| match item.rsplit_once(':') {
            Some((name, mark)) if loose(name) == loose(column) => mark.trim(),
            _ => item,
        });
        Marks(own.map(|mark| (mark, Cell::read(mark).value(DecimalMark::Point))).collect())
    }

    /// An ambiguity that offers to add a mark to `missing` or to `literal`.
    pub(super) fn offer_mark(&self, text: String, list: Param, mark: &str) -> Ambiguity {
        let label = if list.key == params::MISSING.key {
            "Read it as missing"
        } else {
            "Read it as an ordinary value"
        };
        Ambiguity::from(text).offer(label, list, format!("{},{mark}", self.get(list)).trim_start_matches(','))
    }
}

/// Each as written, and as a number if it is one.
pub struct Marks<'a>(Vec<(&'a str, f64)>);

impl Marks<'_> {
    pub fn has_text(&self, text: &str) -> bool {
        self.0.iter().any(|mark| mark.0.eq_ignore_ascii_case(text))
    }

    pub fn has_number(&self, value: f64) -> bool {
        self.0.iter().any(|mark| mark.1 == value)
    }
}
