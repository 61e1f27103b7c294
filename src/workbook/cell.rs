//! One cell as text. Numbers have a decimal point and dates start with the year, whatever their format on screen.

use calamine::{Data, DataRef, ExcelDateTime};
use std::fmt::Write;

const DAY_MILLIS: f64 = 86_400_000.0;

pub fn borrowed(data: &Data) -> DataRef<'_> {
    match data {
        Data::Int(whole) => DataRef::Int(*whole),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::SharedString(text),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(time) => DataRef::DateTime(*time),
        Data::DateTimeIso(text) => DataRef::DateTimeIso(text.clone()),
        Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

/// On one line, so that the lines of the CSV are the rows of the sheet.
pub fn push_text(out: &mut String, text: &str) {
    out.extend(text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
}

pub fn push(out: &mut String, value: &DataRef, is_formula: bool) {
    match value {
        DataRef::Empty => {}
        DataRef::Int(whole) => push_number(out, *whole as f64),
        DataRef::Float(number) => push_number(out, if is_formula { denoised(*number) } else { *number }),
        DataRef::String(text) => push_text(out, text),
        DataRef::SharedString(text) => push_text(out, text),
        DataRef::Bool(truth) => out.push_str(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(time) => push_time(out, time),
        DataRef::DateTimeIso(text) => push_text(out, &text.trim_end_matches("T00:00:00").replace('T', " ")),
        DataRef::DurationIso(text) => match duration_millis(text) {
            Some(millis) => push_clock(out, millis),
            None => push_text(out, text),
        },
        DataRef::Error(error) => push_text(out, &error.to_string()),
    }
}

fn push_number(out: &mut String, number: f64) {
    let is_ordinary = number == 0.0 || (1e-9..1e21).contains(&number.abs());
    let start = out.len();
    _ = if is_ordinary { write!(out, "{number}") } else { write!(out, "{number:e}") };
    // In a cell of text, 1.234 may mean 1,234. A fourth decimal shows that this is a stored number.
    if is_ordinary && (1.0..1000.0).contains(&number.abs()) && out[start..].bytes().nth_back(3) == Some(b'.')
    {
        out.push('0');
    }
}

/// Excel stores =0.1+0.2 as 0.30000000000000004. It shows 15 digits at most, so its CSV has 0.3.
fn denoised(number: f64) -> f64 {
    let shown = format!("{number:.14e}");
    if shown.contains("000e") { shown.parse().unwrap_or(number) } else { number }
}

fn push_time(out: &mut String, time: &ExcelDateTime) {
    // A time of day with no date is a fraction of day 0.
    if time.is_duration() || time.as_f64() < 1.0 {
        return push_clock(out, time.as_f64() * DAY_MILLIS);
    }
    let (year, month, day, hours, minutes, seconds, millis) = time.to_ymd_hms_milli();
    _ = write!(out, "{year}-{month:02}-{day:02}");
    let seconds = 3600.0 * f64::from(hours) + 60.0 * f64::from(minutes) + f64::from(seconds);
    if seconds > 0.0 || millis > 0 {
        out.push(' ');
        push_clock(out, 1000.0 * seconds + f64::from(millis));
    }
}

fn push_clock(out: &mut String, millis: f64) {
    let (sign, millis) = (if millis < 0.0 { "-" } else { "" }, millis.abs().round() as u64);
    let seconds = millis / 1000;
    _ = write!(out, "{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if millis % 1000 > 0 {
        _ = write!(out, ".{:03}", millis % 1000);
    }
}

/// Such as PT09H30M00S or -P1DT2H.
fn duration_millis(text: &str) -> Option<f64> {
    let mut rest = text.trim_start_matches('-').strip_prefix('P')?;
    let mut millis = 0.0;
    for (letter, unit) in [('D', DAY_MILLIS), ('H', 3_600_000.0), ('M', 60_000.0), ('S', 1000.0)] {
        if let Some((count, after)) = rest.split_once(letter) {
            millis += count.trim_start_matches('T').parse::<f64>().ok()? * unit;
            rest = after;
        }
    }
    rest.is_empty().then_some(if text.starts_with('-') { -millis } else { millis })
}
