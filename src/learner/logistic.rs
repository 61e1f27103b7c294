//! Minimises mean log loss + λ‖w‖² with unpenalised intercepts: one weight vector for two classes, and softmax past two.
//!
//! A fit to part of a sample starts from the fit to all of it, and steers by that fit's curvature.

use super::cost::{CALL, EXPONENTIAL, PRODUCT, STEP};
use super::linear::{Cholesky, Minimiser};
use super::{Cost, Learner, LearnerKind, Scope};
use crate::problem::{Domain, Hypothesis, Predictor};
use crate::random::Stream;
use crate::sample::{Indices, Matrix, Sample, Subset, Task, add_scaled, combine, dot, exp, long_dot, zeroed};
use crate::scenario::params;
use wide::f64x2;

pub static KIND: LearnerKind = LearnerKind {
    name: "logistic",
    title: "Logistic regression",
    does: "Separates the classes by flat boundaries, with a penalty λ on the size of the weights.",
    theory: "The penalty keeps its weights stable, but it is scored by the 0-1 loss, which jumps: a row beside \
             the boundary flips however little the weights move. So the paper's Lemma 3 does not cover it.",
    domains: &[Domain::Table],
    predicts: Task::Classes,
    python: "MeanLogistic(C=0.5 / «lambda», tol=1e-8, max_iter=10_000)",
    traits: &[],
    read: |reader, scope| {
        let lambda =
            params::LAMBDA.min(1e-6).because("without a penalty, separable classes have no best fit");
        let (objective, minimiser, copies, whole, curvature) = Default::default();
        let objective = Objective { lambda: reader.number(lambda), ..objective };
        Box::new(Logistic { scope, objective, minimiser, copies, whole, curvature, converged: true })
    },
};

/// The weights end within about this distance of the best ones.
const ACCURACY: f64 = 1e-6;
/// With more weights, the curvature costs more than the steps that it saves.
const MOST_STEERED: usize = 120;

#[derive(Clone, Default)]
struct Softmax {
    classes: usize,
    /// The classes in the training set. The best intercept for any other is −∞.
    seen: Vec<usize>,
    /// Weights and then an intercept for each class seen, or of two for the second alone.
    weights: Vec<f64>,
}

fn vectors(seen: usize) -> usize {
    if seen <= 2 { seen - 1 } else { seen }
}

/// Gives each value a new one, two at a time.
#[inline(always)]
fn change(values: &mut [f64], rule: impl Fn(f64x2) -> f64x2) {
    let (pairs, rest) = values.as_chunks_mut();
    pairs.iter_mut().for_each(|pair| *pair = rule(f64x2::from_array(*pair)).to_array());
    rest.iter_mut().for_each(|last| *last = rule(f64x2::splat(*last)).to_array()[0]);
}

/// Turns each row's scores into probabilities. They stand class by class, and one class alone faces a score of 0.
fn normalise(scores: &mut [f64], rows: usize) {
    if scores.len() == rows {
        return change(scores, |score| 1.0 / (1.0 + exp(-score)));
    }
    // Only differences matter, so the first class's score is taken from all.
    let (sums, others) = scores.split_at_mut(rows);
    for scores in others.chunks_exact_mut(rows) {
        combine(scores, sums, |score, first| exp(score - first));
    }
    sums.fill(1.0);
    others.chunks_exact(rows).for_each(|odds| add_scaled(sums, 1.0, odds));
    change(sums, |sum| 1.0 / sum);
    for odds in others.chunks_exact_mut(rows) {
        combine(odds, sums, |odds, first| odds * first);
    }
}

impl Predictor for Softmax {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        let (start, rows) = (predictions.len(), inputs.rows().len());
        let mut chances = Vec::with_capacity(rows * self.seen.len());
        for weights in self.weights.chunks(inputs.width + 1) {
            chances.extend(inputs.rows().map(|x| dot(x, weights) + weights[x.len()]));
        }
        if !chances.is_empty() {
            normalise(&mut chances, rows);
        }
        predictions.resize(start + rows * self.classes, 0.0);
        let scored = &self.seen[self.seen.len() - vectors(self.seen.len())..];
        for (row, prediction) in predictions[start..].chunks_exact_mut(self.classes).enumerate() {
            prediction[self.seen[0]] = 1.0 - chances.get(row).unwrap_or(&0.0);
            scored
                .iter()
                .enumerate()
                .for_each(|(vector, &class)| prediction[class] = chances[vector * rows + row]);
        }
    }
}

#[derive(Default)]
struct Objective {
    lambda: f64,
    /// The sample an input at a time, so that sums over it vectorise, and last a column of ones.
    columns: Vec<f64>,
    /// Each row's share of the training set.
    shares: Vec<f64>,
    /// For each weight vector, 1 in the rows of its class.
    labels: Vec<f64>,
    chances: Vec<f64>,
}

impl Objective {
    fn train_on(&mut self, sample: &Sample, copies: &[u32], seen: &mut Vec<usize>) {
        let total = f64::from(copies.iter().sum::<u32>());
        self.shares.clear();
        self.shares.extend(copies.iter().map(|&copies| f64::from(copies) / total));
        let rows = || sample.y.iter().zip(copies);
        seen.clear();
        seen.extend(
            (0..sample.classes).filter(|&class| rows().any(|(&y, &copies)| copies > 0 && y == class as f64)),
        );
        self.labels.clear();
        for &class in &seen[seen.len() - vectors(seen.len())..] {
            self.labels.extend(sample.y.iter().map(|&y| f64::from(y == class as f64)));
        }
    }

    fn find_chances(&mut self, weights: &[f64]) {
        let rows = self.shares.len();
        zeroed(&mut self.chances, self.labels.len());
        for (scores, weights) in self.chances.chunks_mut(rows).zip(weights.chunks(self.columns.len() / rows))
        {
            self.columns
                .chunks(rows)
                .zip(weights)
                .for_each(|(column, &weight)| add_scaled(scores, weight, column));
        }
        normalise(&mut self.chances, rows);
    }

    fn gradient(&mut self, weights: &[f64], gradient: &mut [f64]) {
        self.find_chances(weights);
        let (rows, mut slopes) = (self.shares.len(), gradient.iter_mut().zip(weights));
        let intercept = self.columns.len() / rows - 1;
        for (residuals, labels) in self.chances.chunks_mut(rows).zip(self.labels.chunks(rows)) {
            combine(residuals, labels, |chance, label| chance - label);
            combine(residuals, &self.shares, |residual, share| residual * share);
            for ((input, column), (slope, weight)) in self.columns.chunks(rows).enumerate().zip(&mut slopes) {
                *slope = long_dot(residuals, column)
                    + if input < intercept { 2.0 * self.lambda * weight } else { 0.0 };
            }
        }
    }

    /// Factors the Hessian. Moving all of a softmax's intercepts changes nothing, so that direction is given a
    /// curvature of its own; no gradient has any part along it.
    fn curvature(&mut self, weights: &[f64], cholesky: &mut Cholesky) {
        self.find_chances(weights);
        let (rows, mut weighted, mut entries) = (self.shares.len(), Vec::new(), Vec::new());
        let (width, column) =
            (self.columns.len() / rows, |input: usize| &self.columns[input * rows..][..rows]);
        for (own, input) in (0..weights.len()).map(|at| (at / width, at % width)) {
            entries.clear();
            for (other, chances) in self.chances.chunks(rows).enumerate().take(own + 1) {
                let factors =
                    self.chances[own * rows..].iter().zip(chances).zip(self.shares.iter().zip(column(input)));
                weighted.clear();
                weighted.extend(
                    factors.map(|((p, q), (share, x))| share * x * p * (f64::from(own == other) - q)),
                );
                entries.extend(
                    (0..if own == other { input + 1 } else { width })
                        .map(|at| long_dot(&weighted, column(at))),
                );
                if input + 1 == width && weights.len() > width {
                    entries[other * width + input] += 1.0;
                }
            }
            let diagonal =
                entries.pop().unwrap_or(0.0) + if input + 1 < width { 2.0 * self.lambda } else { 0.0 };
            cholesky.push(entries.iter().copied(), diagonal, self.lambda);
        }
    }
}

struct Logistic {
    scope: Scope,
    objective: Objective,
    minimiser: Minimiser,
    copies: Vec<u32>,
    /// The fit to the whole sample, and its curvature once a part has been fitted.
    whole: Softmax,
    curvature: Cholesky,
    converged: bool,
}

impl Logistic {
    /// Starts from the whole sample's fit if that has the same classes.
    fn solve(&mut self, train: Subset, fit: &mut Softmax) {
        let Self { objective, whole, .. } = self;
        train.count(&mut self.copies);
        objective.train_on(train.sample, &self.copies, &mut fit.seen);
        fit.classes = train.sample.classes;
        zeroed(&mut fit.weights, vectors(fit.seen.len()) * (train.sample.width + 1));
        let is_warm = fit.seen == whole.seen;
        if is_warm {
            fit.weights.copy_from_slice(&whole.weights);
        }
        if !fit.weights.is_empty() {
            let steering = Some(&self.curvature).filter(|curvature| is_warm && curvature.size() > 0);
            let tolerance = ACCURACY * objective.lambda.min(0.1);
            let gradient = &mut |weights: &[f64], gradient: &mut [f64]| objective.gradient(weights, gradient);
            self.converged &= self.minimiser.minimise(&mut fit.weights, tolerance, steering, gradient);
        }
    }
}

impl Learner for Logistic {
    fn prepare(&mut self, sample: &Sample) {
        let columns = &mut self.objective.columns;
        columns.clear();
        (0..sample.width).for_each(|input| columns.extend(sample.inputs().column(input)));
        columns.resize(columns.len() + sample.len(), 1.0);
        self.curvature.truncate(0);
        let mut whole = std::mem::take(&mut self.whole);
        self.solve(sample.all(), &mut whole);
        self.whole = whole;
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) {
        if train.indices == Indices::AllBut(&[]) {
            return hypothesis.other::<Softmax>().clone_from(&self.whole);
        }
        // No part has been fitted yet, so the objective is still the whole sample's.
        if self.curvature.size() == 0 && (1..=MOST_STEERED).contains(&self.whole.weights.len()) {
            self.objective.curvature(&self.whole.weights, &mut self.curvature);
        }
        self.solve(train, hypothesis.other());
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        const COLD_STEPS: f64 = 20.0;
        const WARM_STEPS: f64 = 7.0;
        let predicting = vectors(self.scope.classes.max(2)) as f64
            * (0.5 * EXPONENTIAL + STEP + 2.0 * PRODUCT * self.scope.width as f64);
        let step =
            (10.0 * CALL + examples * predicting) * (0.1 / self.objective.lambda).max(1.0).sqrt().sqrt();
        Cost {
            preparing: COLD_STEPS * step,
            fitting: WARM_STEPS * step * left_out.min(1.0),
            predicting,
            integrating: 0.0,
        }
    }

    fn has_converged(&self) -> bool {
        self.converged
    }
}
