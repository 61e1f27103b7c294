//! A number with something around it: a currency, a unit, or an accountant's brackets.

use super::text::among;

/// Currencies of countries that write a decimal comma, and those that settle nothing.
const WITH_COMMA: &str = "R$ kr SEK NOK DKK zł PLN Kč CZK Ft HUF lei Rp IDR BRL руб RUB ₽ TL TRY ₺ ₫ ₴";
const OTHERS: &str = "USD EUR GBP JPY CNY RMB INR CHF CAD AUD NZD MXN ZAR KRW HKD SGD Rs Fr RM 円 元";
/// Units that are written against their number. After a space, any short word will do.
const CLOSE_UNITS: &str = "mg g kg lb lbs mm cm m km ft ml ms min ° °C °F m² m2";

/// A decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

pub struct Amount<'a> {
    pub negative: bool,
    before: &'a str,
    pub digits: &'a str,
    after: &'a str,
    spaced: bool,
}

fn is_currency(word: &str) -> bool {
    let is_sign = |c: char| matches!(c, '$' | '£' | '¥' | '￥' | '\u{20a0}'..='\u{20bf}');
    let country = word.strip_suffix(is_sign);
    country.is_some_and(|code| code.len() <= 2 && code.bytes().all(|b| b.is_ascii_uppercase()))
        || among(WITH_COMMA, word)
        || among(OTHERS, word)
}

/// How the accounting format shows zero when it has a currency: `$ -` or `- €`.
pub fn is_nil(text: &str) -> bool {
    let currency = text.strip_suffix('-').or(text.strip_prefix('-'));
    currency.is_some_and(|word| is_currency(word.trim().trim_end_matches('.')))
}

impl<'a> Amount<'a> {
    pub fn split(text: &'a str) -> Option<Amount<'a>> {
        let start = text.find(|c: char| c.is_ascii_digit())?;
        let point =
            text[..start].strip_suffix(['.', ',']).filter(|rest| !rest.ends_with(char::is_alphabetic));
        let (before, rest) = text.split_at(point.map_or(start, str::len));
        let inside = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'’%".contains(c);
        let digits = rest[..rest.find(|c| !inside(c)).unwrap_or(rest.len())].trim_end();
        let after = &rest[digits.len()..];
        let spaced = before.ends_with(char::is_whitespace) || after.starts_with(char::is_whitespace);
        // Whole crowns and francs are written 250,- and 250.-
        let whole = digits.strip_suffix([',', '.']).zip(after.strip_prefix(['-', '–']));
        let (digits, after) = whole.unwrap_or((digits, after));
        if before.contains('(') != after.contains(')') {
            return None;
        }
        let word =
            |part: &'a str, signs: &str| part.trim_matches(|c: char| c.is_whitespace() || signs.contains(c));
        let negative = before.contains(['(', '-', '−']);
        Some(Amount { negative, before: word(before, "(-−+."), digits, after: word(after, ")."), spaced })
    }

    pub fn currency(&self) -> Option<&'a str> {
        match (self.before, self.after) {
            // RM12 is a room.
            (word, "") if word.bytes().all(|b| b.is_ascii_uppercase()) && word.len() < 3 && !self.spaced => {
                None
            }
            (word, "") | ("", word) => Some(word).filter(|word| is_currency(word)),
            _ => None,
        }
    }

    /// Whether nothing but a sign, brackets or a currency goes with the digits.
    pub fn is_number(&self) -> bool {
        (self.before, self.after) == ("", "") || self.currency().is_some()
    }

    pub fn unit(&self) -> Option<&'a str> {
        let is_word =
            self.after.len() <= 8 && self.after.chars().all(|c| c.is_alphabetic() || "°/²³".contains(c));
        let fits = among(CLOSE_UNITS, self.after) || (self.spaced && is_word);
        (self.before.is_empty() && !self.after.is_empty() && fits).then_some(self.after)
    }

    /// The decimal mark of those who write this currency in this way.
    pub fn usual_mark(&self) -> Option<DecimalMark> {
        match self.currency()? {
            word if among(WITH_COMMA, word) || self.after == "€" => Some(DecimalMark::Comma),
            word if self.after.is_empty() && word != "€" && word != "EUR" => Some(DecimalMark::Point),
            _ => None,
        }
    }

    /// The digits, with lakhs and crores (1,19,109) run together.
    pub fn ungrouped(&self) -> String {
        let groups: Vec<&str> = self.digits.split('.').next().unwrap_or_default().split(',').collect();
        let indian = matches!(&groups[..], [first, middle @ .., last] if !middle.is_empty()
            && (1..=2).contains(&first.len()) && middle.iter().all(|group| group.len() == 2) && last.len() == 3);
        let sign = if self.negative { "-" } else { "" };
        match (indian, self.digits.contains('.')) {
            (false, _) => format!("{sign}{}", self.digits),
            // The point tells the rest of the column that commas group its digits.
            (true, pointed) => {
                format!("{sign}{}{}", self.digits.replace(',', ""), if pointed { "" } else { ".0" })
            }
        }
    }
}
