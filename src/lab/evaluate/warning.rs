//! A warning about a table, and the links that act on it.

use crate::scenario::{Query, link_to, params};
use crate::study::Experiment;
use crate::table::Ambiguity;
use serde::Serialize;

const READING: &str = "reading";

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Warning {
    pub kind: &'static str,
    pub text: String,
    /// Each one's label, and the keys that it sets.
    #[serde(skip)]
    pub remedies: Vec<(String, Query)>,
    /// The scenario of the lab that shows why it matters.
    pub see: Option<&'static str>,
}

impl Warning {
    pub(super) fn new(kind: &'static str, text: String) -> Self {
        Self { kind, text, remedies: Vec::new(), see: None }
    }

    pub(super) fn of_reading(ambiguity: &Ambiguity) -> Self {
        let offers = ambiguity.offers.iter().filter(|offer| offer.key != params::DATA.key);
        offers.fold(Self::new(READING, ambiguity.text.clone()), |it, offer| {
            it.offer(&offer.label, &offer.key, &offer.value)
        })
    }

    pub(super) fn offer(self, label: &str, key: &str, value: &str) -> Self {
        self.offer_keys(label, Query::from_pairs([(key, value)]))
    }

    #[inline(never)]
    pub(super) fn offer_keys(mut self, label: &str, keys: Query) -> Self {
        self.remedies.push((label.to_owned(), keys));
        self
    }

    pub(super) fn see(self, lab: &'static str) -> Self {
        Self { see: Some(lab), ..self }
    }

    /// With a link for each remedy, and one to its lab.
    pub fn linked(&self, experiment: &Experiment) -> String {
        let remedy = |(label, keys): &(String, Query)| {
            // A new reading cannot be checked here: the page must read the file again.
            let edited = (self.kind != READING).then(|| experiment.edited_all(keys).ok()).flatten();
            let next =
                edited.map_or_else(|| experiment.scenario.query().with_all(keys), |it| it.scenario.query());
            format!(concat!(" ", link_to!("{}", "{}"), "."), label, next)
        };
        let why =
            self.see.map(|lab| format!(concat!(" ", link_to!("See why, on simulated data", "{}"), "."), lab));
        self.text.clone() + &self.remedies.iter().map(remedy).chain(why).collect::<String>()
    }

    /// With the keys to type.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn plain(&self) -> String {
        let remedies = self.remedies.iter().map(|(label, keys)| format!(" {label}: add {keys}."));
        self.text.clone()
            + &remedies.chain(self.see.map(|lab| format!(" See why: {lab}"))).collect::<String>()
    }
}
