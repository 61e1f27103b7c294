//! Query strings, read as people paste them and written in one canonical way.

use super::params::{F, SD};
use std::fmt;

const MAX_BYTES: usize = 8 * 1024;

/// Keys and values in order, not yet checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub pairs: Vec<(String, String)>,
}

impl Query {
    pub const EMPTY: &Query = &Query { pairs: Vec::new() };

    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!(
                "The settings in a link or command may be at most 8 kB long, and these have {} \
                           bytes.",
                text.len()
            ));
        }
        let text = unwrap(text);
        if !text.contains('=') && text.to_ascii_lowercase().contains("%3d") {
            // Chat programs escape a whole fragment, separators included.
            let decoded = form_urlencoded::parse(text.as_bytes()).map(|(piece, _)| piece.into_owned());
            return Self::parse(&decoded.collect::<Vec<_>>().join("&"));
        }
        // Whatever comes before a `?` or `#` and holds no `=` is an address, not a setting.
        let mut parts: Vec<&str> = text.split(['?', '#']).collect();
        if parts[0].contains("://") || (parts.len() > 1 && !parts[0].contains('=')) {
            parts.remove(0);
        }
        let joined = parts
            .iter()
            .flat_map(|part| part.split(['&', '\n']))
            .map(with_plus_kept)
            .collect::<Vec<_>>()
            .join("&");
        let pairs = form_urlencoded::parse(joined.as_bytes())
            .map(|(key, value)| (clean_key(&key), value.trim().to_owned()))
            .filter(|(key, value)| !key.is_empty() || !value.is_empty());
        Ok(Self { pairs: pairs.collect() })
    }

    #[inline(never)]
    pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self { pairs: pairs.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect() }
    }

    /// The last value given for a key.
    #[inline(never)]
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().rev().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
    }

    /// A key's value in a query that has been checked. Zero if it is absent.
    pub fn number(&self, key: &str) -> f64 {
        self.get(key).and_then(|value| value.parse().ok()).unwrap_or(0.0)
    }

    pub fn count(&self, key: &str) -> usize {
        self.number(key) as usize
    }

    /// Keeps the key's place, so that equal runs have equal text.
    pub fn with(mut self, key: &str, value: &str) -> Self {
        match self.pairs.iter_mut().rev().find(|pair| pair.0 == key) {
            Some(pair) => value.clone_into(&mut pair.1),
            None => self.pairs.push((key.to_owned(), value.to_owned())),
        }
        self
    }

    #[inline(never)]
    pub fn with_all(self, other: &Query) -> Self {
        other.pairs.iter().fold(self, |query, (key, value)| query.with(key, value))
    }

    pub fn without(mut self, key: &str) -> Self {
        self.pairs.retain(|pair| pair.0 != key);
        self
    }
}

/// Drops the quotes or brackets around a link, and writes each HTML entity for `&` plainly.
fn unwrap(text: &str) -> String {
    let wrapper = |c: char| c.is_whitespace() || "\"'<>`“”‘’\u{feff}\u{200b}".contains(c);
    text.trim_matches(wrapper).replace("&#38;", "&").replace("&#038;", "&").replace("&#x26;", "&")
}

/// In a link a + stands for a space, but in a formula it is a plus. The exception is a formula that a program has
/// escaped, spaces and all, such as `2+*+x+%2B+1`.
fn with_plus_kept(pair: &str) -> String {
    let is_formula = pair.split_once('=').is_some_and(|(key, _)| [F.key, SD.key].contains(&&*clean_key(key)));
    let has_spaces = ["+%2b+", "+*+", "+%2f+", "+**+", "+%5e+"]
        .iter()
        .any(|sign| pair.to_ascii_lowercase().contains(sign));
    if is_formula && !has_spaces { pair.replace('+', "%2B") } else { pair.to_owned() }
}

fn clean_key(key: &str) -> String {
    key.trim().to_lowercase().trim_start_matches("amp;").trim().to_owned()
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.pairs).finish();
        // Commas and tildes are safe in a fragment, and `a=p40,p60` should stay readable.
        f.write_str(&text.replace("%2C", ",").replace("%7E", "~"))
    }
}
