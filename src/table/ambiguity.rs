//! What a file leaves open, and the choices that would settle it.

use crate::scenario::{Param, Query};
use serde::{Deserialize, Serialize};

/// An assumption that the reader made, or the reason why it could not go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ambiguity {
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

impl<Text: Into<String>> From<Text> for Ambiguity {
    fn from(text: Text) -> Self {
        Self { text: text.into(), offers: Vec::new() }
    }
}

impl Ambiguity {
    pub fn offer(mut self, label: &str, param: Param, value: &str) -> Self {
        self.offers.push(Offer { label: label.into(), key: param.key.into(), value: value.into() });
        self
    }

    /// The text with the keys to type, for the command line.
    pub fn with_keys(&self) -> String {
        let offers = self
            .offers
            .iter()
            .map(|it| format!(" {}: add {}.", it.label, Query::from_pairs([(&*it.key, &*it.value)])));
        self.text.clone() + &offers.collect::<String>()
    }
}
