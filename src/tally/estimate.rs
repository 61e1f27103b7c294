//! A number with its standard error, or the reason why there is none. Only a [`super::Formatter`] can print one.

use serde::Serialize;
use std::borrow::Cow;

/// Standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The caution on an average that theory says has no limit. Such a number is withheld.
pub const NEVER_SETTLES: &str = "with λ = 0 and about as many training examples as features, the variance is \
                                 infinite, so more trials will not make this number settle";
/// The same where the noise is the cause.
pub const NOISE_NEVER_SETTLES: &str = "the noise has such heavy tails that the squared loss has an infinite variance, \
                                       so this estimate will never settle";
/// The caution on a share of fewer than ten events, whose error is rough but bounded.
pub(super) const FEW_EVENTS: &str =
    "few or no trials had this outcome, so the standard error is only a rough guide";
pub const SO_FAR: &str = "this value has been the same in every trial so far, but a rare trial may differ";
pub(super) const DOMINATED: &str =
    "this value depends on a few extreme trials, so its standard error cannot be trusted";
const LOWER_BOUND: &str = "this is the largest value seen so far, and the true maximum may be larger";

/// Why a value or its error is missing. In JSON, a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(into = "String")]
pub(super) enum Reason {
    Unmeasured(Cow<'static, str>),
    /// Under these conditions.
    Infinite(Cow<'static, str>),
    LowerBound,
}

impl From<Reason> for String {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Unmeasured(why) => why.into_owned(),
            Reason::Infinite(under) => format!("infinite under {under}"),
            Reason::LowerBound => LOWER_BOUND.to_owned(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Estimate {
    pub(super) value: Option<f64>,
    pub(super) se: Option<f64>,
    /// Why the value or its error is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, as = "Option<String>"))]
    pub(super) reason: Option<Reason>,
    /// Why the error, though given, should not be trusted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) caution: Option<Cow<'static, str>>,
    /// From low to high, where the interval is not simply the value give or take its errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) interval: Option<[f64; 2]>,
    /// The standard errors that a verdict takes, where that is not the usual number.
    #[serde(skip)]
    pub(super) reach: Option<f64>,
    /// A difference that its printed digits should show, though its error is larger.
    #[serde(skip)]
    pub(super) resolution: Option<f64>,
}

impl Estimate {
    pub(super) const MISSING: Self = Self {
        value: None,
        se: None,
        reason: None,
        caution: None,
        interval: None,
        reach: None,
        resolution: None,
    };

    pub fn new(value: f64, se: f64) -> Self {
        Self { value: Some(value), se: Some(se), ..Self::MISSING }
    }

    #[inline(never)]
    pub fn exact(value: f64) -> Self {
        Self::new(value, 0.0)
    }

    #[inline(never)]
    pub fn undefined(reason: impl Into<Cow<'static, str>>) -> Self {
        Self { reason: Some(Reason::Unmeasured(reason.into())), ..Self::MISSING }
    }

    pub fn infinite(under: &'static str) -> Self {
        Self { reason: Some(Reason::Infinite(under.into())), ..Self::MISSING }
    }

    pub fn without_error(value: f64, reason: &'static str) -> Self {
        Self { value: Some(value), ..Self::undefined(reason) }
    }

    pub fn sampled_maximum(value: f64) -> Self {
        Self { value: Some(value), reason: Some(Reason::LowerBound), ..Self::MISSING }
    }

    /// The share of `trials` that were `hits`. A share of 0 or 1 is not certain, so its error is not zero.
    pub fn share(hits: f64, trials: f64) -> Self {
        let share = hits / trials;
        if trials < super::measured::FEWEST_TRIALS as f64 {
            return Self::unsupported(share);
        }
        let rarer = hits.min(trials - hits);
        let spread = if rarer < 0.5 { 1.0 / (trials + 2.0) } else { share * (1.0 - share) };
        let estimate = Self::new(share, (spread / trials).sqrt());
        if rarer < 9.5 { estimate.cautioned(FEW_EVENTS) } else { estimate }
    }

    #[inline(never)]
    pub(super) fn unsupported(value: f64) -> Self {
        match value.is_finite() {
            true => Self::without_error(value, "too few trials for a standard error"),
            false => Self::undefined("undefined: it needs more trials"),
        }
    }

    #[inline(never)]
    pub fn cautioned(self, caution: impl Into<Cow<'static, str>>) -> Self {
        Self { caution: self.value.map(|_| caution.into()), ..self }
    }

    /// A standard error of 0 only shows that nothing has varied yet. Use this on every mean that theory does not fix.
    #[inline(never)]
    pub fn cautioned_if_constant(self) -> Self {
        let is_constant = self.pair().is_some_and(|(value, se)| se <= 1e-15 * value.abs());
        if is_constant && !self.is_cautioned() { self.cautioned(SO_FAR) } else { self }
    }

    pub fn with_interval(self, low: f64, high: f64) -> Self {
        Self { interval: Some([low, high]), ..self }
    }

    /// To be printed with enough digits to tell it from a value that is `gap` away.
    pub fn resolving(self, gap: f64) -> Self {
        Self { resolution: Some(gap), ..self }
    }

    /// Where to draw it, or how to rank it. Never for a sentence.
    pub fn position(&self) -> Option<f64> {
        self.value
    }

    /// The value and its standard error, for arithmetic and for files that programs read.
    #[inline(never)]
    pub fn pair(&self) -> Option<(f64, f64)> {
        self.value.zip(self.se)
    }

    /// The band to draw: its own interval, or else the 95% one. Verdicts come from [`Self::against`].
    #[inline(never)]
    pub fn interval(&self) -> Option<(f64, f64)> {
        let usual = || self.pair().map(|(value, se)| (value - Z_95 * se, value + Z_95 * se));
        self.interval.map(Into::into).or_else(usual)
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.reason, Some(Reason::Infinite(_)))
    }

    #[inline(never)]
    pub fn never_settles(&self) -> bool {
        matches!(self.caution.as_deref(), Some(NEVER_SETTLES | NOISE_NEVER_SETTLES))
    }

    pub fn is_cautioned(&self) -> bool {
        self.caution.is_some()
    }

    /// The caution or the reason, whichever there is.
    pub fn remark(&self) -> Option<String> {
        self.caution.as_deref().map(str::to_owned).or_else(|| self.reason.clone().map(String::from))
    }
}
