//! Learners against scikit-learn, and against examples worked by hand.

use super::{fitted, model};
use crate::learner::linear::{Basis, Design, DualSolver, TubeProblem, TubeSolver};
use crate::random::{Purpose, Stream};
use crate::sample::{Indices, Matrix, Sample, dot};
use serde::Deserialize;

fn predictions(scenario: &str, x: &[f64], y: &[f64], probes: &[f64]) -> Vec<f64> {
    let (mut model, width) = (model(scenario), x.len() / y.len());
    let train =
        Sample { width, x: x.to_vec(), y: y.to_vec(), classes: model.problem.classes(), ..Sample::default() };
    fitted(&mut model, &train).predictions(Matrix { cells: probes, width })
}

const PROBES: usize = 12;

#[derive(Deserialize)]
struct Case {
    scenario: String,
    /// The training inputs, and then the probes.
    x: Vec<f64>,
    y: Vec<f64>,
    predictions: Vec<f64>,
}

#[test]
fn predictions_match_scikit_learn() {
    for case in serde_json::from_str::<Vec<Case>>(include_str!("../fixtures/learners.json")).unwrap() {
        let width = case.x.len() / (case.y.len() + PROBES);
        let (x, probes) = case.x.split_at(width * case.y.len());
        let ours = predictions(&case.scenario, x, &case.y, probes);
        assert_eq!(ours.len(), case.predictions.len(), "{}", case.scenario);
        for (ours, theirs) in ours.iter().zip(&case.predictions) {
            assert!((ours - theirs).abs() < 1e-6, "{}: {ours}, expected {theirs}", case.scenario);
        }
    }
}

#[test]
fn a_tie_is_a_coin() {
    for scenario in ["learner=knn&t=2", "learner=majority", "learner=tree&depth=0"] {
        assert_eq!(predictions(scenario, &[0.2, 0.8], &[0.0, 1.0], &[0.1]), [0.5], "{scenario}");
    }
}

#[test]
fn erm_takes_the_leftmost_best_threshold() {
    // The gaps (0.1, 0.3) and (0.6, 0.9) each leave one error.
    let (x, y) = ([0.1, 0.3, 0.6, 0.9], [0.0, 1.0, 0.0, 1.0]);
    assert_eq!(predictions("learner=erm", &x, &y, &[0.199, 0.201]), [0.0, 1.0]);
    assert_eq!(predictions("learner=erm&grid=8", &x, &y, &[0.124, 0.126]), [0.0, 1.0]);
    assert_eq!(predictions("learner=erm", &[0.4], &[1.0], &[0.199, 0.201]), [0.0, 1.0]);
}

#[test]
fn entropy_weighs_thresholds_by_their_training_error() {
    // The thresholds 0, ½ and 1 have training error rates ½, 0 and ½.
    let outer = (-0.5f64 / 0.25).exp();
    let said = predictions("learner=entropy&grid=2&lambda=0.25", &[0.2, 0.7], &[0.0, 1.0], &[0.3, 0.8]);
    let expected = [outer, outer + 1.0].map(|weight| weight / (1.0 + 2.0 * outer));
    assert!((said[0] - expected[0]).abs() + (said[1] - expected[1]).abs() < 1e-12, "{said:?}");
}

#[test]
fn ridge_interpolates_with_the_least_norm() {
    // The same example twice: w = x·y/‖x‖².
    let said = predictions(
        "problem=linear&dim=2&lambda=0",
        &[3.0, 4.0, 3.0, 4.0],
        &[5.0, 5.0],
        &[1.0, 0.0, 0.0, 1.0],
    );
    assert!((said[0] - 0.6).abs() + (said[1] - 0.8).abs() < 1e-12, "{said:?}");
}

#[test]
fn svr_reaches_the_optimum_that_its_dual_does() {
    let problems = ["noise=0.3", "noise=0", "problem=linear", "problem=linear&noise=0"];
    let (mut solver, mut sample) = (TubeSolver::default(), Sample::default());
    for case in 0..960 {
        let mut stream = Stream::new(9, case, Purpose::Examples);
        let mut pick = |options: &[f64]| options[stream.bits() as usize % options.len()];
        let (lambda, epsilon) = (pick(&[1e-5, 1e-3, 0.1, 10.0]), pick(&[0.0, 0.1, 0.1, 2.0]));
        let (count, width, distinct) =
            (pick(&[3.0, 12.0, 90.0]) as usize, pick(&[1.0, 5.0, 14.0]) as usize, pick(&[7.0, 999.0]));
        let problem = model(&format!("{}&dim={width}", problems[case as usize % 4])).problem;
        problem.draw(&mut stream, count, &mut sample);
        // Rows repeat, as a table's do.
        let mut design =
            Design::new(if case % 4 < 2 { Basis::Legendre(width) } else { Basis::Inputs(width) });
        design.fill(&sample);
        let rows = design.matrix(&sample).cells;
        let repeating = || (0..distinct as usize).cycle().take(count);
        let cells: Vec<f64> =
            repeating().flat_map(|index| &rows[index * width..][..width]).copied().collect();
        let y: Vec<f64> = repeating().map(|index| sample.y[index]).collect();
        let features = Matrix { cells: &cells, width };
        for left_out in [0..0, 0..1, count as u32 / 2..count as u32].map(Vec::from_iter) {
            let fast = if left_out.is_empty() {
                solver.solve_all(features, &y, lambda, epsilon)
            } else {
                solver.solve_without(features, &y, &left_out, lambda, epsilon)
            };
            let task = TubeProblem::new(features, &y, &left_out, lambda, epsilon);
            let plain = DualSolver::default().solve(&task, std::iter::empty()).to_vec();
            let distance = fast.iter().zip(&plain).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
            assert!(distance < 1e-6, "case {case}: {distance}, λ {lambda}, ε {epsilon}, {count}×{width}");
        }
    }
}

/// Few unknowns, and few examples, each have a path of their own.
#[test]
fn ridge_leaves_no_gradient_on_either_side_of_its_fast_paths() {
    for (dim, examples) in (1..=10).map(|dim| (dim, 30)).chain([(3, 1024), (3, 1025)]) {
        let mut model = model(&format!("problem=linear&lambda=0.05&dim={dim}"));
        let mut sample = Sample::default();
        model.problem.draw(&mut Stream::new(1, 0, Purpose::Examples), examples, &mut sample);
        model.validator.prepare(&sample, 1, 0);
        let copied: Vec<u32> = (0..25).map(|row| row * row % 29).collect();
        for indices in [Indices::AllBut(&[4]), Indices::AllBut(&[9, 2, 20, 7, 11]), Indices::Listed(&copied)]
        {
            let (train, rows) = (sample.subset(indices), sample.subset(indices).rows());
            let crate::problem::Hypothesis::Linear(fit) = model.validator.fit(train).unwrap() else {
                panic!()
            };
            for (input, weight) in fit.weights.iter().enumerate() {
                let pull = |&row: &u32| {
                    let x = sample.input(row as usize);
                    (dot(&fit.weights, x) - sample.y[row as usize]) * x[input]
                };
                let gradient = rows.iter().map(pull).sum::<f64>() / rows.len() as f64 + 0.05 * weight;
                assert!(gradient.abs() < 1e-12, "dim {dim}, {indices:?}: {gradient}");
            }
        }
    }
}
