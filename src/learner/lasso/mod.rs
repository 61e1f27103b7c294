//! The lasso: minimises (1/N)Σ(w·φ − y)² + λ‖w‖₁. On a table it has an unpenalised intercept.

mod active_set;
mod classes;

use super::cost::{CALL, PRODUCT};
use super::linear::{Basis, Design, Gram, non_zero_weights};
use super::{Cost, Fallible, Learner, LearnerKind, Scope, Sklearn, Staged, Theory, Trait, ridge};
use crate::problem::{Domain, Hypothesis, Problem};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Sample, Subset, Task};
use crate::scenario::OwnedParam;
use crate::scenario::params::LAMBDA;
use active_set::ActiveSet;
pub use classes::ClassLasso;

pub static KIND: LearnerKind = LearnerKind {
    name: "lasso",
    title: "Lasso",
    does: "Fits a linear model with a penalty on the sum of the absolute values of its weights. The penalty sets \
           some weights to exactly 0, so the lasso also selects features. For classes it is logistic regression \
           with this penalty.",
    theory: "Kale, Kumar and Vassilvitskii prove nothing about the lasso. When two features are alike, one changed \
             example can make the lasso swap one for the other, so its stability is only measured here.",
    domains: &[Domain::Curve, Domain::Linear, Domain::Table],
    predicts: Task::Either,
    python: Sklearn {
        for_classes: Some("LassoLogistic(«lambda»)"),
        at_zero: Some(("lambda", "LinearRegression(fit_intercept=«intercept»)")),
        ..Sklearn::new("Lasso(alpha=«lambda» / 2, fit_intercept=«intercept», tol=1e-10, max_iter=100_000)")
    },
    traits: &[Trait::HasDegreesOfFreedom],
    keys: |form, scope| {
        form.number(penalty(scope));
        Basis::degree_key(form, scope);
    },
    build: |values, scope| match (values.number(LAMBDA.key), scope.classes) {
        (lambda, 0) => Box::new(Lasso::new(lambda, Basis::new(values, scope), scope)),
        (lambda, _) => Box::new(ClassLasso::new(lambda, scope)),
    },
};

/// Slopes that pass the penalty by less than this share of the steepest are rounding.
const ACCURACY: f64 = 1e-10;
const STOPS_IN_ANY_UNITS: &[f64] =
    &[0.0, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1e3, 3e3, 1e4, 1e5, 1e6];

/// λ has the target's units. Its candidates go down in steps of 1, 2 and 5 from a value that leaves no weight.
fn penalty(scope: Scope) -> OwnedParam {
    let (param, largest) = match scope.classes {
        0 if scope.deviation > 5.0 => (LAMBDA.max(1e15).stops(STOPS_IN_ANY_UNITS), 2.0 * scope.deviation),
        0 => (LAMBDA.max(1e15), 2.0 * scope.deviation.max(1e-100)),
        _ => (LAMBDA.min(1e-6).because("without a penalty, separable classes have no best fit"), 0.5),
    };
    // With more features than examples, a smaller penalty only fits the training set exactly, and slowly.
    let count = if scope.width >= scope.training { 7 } else { 11 };
    let top = (3.0 * libm::log10(largest)).round() as i32;
    let value = |step: i32| format!("{}e{}", [1, 2, 5][step.rem_euclid(3) as usize], step.div_euclid(3));
    let values: Vec<f64> = (top + 1 - count..=top).filter_map(|step| value(step).parse().ok()).collect();
    OwnedParam { candidates: values.clone(), sweep: values, ..param.into() }
}

pub struct Lasso {
    pub lambda: f64,
    pub design: Design,
    gram: Gram,
    solver: ActiveSet,
    converged: bool,
}

impl Lasso {
    pub fn new(lambda: f64, basis: Basis, scope: Scope) -> Self {
        let (design, gram) = (Design::new(basis), Gram::new(scope.domain == Domain::Table));
        Self { lambda, design, gram, solver: ActiveSet::default(), converged: true }
    }
}

impl Staged for Lasso {
    fn start(&mut self, train: Subset, _: &mut Hypothesis) {
        self.gram.select(self.design.matrix(train.sample), train);
        self.solver.start(&self.gram.with_target);
    }

    fn advance(&mut self, train: Subset, lambda: f64, hypothesis: &mut Hypothesis) {
        let Self { design, gram, solver, .. } = self;
        let (features, penalty) = (design.matrix(train.sample), 0.5 * lambda * train.len() as f64);
        let steepest = gram.with_target.iter().fold(0.0, |most: f64, slope| most.max(slope.abs()));
        self.converged &=
            solver.solve(penalty, ACCURACY * steepest, &|at, column| gram.column(features, at, column));
        design.write(train.sample, &solver.weights, gram.intercept(&solver.weights), hypothesis);
    }
}

impl Learner for Lasso {
    fn prepare(&mut self, sample: &Sample) {
        self.design.fill(sample);
        self.gram.load(self.design.matrix(sample), &sample.y);
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.fit_to(train, self.lambda, hypothesis)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (width, basis) = (self.design.basis.width(), self.design.basis.cost(examples));
        let steps = (width as f64).min(examples - left_out);
        let (loading, summing) = Gram::cost(width, examples, left_out, steps);
        let fitting = summing + steps * (2.0 * CALL + PRODUCT * steps * (width as f64 + steps));
        Cost { preparing: basis.preparing + loading, fitting, ..basis }
    }

    fn has_converged(&self) -> bool {
        self.converged
    }

    fn degrees_of_freedom(&mut self, _: &Sample, fit: &Hypothesis) -> Option<f64> {
        non_zero_weights(fit)
    }

    fn theory(&self, problem: &dyn Problem, folds: EqualFolds) -> Theory {
        ridge::heavy_tails(problem, self.design.basis.width(), self.lambda, folds)
    }
}
