//! Whether an estimate that carries no caution can be believed. A benchmark: `tools/dev calibrate`.

use super::experiment;
use crate::study::Simulation;
use crate::tally::{Estimates, Tally};

/// Not those on which the limits in tally/tails.rs were chosen.
const SEEDS: std::ops::Range<u64> = 101..141;
/// Each seed's run is read at these lengths, and set beside one long run.
#[derive(Clone, Copy)]
struct Lengths {
    short: [u64; 3],
    long: u64,
}

const PAPERS: Lengths = Lengths { short: [50, 300, 3000], long: 200_000 };
/// A trial of the practice labs has many more fits.
const PRACTICE: Lengths = Lengths { short: [50, 120, 400], long: 20_000 };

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

const SPLITS: &[&str] = &[
    "lab=splits&draws=10&repeats=2",
    "lab=splits&learner=knn&m=30&k=5&draws=10&repeats=2",
    "lab=splits&learner=tree&problem=curve&m=30&k=5&draws=10&repeats=2",
    "lab=splits&problem=groups&m=40&k=4&schemes=holdout,kfold,grouped",
    "lab=splits&problem=series&m=40&k=4&schemes=kfold,blocked,forward",
    "lab=splits&data=penguins&learner=tree&depth=5&m=60&k=5&schemes=training,holdout,kfold,stratified",
    "lab=splits&data=engel&m=40&k=5&schemes=training,holdout,kfold",
];
const TUNING: &[&str] = &[
    "lab=tuning",
    "lab=tuning&learner=knn&k=3&inner=2",
    "lab=tuning&learner=tree&problem=threshold&noise=0.05&m=20&k=3&inner=2",
    "lab=tuning&data=penguins&learner=tree&k=3&inner=2",
    "lab=tuning&data=engel&learner=knn&m=30&k=3&inner=2",
];
const OTHER_PRACTICE: &[&str] = &[
    "lab=compare&k=5&repeats=2",
    "lab=compare&problem=curve&m=30&k=3&repeats=1",
    "lab=compare&problem=threshold&noise=0&a.learner=erm&b.learner=knn&m=30&k=3&repeats=1",
    "lab=compare&data=penguins&a.learner=knn&b.learner=tree&m=40&k=3&repeats=1",
    "lab=leaks&dim=100&keep=5&m=30&k=3",
    "lab=leaks&leak=oversample&m=30&k=3",
    "lab=leaks&leak=scale&m=30&k=3",
    "lab=intervals&data=moons&learner=tree&k=5&n=10&nested=1",
    "lab=intervals&data=engel&learner=knn&k=5&n=23",
];

/// The estimates of a run, and then those of each of its candidates.
fn all_estimates(study: &dyn Simulation, tally: &Tally) -> Vec<Estimates> {
    [study.estimates(tally)].into_iter().chain(study.candidates(tally).into_iter().map(|it| it.1)).collect()
}

#[derive(Clone, Default)]
struct Count {
    measured: usize,
    uncautioned: usize,
    /// The names of those that are more than three standard errors from the long run.
    far: Vec<String>,
    /// How many of those claim to have no error at all.
    falsely_exact: usize,
}

impl Count {
    fn add(&mut self, short: &Estimates, long: &Estimates) {
        for named in &short.0 {
            let Some(((value, se), truth)) = named.estimate.pair().zip(long.matching(named).position())
            else {
                continue;
            };
            self.measured += 1;
            self.uncautioned += usize::from(!named.estimate.is_cautioned());
            if !named.estimate.is_cautioned() && (value - truth).abs() > 3.0 * se + 1e-9 * truth.abs() + 1e-20
            {
                self.far.push(named.name.clone());
                if se <= 1e-12 * value.abs() {
                    println!("{} is {value} ± {se}, and {truth} in the long run", named.name);
                    self.falsely_exact += 1;
                }
            }
        }
    }

    fn far_share(&self) -> f64 {
        self.far.len() as f64 / self.uncautioned.max(1) as f64
    }
}

/// One count for each length. The long run has a seed of its own.
fn calibrate(scenario: &str, lengths: Lengths) -> [Count; 3] {
    let mut study = experiment(scenario).study;
    let long = study.run(SEEDS.end, 0..lengths.long).unwrap();
    let (long, mut counts) = (all_estimates(&*study, &long), <[Count; 3]>::default());
    for seed in SEEDS {
        let (mut tally, mut start) = (Tally::default(), 0);
        for (count, end) in counts.iter_mut().zip(lengths.short) {
            tally.merge(&study.run(seed, start..end).unwrap());
            all_estimates(&*study, &tally).iter().zip(&long).for_each(|(short, long)| count.add(short, long));
            start = end;
        }
    }
    counts
}

/// Prints a row of the table in docs/maths.md for each length.
fn assert_calibrated(kind: &str, scenarios: &[&str], lengths: Lengths) {
    let percent = |part: usize, whole: usize| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
    let counts: Vec<_> = scenarios.iter().map(|scenario| (scenario, calibrate(scenario, lengths))).collect();
    let mut met = true;
    for (index, trials) in lengths.short.into_iter().enumerate() {
        let each = || counts.iter().map(|(scenario, counts)| (scenario, &counts[index]));
        let sum = |part: fn(&Count) -> usize| each().map(|each| part(each.1)).sum::<usize>();
        let all = Count {
            measured: sum(|it| it.measured),
            uncautioned: sum(|it| it.uncautioned),
            far: each().flat_map(|each| each.1.far.clone()).collect(),
            falsely_exact: sum(|it| it.falsely_exact),
        };
        let (name, worst) = each().max_by(|a, b| a.1.far_share().total_cmp(&b.1.far_share())).unwrap();
        let cautioned = percent(all.measured - all.uncautioned, all.measured);
        let [off, most] = [&all, worst].map(|count| percent(count.far.len(), count.uncautioned));
        println!("| {} {kind} | {trials} | {cautioned} | {off} | {most} | ({name})", scenarios.len());
        met &= all.far_share() <= 0.02 && worst.far_share() <= 0.1 && all.falsely_exact == 0;
    }
    assert!(met, "over 2% in all, over 10% in one scenario, or a standard error of 0 that is wrong");
}

#[test]
fn a_standard_error_of_zero_is_cautioned_unless_theory_gives_the_value() {
    let constants = |scenario: &str| -> Vec<(String, bool)> {
        let mut study = experiment(scenario).study;
        let tally = study.run(1, 0..60).unwrap();
        let all = all_estimates(&*study, &tally).into_iter().flat_map(|list| list.0);
        let is_count = |name: &str| name.starts_with("fits_") || name.starts_with("size_");
        let constant =
            all.filter(|it| it.estimate.pair().is_some_and(|pair| pair.1 == 0.0) && !is_count(&it.name));
        constant.map(|it| (it.name, it.estimate.is_cautioned())).collect()
    };
    for (scenario, cautioned) in [
        ("lab=tuning&data=penguins&learner=tree", true),
        ("lab=splits&data=penguins&learner=tree&depth=9&schemes=training", true),
        ("lab=tuning&learner=knn&values=1,3", false),
        ("lab=splits&learner=knn&t=1&schemes=training", false),
    ] {
        let found = constants(scenario);
        assert!(!found.is_empty() && found.iter().all(|it| it.1 == cautioned), "{scenario}: {found:?}");
    }
}

#[test]
fn a_capped_error_that_always_hit_its_cap_is_cautioned() {
    let mut study = experiment("lab=nfl&dist=t&df=5&n=2000").study;
    let tally = study.run(1, 0..50).unwrap();
    let capped = &study.estimates(&tally)["capped_b"];
    assert!(capped.pair() == Some((1.0, 0.0)) && capped.is_cautioned(), "{capped:?}");
}

#[test]
fn short_runs_of_splits_can_be_believed() {
    let scenario = "lab=splits&problem=series&m=40&k=4&schemes=kfold,blocked,forward";
    let [count, ..] = calibrate(scenario, Lengths { short: [50, 51, 52], long: 5000 });
    assert!(count.far_share() <= 0.02 && 4 * count.uncautioned > count.measured, "{:?}", count.far);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn in_ordinary_scenarios() {
    assert_calibrated("ordinary", ORDINARY, PAPERS);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn under_heavy_tails() {
    assert_calibrated("heavy-tailed", HEAVY_TAILED, PAPERS);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn with_rare_events() {
    assert_calibrated("of rare events", RARE_EVENTS, PAPERS);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn in_the_practice_of_splitting() {
    assert_calibrated("of Splits", SPLITS, PRACTICE);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn in_the_practice_of_tuning() {
    assert_calibrated("of Tuning, with candidates", TUNING, PRACTICE);
}

#[test]
#[ignore = "a benchmark: tools/dev calibrate"]
fn in_the_other_practice_labs() {
    assert_calibrated("of Compare, Leaks and Error bars", OTHER_PRACTICE, PRACTICE);
}
