//! How many folds are enough for a fixed number of examples. Two labs advise on it, and must agree.

use crate::tally::{Estimate, Side};

/// A larger k must cut the score's RMSE by this share to be worth its fits.
const WORTHWHILE: f64 = 0.05;

/// For each k, how far the CV score typically is from the refitted model's error.
pub fn root_mean_squares(mean_squares: &[(f64, Estimate)]) -> Vec<(f64, Estimate)> {
    let roots = mean_squares.iter().map(|(k, square)| (*k, square.sqrt()));
    roots.filter(|point| point.1.position().is_some() && !point.1.is_withheld()).collect()
}

/// The first k that no larger one clearly beats. Each point is k and the score's RMSE.
pub fn enough(points: &[(f64, Estimate)]) -> Option<usize> {
    let beaten = |at: usize| {
        let own = &points[at].1;
        let useful = |other: &Estimate| other.position() < own.scaled(1.0 - WORTHWHILE).position();
        points[at + 1..].iter().any(|(_, other)| useful(other) && other.against_other(own) == Side::Below)
    };
    (0..points.len()).find(|&at| !beaten(at))
}

/// That nothing beats a point means little while the errors are wide.
pub fn is_settled(points: &[(f64, Estimate)], at: usize) -> bool {
    let least = points[at].1.scaled(1.0 - 4.0 * WORTHWHILE).position();
    least.is_some_and(|least| points[at..].iter().all(|point| point.1.against(least) == Side::Above))
}

/// Which k is enough, as a sentence without its full stop.
pub fn advice(points: &[(f64, Estimate)]) -> String {
    match enough(points).filter(|_| points.len() > 1).map(|at| (at, points[at].0)) {
        None => "Only one k could be measured".to_owned(),
        Some((at, k)) if at + 1 == points.len() => format!("More ⟦folds⟧ still help at k = {k}"),
        Some((at, k)) if is_settled(points, at) => format!("Little gain beyond k = {k}"),
        Some((_, k)) => format!("No gain seen yet beyond k = {k}"),
    }
}
