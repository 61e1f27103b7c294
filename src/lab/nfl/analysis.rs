//! Quantities that follow from the estimates of one run or of several. Figures and claims share them.

use super::bayes::degree_prior;
use super::measure::{Chooser, ErrorKind};
use super::names::{PICKS_B_CORRECTLY, PREFERS_B};
use crate::tally::{Estimate, Estimates, Side};
use std::f64::consts::PI;

/// A distribution, n times its Cramér–Rao bound, and the median's efficiency in the limit.
pub const MEDIAN_LIMITS: [(&str, f64, f64); 2] =
    [("Gaussian", 1.0, 2.0 / PI), ("Cauchy", 2.0, 8.0 / (PI * PI))];

pub fn efficiency(bound: f64, n: f64, error: &Estimate) -> Estimate {
    Estimate::exact(bound / n).over(error)
}

/// The mean of one estimate for each of `DEGREES`, under the prior with this belief.
pub fn over_prior(belief: f64, estimates: impl IntoIterator<Item = Estimate>) -> Estimate {
    Estimate::weighted_sum(degree_prior(belief).into_iter().zip(estimates))
}

/// Of the trials in which C takes B, the share in which B is the better. None if it never has.
pub fn right_reasons(estimates: &Estimates, trials: u64) -> Option<Estimate> {
    let count = |name| Some((estimates.get(name).position()? * trials as f64).round());
    Some(Estimate::share(count(PICKS_B_CORRECTLY)?, count(PREFERS_B).filter(|&takes| takes > 0.0)?))
}

/// Where a difference turns from surely positive to surely negative: the last x that is surely before it,
/// the interpolated crossing, and the first x that is surely after it.
pub fn break_even(gaps: &[(f64, Estimate)]) -> Option<[f64; 3]> {
    let after = gaps.iter().position(|gap| gap.1.against(0.0) == Side::Below)?;
    let before = gaps[..after].iter().rposition(|gap| gap.1.against(0.0) == Side::Above)?;
    let below = before + gaps[before..].iter().position(|gap| gap.1.position() < Some(0.0))?;
    let crossing = Estimate::crossing([&gaps[below - 1], &gaps[below]], 0.0).position()?;
    Some([gaps[before].0, crossing, gaps[after].0])
}

/// The best of A, B and C from prior 0 to prior 1, each with the prior at which it takes over. A capped error
/// is linear in the prior, so the paired differences at the two ends decide it.
pub fn winners(ends: [&Estimates; 2]) -> Vec<(Chooser, Estimate)> {
    let behind_c = |chooser: Chooser, end: usize| match chooser {
        Chooser::C => Estimate::exact(0.0),
        _ => ErrorKind::Capped.get(ends[end], chooser.gap()).scaled(-1.0),
    };
    let least = |best: (Chooser, Estimate), next: (Chooser, Estimate)| {
        if next.1.position() < best.1.position() { next } else { best }
    };
    let first = Chooser::ALL.map(|chooser| (chooser, behind_c(chooser, 0))).into_iter().reduce(least);
    let next = |&(leader, _): &(Chooser, Estimate)| {
        let overtakes = |chooser: Chooser| {
            let lead = [0, 1].map(|end| (end as f64, behind_c(chooser, end).minus(&behind_c(leader, end))));
            (lead[1].1.position()? < 0.0).then(|| (chooser, Estimate::crossing(lead.each_ref(), 0.0)))
        };
        Chooser::ALL.into_iter().filter_map(overtakes).reduce(least)
    };
    std::iter::successors(first.map(|first| (first.0, Estimate::exact(0.0))), next).collect()
}
