//! ROC and precision–recall curves, whose areas are the AUC and the average precision that are reported.

use crate::metric::Predictions;
use crate::sample::add_scaled;

const STEPS: usize = 100;
const DRAWN_FOLDS: usize = 20;

type Curve = Vec<[f64; 2]>;

/// The mean curve, and then those of the first few folds. They are averaged upwards, over the classes of a macro
/// average and then over the folds, so that the area under the mean is the mean AUC.
pub fn roc(folds: &[Predictions]) -> Vec<Curve> {
    let of_fold = |&fold: &Predictions| {
        mean(&fold.positives().filter_map(|class| corners(fold, class)).map(heights).collect::<Vec<_>>())
    };
    let folds: Vec<Vec<f64>> = folds.iter().filter_map(of_fold).collect();
    let curve = |heights: &Vec<f64>| {
        let points = heights.iter().enumerate().map(|(step, &height)| [step as f64 / STEPS as f64, height]);
        [[0.0; 2]].into_iter().chain(points).collect()
    };
    mean(&folds).iter().chain(folds.iter().take(DRAWN_FOLDS)).map(curve).collect()
}

fn mean(curves: &[Vec<f64>]) -> Option<Vec<f64>> {
    let mut mean = vec![0.0; curves.first()?.len()];
    curves.iter().for_each(|heights| add_scaled(&mut mean, 1.0 / curves.len() as f64, heights));
    Some(mean)
}

/// The true positive rate at each step in the false positive rate.
fn heights(corners: Curve) -> Vec<f64> {
    let height = |step: usize| {
        let x = step as f64 / STEPS as f64;
        let after = corners.partition_point(|corner| corner[0] <= x);
        let (left, right) = (corners[after - 1], corners.get(after));
        left[1] + right.map_or(0.0, |right| (right[1] - left[1]) * (x - left[0]) / (right[0] - left[0]))
    };
    (0..=STEPS).map(height).collect()
}

fn corners(fold: Predictions, class: usize) -> Option<Curve> {
    let cuts = fold.cuts(class).1;
    let last = cuts.last().filter(|last| last.hits * last.false_positives() > 0.0)?;
    let rates = cuts.iter().map(|cut| [cut.false_positives() / last.false_positives(), cut.hits / last.hits]);
    Some([[0.0; 2]].into_iter().chain(rates).collect())
}

/// Precision against recall, as steps. For a macro average it is the mean over the classes.
pub fn precision_recall(all: Predictions) -> Curve {
    let of_class = |class: usize| {
        let cuts = all.cuts(class).1;
        let positives = cuts.last().map(|last| last.hits).filter(|&hits| hits > 0.0)?;
        let precision = |step: usize| {
            let hits = positives * (step as f64 + 0.5) / STEPS as f64;
            cuts[cuts.partition_point(|cut| cut.hits < hits)].precision()
        };
        Some((0..STEPS).map(precision).collect())
    };
    let heights = mean(&all.positives().filter_map(of_class).collect::<Vec<_>>()).unwrap_or_default();
    let ends =
        |(step, &height): (usize, &f64)| [step, step + 1].map(|end| [end as f64 / STEPS as f64, height]);
    heights.iter().enumerate().flat_map(ends).collect()
}
