//! Numbers as people type them, and as scenarios spell them.

pub enum Typed {
    Number(f64),
    /// `1,000` or `1.000`, which is one to some people and a thousand to others.
    Either {
        decimal: f64,
        thousands: f64,
    },
    Unreadable,
}

/// Reads `1e5`, `0,3`, `100 000` and `1,000,000`.
pub fn read(text: &str, whole: bool) -> Typed {
    let groups: Vec<&str> = text.trim().split(|c: char| c.is_whitespace() || "_'’".contains(c)).collect();
    // Two numbers side by side are not one. In a link, the + of 1e+5 turns into a space.
    let joins = |pair: &[&str]| {
        pair[0].ends_with(['e', 'E']) || pair[1].bytes().take_while(u8::is_ascii_digit).count() == 3
    };
    if !groups.windows(2).all(joins) {
        return Typed::Unreadable;
    }
    let text = groups.concat().replace('−', "-");
    let finite = |text: String| text.parse::<f64>().ok().filter(|value| value.is_finite());
    let decimal = finite(text.replace(',', "."));
    let separator = [',', '.'].into_iter().find(|&separator| is_grouped(&text, separator));
    let thousands = separator.and_then(|separator| finite(text.replace(separator, "")));
    match (decimal, thousands) {
        (Some(_), Some(thousands)) if whole && separator == Some(',') => Typed::Number(thousands),
        (Some(decimal), Some(_)) if !whole && separator == Some('.') => Typed::Number(decimal),
        (Some(decimal), Some(thousands)) => Typed::Either { decimal, thousands },
        // Adding zero turns −0 into 0.
        (Some(value), None) | (None, Some(value)) => Typed::Number(value + 0.0),
        (None, None) => Typed::Unreadable,
    }
}

fn is_grouped(text: &str, separator: char) -> bool {
    let Some((head, rest)) = text.split_once(separator) else { return false };
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&head.len())
        && digits(head)
        && !head.starts_with('0')
        && rest.split(separator).all(|part| part.len() == 3 && digits(part))
}

/// The shortest text that reads back as the same number.
pub fn plain(value: f64) -> String {
    if value != 0.0 && value.abs() < 1e-6 { format!("{value:e}") } else { value.to_string() }
}

/// A whole number with commas between its thousands.
pub fn grouped(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}

/// "1 trial", or "2,000 trials".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
