//! ROC curves whose area is the AUC that is reported.

use crate::metric::Predictions;
use crate::sample::add_scaled;
use crate::tally::order_of;

const STEPS: usize = 100;
const DRAWN_FOLDS: usize = 20;

type Curve = Vec<[f64; 2]>;

/// The mean curve, and then those of the first few folds. They are averaged upwards, over the classes of a macro
/// average and then over the folds, so that the area under the mean is the mean AUC.
pub fn curves(folds: &[Predictions]) -> Vec<Curve> {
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
    let probability = |row: usize| fold.predicted[row * fold.outputs() + class];
    let order: Vec<usize> = order_of((0..fold.y.len()).map(|row| -probability(row))).collect();
    let (mut seen, mut corners) = ([0.0; 2], vec![[0.0; 2]]);
    for tied in order.chunk_by(|&a, &b| probability(a) == probability(b)) {
        tied.iter().for_each(|&row| seen[usize::from(fold.y[row] as usize == class)] += 1.0);
        corners.push(seen);
    }
    (seen[0] * seen[1] > 0.0)
        .then(|| corners.iter().map(|corner| [corner[0] / seen[0], corner[1] / seen[1]]).collect())
}
