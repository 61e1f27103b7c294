//! Walks a saved Result beside a new one. It knows only what an estimate looks like, so it suits every lab.

use super::agreement::{Pair, Standard, same_digits};
use super::saved::Saved;
use crate::scenario::{plain, sentences};
use crate::table::quoted;
use crate::tally::significant;
use serde_json::{Map, Value};

/// These decide what is run again, and were checked then.
const SETTINGS: [&str; 3] = ["format", "version", "scenario"];
/// The fields that only some Results have.
const OPTIONAL: [&str; 4] = ["points", "candidates", "evaluation", "warning"];
/// An honest Result of an earlier release may lack these.
const ADDED: [&str; 9] = [
    "warning",
    "error_rate_unseen",
    "noise_floor",
    "bias2",
    "variance",
    "error_aic",
    "error_bic",
    "picked_aic",
    "picked_bic",
];
const ESTIMATE_FIELDS: [&str; 5] = ["value", "se", "reason", "caution", "interval"];
const MOST_LISTED: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    Differs,
    Invented,
    Missing,
    /// Nearly the same digits, where the same were due.
    Close,
    /// It may differ for an honest reason.
    Unsure,
    /// An earlier release may not have had it, or someone may have deleted it.
    Absent,
}

impl Flaw {
    pub const CONTRADICTIONS: [Self; 3] = [Self::Differs, Self::Invented, Self::Missing];
    pub const INCONCLUSIVE: [Self; 3] = [Self::Close, Self::Unsure, Self::Absent];

    fn lead(self) -> &'static str {
        match self {
            Self::Differs => "A new run disagrees with the file on",
            Self::Invented => "The file has results that its settings do not produce:",
            Self::Missing => "The file is missing",
            Self::Close => {
                "A new run agrees closely but not exactly, which can be a fault of the browser, on"
            }
            Self::Unsure => "A new run can neither confirm nor contradict",
            Self::Absent => "The file could be checked only in part, because it is missing",
        }
    }
}

pub struct Comparison {
    standard: Standard,
    share: f64,
    /// Each with its place in the Result, in words.
    flaws: Vec<(Flaw, String)>,
    /// The file's value and the new one, at each place where they differ.
    values: Vec<(String, [String; 2])>,
}

impl Comparison {
    pub fn of(saved: &Saved, now: &Value, standard: Standard, share: f64) -> Self {
        let mut comparison = Self { standard, share, flaws: Vec::new(), values: Vec::new() };
        comparison.walk(&saved.json, now, "", None);
        if let Some(uncorrected) = saved.uncorrected() {
            comparison.flaws.retain(|flaw| uncorrected.contains(&flaw.1.as_str()));
        }
        comparison
    }

    /// None if it has no flaw of these kinds.
    pub fn sentences(&self, kinds: &[Flaw]) -> Option<String> {
        let sentence = |kind: &Flaw| {
            let places = self.flaws.iter().filter(|flaw| flaw.0 == *kind).map(|flaw| flaw.1.as_str());
            let places: Vec<&str> = places.collect();
            let listed = places[..places.len().min(MOST_LISTED)].join(", ");
            let rest = places.len().saturating_sub(MOST_LISTED);
            let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
            let first =
                self.values.iter().find(|it| *kind == Flaw::Differs && places.contains(&it.0.as_str()));
            let values = first.map_or(String::new(), |(place, [then, now])| {
                format!(" For {place}, the file has {then} and the new run gives {now}.")
            });
            (!places.is_empty()).then(|| format!("{} {listed}{more}.{values}", kind.lead()))
        };
        sentences(kinds.iter().map(sentence))
    }

    fn note(&mut self, flaw: Option<Flaw>, place: &str) {
        self.flaws.extend(flaw.map(|flaw| (flaw, place.to_owned())));
        self.flaws.dedup();
    }

    /// A difference that is not one of size, which another release or a shorter run might have.
    fn note_shape(&mut self, flaw: Flaw, place: &str) {
        let doubt = if flaw == Flaw::Missing { Flaw::Absent } else { Flaw::Unsure };
        self.note(Some(if self.standard == Standard::Digits { flaw } else { doubt }), place);
    }

    /// `within` is the estimate that these values are part of, if any.
    fn walk(&mut self, then: &Value, now: &Value, place: &str, within: Option<&Pair>) {
        match (then, now) {
            (Value::Object(_), Value::Object(new)) if new.contains_key("se") && new.contains_key("value") => {
                self.estimate(&Pair { then, now, standard: self.standard, share: self.share }, place);
            }
            (Value::Object(old), Value::Object(new)) => self.object(old, new, place),
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                for (then, now) in old.iter().zip(new) {
                    let x = now["x"].as_f64().map(plain).or_else(|| now["x"].as_str().map(str::to_owned));
                    self.walk(then, now, &x.map_or(place.to_owned(), |x| format!("at {x}")), within);
                }
            }
            (Value::Array(old), Value::Array(new)) => {
                let flaw = if old.len() > new.len() { Flaw::Invented } else { Flaw::Missing };
                self.note_shape(flaw, &format!("some of the {place}"));
            }
            _ => match (then.as_f64().zip(now.as_f64()), within) {
                (Some((then, now)), Some(pair)) => self.note(pair.flaw(then, now, false), place),
                (Some((then, now)), None) if same_digits(then, now) => {}
                _ if then == now => {}
                _ => self.note_shape(Flaw::Differs, place),
            },
        }
    }

    fn estimate(&mut self, pair: &Pair, place: &str) {
        let values = pair.then["value"].as_f64().zip(pair.now["value"].as_f64());
        let shown = values.map(|(then, now)| [then, now].map(|value| significant(value, 4)));
        self.values.extend(shown.filter(|[then, now]| then != now).map(|both| (place.to_owned(), both)));
        for key in ESTIMATE_FIELDS.into_iter().chain(pair.now.get("name").map(|_| "name")) {
            let (old, new) = (&pair.then[key], &pair.now[key]);
            match (key, old.as_f64().zip(new.as_f64())) {
                ("se", Some((old, new))) => self.note(pair.flaw(old, new, true), place),
                // Another release words these in its own way, and finds its intervals in its own way.
                ("reason" | "caution" | "interval", _) if self.standard != Standard::Digits => {}
                _ => self.walk(old, new, place, Some(pair)),
            }
        }
    }

    fn object(&mut self, then: &Map<String, Value>, now: &Map<String, Value>, place: &str) {
        let inside = |name: &str| match name {
            "estimates" if place.is_empty() => " ".to_owned(),
            "estimates" => place.to_owned(),
            _ => format!("{name} {place}").trim().to_owned(),
        };
        let share = self.share;
        let is_settled =
            |name: &str| (place.is_empty() && SETTINGS.contains(&name)) || (name == "trials" && share < 1.0);
        for (name, new) in now.iter().filter(|entry| !is_settled(entry.0)) {
            match then.get(name) {
                Some(old) => self.walk(old, new, &inside(name), None),
                None if ADDED.contains(&name.as_str()) && self.standard != Standard::Digits => {}
                None => self.note_shape(Flaw::Missing, &inside(name)),
            }
        }
        // A student or a course platform may add fields, such as a name or a number. Only a result can be invented.
        let is_result = |name: &str, value: &Value| {
            place.is_empty() && OPTIONAL.contains(&name) || !place.is_empty() && value.get("value").is_some()
        };
        for (name, _) in
            then.iter().filter(|(name, value)| !now.contains_key(*name) && is_result(name, value))
        {
            self.note_shape(Flaw::Invented, &inside(&quoted(name)));
        }
    }
}
