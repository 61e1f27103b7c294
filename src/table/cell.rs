//! What one cell holds: a number under either decimal mark, nothing, a date or text.

use super::amount::{Amount, DecimalMark, is_nil};
use super::dates::is_date;
use super::text::among;

/// Excel's #N/A in its other languages, and what databases and pandas write.
const OTHER_GAPS: &str = "#NV #N/B #N/D #N/D! #I/T #SAKNAS! #PUUTTUU! #PUUTTUU #HIÁNYZIK #Н/Д #YOK #Δ/Υ \
                          #NENÍ_K_DISPOZICI #NEDOSTUPNÝ #NA \\N NaT (null) <null> n.a";

/// Past this size the eighth powers behind a variance's standard error overflow.
pub const LARGEST: f64 = 1e30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    /// A dash or "none": a gap among numbers, but a fair label among words.
    Placeholder,
    /// The same number under either decimal mark.
    Plain(f64),
    /// A number under one decimal mark only, such as 12,5.
    Marked(DecimalMark, f64),
    /// Such as 1,234, whose one mark may be the decimal mark or may group thousands.
    Either {
        written: DecimalMark,
        as_decimal: f64,
        as_thousands: f64,
    },
    Date,
    Text,
}

impl Cell {
    pub fn read(text: &str) -> Cell {
        let is_stata_gap = matches!(text.as_bytes(), [b'.', letter] if letter.is_ascii_alphabetic() || b"._".contains(letter));
        match Cell::read_plain(text) {
            Cell::Text if is_stata_gap => Cell::Placeholder,
            Cell::Text if text.len() > 40 => Cell::Text,
            Cell::Text
                if text.starts_with(['#', '\\', 'N', 'n', '(', '<'])
                    && OTHER_GAPS.split(' ').any(|gap| gap == text) =>
            {
                Cell::Missing
            }
            Cell::Text if is_nil(text) => Cell::Plain(0.0),
            Cell::Text => {
                Amount::split(text).filter(Amount::is_number).map_or(Cell::Text, |it| Cell::of(&it))
            }
            Cell::Date if !text.contains(['-', '/', ':', ' ']) => {
                match Amount::split(text).map(|it| Cell::of(&it)) {
                    Some(lakhs) if lakhs.is_number() => lakhs,
                    _ => Cell::Date,
                }
            }
            cell => cell,
        }
    }

    pub fn of(amount: &Amount) -> Cell {
        Some(Cell::read_plain(&amount.ungrouped())).filter(|cell| cell.is_number()).unwrap_or(Cell::Text)
    }

    /// Reads the common forms: numbers, the usual marks for a gap, and dates.
    fn read_plain(text: &str) -> Cell {
        if text.len() < 10 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.parse::<u32>().map_or(Cell::Missing, |whole| Cell::Plain(whole.into()));
        }
        // Most cells are like −0.25, which only a decimal point can explain.
        let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
        let point = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if let [b'.', fraction @ ..] = &digits[point..]
            && point > 0
            && (fraction.len() != 3 || digits[0] == b'0')
            && fraction.iter().all(u8::is_ascii_digit)
        {
            return text
                .parse()
                .map_or(Cell::Text, |value: f64| Cell::Marked(DecimalMark::Point, value + 0.0));
        }
        match (number(text, '.', ','), number(text, ',', '.')) {
            (Some(point), Some(comma)) if point == comma => Cell::Plain(point),
            (Some(point), Some(comma)) if text.contains('.') => {
                Cell::Either { written: DecimalMark::Point, as_decimal: point, as_thousands: comma }
            }
            (Some(point), Some(comma)) => {
                Cell::Either { written: DecimalMark::Comma, as_decimal: comma, as_thousands: point }
            }
            (Some(point), None) => Cell::Marked(DecimalMark::Point, point),
            (None, Some(comma)) => Cell::Marked(DecimalMark::Comma, comma),
            _ if among("na n/a #n/a <na> n.a. nan null ?", text) => Cell::Missing,
            _ if among("none - -- – — .", text) => Cell::Placeholder,
            _ if is_date(text) => Cell::Date,
            _ => Cell::Text,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Cell::Plain(_) | Cell::Marked(..) | Cell::Either { .. })
    }

    pub fn is_words(self) -> bool {
        matches!(self, Cell::Text | Cell::Date)
    }

    /// The number in a column whose decimal mark is `mark`; NaN where there is none.
    pub fn value(self, mark: DecimalMark) -> f64 {
        match self {
            Cell::Plain(value) | Cell::Marked(_, value) => value,
            Cell::Either { written, as_decimal, .. } if written == mark => as_decimal,
            Cell::Either { as_thousands, .. } => as_thousands,
            _ => f64::NAN,
        }
    }
}

/// Reads a number as spreadsheets show them: grouped thousands, a currency sign, a per cent sign.
fn number(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let is_trimming = |c: char| c.is_whitespace() || matches!(c, '$' | '£' | '€' | '¥' | '₹');
    let (text, is_percent) = text.strip_suffix('%').map_or((text, false), |rest| (rest, true));
    let text = text.trim_matches(is_trimming);
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(rest) => (-1.0, rest.trim_start_matches(is_trimming)),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == decimal) {
        return None;
    }
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let groups = |c: char| c == thousands || c.is_whitespace() || matches!(c, '\'' | '’');
    let size: f64 = if whole.contains(groups) {
        let mut parts = whole.split(groups);
        let leads = parts.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'));
        let grouped = leads && parts.all(|part| part.len() == 3 && part.bytes().all(|b| b.is_ascii_digit()));
        grouped.then(|| format!("{}.{fraction}", whole.replace(groups, "")))?.parse().ok()?
    } else if decimal == ',' && whole.len() < text.len() {
        format!("{whole}.{fraction}").parse().ok()?
    } else {
        text.parse().ok()?
    };
    // Dividing by 100 can miss the number that a workbook holds by one bit.
    let size = if is_percent { format!("{size}e-2").parse().unwrap_or(size) } else { size };
    // Adding zero turns −0 into 0, so that both have one fingerprint.
    Some(sign * size + 0.0)
}
