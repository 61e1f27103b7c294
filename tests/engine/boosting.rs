//! Boosting's histograms and bins, against plain trees.

use super::linear_learners::{ALL, fit, learner, scope, table};
use crate::sample::{Indices, Sample, add_scaled, mean};

fn predictions(keys: &str, sample: &Sample, train: Indices, probes: &Sample) -> Vec<f64> {
    fit(&mut *learner(keys, scope(sample)), sample, train).predictions(probes.inputs())
}

#[test]
fn without_binning_it_adds_up_plain_trees() {
    for (seed, shape) in (0..).zip([[40, 4, 1001], [600, 3, 255], [90, 30, 3], [2, 4, 5], [1, 4, 5]]) {
        let (sample, probes) = (table(seed, shape, 0, true), table(9, [50, shape[1], 1001], 0, false));
        let (mut rest, mut expected) = (sample.clone(), vec![mean(&sample.y); probes.len()]);
        rest.y.iter_mut().for_each(|y| *y -= expected[0]);
        for _ in 0..8 {
            let tree = fit(&mut *learner("learner=tree&depth=4", scope(&sample)), &rest, ALL);
            add_scaled(&mut expected, 0.3, &tree.predictions(probes.inputs()));
            add_scaled(&mut rest.y, -0.3, &tree.predictions(sample.inputs()));
        }
        let boosted = predictions("learner=boost&trees=8&depth=4&rate=0.3", &sample, ALL, &probes);
        assert!(boosted.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{shape:?}");
    }
}

#[test]
fn bins_depend_on_neither_the_held_out_rows_nor_the_order() {
    for classes in [0, 3] {
        let (sample, mut alone) = (table(1, [700, 4, 100_001], classes, false), Sample::default());
        alone.gather(&sample, &(100..700).rev().collect::<Vec<_>>());
        let (keys, held_out) = ("learner=boost&trees=5&depth=3&rate=0.5", (0..100).collect::<Vec<_>>());
        let within = predictions(keys, &sample, Indices::AllBut(&held_out), &sample);
        assert!(
            within.iter().zip(predictions(keys, &alone, ALL, &sample)).all(|(a, b)| (a - b).abs() < 1e-9)
        );
    }
}

#[test]
fn binning_keeps_the_detail_of_a_column_that_is_mostly_one_value() {
    let mut sample = table(2, [3000, 2, 100_001], 0, false);
    for row in 0..sample.len() {
        let (x, y) = sample.example_mut(row);
        x[0] = x[0].min(-0.7);
        *y = x[0];
    }
    let fitted = predictions("learner=boost&trees=1&depth=12&rate=1", &sample, ALL, &sample);
    // The 450 rows below −0.7 span 0.3, and share about 38 bins.
    assert!(fitted.iter().zip(&sample.y).all(|(a, b)| (a - b).abs() < 0.02));
}

#[test]
fn separable_and_missing_classes_give_probabilities() {
    let sample = table(3, [30, 4, 1001], 4, false);
    for classes in 1..=4 {
        let rows: Vec<u32> = (0..30).filter(|&row| sample.y[row as usize] < f64::from(classes)).collect();
        for keys in ["learner=boost&trees=100&depth=6&rate=1", "learner=lasso&lambda=1e-6"] {
            for row in predictions(keys, &sample, Indices::Listed(&rows), &sample).chunks(4) {
                let (seen, unseen) = row.split_at(classes as usize);
                assert!(
                    (seen.iter().sum::<f64>() - 1.0).abs() < 1e-9 && unseen.iter().all(|&it| it == 0.0),
                    "{keys}"
                );
            }
        }
    }
}
