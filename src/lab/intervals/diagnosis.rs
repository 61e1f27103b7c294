//! Whether an interval has its nominal coverage and, if not, the likeliest cause.

use super::{Intervals, Method, Truth};
use crate::tally::{Estimates, Side, names};

/// A coverage this close to its level is as good as promised.
const SLACK: f64 = 0.015;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Diagnosis {
    TooWide,
    Holds,
    Unclear,
    /// It falls short, and no one cause stands out.
    Short,
    Refitting,
    NoWidth,
    Correlated,
    Skewed,
}

pub fn diagnosis(study: &Intervals, estimates: &Estimates, method: Method) -> Diagnosis {
    let (covered, level) = (study.coverage(estimates, method), study.level);
    let share = covered.position().unwrap_or(level);
    let surely_above = |quantity, value: f64| estimates.get(quantity).against(value) == Side::Above;
    let half_the_shortfall = (level - share) / 2.0;
    let ratio = estimates.get(names::RATIO).position().unwrap_or(1.0);
    let blames_correlation =
        level - study.critical_values().gaussian_coverage(method, ratio) > half_the_shortfall;
    match covered.within(level - SLACK, level + SLACK) {
        Some(true) => Diagnosis::Holds,
        None if covered.against(level) == Side::Below => Diagnosis::Short,
        None => Diagnosis::Unclear,
        _ if share > level => Diagnosis::TooWide,
        _ if method == Method::Nested => Diagnosis::Short,
        _ if study.truth == Truth::Refit
            && surely_above(method.coverage(Truth::Folds), share + half_the_shortfall) =>
        {
            Diagnosis::Refitting
        }
        _ if surely_above(names::ZERO_WIDTH, half_the_shortfall) && method != Method::Holdout => {
            Diagnosis::NoWidth
        }
        _ if blames_correlation && surely_above(names::RATIO, 1.0) => Diagnosis::Correlated,
        _ if blames_correlation => Diagnosis::Short,
        _ => Diagnosis::Skewed,
    }
}

impl Diagnosis {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::TooWide => "The interval is wider than it needs to be.",
            Self::Holds => "That is close to what the interval promises.",
            Self::Unclear => "More ⟦trials⟧ would show how close that is to what the interval promises.",
            Self::Short => "That is less than the interval promises.",
            Self::Refitting => {
                "The interval misses because the ⟦final model|refit⟧ trains on more data than the models tested in CV."
            }
            Self::NoWidth => "All the ⟦folds⟧ often get the same score, and the interval then has no width.",
            Self::Correlated => {
                "The interval is too narrow because the scores of the ⟦folds⟧ are ⟦correlated|correlation⟧."
            }
            Self::Skewed => {
                "That is too low, probably because large ⟦losses⟧ are rare and many data sets contain too few of them."
            }
        }
    }
}
