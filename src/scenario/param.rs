//! The description of one scenario key.

use serde::Serialize;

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

/// A reader narrows a parameter with the same methods that build it: `NOISE.default(0.1).max(0.5)`.
#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub key: &'static str,
    pub label: &'static str,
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
    pub sweep: &'static [f64],
    /// The candidates that tuning tries unless it is told. If empty, those of `sweep`.
    pub candidates: &'static [f64],
    pub flexibility: Flexibility,
    /// Why the range is what it is, where another key narrows it.
    pub because: &'static str,
    /// Left out of links while it has its default.
    pub optional: bool,
    /// Changes what is shown or swept, but not what one run measures.
    pub outside_run: bool,
}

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

    /// The same for one of several learners: under "a." the key is `a.lambda`, and the label starts with "A: ".
    pub fn under(self, prefix: &str) -> Self {
        if self.key.starts_with(prefix) {
            return self;
        }
        let label = format!("{}: {}", prefix.trim_end_matches('.').to_uppercase(), self.label);
        Self { key: interned(format!("{prefix}{}", self.key)), label: interned(label), ..self }
    }

    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub const fn outside_run(self) -> Self {
        Self { outside_run: true, ..self }
    }
}

/// Keeps one copy for good. Prefixes and keys are the product's own, so there are only a few dozen.
fn interned(text: String) -> &'static str {
    static KEPT: std::sync::Mutex<Vec<&str>> = std::sync::Mutex::new(Vec::new());
    let mut kept = KEPT.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    kept.iter().copied().find(|known| *known == text).unwrap_or_else(|| {
        kept.push(text.leak());
        kept[kept.len() - 1]
    })
}
