//! What may be concluded from an estimate. Every verdict in the product is made here, at one threshold.

use super::Estimate;
use super::estimate::{DOMINATED, FEW_EVENTS, Reason};
use serde::Serialize;

/// Standard errors on each side of a measurement. So many, because verdicts are read while trials stream in.
pub const REACH: f64 = 4.0;
/// A count below ten is as sure as others only at this many times the reach: Poisson's tail is that much longer.
const FEW_EVENTS_STRETCH: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Above,
    Below,
    /// Too close to call, or the error is cautioned.
    Unclear,
}

impl Estimate {
    /// Whether it has a value that means nothing yet, or never will.
    pub fn is_withheld(&self) -> bool {
        let errorless = self.se.is_none() && self.reason != Some(Reason::LowerBound);
        self.value.is_some() && (errorless || self.never_settles())
    }

    /// Adds an error that no number of trials reduces. It is not read again and again while trials stream in, so a
    /// verdict takes only `reach` of it.
    pub fn with_fixed_error(self, fixed: f64, reach: f64) -> Self {
        let Some(own) = self.se.filter(|_| fixed > 0.0) else { return self };
        let se = libm::hypot(own, fixed);
        Self { se: Some(se), reach: Some(libm::hypot(REACH * own, reach * fixed) / se), ..self }
    }

    /// How far off it could be. An error that is cautioned sets no limit.
    fn margin(&self) -> Option<f64> {
        match self.caution.as_deref() {
            None => Some(self.reach.unwrap_or(REACH) * self.se?),
            Some(FEW_EVENTS) => Some(FEW_EVENTS_STRETCH * REACH * self.se?),
            Some(_) => None,
        }
    }

    #[inline(never)]
    pub fn against(&self, value: f64) -> Side {
        self.against_other(&Self::exact(value))
    }

    /// For independent runs, or runs that share their examples, where it errs on the safe side. Within one run
    /// a paired difference, set against 0, decides sooner.
    pub fn against_other(&self, other: &Self) -> Side {
        let gap = || Some((self.value? - other.value?, libm::hypot(self.margin()?, other.margin()?)));
        match gap() {
            Some((gap, margin)) if gap > margin => Side::Above,
            Some((gap, margin)) if gap < -margin => Side::Below,
            _ => Side::Unclear,
        }
    }

    /// For finished runs. Where a few extreme trials dominate, the standard error is rough in the way that a count of
    /// few events has a rough one, so the same wider gap decides.
    pub fn against_roughly(&self, other: &Self) -> Side {
        let rough = |it: &Self| match it.caution.as_deref() {
            Some(DOMINATED) => it.clone().cautioned(FEW_EVENTS),
            _ => it.clone(),
        };
        rough(self).against_other(&rough(other))
    }

    /// True if it is surely inside the range, false if surely outside, and otherwise None.
    pub fn within(&self, least: f64, most: f64) -> Option<bool> {
        let (value, margin) = self.value.zip(self.margin())?;
        let inside = least <= value - margin && value + margin <= most;
        (inside || value + margin < least || most < value - margin).then_some(inside)
    }
}
