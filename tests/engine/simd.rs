//! Each SIMD path against a plain refit of the very examples that it drew.

use super::{assert_agrees, fitted, model, refit_each};
use crate::sample::{Indices, Sample};
use crate::study::CrossValidation;
use crate::tally::Recorder;
use crate::validate::Folds;
use crate::validate::simd::{SimdTrials, pick};

fn simd_of(model: &CrossValidation) -> Box<dyn SimdTrials> {
    pick(&*model.validator.learner, &*model.problem, model.sizes).expect("a SIMD path")
}

/// The root mean square of the differences, as a share of that of the plain values.
fn relative_error(pairs: &[(f64, f64)]) -> f64 {
    let missed: f64 = pairs.iter().map(|(fast, plain)| (fast - plain).powi(2)).sum();
    (missed / pairs.iter().map(|(_, plain)| plain * plain).sum::<f64>().max(1e-20)).sqrt()
}

/// Relative errors of gen_i, gen_cv, the error rates, β and γ.
fn errors(scenario: &str, trials: u64) -> [f64; 5] {
    let mut model = model(scenario);
    let mut simd = simd_of(&model);
    let (mut fast, sizes, loss) = (Folds::default(), model.sizes, model.validator.loss);
    let (mut sample, mut train) = (Sample::default(), Sample::default());
    let mut pairs: [Vec<(f64, f64)>; 5] = Default::default();
    for trial in 0..trials {
        simd.cross_validate(7, trial, &mut fast);
        simd.examples(7, trial, &mut sample);
        let plain = refit_each(&mut model, &sample, &sizes.splits());
        pairs[0].extend(fast.generalisation_errors().zip(plain.generalisation_errors()));
        pairs[1].push((fast.generalisation_errors().sum(), plain.generalisation_errors().sum()));
        pairs[2].extend(fast.error_rates().zip(plain.error_rates()));
        pairs[2].push((fast.refit.rate, plain.refit.rate));

        let [beta, gamma] = simd.stabilities(7, trial);
        simd.replacement_examples(7, trial, &mut sample);
        let [a, b] = [0, 1].map(|left_out| {
            train.gather(&sample, &sample.subset(Indices::AllBut(&[left_out])).rows());
            assert_eq!(train.len(), sizes.training());
            fitted(&mut model, &train)
        });
        let problem = &model.problem;
        let gap = problem.gap(&a, &b, loss).unwrap();
        pairs[3].push((beta, gap.mean_square));
        pairs[4].push((
            gamma,
            gap.mean_square_about(problem.error_rate(&a, loss) - problem.error_rate(&b, loss)),
        ));
    }
    pairs.map(|pairs| relative_error(&pairs))
}

/// Rounding of this relative size moves a variance by at most 2×10⁻⁴ and, being unrelated to the trial,
/// typically by 10⁻⁸. The Monte Carlo error of the default run is 4×10⁻³.
const SINGLE_PRECISION: f64 = 1e-4;

#[test]
fn single_precision_ridge_matches_a_plain_refit() {
    let degrees = (0..=8).map(|degree| format!("degree={degree}"));
    let extremes = [
        "k=2&n=100",
        "k=200&n=1",
        "k=3&n=129",
        "noise=0",
        "noise=100",
        "lambda=1000000",
        "lambda=0&k=16",
        "lambda=0&degree=0&k=9&n=1",
        "lambda=0&degree=8&n=80&noise=0.001",
        "lambda=0.001&degree=8&noise=0",
        // Fewer examples than features, with the weakest penalty that the SIMD path accepts.
        "lambda=0.01&degree=8&k=2&n=1",
        "lambda=0.01&degree=8&k=3&n=4",
        "f=sin(pi*x)+0",
        "f=sign(x-0.317)&degree=8",
        "f=1000abs(x)+exp(x)&noise=20",
        "f=sqrt(abs(x))&noise=0",
        "f=through(0,1,-1,2,0,1)&degree=0",
        "f=sin(20x)",
    ];
    for settings in degrees.chain(extremes.map(str::to_owned)) {
        let errors = errors(&format!("learner=ridge&{settings}"), 60);
        assert!(errors.iter().all(|&error| error < SINGLE_PRECISION), "{settings}: {errors:?}");
    }
}

#[test]
fn single_precision_holds_at_the_largest_size() {
    // Two fits now differ by 10⁻⁵, so β keeps fewer digits. A billion trials of this size would take days.
    let [each, mean, error_rate, beta, gamma] = errors("learner=ridge&k=5&n=20000", 8);
    assert!(each.max(mean).max(error_rate) < SINGLE_PRECISION, "{each} {mean} {error_rate}");
    assert!(beta.max(gamma) < 1e-3, "{beta} {gamma}");
}

#[test]
fn ill_conditioned_fits_stay_in_double_precision() {
    for settings in [
        "lambda=0&k=2&n=7",
        "lambda=1e-6&degree=8",
        "lambda=0.003&k=2&n=7",
        "lambda=0&noise=0&n=500",
        "degree=9",
        "kernel=gaussian",
        "f=1e-20x&noise=0",
        "f=100000+x",
        "f=1&noise=0",
    ] {
        let model = model(&format!("learner=ridge&{settings}"));
        assert!(pick(&*model.validator.learner, &*model.problem, model.sizes).is_none(), "{settings}");
    }
}

#[test]
fn sliding_votes_match_a_plain_refit() {
    for t in 1..=8 {
        for settings in
            ["k=10&n=20", "k=2&n=8", "k=9&n=1", "k=15&n=3", "k=16&n=3", "k=17&n=2", "k=126&n=1", "k=2&n=300"]
        {
            for noise in [0.0, 0.1, 0.5] {
                let scenario = format!("learner=knn&t={t}&noise={noise}&{settings}");
                let errors = errors(&scenario, 12);
                assert!(errors.iter().all(|&error| error < 1e-9), "{scenario}: {errors:?}");
            }
        }
    }
}

#[test]
fn simd_paths_draw_the_problem_s_own_examples() {
    // Moments of x and y in a fold's first example, and between the folds.
    let cases = [
        ("learner=ridge&k=2&n=3&noise=0.5", [0.0, 1.0 / 3.0, 0.0, 0.75, std::f64::consts::FRAC_1_PI, 0.0]),
        ("learner=knn&k=2&n=3&noise=0.2", [0.5, 1.0 / 3.0, 0.5, 0.5, 0.325, 0.25]),
    ];
    for (scenario, expected) in cases {
        let mut simd = simd_of(&model(scenario));
        let (mut sample, mut recorder) = (Sample::default(), Recorder::new("moments"));
        for trial in 0..200_000 {
            simd.examples(3, trial, &mut sample);
            let (x, y) = (sample.x[0], sample.y[0]);
            recorder.push([x, x * x, y, y * y, x * y, x * sample.x[3]]);
        }
        let moments = recorder.finish();
        for (index, expected) in expected.into_iter().enumerate() {
            assert_agrees(
                &format!("moment {index} of {scenario}"),
                &moments.means::<6>()[index].estimate(),
                expected,
                0.0,
            );
        }
    }
}
