//! How a measurement becomes a verdict. Every rule allows a range of values. It holds when the measurement's
//! whole interval is inside that range, differs when the whole interval is outside, and is otherwise undecided.

use crate::tally::{Estimate, REACH, significant};
use serde::Serialize;
use std::fmt;

/// Room for floating-point rounding, where a bound is met exactly.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ClaimVerdict {
    Holds,
    Undecided,
    Differs,
}

impl fmt::Display for ClaimVerdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Criterion {
    AtMost(f64),
    Above(f64),
    Below(f64),
    /// Off the target by at most this share of it.
    Near {
        target: f64,
        share: f64,
    },
    /// As near to a paper's value as that paper's own run could be expected to come. `error` is the standard
    /// error of a run of that length, known once we have measured the spread.
    Reproduces {
        printed: f64,
        error: Option<f64>,
    },
}

impl Criterion {
    fn allowed(self) -> Option<(f64, f64)> {
        let around = |centre: f64, margin: f64| (centre - margin, centre + margin);
        Some(match self {
            Self::AtMost(bound) => (f64::NEG_INFINITY, bound + ROUNDING),
            Self::Above(bound) => (bound + ROUNDING, f64::INFINITY),
            Self::Below(bound) => (f64::NEG_INFINITY, bound - ROUNDING),
            Self::Near { target, share } => around(target, share * target.abs() + ROUNDING),
            Self::Reproduces { printed, error } => around(printed, REACH * error?),
        })
    }

    /// An estimate whose standard error is cautioned decides nothing.
    pub fn judge(self, measured: &Estimate) -> ClaimVerdict {
        match self.allowed().and_then(|(least, most)| measured.within(least, most)) {
            Some(true) => ClaimVerdict::Holds,
            Some(false) => ClaimVerdict::Differs,
            None => ClaimVerdict::Undecided,
        }
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let short = |value: f64| significant(value, 4);
        match *self {
            Self::AtMost(bound) => write!(f, "at most {}", short(bound)),
            Self::Above(bound) => write!(f, "above {}", short(bound)),
            Self::Below(bound) => write!(f, "below {}", short(bound)),
            Self::Near { target, share: 0.0 } => write!(f, "exactly {}", short(target)),
            Self::Near { target, share } => {
                write!(f, "within {}% of {}", short(100.0 * share), short(target))
            }
            Self::Reproduces { printed, error: None } => write!(f, "near the paper’s {printed}"),
            Self::Reproduces { printed, error: Some(error) } => {
                write!(f, "within {} of the paper’s {printed}", significant(REACH * error, 2))
            }
        }
    }
}
