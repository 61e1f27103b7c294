//! Scenarios: one query string describes an experiment in a link, the element, the script and the CLI.
//!
//! [`Query`] parses the text. A lab, a problem or a learner declares its keys on a [`Form`], which checks the query
//! against them. The result is a [`Scenario`]: the canonical link, the page's controls, and any mistakes.

mod form;
mod link;
mod list;
mod number;
mod param;
pub mod params;
mod query;
mod term;
mod wording;

pub use form::{Form, choices, listed_words, option_named};
pub(crate) use link::link_to;
pub use link::unlinked;
pub use list::listed_numbers;
pub use number::{counted, grouped, plain};
#[cfg(any(target_arch = "wasm32", test))]
pub use param::Slider;
pub use param::{AUTO, Flexibility, Group, OwnedParam, Param};
pub use query::Query;
pub use term::{capitalised, marked_terms, unmarked, without_term_brackets};
pub use wording::{either, in_sentence, must_be, quoted, sentences};

use serde::Serialize;
use std::fmt;

/// A wrong value, with a message that names its key and what is allowed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    pub key: String,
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

/// One key of a scenario: its range here, and its value in canonical form.
#[derive(Clone, Debug)]
pub struct Entry {
    pub param: OwnedParam,
    pub value: String,
    pub input: Input,
    /// The keys whose values give this one its meaning, as `problem` does for `noise`. The nearest is last.
    pub owners: Vec<String>,
    pub is_default: bool,
}

impl Entry {
    pub fn owner(&self) -> Option<&str> {
        self.owners.last().map(String::as_str)
    }

    /// Links leave out an optional key that has its default.
    pub fn is_in_link(&self) -> bool {
        !(self.param.optional && self.is_default)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.input, Input::Number)
    }

    /// Its value as its control shows it.
    pub fn shown(&self) -> &str {
        self.label_of(&self.value)
    }

    pub fn label_of<'a>(&'a self, value: &'a str) -> &'a str {
        let (Input::Choice(choices) | Input::Set(choices)) = &self.input else { return value };
        choices.iter().find(|choice| choice.value == value).map_or(value, |choice| &choice.label)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub entries: Vec<Entry>,
    pub mistakes: Vec<Mistake>,
    pub notices: Vec<String>,
    /// The name of the user's file, if `data` names one that has not been supplied. Nothing can run until it is.
    pub awaited_file: Option<String>,
}

impl Scenario {
    #[inline(never)]
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.param.key == key)
    }

    /// A key's canonical value, or "" where the key does not apply.
    #[inline(never)]
    pub fn text(&self, key: &str) -> &str {
        self.entry(key).map_or("", |entry| &entry.value)
    }

    #[inline(never)]
    pub fn number(&self, key: &str) -> Option<f64> {
        self.text(key).parse().ok()
    }

    /// The numeric keys. Those of a learner are what can be tuned.
    pub fn numbers(&self) -> impl Iterator<Item = &OwnedParam> {
        self.entries.iter().filter(|entry| entry.is_number()).map(|entry| &entry.param)
    }

    pub fn without(mut self, key: &str) -> Self {
        self.entries.retain(|entry| entry.param.key != key);
        self.mistakes.retain(|mistake| mistake.key != key);
        self
    }

    pub fn mistake(&self, key: &str) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.key == key)
    }

    /// A key's nearest owner, the nearest owner of that one, and so on.
    pub fn owners(&self, key: &str) -> impl Iterator<Item = &str> {
        let owner = |key: &str| self.entry(key)?.owner();
        std::iter::successors(owner(key), move |key| owner(key))
    }

    pub fn query(&self) -> Query {
        self.query_of(|_| true)
    }

    /// The keys that decide what a single run measures, without sweeps and display options.
    pub fn run_query(&self) -> Query {
        self.query_of(|entry| !entry.param.outside_run)
    }

    pub fn query_of(&self, keep: impl Fn(&Entry) -> bool) -> Query {
        let kept = self.entries.iter().filter(|entry| entry.is_in_link() && keep(entry));
        Query::from_pairs(kept.map(|entry| (entry.param.key.as_str(), entry.value.as_str())))
    }

    /// Why it cannot be run as it was written, as one message.
    pub fn refusal(&self) -> Option<String> {
        let advice = "which a link does not carry. Open it on the page, or pass it with --data.";
        let awaited =
            self.awaited_file.as_ref().map(|name| format!("data is the file {}, {advice}", quoted(name)));
        sentences([awaited].into_iter().chain(self.mistakes.iter().map(|it| Some(it.message.clone()))))
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.query().fmt(f)
    }
}
