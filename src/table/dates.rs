//! Dates and times, as numbers that put rows in order.

const DAY: f64 = 86_400.0;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

fn month(part: &str) -> Option<u32> {
    let start = part.get(..3)?;
    MONTHS.iter().position(|name| name.eq_ignore_ascii_case(start)).map(|at| at as u32 + 1)
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['-', '/', '.', ':', ' ', ',', 'T']).filter(|part| !part.is_empty())
}

/// Such as 2024-03-01, 1/3/24, 2024-03, 1 Mar 2024 or 12:30.
pub fn is_date(text: &str) -> bool {
    let digits = |part: &str| (1..=4).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    let month = |part| month(part).is_some();
    let mut parts = parts(text);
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

/// The days before 1 March of this year.
fn days_before(year: u32) -> u32 {
    365 * year + year / 4 - year / 100 + year / 400
}

/// Seconds from a fixed day.
pub fn seconds(text: &str, day_first: bool) -> Option<f64> {
    let clock_at =
        text.find(':').map(|colon| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (date, clock) = text.split_at(clock_at.unwrap_or(text.len()));
    let number = |part: &str| part.parse::<u16>().ok().map(u32::from);
    let (year, month, day) = match parts(date).collect::<Vec<_>>()[..] {
        [] => return time_of_day(clock),
        [year, month] => (number(year)?, number(month)?, 1),
        [a, b, c] if a.len() == 4 && number(a).is_some() => (number(a)?, month(b).or(number(b))?, number(c)?),
        [a, b, c] if month(a).is_some() || (month(b).is_none() && !day_first) => {
            (number(c)?, month(a).or(number(a))?, number(b)?)
        }
        [a, b, c] => (number(c)?, month(b).or(number(b))?, number(a)?),
        _ => return None,
    };
    if !(1..=12).contains(&month) || !(1..=31).contains(&day) {
        return None;
    }
    // Excel's rule for a year of two digits.
    let year = year
        + if year < 30 {
            2000
        } else if year < 100 {
            1900
        } else {
            0
        };
    // A year that starts in March has its leap day last.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = days_before(year) + (153 * month + 2) / 5 + day;
    Some(DAY * f64::from(days) + if clock.is_empty() { 0.0 } else { time_of_day(clock)? })
}

/// Such as 9:30, 9:30:15.2 PM or 09:30:00+01:00.
fn time_of_day(text: &str) -> Option<f64> {
    let (clock, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && !":.".contains(c)).unwrap_or(text.len()));
    let units = clock.split(':').zip([3600.0, 60.0, 1.0]);
    let time = units.map(|(part, unit)| Some(part.parse::<f64>().ok()? * unit)).sum::<Option<f64>>()?;
    let rest = rest.trim().to_lowercase().replace([':', '.'], "");
    Some(match (rest.as_str(), rest.parse::<i16>()) {
        ("am", _) => time % 43_200.0,
        ("pm", _) => time % 43_200.0 + 43_200.0,
        (_, Ok(hours)) if rest.len() <= 3 => time - 3600.0 * f64::from(hours),
        (_, Ok(zone)) => time - 3600.0 * f64::from(zone / 100) - 60.0 * f64::from(zone % 100),
        _ => time,
    })
}

/// How much of a date and time a column's values need.
#[derive(Clone, Copy)]
pub struct Precision {
    has_dates: bool,
    has_times: bool,
    has_fractions: bool,
}

impl Precision {
    pub fn of(values: &[f64]) -> Precision {
        let any = |test: fn(f64) -> bool| values.iter().any(|&value| !value.is_nan() && test(value));
        Precision {
            // A column that has only times of day, or durations, counts from day 0.
            has_dates: any(|value| value > 99.0 * 365.0 * DAY),
            has_times: any(|value| value % DAY != 0.0),
            has_fractions: any(|value| value.fract() != 0.0),
        }
    }
}

/// The inverse of `seconds`, as in 2024-03-01 or 2024-03-01T09:30:00. A time with a zone is given in UTC.
pub fn iso(seconds: f64, precision: Precision) -> String {
    let days = (seconds / DAY).floor();
    let time = seconds - days * DAY;
    let (whole, micros) = (time as u32, ((time.fract() * 1e6).round() as u32).min(999_999));
    let fraction = if precision.has_fractions { format!(".{micros:06}") } else { String::new() };
    let clock = |hours: i64| format!("{hours:02}:{:02}:{:02}{fraction}", whole / 60 % 60, whole % 60);
    if !precision.has_dates {
        return clock(24 * days as i64 + i64::from(whole / 3600));
    }
    let days = days.max(1.0) as u32 - 1;
    let year = (0..=days / 365).rfind(|&year| days_before(year) <= days).unwrap_or(0);
    let month = (5 * (days - days_before(year)) + 2) / 153;
    let day = days - days_before(year) - (153 * month + 2) / 5 + 1;
    let (year, month) = if month < 10 { (year, month + 3) } else { (year + 1, month - 9) };
    let date = format!("{year:04}-{month:02}-{day:02}");
    if precision.has_times { format!("{date}T{}", clock(i64::from(whole / 3600))) } else { date }
}

/// Whether the values never fall, or never rise.
pub fn is_sorted(values: &[f64]) -> bool {
    let present = || values.iter().filter(|value| !value.is_nan());
    present().is_sorted() || present().rev().is_sorted()
}
