//! What every learner owes on every problem that it is registered for.

use super::{all_numbers, assert_agrees, cross_validated, fitted, model, refit_each};
use crate::learner::{LEARNERS, Trait};
use crate::problem::PROBLEMS;
use crate::random::{Purpose, Stream};
use crate::resample::{
    Forward, Holdout, KFold, Scheme, Splits, blocked::Blocked, bootstrap::Bootstrap, training::Training,
};
use crate::sample::Sample;
use crate::study::CrossValidation;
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
    "learner=tree&data=penguins&depth=8&text=use&gaps=fill",
    "learner=tree&data=penguins&depth=8&target=body_mass_g&text=use",
    "learner=ridge&data=penguins&lambda=0&text=use&gaps=fill",
    "learner=ridge&data=engel&kernel=gaussian",
    "learner=logistic&data=moons&metric=log_loss",
    "learner=logistic&data=penguins&metric=brier&lambda=0.001",
    "learner=knn&data=penguins&metric=brier&text=use",
    "learner=lasso&degree=12&lambda=0.001",
    "learner=lasso&problem=linear&dim=60&lambda=0.01",
    "learner=lasso&data=penguins&target=body_mass_g&lambda=20",
    "learner=lasso&data=penguins&metric=log_loss&lambda=0.01",
    "learner=lasso&data=moons&metric=brier&lambda=0.01&degree=3",
    "learner=stepwise&problem=linear&dim=40&keep=4",
    "learner=stepwise&data=engel&degree=3&keep=2",
    "learner=boost&depth=3&trees=10&rate=0.5",
    "learner=boost&data=penguins&metric=brier&text=use&trees=5",
    "learner=boost&data=penguins&target=body_mass_g&text=use&trees=5",
    "learner=ridge&data=penguins&degree=2&text=use",
];

fn each_model(sizes: &str, check: impl Fn(&str, CrossValidation)) {
    let registered = LEARNERS.iter().flat_map(|kind| {
        let suited =
            PROBLEMS.iter().filter(|problem| problem.independent && kind.domains.contains(&problem.domain));
        suited.map(|problem| format!("learner={}&problem={}&trees=5", kind.name, problem.name))
    });
    for settings in registered.chain(VARIANTS.iter().map(|&variant| variant.to_owned())) {
        let scenario = format!("{settings}&{sizes}");
        check(&scenario, model(&scenario));
    }
}

fn drawn(model: &CrossValidation, trial: u64, count: usize) -> Sample {
    let mut sample = Sample::default();
    model.problem.draw(&mut Stream::new(11, trial, Purpose::Examples), count, &mut sample);
    sample
}

/// Such a learner is symmetric, and equals a plain refit, only in distribution.
fn is_randomised(model: &CrossValidation) -> bool {
    model.validator.algorithm.has(Trait::Randomised)
}

#[track_caller]
fn assert_close(what: &str, actual: &[f64], expected: &[f64]) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    let scale = expected.iter().fold(1e-3, |largest: f64, value| largest.max(value.abs()));
    for (actual, expected) in actual.iter().zip(expected) {
        // Iterative solvers stop at about 10⁻¹⁰, and a kernel's factor at about 10⁻⁸.
        assert!((actual - expected).abs() <= 1e-6 * scale, "{what}: {actual}, expected {expected}");
    }
}

#[test]
fn the_order_of_examples_does_not_matter() {
    each_model("k=3&n=11", |scenario, mut model| {
        for trial in 0..if is_randomised(&model) { 0 } else { 10 } {
            let (sample, probes) = (drawn(&model, trial, 33), drawn(&model, 99, 50));
            let mut shuffled = sample.clone();
            (0..33).for_each(|index| shuffled.set((7 * index + 3) % 33, &sample, index));
            let [before, after] = [&sample, &shuffled]
                .map(|sample| fitted(&mut model, sample).losses(&probes, model.validator.loss));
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
        let metric = model.validator.loss;
        for (loss, other) in a.losses(&probes, metric).into_iter().zip(b.losses(&probes, metric)) {
            recorder.push([loss, (loss - other).powi(2), (loss - other).abs()]);
        }
        let moments = recorder.finish();
        let largest = moments.means::<1>()[0].largest();
        let [loss, square, size] = moments.means().map(|mean| mean.estimate());
        assert_agrees(&format!("error rate of {scenario}"), &loss, problem.error_rate(&a, metric), 0.0);
        if let Some(gap) = problem.gap(&a, &b, metric) {
            assert_agrees(&format!("squared gap of {scenario}"), &square, gap.mean_square, 0.0);
            assert_agrees(&format!("absolute gap of {scenario}"), &size, gap.mean_abs, 0.0);
        }
        if let Some(bound) = model.theory().loss_bound {
            assert!(largest <= bound, "{scenario}: a loss of {largest} passes {bound}");
        }
    });
}

#[test]
fn shared_work_matches_a_plain_refit_under_every_kind_of_split() {
    let schemes: [&dyn Scheme; 9] = [
        &KFold { k: 2 },
        &KFold { k: 5 },
        &KFold { k: 23 },
        &KFold { k: 3 },
        &Holdout { size: 7 },
        &Bootstrap,
        &Blocked { k: 4, gap: 2 },
        &Forward { k: 3, gap: 1 },
        &Training,
    ];
    each_model("k=23&n=1", |scenario, mut model| {
        let mut splits = Splits::default();
        for (trial, scheme) in (0..if is_randomised(&model) { 0 } else { 27 }).zip(schemes.iter().cycle()) {
            let sample = drawn(&model, trial, 23);
            scheme.split(&sample, &mut Stream::new(1, trial, Purpose::Splitting), &mut splits);
            let (fast, plain) =
                (cross_validated(&mut model, &sample, &splits), refit_each(&mut model, &sample, &splits));
            assert_close(&format!("{scenario}, trial {trial}"), &all_numbers(&fast), &all_numbers(&plain));
        }
        assert!(model.validator.learner.has_converged(), "{scenario}");
    });
}

#[test]
fn a_tree_without_one_example_matches_a_plain_refit() {
    for settings in [
        "noise=0.1",
        "noise=0.5&depth=6",
        "noise=0",
        "depth=0",
        "problem=curve",
        "problem=curve&depth=12&noise=1",
    ] {
        let mut model = model(&format!("learner=tree&{settings}&k=270&n=1"));
        for trial in 0..2 {
            let (sample, splits) = (drawn(&model, trial, 270), model.sizes.splits());
            let (fast, plain) =
                (cross_validated(&mut model, &sample, &splits), refit_each(&mut model, &sample, &splits));
            assert_close(settings, &all_numbers(&fast), &all_numbers(&plain));
        }
    }
}

#[test]
fn no_result_depends_on_an_earlier_trial() {
    each_model("k=4&n=7", |scenario, mut used| {
        let mut fresh = model(scenario);
        let (earlier, sample, splits) = (drawn(&used, 0, 28), drawn(&used, 1, 28), used.sizes.splits());
        cross_validated(&mut used, &earlier, &splits);
        let [first, second] =
            [&mut used, &mut fresh].map(|model| all_numbers(&cross_validated(model, &sample, &splits)));
        assert_eq!(first, second, "{scenario}");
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
