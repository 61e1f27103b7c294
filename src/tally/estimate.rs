//! A number with its standard error, or the reason why there is none.

use serde::{Serialize, Serializer};

/// Standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

const INFINITE: &str = "infinite";
pub(super) const LOWER_BOUND: &str = "a sampled maximum: only a lower bound on the supremum";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: Option<f64>,
    pub se: Option<f64>,
    /// Why the value or its error is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why the error, though given, should not be trusted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caution: Option<String>,
}

impl Estimate {
    pub fn new(value: f64, se: f64) -> Self {
        Self { value: Some(value), se: Some(se), reason: None, caution: None }
    }

    pub fn undefined(reason: &str) -> Self {
        Self { value: None, se: None, reason: Some(reason.to_owned()), caution: None }
    }

    pub fn without_error(value: f64, reason: &str) -> Self {
        Self { value: Some(value), ..Self::undefined(reason) }
    }

    pub fn sampled_maximum(value: f64) -> Self {
        Self::without_error(value, LOWER_BOUND)
    }

    /// The share of `trials` that were `hits`. A share of 0 or 1 is not certain, so its error is not zero.
    pub fn share(hits: f64, trials: f64) -> Self {
        let share = hits / trials;
        let rarer = hits.min(trials - hits);
        let spread = if rarer < 0.5 { 1.0 / (trials + 2.0) } else { share * (1.0 - share) };
        let estimate = Self::new(share, (spread / trials).sqrt());
        if rarer < 9.5 {
            estimate.cautioned("so few such trials that the standard error is rough")
        } else {
            estimate
        }
    }

    pub fn cautioned(self, caution: &str) -> Self {
        Self { caution: self.value.map(|_| caution.to_owned()), ..self }
    }

    /// The value and its standard error, where both exist.
    pub fn pair(&self) -> Option<(f64, f64)> {
        self.value.zip(self.se)
    }

    /// The 95% interval.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.pair().map(|(value, se)| (value - Z_95 * se, value + Z_95 * se))
    }

    /// The same, unless the standard error is in doubt. A verdict rests on nothing else.
    pub fn trusted_interval(&self) -> Option<(f64, f64)> {
        self.interval().filter(|_| self.caution.is_none())
    }

    pub fn infinite(under: &str) -> Self {
        Self::undefined(&format!("{INFINITE} under {under}"))
    }

    pub fn is_infinite(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| reason.starts_with(INFINITE))
    }

    /// The root of a mean square.
    pub fn sqrt(&self) -> Self {
        let value = self.value.map(|value| value.max(0.0).sqrt());
        Self { value, se: self.se.zip(value).map(|(se, root)| se / (2.0 * root).max(1e-300)), ..self.clone() }
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self {
            value: self.value.map(|value| value * factor),
            se: self.se.map(|se| se * factor.abs()),
            ..self.clone()
        }
    }

    /// The reason or the caution, whichever there is.
    pub fn remark(&self) -> Option<&str> {
        self.reason.as_deref().or(self.caution.as_deref())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    /// The quantity in words.
    pub label: String,
    pub estimate: Estimate,
}

/// A study's estimates in the order in which people should read them. In JSON, an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimates(pub Vec<Named>);

impl Estimates {
    pub fn add(&mut self, name: &str, label: &str, estimate: Estimate) {
        self.0.push(Named { name: name.to_owned(), label: label.to_owned(), estimate });
    }

    /// The named estimate, which is undefined before the first trial.
    pub fn get(&self, name: &str) -> &Estimate {
        static MISSING: Estimate = Estimate { value: None, se: None, reason: None, caution: None };
        self.0.iter().find(|named| named.name == name).map_or(&MISSING, |named| &named.estimate)
    }

    pub fn value(&self, name: &str) -> Option<f64> {
        self.get(name).value
    }

    /// Warns on every estimate, for a reason that theory gives and the sample may not show.
    pub fn caution_all(&mut self, caution: &str) {
        for named in &mut self.0 {
            named.estimate = named.estimate.clone().cautioned(caution);
        }
    }
}

impl Serialize for Estimates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|named| (&named.name, &named.estimate)))
    }
}
