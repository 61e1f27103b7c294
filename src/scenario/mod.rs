//! Scenarios: one query string describes an experiment in a link, the element, the script and the CLI.
//!
//! A study, problem or learner reads the parameters that it needs through a [`Reader`]. What was read
//! is the canonical scenario, and also the list of controls that the page shows.

mod link;
mod list;
mod number;
mod param;
pub mod params;
mod query;
mod reader;
mod term;

pub(crate) use link::link_to;
pub use link::unlinked;
pub use list::listed_numbers;
pub use number::{counted, grouped, plain};
#[cfg(any(target_arch = "wasm32", test))]
pub use param::Slider;
pub use param::{Flexibility, Group, Param};
pub use query::Query;
pub use reader::{Reader, choices, either};
pub use term::{capitalised, marked_terms, unmarked, without_term_brackets};

use serde::Serialize;
use std::fmt;

/// A wrong value, with a message that names its key and what is allowed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    pub key: &'static str,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub value: String,
    pub label: String,
}

#[derive(Clone, Debug)]
pub enum Input {
    Number,
    Choice(Vec<Choice>),
    /// Any of these, with commas between them.
    Set(Vec<Choice>),
    /// Free text, with suggestions.
    Text(Vec<Choice>),
}

/// One parameter as it was read: its range here, and its value in canonical form.
#[derive(Clone, Debug)]
pub struct Entry {
    pub param: Param,
    pub value: String,
    pub input: Input,
    /// The key whose value gives this one its meaning, as `problem` does for `noise`.
    pub owner: Option<&'static str>,
    /// False for an optional key at its default, which links leave out.
    pub spelt: bool,
}

impl Entry {
    /// Its value as its control shows it.
    pub fn shown(&self) -> &str {
        let Input::Choice(choices) = &self.input else { return &self.value };
        choices.iter().find(|choice| choice.value == self.value).map_or(&self.value, |choice| &choice.label)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub entries: Vec<Entry>,
    pub mistakes: Vec<Mistake>,
    pub notices: Vec<String>,
}

impl Scenario {
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.param.key == key)
    }

    /// A key's canonical value, or "" where the key does not apply.
    pub fn text(&self, key: &str) -> &str {
        self.entry(key).map_or("", |entry| &entry.value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.text(key).parse().ok()
    }

    /// The key that gives this one its meaning, the key that gives that one its own, and so on.
    pub fn owners(&self, key: &str) -> impl Iterator<Item = &str> {
        let owner = |key: &str| self.entry(key)?.owner;
        std::iter::successors(owner(key), move |key| owner(key)).map(|key| key as &str)
    }

    pub fn query(&self) -> Query {
        self.query_of(|_| true)
    }

    /// The keys that decide what a single run measures, without sweeps and display options.
    pub fn run_query(&self) -> Query {
        self.query_of(|entry| !entry.param.outside_run)
    }

    pub fn query_of(&self, keep: impl Fn(&Entry) -> bool) -> Query {
        let kept = self.entries.iter().filter(|entry| entry.spelt && keep(entry));
        Query::from_pairs(kept.map(|entry| (entry.param.key, entry.value.as_str())))
    }

    /// All the mistakes as one message.
    pub fn refusal(&self) -> Option<String> {
        let messages: Vec<&str> = self.mistakes.iter().map(|mistake| mistake.message.as_str()).collect();
        (!messages.is_empty()).then(|| messages.join(" "))
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.query().fmt(f)
    }
}
