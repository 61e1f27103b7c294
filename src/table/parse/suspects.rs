//! Numbers that are not measurements: identifiers, and codes for a gap.

use crate::scenario::{counted, params};
use crate::table::ambiguity::Ambiguity;
use crate::table::column::{Column, Kind};
use crate::table::reading::Reading;
use crate::table::text::quoted;

/// With fewer rows, values may all differ or run in sequence by chance.
const FEWEST_ROWS: usize = 10;

pub fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// Such as 99, −999, 999.9, 9998 or 8888.
fn is_code(value: f64) -> bool {
    let repeats =
        |digit: f64| (2..10).any(|length| value.abs() == digit * ((10u64.pow(length) - 1) / 9) as f64);
    repeats(9.0)
        || (value.abs() > 100.0 && (repeats(8.0) || repeats(7.0)))
        || [99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99, 998.0, 9998.0, 32767.0, 32768.0]
            .contains(&value.abs())
}

impl Column {
    pub(super) fn looks_like_identifier(&self) -> bool {
        let rows = self.values.len();
        let nearly_all_differ = rows >= FEWEST_ROWS && self.distinct * 10 >= rows * 9;
        match self.kind {
            Kind::Labels | Kind::FreeText => nearly_all_differ,
            Kind::Numbers if nearly_all_differ && self.is_whole() => {
                let (low, high) = self.range;
                let is_sequence = self.distinct == rows && high - low + 1.0 == rows as f64;
                self.is_named_as_identifier() || (is_sequence && !self.is_named_as_time())
            }
            _ => false,
        }
    }

    /// A customary code for a gap that lies far from every other value.
    pub(super) fn sentinel(&self, reading: &Reading) -> Option<Ambiguity> {
        let (low, high) = self.range;
        let (code, count) = [low, high].into_iter().find_map(|code| {
            if !is_code(code) && code != -1.0 && code != -9.0 {
                return None;
            }
            let count = self.values.iter().filter(|&&value| value == code).count();
            let is_other = |value: &f64| *value != code && (value.abs() < 100.0 || !is_code(*value));
            let (least, most) = range(self.values.iter().copied().filter(is_other));
            let is_far = (least - code).max(code - most) > most - least;
            let stands_out = match code {
                -1.0 => count > 2 && least >= 1.0 && self.distinct > 5,
                ..0.0 => (is_far || least >= 0.0) && (count > 1 || code < -90.0),
                _ => is_far && (count > 1 || code > 900.0),
            };
            (most > least && stands_out).then_some((code, count))
        })?;
        let shown = code.to_string().replace('-', "−");
        let (name, cells) = (quoted(&self.name), counted(count as u64, "cell"));
        let text = format!(
            "In column {name}, {shown} may be a code for a missing value ({cells}). For now, it is read as a number."
        );
        // In another column, 99 or −1 may be a real value.
        let mark =
            if code < -900.0 { code.to_string() } else { format!("{}:{code}", self.name.replace(',', "")) };
        Some(reading.offer_mark(text, params::MISSING, &mark))
    }
}
