//! The nested interval of the error bars lab.

use super::{assert_practice_references, estimates, experiment, fitted, model};
use crate::lab::intervals::nested::{Nested, NestedSums};
use crate::random::{Purpose, Stream};
use crate::resample::{EqualFolds, KFold, Scheme, Splits};
use crate::sample::Sample;
use crate::tally::Estimate;

#[test]
fn the_reference_case_agrees() {
    assert_practice_references("intervals", 0.25);
}

/// Three folds of two. The inner losses are 0, 2, 4, 6 each time, with variance 60/11, and every fold's outer
/// losses are `outer` ± 1.
#[test]
fn the_formula_matches_a_worked_example() {
    let deviation = (60.0f64 / 11.0).sqrt();
    for (outer, inflation) in [(3.0, 1.0), (1.0, 3f64.sqrt() / (deviation / 2.0)), (9.0, 3f64.sqrt())] {
        let mut sums = NestedSums::default();
        for _ in 0..3 {
            sums.add_inner(&[0.0, 2.0, 4.0, 6.0]);
            sums.add_fold(3.0, &[outer - 1.0, outer + 1.0]);
        }
        let (centre, se) = sums.finish(EqualFolds { k: 3, n: 2 });
        assert!((centre - (3.0 - (3.0 - outer) * (1.0 + 3f64.powf(-1.5)))).abs() < 1e-12, "{outer}");
        assert!((se - inflation * deviation / 6f64.sqrt()).abs() < 1e-12, "{outer}");
    }
}

#[test]
fn shared_fits_give_what_separate_refits_do() {
    for learner in ["ridge&problem=linear", "knn", "tree&data=penguins", "svr"] {
        let mut model = model(&format!("learner={learner}&k=4&n=5"));
        let (mut sample, mut train, mut splits) = (Sample::default(), Sample::default(), Splits::default());
        model.problem.draw(&mut Stream::new(3, 7, Purpose::Examples), 20, &mut sample);
        let mut nested = Nested::new(2, model.sizes);
        let shared = nested.measure(&mut model.validator, &sample, 3, 7).unwrap();

        let (mut sums, mut stream) = (NestedSums::default(), Stream::new(3, 7, Purpose::Splitting));
        for _ in 0..2 {
            KFold { k: 4 }.split(&sample, &mut stream, &mut splits);
            let mut losses_without = |f: usize, g: usize| -> Vec<f64> {
                let is_left_out = |row: &u32| [f, g].iter().any(|&fold| splits.get(fold).test.contains(row));
                train.gather(&sample, &(0..20).filter(|row| !is_left_out(row)).collect::<Vec<_>>());
                let losses = fitted(&mut model, &train).losses(&sample, model.validator.loss);
                splits.get(g).test.iter().map(|&row| losses[row as usize]).collect()
            };
            for f in 0..4 {
                let inner: Vec<f64> = (0..4).filter(|&g| g != f).flat_map(|g| losses_without(f, g)).collect();
                sums.add_inner(&inner);
                sums.add_fold(inner.iter().sum::<f64>() / 15.0, &losses_without(f, f));
            }
        }
        let plain = sums.finish(model.sizes);
        assert!(
            (shared.0 - plain.0).abs() + (shared.1 - plain.1).abs() < 1e-7,
            "{learner}: {shared:?} and {plain:?}"
        );
    }
}

#[test]
fn turning_it_on_changes_no_other_estimate_and_off_leaves_no_trace() {
    let [off, on] = [0, 1].map(|repeats| {
        let mut study = experiment(&format!("lab=intervals&k=4&n=8&nested={repeats}")).study;
        let tally = study.run(1, 0..40).unwrap();
        study.estimates(&tally)
    });
    assert!(
        off.0.iter().all(|named| !named.name.contains("nested") && *on.matching(named) == named.estimate)
    );
    assert_eq!(on["fits_nested"], Estimate::exact(10.0));
    assert!(!experiment("lab=intervals&nested=0").scenario.to_string().contains("nested"));
}

#[test]
fn losses_that_never_vary_leave_no_width() {
    let measured = estimates("lab=intervals&learner=erm&grid=2&noise=0&k=3&n=60&nested=1&trials=20");
    assert_eq!(measured["cover_nested_refit"].position(), Some(1.0));
}

#[test]
fn a_refusal_names_the_keys() {
    for (keys, message) in [
        ("k=2&nested=1", "nested must be 0"),
        ("n=1&nested=1", "n of at least 2"),
        ("nested=-1", "nested must be a whole number from 0"),
        ("learner=knn&k=3&n=4&t=5&nested=1", "t must be a whole number from 1 to 4"),
        ("method=nested&nested=0", "nested must be a whole number from 1"),
    ] {
        let refusal = super::checked(&format!("lab=intervals&{keys}")).err().unwrap();
        assert!(refusal.contains(message), "{refusal}");
    }
    let moved = experiment("lab=intervals&nested=2&method=nested").edited("k", "2").unwrap().scenario;
    assert!(
        moved.text("nested") == "0" && moved.notices[0].contains("k of at least 3"),
        "{:?}",
        moved.notices
    );
}

#[test]
fn the_menu_turns_the_nested_interval_on_and_off_and_old_links_keep_their_repeats() {
    let mut session = crate::session::Session::default();
    let repeats = |link: &str| experiment(link).scenario.run_query().get("nested").map(str::to_owned);
    session.load("lab=intervals");
    for (key, value, expected) in
        [("method", "nested", Some("5")), ("k", "2", None), ("k", "4", Some("5")), ("method", "cv_t", None)]
    {
        let setup = session.edit(key, value);
        assert_eq!((repeats(&setup.scenario).as_deref(), setup.errors.len()), (expected, 0), "{key}={value}");
    }
    for link in ["lab=intervals&nested=3", "lab=intervals&nested=3&method=nested"] {
        assert_eq!(repeats(link).as_deref(), Some("3"));
    }
    assert!(estimates("lab=intervals&k=3&n=4&method=nested&trials=5")["cover_nested"].position().is_some());
}
