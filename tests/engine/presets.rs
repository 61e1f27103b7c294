//! The variance lab's presets show what their sentences say.

use super::{TOLERANCE, experiment, report};
use crate::figure::Gallery;

/// One estimate, with its error, at each point of a preset's sweep.
fn along(title: &str, name: &str, trials: u32) -> Vec<(f64, f64, f64)> {
    let preset = Gallery::of(&experiment("")).presets.iter().find(|preset| preset.title == title).unwrap();
    let points = report(&format!("{}&trials={trials}", preset.scenario), 2).points.unwrap();
    let measured = points
        .iter()
        .filter_map(|point| point.estimates[name].pair().map(|(value, se)| (point.x, value, se)));
    let measured: Vec<_> = measured.collect();
    assert!(measured.len() >= 4, "{title} has too few points to show anything: {measured:?}");
    measured
}

#[test]
fn lemma_3_falls_towards_one() {
    let points = along("Folds grow independent (Lemma 3)", "ratio", 20_000);
    let (first, last) = (points[0], points[points.len() - 1]);
    assert!(first.1 - TOLERANCE * first.2 > 1.2 && last.1 - 1.0 < TOLERANCE * last.2, "{points:?}");
}

#[test]
fn lemma_4_stays_below_the_root_of_k() {
    assert!(
        along("Nearest neighbours hold up (Lemma 4)", "ratio", 10_000)
            .iter()
            .all(|&(k, ratio, se)| ratio + TOLERANCE * se < k.sqrt())
    );
}

#[test]
fn lemma_5_does_not_reach_one_on_a_continuous_class() {
    assert!(
        along("Thresholds stay tied (Lemma 5)", "ratio", 10_000)
            .iter()
            .all(|&(_, ratio, se)| ratio - TOLERANCE * se > 1.0)
    );
}

#[test]
fn lemma_5_outruns_a_power_on_a_finite_class() {
    let points = along("A finite class settles (Lemma 5)", "var_gen_1", 50_000);
    let at = |n: f64| points.iter().find(|point| point.0 == n).unwrap().1;
    let power = |from: f64, to: f64| (at(from) / at(to)).ln() / (to / from).ln();
    assert!(power(20.0, 50.0) > power(5.0, 10.0) + 1.0, "{points:?}");
}

#[test]
fn breaking_it_leaves_one_holdout() {
    assert!(
        along("Ten folds worth one", "holdouts_worth", 100).iter().all(|point| (point.1 - 1.0).abs() < 1e-12)
    );
}

#[test]
fn interpolation_peaks_at_the_training_size() {
    let points = along("Least squares goes wild", "error_rate", 100);
    assert_eq!(points.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0, 20.0);
}
