//! Checks a query one parameter at a time. A wrong value is recorded and replaced, so that a page
//! can show the message and still run with the other settings.

use super::number::{self, Typed, grouped, plain};
use super::{Choice, Entry, Input, Mistake, Param, Query, Scenario, params};
use crate::supplied::Supplied;

pub struct Reader<'a> {
    query: &'a Query,
    pub supplied: Supplied,
    owner: Option<&'static str>,
    /// Stands before every key that is read.
    prefix: &'static str,
    pub scenario: Scenario,
}

impl<'a> Reader<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self::with_supplied(query, &Supplied::default())
    }

    pub fn with_supplied(query: &'a Query, supplied: &Supplied) -> Self {
        Self { query, supplied: supplied.clone(), owner: None, prefix: "", scenario: Scenario::default() }
    }

    pub fn query(&self) -> &'a Query {
        self.query
    }

    /// What was typed for a key, unchecked.
    pub fn typed(&self, key: &str) -> Option<&'a str> {
        if key.starts_with(self.prefix) {
            self.query.get(key)
        } else {
            self.query.get(&format!("{}{key}", self.prefix))
        }
    }

    /// The value of a number that was read earlier.
    pub fn known(&self, param: Param) -> f64 {
        self.scenario.number(param.key).unwrap_or(param.default)
    }

    /// A reader of the same query, for looking ahead. What it records is thrown away.
    pub fn trial(&self) -> Self {
        Self { prefix: self.prefix, ..Self::with_supplied(self.query, &self.supplied) }
    }

    /// Reads from another query, into this scenario.
    pub fn with_query<T>(&mut self, query: &Query, read: impl FnOnce(&mut Reader) -> T) -> T {
        let mut other = Reader {
            query,
            supplied: self.supplied.clone(),
            owner: self.owner,
            prefix: self.prefix,
            scenario: std::mem::take(&mut self.scenario),
        };
        let result = read(&mut other);
        self.scenario = other.scenario;
        result
    }

    /// Reads as if these keys had been typed, where they were not.
    pub fn with_defaults<T>(&mut self, defaults: &[(&str, &str)], read: impl FnOnce(&mut Reader) -> T) -> T {
        let mut query = Query::from_pairs(defaults.iter().copied());
        query.pairs.extend_from_slice(&self.query.pairs);
        self.with_query(&query, read)
    }

    /// Reads one of several learners: with "a.", `lambda` is `a.lambda`.
    pub fn prefixed<T>(&mut self, prefix: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.prefix, prefix);
        let result = read(self);
        self.prefix = outer;
        result
    }

    /// Reads keys that take their meaning from `owner`, and so return to their defaults when it changes.
    pub fn within<T>(&mut self, owner: Param, read: impl FnOnce(&mut Self) -> T) -> T {
        // An owner that was read outside the prefix, as the problem is, keeps its key.
        let is_shared = self.scenario.entry(owner.key).is_some();
        let outer = self.owner.replace(if is_shared { owner.key } else { owner.under(self.prefix).key });
        let result = read(self);
        self.owner = outer;
        result
    }

    pub fn refuse(&mut self, param: Param, message: String) {
        self.scenario.mistakes.push(Mistake { key: param.under(self.prefix).key, message });
    }

    /// Refuses what was typed for a key, saying what is allowed instead.
    pub fn refuse_value(&mut self, param: Param, allowed: &str) {
        self.refuse(
            param,
            must_be(&param.under(self.prefix), allowed, self.typed(param.key).unwrap_or_default()),
        );
    }

    pub fn count(&mut self, param: Param) -> usize {
        self.number(param) as usize
    }

    pub fn number(&mut self, param: Param) -> f64 {
        let (param, default) = (param.under(self.prefix), plain(param.default));
        let typed = self.typed(param.key).unwrap_or(&default);
        let value = checked_number(&param, typed).unwrap_or_else(|(message, fallback)| {
            let is_default = self.typed(param.key).is_none();
            self.refuse(
                param,
                if is_default {
                    message.replace(&quoted(typed), &format!("its default of {typed}"))
                } else {
                    message
                },
            );
            fallback.min(param.max).max(param.min)
        });
        self.record(param, plain(value), Input::Number, value == param.default);
        value
    }

    /// One of `options`, each a value and its label, as an index. The first is the default.
    pub fn choice(&mut self, param: Param, options: &[(&str, &str)]) -> usize {
        self.choice_or(param, options, 0)
    }

    pub fn choice_or(&mut self, param: Param, options: &[(&str, &str)], default: usize) -> usize {
        let index = self.typed(param.key).map_or(default, |typed| {
            options.iter().position(|option| option.0.eq_ignore_ascii_case(typed)).unwrap_or_else(|| {
                let names: Vec<&str> = options.iter().map(|option| option.0).collect();
                self.refuse_value(param, &either(&names));
                default
            })
        });
        self.record(param, options[index].0.to_owned(), Input::Choice(choices(options)), index == default);
        index
    }

    /// Some of `options`, as indices in the options' own order. `default` lists values with commas, and only
    /// where it is empty may the set be.
    pub fn set(&mut self, param: Param, options: &[(&str, &str)], default: &str) -> Vec<usize> {
        let listed = |text: &str| -> Option<Vec<usize>> {
            let words: Vec<&str> = text.split([',', ';', ' ']).filter(|word| !word.is_empty()).collect();
            let is = |index: usize, word: &str| options[index].0.eq_ignore_ascii_case(word);
            let known = words.iter().all(|word| (0..options.len()).any(|index| is(index, word)));
            let chosen = (0..options.len()).filter(|&index| words.iter().any(|word| is(index, word)));
            (known && (!words.is_empty() || default.is_empty())).then(|| chosen.collect())
        };
        let usual = listed(default).expect("a default is valid");
        let chosen = listed(self.typed(param.key).unwrap_or(default)).unwrap_or_else(|| {
            let names: Vec<&str> = options.iter().map(|option| option.0).collect();
            self.refuse_value(param, &format!("one or more of {}, with commas", either(&names)));
            usual.clone()
        });
        let values: Vec<&str> = chosen.iter().map(|&index| options[index].0).collect();
        self.record(param, values.join(","), Input::Set(choices(options)), chosen == usual);
        chosen
    }

    /// Free text. `parse` gives the value with its canonical spelling, or else says what is allowed.
    ///
    /// # Panics
    /// If `parse` refuses `default`.
    pub fn text<T>(
        &mut self,
        param: Param,
        default: &str,
        suggestions: &[(&str, &str)],
        parse: impl Fn(&str) -> Result<(T, String), String>,
    ) -> T {
        let typed = self.typed(param.key).unwrap_or(default);
        let (value, spelling) = parse(typed).unwrap_or_else(|allowed| {
            self.refuse_value(param, &allowed);
            parse(default).expect("a default is valid")
        });
        let at_default = spelling == default;
        self.record(param, spelling, Input::Text(choices(suggestions)), at_default);
        value
    }

    pub fn record(&mut self, param: Param, value: String, input: Input, at_default: bool) {
        let param = param.under(self.prefix);
        let spelt = !(param.optional && at_default);
        self.scenario.entries.push(Entry { param, value, input, owner: self.owner, spelt });
    }

    /// Ends the reading, with a notice for each key that went unused.
    pub fn finish(mut self) -> Scenario {
        for (key, value) in &self.query.pairs {
            let notice = if self.scenario.entry(key).is_some() {
                let last = self.query.get(key).unwrap_or(value);
                if last.eq_ignore_ascii_case(value) {
                    continue;
                }
                format!("{key} is given more than once; the last value, {}, is used.", quoted(last))
            } else if params::PAGE_KEYS.contains(&key.as_str()) {
                continue;
            } else if params::ALL.iter().any(|param| key.rsplit('.').next() == Some(param.key)) {
                format!("{key} does not apply to this scenario and was ignored.")
            } else {
                format!("The unknown key {} was ignored.", quoted(key))
            };
            if !self.scenario.notices.contains(&notice) {
                self.scenario.notices.push(notice);
            }
        }
        self.scenario
    }
}

/// The value, or a message and the value to carry on with.
fn checked_number(param: &Param, typed: &str) -> Result<f64, (String, f64)> {
    let allowed =
        |value: f64| (param.min..=param.max).contains(&value) && (!param.whole || value.fract() == 0.0);
    let value = match number::read(typed, param.whole) {
        Typed::Number(value) => value,
        Typed::Either { decimal, thousands } if allowed(decimal) && allowed(thousands) => {
            let (key, typed) = (param.key, quoted(typed));
            let message =
                format!("{key} is ambiguous: {typed} may mean {decimal} or {thousands}. Write one of those.");
            return Err((message, param.default));
        }
        Typed::Either { decimal, thousands } => {
            if allowed(decimal) {
                decimal
            } else {
                thousands
            }
        }
        Typed::Unreadable => f64::NAN,
    };
    if allowed(value) {
        return Ok(value);
    }
    let bound = |value: f64| if value >= 1000.0 { grouped(value as u64) } else { plain(value) };
    let kind = if param.whole { "a whole number" } else { "a number" };
    let mut range = format!("{kind} from {} to {}", bound(param.min), bound(param.max));
    let narrowed = !param.because.is_empty();
    if narrowed {
        range += &format!(" ({})", param.because);
    }
    let near = narrowed && (value > param.max || (0.0..param.min).contains(&value));
    Err((must_be(param, &range, typed), if near { value } else { param.default }))
}

fn must_be(param: &Param, allowed: &str, typed: &str) -> String {
    let found = if typed.is_empty() { "empty".to_owned() } else { quoted(typed) };
    format!("{} must be {allowed}, not {found}.", param.key)
}

/// Someone's text, short and without control characters, to stand in a message.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().filter(|c| !c.is_control()).take(40).collect();
    format!("“{shown}{}”", if text.chars().count() > 40 { "…" } else { "" })
}

/// "a, b or c".
pub fn either(names: &[&str]) -> String {
    match names {
        [head @ .., last] if !head.is_empty() => format!("{} or {last}", head.join(", ")),
        _ => names.concat(),
    }
}

pub fn choices(options: &[(&str, &str)]) -> Vec<Choice> {
    options
        .iter()
        .map(|&(value, label)| Choice { value: value.to_owned(), label: label.to_owned() })
        .collect()
}
