//! The true errors of `groups` and `series`, against examples sampled from their definitions.

use super::{TOLERANCE, experiment};
use crate::lab::splits::Splitting;
use crate::learner::LEARNERS;
use crate::problem::Domain;
use crate::random::{Purpose, Stream};
use crate::sample::Sample;
use std::f64::consts::PI;

/// What is added to sin(πx), from two uniforms on (−1, 1).
type Noise = fn(f64, f64) -> f64;

fn gaussian(a: f64, b: f64) -> f64 {
    (-2.0 * a.abs().ln()).sqrt() * (PI * b).cos()
}

#[test]
fn every_learners_true_error_is_its_mean_loss_on_fresh_examples() {
    const FRESH: usize = 60_000;
    let problems: [(&str, Noise); 4] = [
        ("groups&noise=0.2&spread=0.5", |a, b| 3f64.sqrt() * (0.2 * a + 0.5 * b)),
        ("groups&noise=0&spread=0", |_, _| 0.0),
        ("series&noise=0.5&drift=1", |a, b| 1.0 + 0.5 * gaussian(a, b)),
        ("series&noise=0&drift=-2", |_, _| -2.0),
    ];
    let on_curve = LEARNERS.iter().filter(|kind| kind.domains.contains(&Domain::Curve)).map(|kind| kind.name);
    let learners: Vec<_> = on_curve.chain(["ridge&kernel=gaussian", "svr&kernel=gaussian"]).collect();
    for (problem, noise) in problems {
        let (mut stream, mut fresh) = (Stream::new(7, 0, Purpose::Examples), Sample::default());
        fresh.resize(FRESH, 1);
        for (x, y) in fresh.x.iter_mut().zip(&mut fresh.y) {
            let (a, b) = stream.signed_pair();
            *x = stream.signed_pair().0;
            *y = (PI * *x).sin() + noise(a, b);
        }
        for learner in &learners {
            let scenario = format!("lab=splits&problem={problem}&learner={learner}");
            let Splitting { problem, mut validator, .. } = *super::simulation(&scenario);
            let mut sample = Sample::default();
            problem.draw(&mut stream, 30, &mut sample);
            validator.prepare(&sample, 1, 0);
            validator.fit(sample.all()).unwrap();
            let exact = problem.error_rate(&validator.hypothesis, validator.loss);
            let losses = validator.losses_on(&fresh);
            let mean = losses.iter().sum::<f64>() / FRESH as f64;
            let se = losses.iter().map(|loss| (loss - mean).powi(2)).sum::<f64>().sqrt() / FRESH as f64;
            assert!((exact - mean).abs() <= TOLERANCE * se, "{scenario}: {exact}, sampled {mean} ± {se}");
        }
    }
}

#[test]
fn groups_with_no_offset_have_the_curves_own_tube_loss() {
    let read = |problem: &str| experiment(&format!("lab=splits&learner=svr&{problem}"));
    let fit = crate::problem::Hypothesis::Polynomial(vec![0.1, 0.4, 0.0, -0.3, 0.05]);
    for noise in [0.0, 0.01, 0.3] {
        let [grouped, plain] = ["problem=groups&spread=0", "problem=curve"].map(|problem| {
            let experiment = read(&format!("{problem}&noise={noise}"));
            let subject = experiment.study.subject().unwrap();
            subject.problem.error_rate(&fit, subject.validators[0].loss)
        });
        assert!((grouped - plain).abs() < 2e-5, "noise {noise}: {grouped} and {plain}");
    }
}
