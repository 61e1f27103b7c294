//! The description of one scenario key.

use super::number::{self, Typed, grouped, plain};
use super::{must_be, quoted};
use serde::Serialize;

/// The value of a number that is chosen by cross-validation inside each training set.
pub const AUTO: &str = "auto";

/// Where the page puts a key's control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Main,
    More,
    /// An option of the lead figure.
    Figure,
    Hidden,
}

#[derive(Clone, Copy, Debug)]
pub enum Slider {
    /// Only a box to type in.
    None,
    Linear {
        min: f64,
        max: f64,
        step: f64,
    },
    Stops(&'static [f64]),
}

/// How a learner's flexibility follows one of its parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flexibility {
    Rises,
    Falls,
    /// It rises, and 0 stands for no limit.
    RisesWithZeroLast,
}

/// A lab narrows a parameter with the same methods that build it: `NOISE.default(0.1).max(0.5)`.
#[derive(Clone, Copy, Debug)]
pub struct Param<Text = &'static str, List = &'static [f64]> {
    pub key: Text,
    pub label: Text,
    pub help: &'static str,
    /// The glossary's name for the term in its label, or "".
    pub term: &'static str,
    pub group: Group,
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    pub slider: Slider,
    /// The values that `sweep` visits. Empty if the key cannot be swept.
    pub sweep: List,
    /// The candidates that tuning tries unless it is told. If empty, those of `sweep`.
    pub candidates: List,
    pub flexibility: Flexibility,
    /// Why the range is what it is, where another key narrows it: a clause that can follow "because".
    pub because: &'static str,
    /// Left out of links while it has its default.
    pub optional: bool,
    /// Changes what is shown or swept, but not what one run measures.
    pub outside_run: bool,
    /// Until the user sets it, an edit of other keys moves it to its new default.
    pub follows_default: bool,
    /// Set if its value may be [`AUTO`]: the number that it has when that is turned off.
    pub instead_of_auto: Option<f64>,
}

/// One that is made at run time: with a prefix, or for a learner that was supplied.
pub type OwnedParam = Param<String, Vec<f64>>;

impl Param {
    pub const fn new(key: &'static str, label: &'static str, help: &'static str) -> Self {
        Self {
            key,
            label,
            help,
            term: "",
            group: Group::More,
            default: 0.0,
            min: 0.0,
            max: 0.0,
            whole: false,
            slider: Slider::None,
            sweep: &[],
            candidates: &[],
            flexibility: Flexibility::Rises,
            because: "",
            optional: false,
            outside_run: false,
            follows_default: false,
            instead_of_auto: None,
        }
    }

    pub const fn real(self, default: f64, min: f64, max: f64) -> Self {
        Self { default, min, max, ..self }
    }

    pub const fn whole(self, default: f64, min: f64, max: f64) -> Self {
        Self { whole: true, ..self.real(default, min, max) }
    }

    pub const fn default(self, default: f64) -> Self {
        Self { default, ..self }
    }

    pub const fn min(self, min: f64) -> Self {
        Self { min, ..self }
    }

    pub const fn max(self, max: f64) -> Self {
        Self { max, ..self }
    }

    /// Narrows the range, and lowers a default that is then too large.
    #[inline(never)]
    pub const fn at_most(self, most: f64, because: &'static str) -> Self {
        Self { max: most.min(self.max), default: most.min(self.default), because, ..self }
    }

    pub const fn because(self, because: &'static str) -> Self {
        Self { because, ..self }
    }

    pub const fn described(self, label: &'static str, help: &'static str) -> Self {
        Self { label, help, ..self }
    }

    pub const fn term(self, term: &'static str) -> Self {
        Self { term, ..self }
    }

    pub const fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    pub const fn slider(self, min: f64, max: f64, step: f64) -> Self {
        Self { slider: Slider::Linear { min, max, step }, ..self }
    }

    pub const fn stops(self, stops: &'static [f64]) -> Self {
        Self { slider: Slider::Stops(stops), ..self }
    }

    pub const fn sweep(self, sweep: &'static [f64]) -> Self {
        Self { sweep, ..self }
    }

    pub const fn candidates(self, candidates: &'static [f64]) -> Self {
        Self { candidates, ..self }
    }

    pub const fn flexibility(self, flexibility: Flexibility) -> Self {
        Self { flexibility, ..self }
    }

    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub const fn outside_run(self) -> Self {
        Self { outside_run: true, ..self }
    }
}

impl From<Param> for OwnedParam {
    fn from(param: Param) -> Self {
        Self {
            key: param.key.to_owned(),
            label: param.label.to_owned(),
            help: param.help,
            term: param.term,
            group: param.group,
            default: param.default,
            min: param.min,
            max: param.max,
            whole: param.whole,
            slider: param.slider,
            sweep: param.sweep.to_vec(),
            candidates: param.candidates.to_vec(),
            flexibility: param.flexibility,
            because: param.because,
            optional: param.optional,
            outside_run: param.outside_run,
            follows_default: param.follows_default,
            instead_of_auto: param.instead_of_auto,
        }
    }
}

impl OwnedParam {
    /// The symbol that ends its label, as k does in "Folds, k".
    pub fn symbol(&self) -> Option<&str> {
        self.label.rsplit_once(", ").map(|(_, symbol)| symbol).filter(|symbol| symbol.chars().count() == 1)
    }

    pub fn allows(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value) && (!self.whole || value.fract() == 0.0)
    }

    /// The number that some text means, or else a complaint and the value to carry on with.
    pub fn parse(&self, typed: &str) -> Result<f64, (String, f64)> {
        let nearest = |value: f64| value.min(self.max).max(self.min);
        let value = match number::read(typed, self.whole) {
            Typed::Either { decimal, thousands } if self.allows(decimal) && self.allows(thousands) => {
                let typed = quoted(typed);
                let complaint =
                    format!("is ambiguous: {typed} may mean {decimal} or {thousands}. Write one of those");
                return Err((complaint, nearest(self.default)));
            }
            Typed::Either { decimal, .. } if self.allows(decimal) => decimal,
            Typed::Either { thousands: value, .. } | Typed::Number(value) => value,
            Typed::Unreadable => f64::NAN,
        };
        if self.allows(value) {
            return Ok(value);
        }
        // A value that only another key rules out was meant, so the nearest one stands in.
        let is_meant = !self.because.is_empty() && (value > self.max || (0.0..self.min).contains(&value));
        Err((must_be(&self.range(), typed), nearest(if is_meant { value } else { self.default })))
    }

    /// The allowed values, in words.
    pub fn range(&self) -> String {
        let [min, max] =
            [self.min, self.max].map(|it| if it >= 1000.0 { grouped(it as u64) } else { plain(it) });
        let kind = if self.whole { "a whole number" } else { "a number" };
        let range = if min == max { min } else { format!("{kind} from {min} to {max}") };
        if self.because.is_empty() { range } else { format!("{range} (because {})", self.because) }
    }
}
