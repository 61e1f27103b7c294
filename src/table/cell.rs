//! What one cell holds: a number under either decimal mark, nothing, a date or text.

/// Past this size the eighth powers behind a variance's standard error overflow.
pub const LARGEST: f64 = 1e30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    /// A dash or "none": a gap among numbers, but a fair label among words.
    Placeholder,
    /// The same number under either decimal mark.
    Plain(f64),
    /// A number under one decimal mark only, such as 12,5.
    Marked(Mark, f64),
    /// Such as 1,234, whose one mark may be the decimal mark or may group thousands.
    Either {
        written: Mark,
        as_decimal: f64,
        as_thousands: f64,
    },
    Date,
    Text,
}

impl Cell {
    pub fn read(text: &str) -> Cell {
        let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if text.len() < 10 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.parse::<u32>().map_or(Cell::Missing, |whole| Cell::Plain(whole.into()));
        }
        match (number(text, '.', ','), number(text, ',', '.')) {
            (Some(point), Some(comma)) if point == comma => Cell::Plain(point),
            (Some(point), Some(comma)) if text.contains('.') => {
                Cell::Either { written: Mark::Point, as_decimal: point, as_thousands: comma }
            }
            (Some(point), Some(comma)) => {
                Cell::Either { written: Mark::Comma, as_decimal: comma, as_thousands: point }
            }
            (Some(point), None) => Cell::Marked(Mark::Point, point),
            (None, Some(comma)) => Cell::Marked(Mark::Comma, comma),
            _ if among(&["na", "n/a", "#n/a", "<na>", "n.a.", "nan", "null", "?"]) => Cell::Missing,
            _ if among(&["none", "-", "--", "–", "—", "."]) => Cell::Placeholder,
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
    pub fn value(self, mark: Mark) -> f64 {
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
    let (text, scale) = text.strip_suffix('%').map_or((text, 1.0), |rest| (rest, 100.0));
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
    // Adding zero turns −0 into 0, so that both have one fingerprint.
    Some(sign * size / scale + 0.0)
}

/// Such as 2024-03-01, 1/3/24, 2024-03, 1 Mar 2024 or 12:30.
fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let digits = |part: &str| (1..=4).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    let month =
        |part: &str| part.get(..3).is_some_and(|start| MONTHS.iter().any(|m| m.eq_ignore_ascii_case(start)));
    let mut parts = text.split(['-', '/', '.', ':', ' ', ',', 'T']).filter(|part| !part.is_empty());
    match (parts.next(), parts.next(), parts.next()) {
        (Some(a), Some(b), Some(c)) => {
            digits(c) && (digits(a) && (digits(b) || month(b)) || month(a) && digits(b))
        }
        (Some(a), Some(b), None) => {
            digits(a) && digits(b) && b.len() == 2 && (a.len() == 4 || text.contains(':'))
        }
        _ => false,
    }
}
