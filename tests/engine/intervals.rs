use super::{assert_agrees, estimates};
use crate::lab::intervals::{CriticalValues, Method, Truth};
use crate::problem::TrueError;
use crate::resample::EqualFolds;
use crate::study::Rounding;
use crate::tally::quantile;
use crate::validate::Folds;

#[test]
fn quantiles_match_scipy() {
    for (level, z) in [(0.5, 0.6744897502), (0.95, 1.95996398454), (0.999, 3.29052673149)] {
        assert!((quantile::normal(level) - z).abs() < 1e-9, "{level}");
    }
    for (level, freedom, t) in [
        (0.95, 1, 12.706204736),
        (0.999, 1, 636.619248769),
        (0.95, 2, 4.30265273),
        (0.5, 3, 0.764892328),
        (0.95, 4, 2.776445105),
        (0.95, 9, 2.262157163),
        (0.99, 1000, 2.580754698),
        (0.99, 1001, 2.580749769),
        (0.95, 99999, 1.959987708),
    ] {
        assert!((quantile::student(level, freedom) / t - 1.0).abs() < 1e-7, "{level} {freedom}");
        assert!((quantile::student_within(t, freedom) - level).abs() < 1e-8, "{level} {freedom}");
    }
}

/// Three folds with losses (1, 3), (2, 6) and (7, 11): their means are 2, 4 and 9, and their variances 2, 8 and 8.
#[test]
fn each_formula_matches_a_worked_example() {
    let sizes = EqualFolds { k: 3, n: 2 };
    let (truths, refit) = ([4.5, 6.0, 7.5].map(TrueError::exactly).into(), TrueError::exactly(2.5));
    let mut folds = Folds { losses: vec![1.0, 3.0, 2.0, 6.0, 7.0, 11.0], truths, refit, ..Folds::default() };
    folds.score_losses(&sizes.splits());

    let (z, t) = (1.959963985, 4.30265273);
    let expected: [(f64, f64, f64, [f64; 2]); 4] = [
        (5.0, t, (9.0 + 1.0 + 16.0) / 2.0 / 3.0, [6.0, 2.5]),
        (5.0, z, (16.0 + 4.0 + 9.0 + 1.0 + 4.0 + 36.0) / 6.0 / 6.0, [6.0, 2.5]),
        (5.0, z, (2.0 + 8.0 + 8.0) / 3.0 / 6.0, [6.0, 2.5]),
        (2.0, z, 2.0 / 2.0, [4.5, 2.5]),
    ];
    let intervals = CriticalValues::new(0.95, sizes).intervals(&folds);
    for (interval, (centre, reach, variance, truths)) in intervals.iter().zip(expected) {
        assert_eq!((interval.centre, interval.truths), (centre, truths));
        assert!((interval.half_width - reach * variance.sqrt()).abs() < 1e-7, "{interval:?}");
    }
    assert_eq!(
        intervals.map(|interval| interval.holds(Truth::Folds, Rounding::default())),
        [true, true, true, false]
    );
    assert_eq!(
        intervals.map(|interval| interval.holds(Truth::Refit, Rounding::default())),
        [true, true, false, true]
    );
}

/// The first fold's errors are fair coins whatever the majority is, so this coverage is a binomial sum.
#[test]
fn one_holdout_covers_as_the_binomial_says() {
    let (n, mut chance, mut exact) = (15.0, 0.5f64.powi(15), 0.0);
    for errors in (0..=15).map(f64::from) {
        let share = errors / n;
        if (share - 0.5).abs() <= 1.644853627 * (share * (1.0 - share) / (n - 1.0)).sqrt() {
            exact += chance;
        }
        chance *= (n - errors) / (errors + 1.0);
    }
    let measured = estimates("lab=intervals&learner=majority&k=4&n=15&level=0.9&trials=40000");
    assert_agrees("holdout", &measured["cover_holdout"], exact, 0.0);
}

#[test]
fn intervals_hold_where_the_folds_are_independent_and_fail_where_they_are_not() {
    // So strong a penalty leaves the fit at zero, whatever the examples.
    let stable = estimates("lab=intervals&learner=ridge&degree=0&lambda=1e6&k=5&n=200&trials=4000");
    for name in ["cover_cv_t", "cover_all_pairs", "cover_within_fold", "cover_cv_t_refit"] {
        assert_agrees(name, &stable[name], 0.95, 0.0);
    }
    let unstable = estimates("lab=intervals&learner=majority&k=10&n=21&trials=20000");
    assert_agrees("ratio", &unstable["ratio"], 2.4141, 0.0);
    assert!(unstable["cover_all_pairs"].interval().unwrap().1 < 0.9);
}

#[test]
fn on_a_table_the_trials_are_those_of_the_variance_lab() {
    let [intervals, variance] =
        ["intervals", "variance"].map(|lab| estimates(&format!("lab={lab}&data=engel&trials=500")));
    for name in ["ratio", "error_rate", "mse_refit"] {
        let [a, b] = [&intervals, &variance].map(|estimates| estimates[name].position().unwrap());
        assert!((a / b - 1.0).abs() < 1e-9, "{name}: {a} and {b}");
    }
}

#[test]
fn folds_of_one_leave_two_methods_undefined() {
    let measured = estimates("lab=intervals&k=30&n=1&trials=200");
    for name in ["cover_holdout", "cover_within_fold", "width_within_fold", "cover_holdout_refit"] {
        assert!(measured[name].remark().unwrap().contains("at least 2"), "{name}");
    }
    assert!(measured["cover_cv_t"].position().unwrap() > 0.5);
}

#[test]
fn gaussian_coverage_is_the_level_for_independent_folds_and_nothing_for_identical_ones() {
    let sizes = EqualFolds { k: 10, n: 20 };
    let reach = CriticalValues::new(0.9, sizes);
    for method in Method::ALL {
        assert!((reach.gaussian_coverage(method, 1.0) - 0.9).abs() < 1e-12);
    }
    assert_eq!(reach.gaussian_coverage(Method::FoldScores, 10.0), 0.0);
}
