//! What may be said of an estimate. This is the only way to print one: it gives the digits that the error
//! supports, withholds a number that means nothing yet, and stars an unreliable one and keeps its caution.

use super::Estimate;
use super::estimate::{FEW_EVENTS, Reason};
use super::format::{alike, exponent, power_of_ten, significant, to_place, with_error};
use std::cell::RefCell;

/// An error below this share of its value is rounding.
const EXACT: f64 = 1e-8;

/// Quotes estimates for one text, and gathers the notes that must go with it.
#[derive(Default)]
pub struct Formatter(RefCell<Vec<String>>);

impl Formatter {
    /// A text that stands alone, such as a tip, with its notes on the lines below.
    #[inline(never)]
    pub fn noted(write: impl FnOnce(&Self) -> String) -> String {
        let formatter = Self::default();
        let text = write(&formatter);
        formatter.take_notes().iter().fold(text, |text, note| format!("{text}\n{note}"))
    }

    /// "1.120 ± 0.003", or words in place of a number.
    #[inline(never)]
    pub fn say(&self, estimate: &Estimate) -> String {
        self.say_in(estimate, "")
    }

    /// A share, as "90.3 ± 1.7%".
    pub fn percent(&self, share: &Estimate) -> String {
        self.say_in(&share.scaled(100.0), "%")
    }

    pub fn say_in(&self, estimate: &Estimate, unit: &str) -> String {
        if estimate.interval.is_some_and(|[low, high]| high - low > EXACT * high.abs()) {
            return self.with_interval(estimate, unit);
        }
        let text = match (estimate.value, estimate.se) {
            (None, _) if estimate.is_infinite() => "infinite".to_owned(),
            (None, _) => "undefined".to_owned(),
            _ if estimate.never_settles() => "unknown".to_owned(),
            _ if estimate.is_withheld() => "not yet known".to_owned(),
            (Some(value), None) => format!("≥ {}{unit}", significant(value, 2)),
            (Some(value), Some(se)) if se <= EXACT * value.abs() => significant(value, 6) + unit,
            (Some(value), Some(se)) => with_error(value, se) + unit,
        };
        self.starred(text, estimate)
    }

    /// For a table: a missing value or error gets its note too.
    pub fn explain(&self, estimate: &Estimate) -> String {
        let text = self.say(estimate);
        if text.ends_with('*') { text } else { text + &self.star(estimate) }
    }

    /// "0.21 (0.17 to 0.26)": the value with its interval, in the place of its error.
    pub fn with_interval(&self, estimate: &Estimate, unit: &str) -> String {
        match estimate.value.zip(estimate.interval()).filter(|_| !estimate.is_withheld()) {
            Some((value, (low, high))) if high > low => {
                let mut place = exponent((high - low) / 8.0);
                if low > 0.0 {
                    // A lopsided interval must not round its own value to nothing.
                    place = place.min(exponent(value));
                }
                let place = estimate
                    .resolution
                    .map_or(place, |gap| exponent(gap * (1.0 + EXACT)).clamp(place - 2, place));
                let [value, low, high] = alike([value, low, high], place);
                format!("{value}{unit} ({low} to {high}){}", self.footnote_mark(estimate))
            }
            _ => self.say_in(estimate, unit),
        }
    }

    /// For a title: "8.9", or "about 9" while the last digit may move. None if not even one digit is known.
    pub fn rounded(&self, estimate: &Estimate) -> Option<String> {
        self.rounded_in(estimate, "")
    }

    pub fn rounded_percent(&self, share: &Estimate) -> Option<String> {
        self.rounded_in(&share.scaled(100.0), "%")
    }

    fn rounded_in(&self, estimate: &Estimate, unit: &str) -> Option<String> {
        let counted = estimate.caution.as_deref() == Some(FEW_EVENTS);
        let known =
            |&(value, se): &(f64, f64)| !estimate.is_withheld() && (counted || se <= 0.5 * value.abs());
        let (value, se) = estimate.pair().filter(known)?;
        let first = if value == 0.0 { 0 } else { exponent(value) };
        let mut place = if value == 0.0 || se > power_of_ten(first) / 2.0 { first } else { first - 1 };
        if unit == "%" && (99.5..=100.0).contains(&value) {
            // Nearly always is not always.
            place = if value == 100.0 { 0 } else { exponent(100.0 - value) };
        }
        let rough =
            estimate.is_cautioned() || se > power_of_ten(place.min(first - 1)).min(0.02 * value.abs());
        let about = if rough { "about " } else { "" };
        Some(self.starred(format!("{about}{}{unit}", to_place(value, place)), estimate))
    }

    /// A star that touched an exponent would be read as part of it.
    fn starred(&self, text: String, estimate: &Estimate) -> String {
        let stars = self.footnote_mark(estimate);
        let gap = if !stars.is_empty() && text.contains('×') { "\u{a0}" } else { "" };
        format!("{text}{gap}{stars}")
    }

    /// Keeps the caution of an estimate that a sentence rests on, and gives its stars: none if it is sound.
    pub fn footnote_mark(&self, estimate: &Estimate) -> String {
        let has_value = estimate.value.is_some() && estimate.reason != Some(Reason::LowerBound);
        if has_value { self.star(estimate) } else { String::new() }
    }

    fn star(&self, estimate: &Estimate) -> String {
        let Some(remark) = estimate.remark() else { return String::new() };
        let mut remarks = self.0.borrow_mut();
        if !remarks.contains(&remark) {
            remarks.push(remark.clone());
        }
        "*".repeat(1 + remarks.iter().take_while(|known| **known != remark).count())
    }

    /// The notes so far, each after its stars. The next text starts afresh.
    pub fn take_notes(&self) -> Vec<String> {
        let note = |(index, remark): (usize, String)| format!("{} {remark}", "*".repeat(index + 1));
        self.0.take().into_iter().enumerate().map(note).collect()
    }

    /// The same as sentences, if there are any.
    pub fn take_caution(&self) -> Option<String> {
        let notes = self.take_notes();
        (!notes.is_empty()).then(|| notes.join(". ").replacen("* ", "* Take care: ", 1) + ".")
    }
}
