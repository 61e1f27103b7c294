//! Why an interval falls short of its claim.

use super::{Intervals, Method, Truth};
use crate::tally::{Estimate, Estimates, Side, names};

/// A coverage this close to its level is as good as claimed.
pub const SLACK: f64 = 0.015;

/// Whether an interval holds as claimed and, if not, the likeliest cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Diagnosis {
    TooWide,
    Holds,
    Above,
    Below,
    Unclear,
    Refitting,
    NoWidth,
    Correlated,
    Skewed,
}

pub fn diagnosis(study: &Intervals, estimates: &Estimates, method: Method) -> Option<Diagnosis> {
    let (covered, level) = (study.coverage(estimates, method), study.level);
    let share = covered.position()?;
    let surely_above = |quantity, value: f64| estimates.get(quantity).against(value) == Side::Above;
    let half_the_shortfall = (level - share) / 2.0;
    let ratio = estimates.get(names::RATIO).position().unwrap_or(1.0);
    let lost_to_correlation = level - study.reach().gaussian_coverage(method, study.sizes(), ratio);
    Some(if covered.against(level + SLACK) == Side::Above {
        Diagnosis::TooWide
    } else if covered.within(level - SLACK, level + SLACK) == Some(true) {
        Diagnosis::Holds
    } else if covered.against(level - SLACK) != Side::Below {
        match covered.against(level) {
            Side::Above => Diagnosis::Above,
            Side::Below => Diagnosis::Below,
            Side::Unclear => Diagnosis::Unclear,
        }
    } else if study.truth == Truth::Refit
        && surely_above(method.coverage(Truth::Folds), share + half_the_shortfall)
    {
        Diagnosis::Refitting
    } else if surely_above(names::ZERO_WIDTH, half_the_shortfall) && method != Method::Holdout {
        Diagnosis::NoWidth
    } else if surely_above(names::RATIO, 1.0) && lost_to_correlation > half_the_shortfall {
        Diagnosis::Correlated
    } else if lost_to_correlation > half_the_shortfall {
        Diagnosis::Below
    } else {
        Diagnosis::Skewed
    })
}

impl Intervals {
    pub fn falls_short(&self, covered: &Estimate) -> bool {
        covered.against(self.level - SLACK) == Side::Below
    }

    /// An interval whose coverage is clearly nearer its level than that of the usual one.
    pub fn better_method(&self, estimates: &Estimates) -> Option<Method> {
        let covered = |method| self.coverage(estimates, method);
        let gap = |method| covered(method).position().map_or(1.0, |share| (share - self.level).abs());
        let nearer = |best, method| if gap(method) < gap(best) { method } else { best };
        let other = [Method::WithinFold, Method::Nested].into_iter().fold(Method::AllPairs, nearer);
        let differs = covered(other).against_other(covered(Method::FoldScores)) != Side::Unclear;
        (differs && gap(other) + SLACK < gap(Method::FoldScores)).then_some(other)
    }

    /// The nested interval's mean width over that of all pairs.
    pub fn nested_widening(estimates: &Estimates) -> Estimate {
        estimates.get(Method::Nested.width()).over(estimates.get(Method::AllPairs.width()))
    }
}
