//! What a file leaves open and its owner can settle, as scenario keys.

use serde::{Deserialize, Serialize};

use super::cell::{Cell, Mark};
use super::text::{loose, quoted};
use crate::scenario::{Input, Param, Query, Reader, either, params};

/// Each key, with the values that it allows if it is not a list.
const KEYS: [(Param, &[&str]); 6] = [
    (params::MISSING, &[]),
    (params::LITERAL, &[]),
    (params::DECIMAL, &["point", "comma"]),
    (params::DASH, &["zero", "missing"]),
    (params::DATES, &["dmy", "mdy"]),
    (params::HEADER, &["yes", "no"]),
];

/// The value of each key; empty where the file is left to speak for itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading([String; KEYS.len()]);

/// Something to tell the table's owner, with what she can do about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Doubt {
    pub text: String,
    pub offers: Vec<Offer>,
}

/// A change to one scenario key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub label: String,
    pub key: String,
    pub value: String,
}

impl From<String> for Doubt {
    fn from(text: String) -> Doubt {
        Doubt { text, offers: Vec::new() }
    }
}

impl From<&str> for Doubt {
    fn from(text: &str) -> Doubt {
        text.to_owned().into()
    }
}

impl Doubt {
    pub fn offer(mut self, label: &str, param: Param, value: &str) -> Doubt {
        self.offers.push(Offer { label: label.into(), key: param.key.into(), value: value.into() });
        self
    }

    /// For where there are no buttons.
    pub fn with_keys(&self) -> String {
        let offers = self.offers.iter().map(|it| format!(" {}: {}={}.", it.label, it.key, it.value));
        self.text.clone() + &offers.collect::<String>()
    }
}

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

    /// Puts the keys in the scenario, so that a link reads its file in the same way.
    pub fn record(&self, reader: &mut Reader) {
        for (value, (param, _)) in self.0.iter().zip(KEYS) {
            reader.record(param, value.clone(), Input::Text(Vec::new()), value.is_empty());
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

    pub(super) fn mark(&self) -> Option<Mark> {
        match self.get(params::DECIMAL) {
            "point" => Some(Mark::Point),
            "comma" => Some(Mark::Comma),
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
        Marks(own.map(|mark| (mark, Cell::read(mark).value(Mark::Point))).collect())
    }

    /// The value of a list with one more mark.
    pub(super) fn adding(&self, list: Param, mark: &str) -> String {
        format!("{},{mark}", self.get(list)).trim_start_matches(',').into()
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
