//! Minimises mean log loss + λ‖w‖² with unpenalised intercepts: one weight vector for two classes, and softmax past two.
//!
//! A fit to part of a sample starts from the fit to all of it, and steers by that fit's curvature.

mod objective;
mod softmax;

use super::cost::{CALL, EXPONENTIAL, PRODUCT, STEP};
use super::linear::{Basis, Cholesky, Design, Minimiser};
use super::{Cost, Fallible, Learner, LearnerKind, Scope, Sklearn, Staged};
use crate::problem::{Domain, Hypothesis};
use crate::random::Stream;
use crate::sample::{Indices, Sample, Subset, Task, zeroed};
use crate::scenario::params;
use objective::Objective;
pub use softmax::Softmax;

pub static KIND: LearnerKind = LearnerKind {
    name: "logistic",
    title: "Logistic regression",
    does: "Predicts the probability of each class from a weighted sum of the features. A penalty of strength \
           λ keeps the weights small.",
    theory: "The penalty keeps the weights stable. But even a tiny change in the weights can change the predicted \
             class of an example near the boundary, so the result for stable learners (Lemma 3 of Kale, Kumar and \
             Vassilvitskii) does not cover the error rate.",
    domains: &[Domain::Table],
    predicts: Task::Classes,
    python: Sklearn::new("MeanLogistic(C=0.5 / «lambda», tol=1e-8, max_iter=10_000)"),
    traits: &[],
    keys: |form, scope| {
        form.number(
            params::LAMBDA.min(1e-6).because("without a penalty, separable classes have no best fit"),
        );
        Basis::powers_key(form, scope);
    },
    build: |values, scope| {
        Box::new(Logistic::new(
            values.number(params::LAMBDA.key),
            Basis::Inputs(scope.width).reduced(scope),
            scope,
        ))
    },
};

/// The weights end within about this distance of the best ones.
const ACCURACY: f64 = 1e-6;
/// Near enough to choose a penalty by. Without the curvature, each further digit takes as many steps as the last.
const FOR_CHOOSING: f64 = 0.01;
/// The curvature is taken this near to them, and steers the rest of the way.
const ROUGHLY: f64 = 0.3;
/// With more weights, the curvature costs more than the steps that it saves.
const MOST_STEERED: usize = 120;

pub struct Logistic {
    pub design: Design,
    classes: usize,
    objective: Objective,
    minimiser: Minimiser,
    copies: Vec<u32>,
    /// The latest fit and the fit to the whole sample, both in the design's features.
    latest: Softmax,
    whole: Softmax,
    curvature: Cholesky,
    converged: bool,
}

impl Logistic {
    pub fn new(lambda: f64, basis: Basis, Scope { classes, .. }: Scope) -> Self {
        let (design, objective) = (Design::new(basis), Objective::new(lambda));
        let (minimiser, copies, latest, whole, curvature) = Default::default();
        Self { design, classes, objective, minimiser, copies, latest, whole, curvature, converged: true }
    }

    pub fn lambda(&self) -> f64 {
        self.objective.lambda
    }

    /// Makes `latest` a fit to these rows with no weights.
    fn select(&mut self, train: Subset) {
        let Self { objective, copies, latest, .. } = self;
        train.count(copies);
        objective.train_on(train.sample, copies, &mut latest.seen);
        zeroed(&mut latest.weights, (latest.seen.len() - 1) * objective.width);
    }

    fn minimise(&mut self, accuracy: f64, is_steered: bool) {
        let Self { objective, latest, .. } = self;
        let steering = Some(&self.curvature).filter(|curvature| is_steered && curvature.size() > 0);
        self.minimiser.vectors = latest.seen.len() - 1;
        let tolerance = accuracy * objective.lambda.min(0.1);
        let gradient = &mut |weights: &[f64], gradient: &mut [f64]| objective.gradient(weights, gradient);
        self.converged &= self.minimiser.minimise(&mut latest.weights, tolerance, steering, gradient);
    }

    /// Comes near to the optimum by the last curvature, if there is one, and ends by the curvature there.
    fn solve(&mut self, unsteered_accuracy: f64) {
        if self.latest.weights.len() > MOST_STEERED {
            return self.minimise(unsteered_accuracy, true);
        }
        self.minimise(ROUGHLY, true);
        self.curvature.truncate(0);
        self.objective.curvature(&self.latest.weights, &mut self.curvature);
        self.minimise(ACCURACY, true);
    }

    fn write(&self, fit: &Softmax, sample: &Sample, hypothesis: &mut Hypothesis) {
        let Softmax { classes, seen, weights } = hypothesis.other();
        *classes = sample.classes;
        seen.clone_from(&fit.seen);
        weights.clear();
        for (&intercept, own) in
            fit.weights.chunks_exact(self.objective.width).filter_map(<[f64]>::split_last)
        {
            self.design.append_input_weights(sample, own, weights);
            weights.push(intercept);
        }
    }
}

impl Staged for Logistic {
    fn load(&mut self, sample: &Sample) {
        self.design.fill(sample);
        self.objective.prepare(self.design.matrix(sample));
    }

    fn start(&mut self, train: Subset, _: &mut Hypothesis) {
        self.select(train);
        self.curvature.truncate(0);
    }

    fn advance(&mut self, train: Subset, lambda: f64, hypothesis: &mut Hypothesis) {
        self.objective.lambda = lambda;
        self.solve(FOR_CHOOSING);
        self.write(&self.latest, train.sample, hypothesis);
    }
}

impl Learner for Logistic {
    fn prepare(&mut self, sample: &Sample) {
        self.load(sample);
        self.start(sample.all(), &mut Hypothesis::default());
        self.solve(ACCURACY);
        self.whole.clone_from(&self.latest);
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        if train.indices == Indices::AllBut(&[]) {
            self.write(&self.whole, train.sample, hypothesis);
            return Ok(());
        }
        self.select(train);
        let has_same_classes = self.latest.seen == self.whole.seen;
        if has_same_classes {
            self.latest.weights.copy_from_slice(&self.whole.weights);
        }
        self.minimise(ACCURACY, has_same_classes);
        self.write(&self.latest, train.sample, hypothesis);
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        const COLD_STEPS: f64 = 20.0;
        const WARM_STEPS: f64 = 7.0;
        let predicting = (self.classes.max(2) - 1) as f64
            * (0.5 * EXPONENTIAL + STEP + 2.0 * PRODUCT * self.design.basis.width() as f64);
        let step =
            (10.0 * CALL + examples * predicting) * (0.1 / self.objective.lambda).max(1.0).sqrt().sqrt();
        Cost {
            preparing: COLD_STEPS * step
                + if let Basis::Span { .. } = self.design.basis {
                    self.design.basis.cost(examples).preparing
                } else {
                    0.0
                },
            fitting: WARM_STEPS * step * left_out.min(1.0),
            predicting,
            integrating: 0.0,
        }
    }

    fn has_converged(&self) -> bool {
        self.converged
    }
}
