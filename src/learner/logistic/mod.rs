//! Minimises mean log loss + λ‖w‖² with unpenalised intercepts: one weight vector for two classes, and softmax past two.
//!
//! A fit to part of a sample starts from the fit to all of it, and steers by that fit's curvature.

mod objective;
mod softmax;

use super::cost::{CALL, EXPONENTIAL, PRODUCT, STEP};
use super::linear::{Basis, Cholesky, Minimiser};
use super::{Cost, Learner, LearnerKind, Scope, Sklearn};
use crate::learner::Fallible;
use crate::problem::{Domain, Hypothesis};
use crate::random::Stream;
use crate::sample::{Indices, Sample, Subset, Task, zeroed};
use crate::scenario::params;
use objective::Objective;
pub use softmax::Softmax;

pub static KIND: LearnerKind = LearnerKind {
    name: "logistic",
    title: "Logistic regression",
    does: "Separates the classes by flat boundaries, with a penalty λ on the size of the weights.",
    theory: "The penalty keeps its weights stable, but it is scored by the 0-1 loss, which jumps: a row beside \
             the boundary flips however little the weights move. So the paper's Lemma 3 does not cover it.",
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
        let (minimiser, copies, whole, curvature) = Default::default();
        let objective = Objective::new(values.number(params::LAMBDA.key));
        Box::new(Logistic { scope, objective, minimiser, copies, whole, curvature, converged: true })
    },
};

/// The weights end within about this distance of the best ones.
const ACCURACY: f64 = 1e-6;
/// The curvature is taken this near to them, and steers the rest of the way.
const ROUGHLY: f64 = 0.3;
/// With more weights, the curvature costs more than the steps that it saves.
const MOST_STEERED: usize = 120;

struct Logistic {
    scope: Scope,
    objective: Objective,
    minimiser: Minimiser,
    copies: Vec<u32>,
    /// The fit to the whole sample, and the curvature there.
    whole: Softmax,
    curvature: Cholesky,
    converged: bool,
}

impl Logistic {
    /// Starts from the whole sample's fit if that has the same classes.
    fn solve(&mut self, train: Subset, accuracy: f64, fit: &mut Softmax) {
        let Self { objective, whole, .. } = self;
        train.count(&mut self.copies);
        objective.train_on(train.sample, &self.copies, &mut fit.seen);
        fit.classes = train.sample.classes;
        zeroed(&mut fit.weights, (fit.seen.len() - 1) * (train.sample.width + 1));
        let is_warm = fit.seen == whole.seen;
        if is_warm {
            fit.weights.copy_from_slice(&whole.weights);
        }
        if !fit.weights.is_empty() {
            let steering = Some(&self.curvature).filter(|curvature| is_warm && curvature.size() > 0);
            let tolerance = accuracy * objective.lambda.min(0.1);
            let gradient = &mut |weights: &[f64], gradient: &mut [f64]| objective.gradient(weights, gradient);
            self.converged &= self.minimiser.minimise(&mut fit.weights, tolerance, steering, gradient);
        }
    }
}

impl Learner for Logistic {
    fn prepare(&mut self, sample: &Sample) {
        self.objective.prepare(sample);
        self.curvature.truncate(0);
        let mut fit = std::mem::take(&mut self.whole);
        if (sample.classes - 1) * (sample.width + 1) <= MOST_STEERED {
            self.solve(sample.all(), ROUGHLY, &mut fit);
            self.objective.curvature(&fit.weights, &mut self.curvature);
            self.whole.clone_from(&fit);
        }
        self.solve(sample.all(), ACCURACY, &mut fit);
        self.whole = fit;
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        match train.indices {
            Indices::AllBut(&[]) => hypothesis.other::<Softmax>().clone_from(&self.whole),
            _ => self.solve(train, ACCURACY, hypothesis.other()),
        }
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        const COLD_STEPS: f64 = 20.0;
        const WARM_STEPS: f64 = 7.0;
        let predicting = (self.scope.classes.max(2) - 1) as f64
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
