//! Each scheme's splits: against scikit-learn's, and by what must always hold.

use super::{experiment, seeded};
use crate::lab::splits::Splitting;
use crate::random::{Purpose, Stream};
use crate::resample::{Holdout, SCHEMES, Splits};
use crate::sample::Sample;
use proptest::prelude::*;

/// Training rows, then test rows.
type Listed = [Vec<u32>; 2];

fn drawn(study: &Splitting, seed: u64) -> Sample {
    let mut sample = Sample::default();
    study.problem.draw(&mut Stream::new(seed, 0, Purpose::Examples), study.scope.examples, &mut sample);
    sample
}

/// The first scheme's rounds.
fn rounds(study: &Splitting, sample: &Sample, seed: u64) -> Vec<Vec<Listed>> {
    let (plan, mut splits) = (&study.methods[0].plan, Splits::default());
    let mut stream = Stream::new(seed, 0, Purpose::Splitting);
    let round = |_| {
        plan.scheme.split(sample, &mut stream, &mut splits);
        splits.iter().map(|split| [sample.subset(split.train).rows(), split.test.to_vec()]).collect()
    };
    (0..plan.rounds).map(round).collect()
}

#[test]
fn the_splitters_agree_with_scikit_learns() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../fixtures/splitters.json")).unwrap();
    for case in cases {
        let scenario = format!("lab=splits&learner=tree&{}", case["scenario"].as_str().unwrap());
        let experiment = experiment(&scenario);
        let study = experiment.study_as().unwrap();
        let mut sample = drawn(study, 1);
        if case["y"].is_null() {
            assert_eq!(serde_json::json!(rounds(study, &sample, 1).concat()), case["splits"], "{scenario}");
            continue;
        }
        sample.y = serde_json::from_value(case["y"].clone()).unwrap();
        let splits = rounds(study, &sample, 1).concat();
        for (class, expected) in case["counts"].as_array().unwrap().iter().enumerate() {
            let count = |[_, test]: &Listed| {
                test.iter().filter(|&&row| sample.y[row as usize] == class as f64).count()
            };
            let mut counts: Vec<_> = splits.iter().map(count).collect();
            counts.sort();
            assert_eq!(&serde_json::json!(counts), expected, "{scenario}");
        }
    }
}

#[test]
fn a_holdouts_size_is_rounded_up_but_not_for_rounding_error() {
    for percent in 1..100 {
        for examples in [10, 50, 100, 300, 99_999] {
            let size = Holdout::of_share(percent as f64 / 100.0, examples).size;
            assert_eq!(size, (percent * examples).div_ceil(100), "{percent}% of {examples}");
        }
    }
}

fn differ_by_at_most_one(counts: impl Iterator<Item = usize> + Clone) -> bool {
    counts.clone().max().unwrap() - counts.min().unwrap() <= 1
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Keys past their limits are brought within them, so the limits themselves are often tried.
    #[test]
    fn every_scheme_keeps_its_promises(
        scheme in 0..SCHEMES.len(), m in 3usize..40, k in 2usize..16, gap in 0usize..20, size in 1usize..6,
        test in 0.01..0.999, seed: u64,
    ) {
        let name = SCHEMES[scheme].name;
        let keys = format!("lab=splits&learner=tree&schemes={name}&m={m}&k={k}&gap={gap}&size={size}&test={test}&draws=3");
        let read = |problem| super::Link::from(&format!("{keys}&problem={problem}")).read();
        let suited = ["threshold", "groups", "series"].map(read).into_iter().find(|it| it.scenario.mistake("schemes").is_none());
        prop_assume!(suited.is_some());
        let experiment = suited.unwrap();
        let study: &Splitting = experiment.study_as().unwrap();
        let (sample, plan) = (drawn(study, seed), &study.methods[0].plan);
        let gap = experiment.scenario.number("gap").unwrap_or(0.0) as u32;
        let groups = |rows: &[u32]| rows.iter().map(|&row| sample.groups[row as usize]).collect::<std::collections::BTreeSet<_>>();

        for round in rounds(study, &sample, seed) {
            prop_assert_eq!(round.len(), plan.splits);
            let mut tested: Vec<u32> = round.iter().flat_map(|split| split[1].clone()).collect();
            tested.sort();
            prop_assert!(tested.windows(2).all(|pair| pair[0] < pair[1]));
            for [train, test] in &round {
                prop_assert!(plan.smallest >= 1 && train.len() >= plan.smallest);
                prop_assert!(name == "training" || test.iter().all(|row| !train.contains(row)));
                match name {
                    "grouped" => prop_assert!(groups(train).is_disjoint(&groups(test))),
                    "forward" => prop_assert!(train.iter().all(|row| row + gap < test[0])),
                    "blocked" => prop_assert!(train.iter().all(|a| test.iter().all(|b| a.abs_diff(*b) > gap))),
                    _ => prop_assert!((0..m as u32).all(|row| train.contains(&row) || test.contains(&row))),
                }
            }
            if plan.source != "bootstrap" {
                let mean = round.iter().map(|split| split[0].len() as f64).sum::<f64>() / round.len() as f64;
                prop_assert!((mean - plan.training).abs() < 1e-9);
            }
            prop_assert!(plan.splits == 1 || name == "forward" || tested.len() == m);
            let units = |[_, test]: &Listed| if name == "grouped" { groups(test).len() } else { test.len() };
            prop_assert!(differ_by_at_most_one(round.iter().map(units)));
            if name == "stratified" {
                let ones = |[_, test]: &Listed| test.iter().filter(|&&row| sample.y[row as usize] == 1.0).count();
                prop_assert!(differ_by_at_most_one(round.iter().map(ones)));
            }
        }
    }
}

#[test]
fn examples_that_share_a_time_are_never_on_both_sides() {
    use crate::resample::{Forward, Scheme, Splits, blocked::Blocked};
    let stream = &mut crate::random::Stream::new(1, 0, crate::random::Purpose::Splitting);
    for _ in 0..300 {
        let (count, k, gap, spread) =
            (2 + stream.below(30), 2 + stream.below(8), stream.below(3), 1 + stream.below(12));
        let mut times: Vec<u32> = (0..count).map(|_| stream.below(spread) as u32).collect();
        times.sort_unstable();
        let sample = crate::sample::Sample { y: vec![0.0; count], times, ..Default::default() };
        for scheme in [&Forward { k, gap } as &dyn Scheme, &Blocked { k, gap }] {
            let mut splits = Splits::default();
            scheme.split(&sample, stream, &mut splits);
            assert!(
                splits.len() <= k
                    && (gap > 0 || splits.len() > 0 || sample.times[0] == sample.times[count - 1])
            );
            for split in splits.iter() {
                let (train, time) =
                    (sample.subset(split.train).rows(), |row: &u32| sample.times[*row as usize]);
                assert!(
                    !train.is_empty()
                        && split.test.iter().all(|test| train.iter().all(|row| time(row) != time(test)))
                );
            }
        }
    }
}
