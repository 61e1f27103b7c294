//! From the runs of a sweep to the points of a curve.

use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, Quantity};

/// The points of a sweep that are worth drawing. One with a handful of trials would throw the axis about,
/// so it waits, unless none has more.
pub fn begun<'a, 'b>(points: &'a [(f64, &'b Run)]) -> impl Iterator<Item = &'a (f64, &'b Run)> {
    let enough = points.iter().map(|point| point.1.trials()).max().unwrap_or(0).clamp(1, 16);
    points.iter().filter(move |point| point.1.trials() >= enough)
}

/// One estimate along a sweep.
pub fn series(points: &[(f64, &Run)], quantity: Quantity) -> Vec<(f64, Estimate)> {
    begun(points).map(|(x, run)| (*x, run.estimates().get(quantity).clone())).collect()
}

/// Why the experiment's sweep has only one point, or "" if it has more.
pub fn why_alone(experiment: &Experiment, points: &[(f64, &Run)]) -> &'static str {
    let Some(axis) = experiment.axis().filter(|_| points.len() == 1) else { return "" };
    let offered = experiment.along(axis.param.key, experiment.held_total());
    if offered.iter().filter(|point| Experiment::checked(&point.1, &experiment.supplied).is_ok()).count() > 1
    {
        "Too slow to sweep at this size"
    } else {
        "No other value is possible here"
    }
}
