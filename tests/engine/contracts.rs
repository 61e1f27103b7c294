//! What every learner owes on every problem that it is registered for.

use super::{assert_agrees, model};
use crate::learner::{Folds, LEARNERS, Model, refit_each_fold};
use crate::problem::{Hypothesis, Sample};
use crate::random::{Purpose, Stream};
use crate::tally::Recorder;

/// Settings that take a learner down another path than its defaults do.
const VARIANTS: &[&str] = &[
    "learner=ridge&kernel=gaussian",
    "learner=ridge&problem=linear&kernel=gaussian&dim=3",
    "learner=ridge&lambda=0&degree=3",
    "learner=ridge&problem=linear&lambda=0&dim=40",
    "learner=svr&kernel=gaussian",
    "learner=svr&noise=0&lambda=0.001",
    "learner=svr&noise=0.15&lambda=0.001",
    "learner=knn&t=4&noise=0.4",
    "learner=knn&problem=curve&t=1",
    "learner=erm&grid=8",
    "learner=erm&noise=0",
    "learner=tree&depth=6&noise=0.3",
];

fn each_model(sizes: &str, check: impl Fn(&str, Model)) {
    let registered = LEARNERS.iter().flat_map(|kind| {
        kind.problems.iter().map(|problem| format!("learner={}&problem={}", kind.name, problem.0))
    });
    for settings in registered.chain(VARIANTS.iter().map(|&variant| variant.to_owned())) {
        let scenario = format!("{settings}&{sizes}");
        check(&scenario, model(&scenario));
    }
}

fn drawn(model: &Model, trial: u64, count: usize) -> Sample {
    let mut sample = Sample::default();
    model.problem.draw(&mut Stream::new(11, trial, Purpose::Examples), count, &mut sample);
    sample
}

fn fitted(model: &mut Model, sample: &Sample) -> Hypothesis {
    let mut hypothesis = Hypothesis::default();
    model.learner.fit(&*model.problem, sample, &mut hypothesis);
    hypothesis
}

#[track_caller]
fn assert_close(what: &str, actual: &[f64], expected: &[f64]) {
    let scale = expected.iter().fold(1e-3, |largest: f64, value| largest.max(value.abs()));
    for (actual, expected) in actual.iter().zip(expected) {
        // Iterative solvers stop at about 10⁻¹⁰, and a kernel's factor at about 10⁻⁸.
        assert!((actual - expected).abs() <= 1e-6 * scale, "{what}: {actual}, expected {expected}");
    }
}

#[test]
fn the_order_of_examples_does_not_matter() {
    each_model("k=3&n=11", |scenario, mut model| {
        for trial in 0..10 {
            let (sample, probes) = (drawn(&model, trial, 33), drawn(&model, 99, 50));
            let mut shuffled = sample.clone();
            (0..33)
                .for_each(|index| shuffled.set((7 * index + 3) % 33, sample.input(index), sample.y[index]));
            let [before, after] = [&sample, &shuffled].map(|sample| {
                let fit = fitted(&mut model, sample);
                probes.examples(0..50).map(|(x, y)| model.problem.loss(&fit, x, y)).collect::<Vec<_>>()
            });
            assert_close(scenario, &after, &before);
        }
    });
}

#[test]
fn exact_error_rates_and_gaps_agree_with_sampling() {
    each_model("k=3&n=11", |scenario, mut model| {
        let [a, b] = [0, 1].map(|trial| {
            let sample = drawn(&model, trial, 22);
            fitted(&mut model, &sample)
        });
        let (probes, problem) = (drawn(&model, 2, 100_000), &model.problem);
        let mut recorder = Recorder::new("losses");
        for (x, y) in probes.examples(0..probes.len()) {
            let (loss, other) = (problem.loss(&a, x, y), problem.loss(&b, x, y));
            recorder.push([loss, (loss - other).powi(2), (loss - other).abs()]);
        }
        let moments = recorder.finish();
        let largest = moments.means::<1>()[0].largest();
        let [loss, square, size] = moments.means().map(|mean| mean.estimate());
        assert_agrees(&format!("error rate of {scenario}"), &loss, problem.error_rate(&a), 0.0);
        if let Some(gap) = problem.gap(&a, &b) {
            assert_agrees(&format!("squared gap of {scenario}"), &square, gap.mean_square, 0.0);
            assert_agrees(&format!("absolute gap of {scenario}"), &size, gap.mean_abs, 0.0);
        }
        if let Some(bound) = model.theory().loss_bound {
            assert!(largest <= bound, "{scenario}: a loss of {largest} passes {bound}");
        }
    });
}

#[test]
fn shared_work_matches_a_plain_refit() {
    for sizes in ["k=2&n=9", "k=5&n=6", "k=17&n=1"] {
        each_model(sizes, |scenario, mut model| {
            let (mut fast, mut plain) = (Folds::new(model.sizes), Folds::new(model.sizes));
            for trial in 0..8 {
                let sample = drawn(&model, trial, model.sizes.total());
                model.learner.cross_validate(&*model.problem, &sample, &mut fast);
                refit_each_fold(&mut *model.learner, &*model.problem, &sample, &mut plain);
                assert_close(scenario, &fast.losses, &plain.losses);
                assert_close(scenario, &fast.scores, &plain.scores);
                assert_close(scenario, &fast.error_rates, &plain.error_rates);
                assert_close(scenario, &[fast.refit_error_rate], &[plain.refit_error_rate]);
            }
        });
    }
}

#[test]
fn no_result_depends_on_an_earlier_trial() {
    each_model("k=4&n=7", |scenario, mut used| {
        let mut fresh = model(scenario);
        let (mut first, mut second) = (Folds::new(used.sizes), Folds::new(used.sizes));
        let (earlier, sample) = (drawn(&used, 0, 28), drawn(&used, 1, 28));
        used.learner.cross_validate(&*used.problem, &earlier, &mut first);
        used.learner.cross_validate(&*used.problem, &sample, &mut first);
        fresh.learner.cross_validate(&*fresh.problem, &sample, &mut second);
        assert_eq!((first.scores, first.error_rates), (second.scores, second.error_rates), "{scenario}");
    });
}

#[test]
fn a_longer_draw_starts_with_the_same_examples() {
    each_model("k=4&n=7", |scenario, model| {
        let (short, long) = (drawn(&model, 0, 13), drawn(&model, 0, 40));
        assert!(long.x.starts_with(&short.x) && long.y.starts_with(&short.y), "{scenario}");
    });
}

#[test]
fn no_sampled_change_passes_a_proven_constant() {
    each_model("k=3&n=11", |scenario, model| {
        if let Some(constant) = model.theory().uniform_stability {
            let estimates = super::estimates(&format!("{scenario}&lab=stability&trials=300"));
            let largest = estimates["uniform_lower_bound"].position().unwrap();
            assert!(largest > 0.0 && largest <= constant, "{scenario}: {largest} against {constant}");
        }
    });
}
