//! Random valid scenarios over the whole registry, extremes included.

use super::experiment;
use crate::lab::LABS;
use crate::random::{Purpose, Stream};
use crate::scenario::{Input, plain};
use crate::study::{Experiment, Replay};

/// Sets each key in turn to an option, an end of its range, or a value that its slider or sweep offers.
pub fn random_experiment(case: u64, affordable_nanos: f64) -> Experiment {
    let mut stream = Stream::new(5, case, Purpose::Examples);
    let mut below = move |count: usize| (stream.bits() % count as u64) as usize;
    let mut current = experiment(&format!("lab={}", LABS[below(LABS.len())].name));
    for index in 1.. {
        let Some(entry) = current.scenario.entries.get(index) else { break };
        let param = &entry.param;
        let values: Vec<String> = match &entry.input {
            Input::Choice(options) | Input::Set(options) | Input::Text(options) => {
                options.iter().map(|option| option.value.clone()).collect()
            }
            Input::Number => {
                let ends = [param.min, param.min, param.max, param.max, param.default, param.min + 1e-300];
                ends.iter().chain(&param.sweep).map(|&value| plain(value)).collect()
            }
        };
        let edited =
            values.get(below(values.len().max(1))).and_then(|value| current.edited(&param.key, value).ok());
        current = edited.filter(|next| next.study.cost() <= affordable_nanos).unwrap_or(current);
    }
    experiment(&current.scenario.to_string())
}

#[test]
fn no_panic_and_no_missing_number_without_a_reason() {
    for case in 0..400 {
        let Experiment { mut study, seed, scenario, .. } = random_experiment(case, 4e6);
        let estimates = if study.simulation().is_some() {
            let trials = (4e6 / study.cost()).clamp(2.0, 300.0) as u64;
            let tally = study.run(seed, 0..trials).unwrap();
            study.estimates(&tally)
        } else {
            super::estimates(&format!("{scenario}&sweep=none&repeats=1"))
        };
        for named in estimates.0 {
            let (name, estimate) = (named.name, named.estimate);
            let finite =
                estimate.position().into_iter().chain(estimate.pair().map(|pair| pair.1)).all(f64::is_finite);
            assert!(
                finite && (estimate.pair().is_some() || estimate.remark().is_some()),
                "{name} of {scenario}: {estimate:?}"
            );
        }
        if study.simulation().is_none() {
            continue;
        }
        let scene = format!("{:?}", study.replay(seed, &mut Replay::default()).unwrap());
        // This pair lifts the pen between the pieces of a decision boundary.
        let scene = scene.replace("[NaN, NaN]", "");
        assert!(!scene.contains("NaN") && !scene.contains("inf"), "{scenario}: {scene}");
    }
}

/// Which blocks share a job, and so a study's scratch space, depends on how fast the machine is.
#[test]
fn a_block_does_not_depend_on_those_that_shared_its_job() {
    let svr = experiment("learner=svr&k=5&n=10");
    let cases = (400..550).map(|case| random_experiment(case, 5e4)).chain([svr]);
    for mut used in cases.filter(|case| case.study.simulation().is_some()) {
        let (scenario, seed) = (used.scenario.to_string(), used.seed);
        for block in [0..1, 1..2, 2..16, 16..32, 32..100] {
            let fresh = experiment(&scenario).study.run(seed, block.clone()).unwrap();
            assert_eq!(used.study.run(seed, block).unwrap(), fresh, "{scenario}");
        }
    }
}
