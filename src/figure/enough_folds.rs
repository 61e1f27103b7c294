//! How many folds are enough for a fixed number of examples. Two labs advise on it, and must agree.

use crate::schedule::Run;
use crate::tally::Estimate;

/// A larger k must cut the score's typical miss by this share to be worth its fits.
pub const WORTHWHILE: f64 = 0.05;

/// For each k, how far the CV score typically is from the refitted model's error.
pub fn typical_misses(points: &[(f64, &Run)]) -> Vec<(f64, Estimate)> {
    let misses = super::series(points, "mse_refit").into_iter().map(|(k, square)| (k, square.sqrt()));
    misses.filter(|point| point.1.pair().is_some()).collect()
}

/// The first k that no larger one clearly beats. Each point is k and the score's typical miss.
pub fn enough(points: &[(f64, Estimate)]) -> Option<usize> {
    let beaten = |at: usize| {
        let clearly_better = |other: &(f64, Estimate)| {
            let ((own, own_se), (other, other_se)) = points[at].1.pair().zip(other.1.pair())?;
            Some(own - other > (WORTHWHILE * own).max(2.0 * own_se.hypot(other_se)))
        };
        points[at + 1..].iter().any(|other| clearly_better(other) == Some(true))
    };
    (0..points.len()).find(|&at| !beaten(at))
}
