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
fn a_tree_of_so_many_leaves_makes_the_best_split_next() {
    for (seed, shape, count) in [(0, [250, 3, 1001], 7), (1, [600, 4, 200], 31), (2, [45, 2, 1001], 31)] {
        let sample = table(seed, shape, 0, false);
        let sum = |rows: &[usize]| rows.iter().map(|&row| sample.y[row]).sum::<f64>();
        let explained = |rows: &[usize]| sum(rows).powi(2) / rows.len() as f64;
        let mut leaves = vec![Vec::from_iter(0..sample.len())];
        while leaves.len() < count {
            let mut splits = Vec::new();
            for (place, rows) in leaves.iter().enumerate() {
                for (input, &cut) in (0..shape[1]).flat_map(|input| rows.iter().map(move |cut| (input, cut)))
                {
                    let (low, high): (Vec<_>, Vec<_>) =
                        rows.iter().partition(|&&row| sample.input(row)[input] <= sample.input(cut)[input]);
                    if low.len().min(high.len()) >= 10 {
                        splits.push((
                            explained(&low) + explained(&high) - explained(rows),
                            place,
                            [low, high],
                        ));
                    }
                }
            }
            let Some((_, place, halves)) = splits.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            leaves.splice(place..=place, halves);
        }
        let fitted =
            predictions(&format!("learner=boost&trees=1&rate=1&leaves={count}"), &sample, ALL, &sample);
        for rows in leaves {
            assert!(
                rows.iter().all(|&row| (fitted[row] - sum(&rows) / rows.len() as f64).abs() < 1e-9),
                "{shape:?}"
            );
        }
    }
}

#[test]
fn a_rare_value_of_a_two_valued_input_gets_its_own_leaf() {
    let mut sample = table(4, [100, 2, 1001], 0, false);
    for row in 0..sample.len() {
        let (x, y) = sample.example_mut(row);
        (x[0], *y) = (f64::from(row < 3), f64::from(row < 3));
    }
    let fitted = predictions("learner=boost&trees=1&rate=1&leaves=2", &sample, ALL, &sample);
    assert!(fitted.iter().zip(&sample.y).all(|(a, b)| (a - b).abs() < 1e-9));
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
