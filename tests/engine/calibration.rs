//! Whether an estimate that carries no caution can be believed. A benchmark: `tools/dev calibrate`.

use super::experiment;
use crate::tally::{Estimates, Tally};

/// Not those on which the limits in tally/tails.rs were chosen.
const SEEDS: std::ops::Range<u64> = 101..141;
/// Each seed's run is read at these lengths.
const LENGTHS: [u64; 2] = [300, 3000];
const LONG_RUN: u64 = 200_000;

const ORDINARY: &[&str] = &[
    "learner=ridge",
    "learner=ridge&k=5&n=40&degree=3",
    "learner=ridge&problem=linear&dim=3&k=5&n=10",
    "learner=knn&t=1&k=5&n=10",
    "learner=tree&k=5&n=10",
    "learner=erm&k=5&n=10",
    "learner=majority&k=10&n=21",
    "learner=parity&k=5&n=3",
    "learner=entropy&k=3&n=5",
    "lab=stability&learner=knn&k=3&n=5",
    "lab=stability&learner=majority&k=4&n=5",
    "lab=intervals&k=5&n=20",
    "lab=intervals&learner=majority&n=21",
    "lab=nfl",
    "lab=nfl&b=p50&k=4",
    "lab=nfl&b=p50&select=loo",
];
const HEAVY_TAILED: &[&str] = &[
    "lambda=0&degree=5&k=5&n=12",
    "lambda=0&degree=3&k=5&n=8",
    "lambda=0&degree=3&k=5&n=20",
    "lambda=1e-9&degree=3&k=5&n=3",
    "lambda=1e-6&degree=5&k=5&n=6",
    "lambda=1e-4&degree=8&k=5&n=6",
    "lambda=0&degree=12&noise=0&k=5&n=20",
    "problem=linear&lambda=0&dim=6&k=4&n=5",
    "problem=linear&lambda=1e-6&dim=8&k=4&n=3",
    "lab=stability&lambda=1e-3&degree=5&k=3&n=8",
    "lab=intervals&lambda=1e-6&degree=4&k=5&n=5",
    "lab=intervals&data=engel&k=4&n=5",
    "lab=nfl&dist=t&df=3&b=p50",
    "lab=nfl&dist=t&df=5",
    "lab=nfl&dist=cauchy&b=p50&n=7",
];
const RARE_EVENTS: &[&str] = &[
    "learner=entropy&lambda=0.002",
    "learner=entropy&lambda=0.02&k=5&n=10",
    "learner=erm&grid=8&noise=0&k=2&n=30",
    "learner=erm&noise=0&k=5&n=40",
    "learner=erm&grid=4&noise=0.05&k=5&n=10",
    "learner=knn&t=1&noise=0&k=5&n=20",
    "learner=memorise&k=5&n=20",
    "lab=stability&learner=erm&grid=8&noise=0&k=2&n=20",
    "lab=stability&learner=majority&k=2&n=201",
    "lab=intervals&learner=erm&noise=0&k=5&n=10",
    "lab=nfl&k=34",
    "lab=nfl&dist=mix&prior=0.002&b=p50",
];

#[derive(Clone, Copy, Default)]
struct Count {
    measured: usize,
    uncautioned: usize,
    /// More than three standard errors from the long run.
    far: usize,
}

impl Count {
    fn add(&mut self, short: &Estimates, long: &Estimates) {
        for named in &short.0 {
            let Some(((value, se), truth)) = named.estimate.pair().zip(long.matching(named).position())
            else {
                continue;
            };
            self.measured += 1;
            if !named.estimate.is_cautioned() {
                self.uncautioned += 1;
                self.far += usize::from((value - truth).abs() > 3.0 * se + 1e-9 * truth.abs());
            }
        }
    }

    fn far_share(self) -> f64 {
        self.far as f64 / self.uncautioned.max(1) as f64
    }
}

/// One count for each length. The long run has a seed of its own.
fn calibrate(scenario: &str) -> [Count; 2] {
    let mut study = experiment(scenario).study;
    let long = study.run(SEEDS.end, 0..LONG_RUN);
    let (long, mut counts) = (study.estimates(&long), [Count::default(); 2]);
    for seed in SEEDS {
        let (mut tally, mut start) = (Tally::default(), 0);
        for (count, end) in counts.iter_mut().zip(LENGTHS) {
            tally.merge(&study.run(seed, start..end));
            count.add(&study.estimates(&tally), &long);
            start = end;
        }
    }
    counts
}

/// Prints a row of the table in docs/maths.md for each length.
fn assert_calibrated(kind: &str, scenarios: &[&str]) {
    let percent = |part: usize, whole: usize| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
    let counts: Vec<_> = scenarios.iter().map(|scenario| (scenario, calibrate(scenario))).collect();
    let mut met = true;
    for (index, trials) in LENGTHS.into_iter().enumerate() {
        let each = || counts.iter().map(|(scenario, counts)| (scenario, counts[index]));
        let sum = |part: fn(Count) -> usize| each().map(|each| part(each.1)).sum::<usize>();
        let all = Count {
            measured: sum(|it| it.measured),
            uncautioned: sum(|it| it.uncautioned),
            far: sum(|it| it.far),
        };
        let (name, worst) = each().max_by(|a, b| a.1.far_share().total_cmp(&b.1.far_share())).unwrap();
        let cautioned = percent(all.measured - all.uncautioned, all.measured);
        let [off, most] = [all, worst].map(|count| percent(count.far, count.uncautioned));
        println!("| {} {kind} | {trials} | {cautioned} | {off} | {most} | ({name})", scenarios.len());
        met &= all.far_share() <= 0.02 && worst.far_share() <= 0.1;
    }
    assert!(met, "over 2% in all, or over 10% in one scenario");
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn in_ordinary_scenarios() {
    assert_calibrated("ordinary", ORDINARY);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn under_heavy_tails() {
    assert_calibrated("heavy-tailed", HEAVY_TAILED);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn with_rare_events() {
    assert_calibrated("of rare events", RARE_EVENTS);
}
