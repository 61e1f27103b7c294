//! Student's t by maximum likelihood, with cross-validation to choose its degrees of freedom.

use super::bayes::{DEGREES, median};
use super::contest::Distance;

/// The maximum of t's likelihood that is reached by climbing from `start`.
pub fn most_likely_centre(points: &[f64], df: f64, start: f64) -> f64 {
    let mut centre = start;
    // Each reweighted mean raises the likelihood. Only a nearly flat top uses every round.
    for _ in 0..200 {
        let (mut pull, mut total) = (0.0, 0.0);
        for x in points {
            let weight = 1.0 / (df + (x - centre) * (x - centre));
            pull += weight * (x - centre);
            total += weight;
        }
        centre += pull / total;
        if (pull / total).abs() < 1e-5 {
            break;
        }
    }
    centre
}

/// The maximum-likelihood estimate, among those for `DEGREES`, with the best validation score.
pub fn cross_validate_degrees(sample: &mut [f64], validation: &[f64], score: Distance) -> f64 {
    let start = median(sample);
    let lead = |old: f64, new: f64| -> f64 {
        let term = |x: &f64| match score {
            Distance::Squared => (new - old) * (2.0 * x - old - new),
            Distance::Absolute => (x - old).abs() - (x - new).abs(),
        };
        validation.iter().map(term).sum()
    };
    let candidates = DEGREES.map(|df| most_likely_centre(sample, df, start));
    // A tie, which absolute scores allow, goes to the heavier tail.
    candidates
        .into_iter()
        .fold(candidates[0], |best, next| if lead(best, next) > 1e-10 { next } else { best })
}
