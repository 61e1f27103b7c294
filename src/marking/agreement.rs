//! Whether a saved number agrees with the one that came back.

use super::comparison::Flaw;
use serde_json::Value;

/// Tools that save JSON again keep 15 digits.
const SAME_DIGITS: f64 = 1e-13;
/// What another order of arithmetic can change, relative to a value.
const ROUNDING: f64 = 1e-8;
/// Where rounding is all that is left of a value that should be 0.
const NEARLY_ZERO: f64 = 1e-14;
/// The part of a standard error that one trial, miscalculated by a browser, could account for.
const CLOSE: f64 = 0.1;
/// A bound on the chance that any of an honest file's estimates is too far off, if they are normal.
const FALSE_ALARM: f64 = 1e-3;
/// A file's own standard error earns it agreement only up to this many times the one expected.
const CREDITED_SE: f64 = 1.25;
/// How many times larger than the other an honest standard error, or a sampled maximum, can be.
const SE_FACTOR: f64 = 4.0;
const MAXIMUM_FACTOR: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Standard {
    Digits,
    /// Within `allowed` combined standard errors, in runs of `trials` or more.
    Errors {
        allowed: f64,
        trials: f64,
    },
}

impl Standard {
    pub fn within_errors(comparisons: usize, trials: f64) -> Self {
        Self::Errors { allowed: (2.0 * libm::log(comparisons as f64 / FALSE_ALARM)).sqrt(), trials }
    }
}

pub fn same_digits(then: f64, now: f64) -> bool {
    (then - now).abs() <= SAME_DIGITS * now.abs()
}

/// One estimate, in the file and in the new run.
pub struct Pair<'a> {
    pub then: &'a Value,
    pub now: &'a Value,
    pub standard: Standard,
    /// The new run's trials over the file's.
    pub share: f64,
}

impl Pair<'_> {
    fn rounding(&self) -> f64 {
        ROUNDING * self.now["value"].as_f64().unwrap_or(0.0).abs()
    }

    fn ses(&self) -> [f64; 2] {
        [self.then, self.now].map(|estimate| estimate["se"].as_f64().unwrap_or(0.0))
    }

    fn cautions(&self) -> [bool; 2] {
        [self.then, self.now].map(|estimate| !estimate["caution"].is_null())
    }

    /// The flaw, if any, in one of the estimate's numbers: `se`, or one in the units of `value`.
    pub fn flaw(&self, then: f64, now: f64, is_se: bool) -> Option<Flaw> {
        let gap = (then - now).abs();
        match self.standard {
            _ if same_digits(then, now) => None,
            Standard::Digits if gap <= CLOSE * self.ses()[1] + self.rounding() => Some(Flaw::Close),
            Standard::Digits => Some(Flaw::Differs),
            Standard::Errors { .. } if gap <= self.rounding() => None,
            Standard::Errors { .. } if is_se => self.flaw_in_se(),
            Standard::Errors { .. } if self.now["se"].is_null() => {
                let near = (1.0 / MAXIMUM_FACTOR..=MAXIMUM_FACTOR).contains(&(then / now));
                (!near).then_some(Flaw::Unsure)
            }
            Standard::Errors { allowed, trials } => {
                // Where a standard error vanishes, as for the variance of a fair coin, an error of order 1/trials is left.
                let slight = gap <= NEARLY_ZERO.max(allowed * allowed * now.abs() / trials);
                self.flaw_in_value(gap / allowed, slight)
            }
        }
    }

    fn flaw_in_se(&self) -> Option<Flaw> {
        let [then, now] = self.ses();
        // A cautioned error is rough, so it may be further off.
        let factor = if self.cautions() == [false; 2] { SE_FACTOR } else { SE_FACTOR * SE_FACTOR };
        (!(1.0 / factor..=factor).contains(&(then / (now * self.share.sqrt())))).then_some(Flaw::Unsure)
    }

    /// `needed` is the combined standard error that would account for the gap.
    fn flaw_in_value(&self, needed: f64, slight: bool) -> Option<Flaw> {
        let ([claimed, se], [then_cautioned, now_cautioned]) = (self.ses(), self.cautions());
        let expected = se * self.share.sqrt();
        let accounts = |most: f64| needed <= libm::hypot(se, claimed.min(most * expected).max(expected));
        if accounts(CREDITED_SE) {
            return None;
        }
        // A skewed estimate's error grows with its value, so an honest file's can be well above the new run's.
        let believable = if then_cautioned { f64::MAX } else { SE_FACTOR / 2.0 };
        Some(if now_cautioned || slight || accounts(believable) { Flaw::Unsure } else { Flaw::Differs })
    }
}
