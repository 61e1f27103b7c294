//! How many examples a test needs, read off its power at several sizes.

use crate::tally::{Estimate, Side};

/// The customary power of a study.
pub const POWER: f64 = 0.8;

#[derive(Debug, PartialEq)]
pub enum Needed {
    /// Even the smallest size that was tried is enough.
    AtMost(f64),
    /// Between these two sizes.
    About(Estimate, [f64; 2]),
    /// Even the largest is not.
    MoreThan(f64),
    Unknown,
}

/// Where the power last climbs past the mark, along a straight line in log m.
pub fn needed(powers: &[(f64, Estimate)]) -> Needed {
    let is_short = |point: &(f64, Estimate)| point.1.position().is_none_or(|power| power < POWER);
    let surely =
        |side| powers.iter().filter(move |point| point.1.against(POWER) == side).map(|point| point.0);
    let (shortfall, plenty) = (surely(Side::Below).next_back(), surely(Side::Above).next());
    match powers.iter().rposition(is_short).map(|last| &powers[last..]) {
        None => plenty.map_or(Needed::Unknown, Needed::AtMost),
        Some([below, above, ..]) => {
            Needed::About(Estimate::crossing([below, above], POWER), [below.0, above.0])
        }
        Some(_) => shortfall.map_or(Needed::Unknown, Needed::MoreThan),
    }
}
