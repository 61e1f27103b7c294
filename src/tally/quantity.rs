//! What an estimate is of. Each quantity is a constant, so that a misspelt one does not compile.

use super::Estimate;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    name: &'static str,
    label: &'static str,
    /// The name and the words that stand for `{}` in them, in a member of a [`Family`].
    member: [&'static str; 2],
}

/// One quantity for each scheme, method or test. Its name and its label each hold a `{}`.
#[derive(Clone, Copy)]
pub struct Family(Quantity);

impl Quantity {
    pub const fn new(name: &'static str, label: &'static str) -> Self {
        Self { name, label, member: ["", ""] }
    }

    /// As a Result spells it, so it is public for good.
    pub fn name(self) -> String {
        self.name.replace("{}", self.member[0])
    }

    pub fn label(self) -> String {
        self.label.replace("{}", self.member[1])
    }

    fn is_named(self, name: &str) -> bool {
        if self.member[0].is_empty() {
            return name == self.name;
        }
        let (head, tail) = self.name.split_once("{}").unwrap_or((self.name, ""));
        name.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail)) == Some(self.member[0])
    }
}

impl Family {
    pub const fn new(name: &'static str, label: &'static str) -> Self {
        Self(Quantity::new(name, label))
    }

    pub const fn of(self, name: &'static str, in_words: &'static str) -> Quantity {
        Quantity { member: [name, in_words], ..self.0 }
    }
}

/// Declares constants of one type, as `NAME = "name", "Label";`.
macro_rules! quantities {
    ($kind:ident: $($constant:ident = $name:literal, $label:literal;)+) => {
        $(pub const $constant: $crate::tally::$kind = $crate::tally::$kind::new($name, $label);)+
    };
}
pub(crate) use quantities;

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    /// The quantity in words.
    pub label: String,
    pub estimate: Estimate,
}

/// A study's estimates in the order in which people should read them. In JSON, an object.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Record<string, Estimate>"))]
pub struct Estimates(pub Vec<Named>);

static MISSING: Estimate = Estimate::MISSING;

impl Estimates {
    #[inline(never)]
    pub fn add(&mut self, quantity: Quantity, estimate: Estimate) {
        self.add_labelled(quantity, quantity.label(), estimate);
    }

    /// With a label that depends on the scenario.
    #[inline(never)]
    pub fn add_labelled(&mut self, quantity: Quantity, label: String, estimate: Estimate) {
        self.0.push(Named { name: quantity.name(), label, estimate });
    }

    /// Undefined before the first trial, and where the study has no such quantity.
    #[inline(never)]
    pub fn get(&self, quantity: Quantity) -> &Estimate {
        self.0.iter().find(|named| quantity.is_named(&named.name)).map_or(&MISSING, |named| &named.estimate)
    }

    /// Our estimate of what another run has estimated.
    pub fn matching(&self, other: &Named) -> &Estimate {
        self.0.iter().find(|named| named.name == other.name).map_or(&MISSING, |named| &named.estimate)
    }

    /// Warns on every estimate, for a reason that theory gives and the sample may not show.
    pub fn caution_all(&mut self, caution: &'static str) {
        for named in &mut self.0 {
            named.estimate = named.estimate.clone().cautioned(caution);
        }
    }
}

impl Serialize for Estimates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|named| (&named.name, &named.estimate)))
    }
}
