//! Regularised least squares: minimises (1/N)Σ(w·φ − y)² + λ‖w‖². At λ = 0, the solution of least norm.
//! On a table it has an unpenalised intercept.

mod theory;

use super::cost::{CALL, PRODUCT, STEP};
use super::linear::{Basis, Design, RidgeSolver};
use super::{Cost, Fallible, Learner, LearnerKind, Sklearn, Theory, Trait};
use crate::problem::{Domain, Hypothesis, Problem};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Sample, Subset, Task};
use crate::scenario::params::LAMBDA;
use theory::KnownProblem;

pub static KIND: LearnerKind = LearnerKind {
    name: "ridge",
    title: "Ridge regression",
    does: "Fits a linear model by least squares, with a penalty on the sum of the squared weights. The \
           number λ sets the strength of the penalty.",
    theory: "When λ is above 0 and the loss has an upper bound, one changed example changes the model very \
             little. Lemma 3 of Kale, Kumar and Vassilvitskii then predicts that the folds are almost independent once the \
             training set is large. With λ = 0, the model is very unstable when there are about as many \
             training examples as features.",
    domains: &[Domain::Curve, Domain::Linear, Domain::Table],
    predicts: Task::Numbers,
    python: Sklearn {
        at_zero: Some(("lambda", "LinearRegression(fit_intercept=«intercept»)")),
        ..Sklearn::new("MeanRidge(alpha=«lambda», fit_intercept=«intercept»)")
    },
    traits: &[Trait::HasDegreesOfFreedom],
    keys: |form, scope| {
        let for_kernel = LAMBDA.min(1e-6).because("below that, rounding errors make a kernel fit unreliable");
        let has_kernel = Basis::keys(form, scope, None);
        form.number(if has_kernel { for_kernel } else { LAMBDA });
        if !has_kernel {
            Basis::powers_key(form, scope);
        }
    },
    build: |values, scope| {
        Box::new(Ridge {
            lambda: values.number(LAMBDA.key),
            design: Design::new(Basis::new(values, scope).reduced(scope)),
            solver: RidgeSolver::new(scope.domain == Domain::Table),
        })
    },
};

/// Below this λ, few examples may leave the normal equations singular.
const NEARLY_UNPENALISED: f64 = 1e-5;

pub struct Ridge {
    pub lambda: f64,
    pub design: Design,
    solver: RidgeSolver,
}

impl Learner for Ridge {
    fn prepare(&mut self, sample: &Sample) {
        self.design.fill(sample);
        self.solver.load(self.design.matrix(sample), &sample.y);
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let (weights, intercept) = self.solver.solve(self.design.matrix(train.sample), train, self.lambda);
        self.design.write(train.sample, weights, intercept, hypothesis);
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (width, basis) = (self.design.basis.width() as f64, self.design.basis.cost(examples));
        let (size, summing) = (examples - left_out, width * (STEP + 0.5 * PRODUCT * width));
        let may_be_singular = self.lambda < NEARLY_UNPENALISED && size < width * width;
        let solving =
            width * width * (2.0 * STEP + PRODUCT * width / 3.0 + if may_be_singular { size } else { 0.0 });
        Cost {
            preparing: basis.preparing + examples * summing,
            fitting: CALL + left_out * summing + solving,
            ..basis
        }
    }

    fn degrees_of_freedom(&mut self, sample: &Sample, _: &Hypothesis) -> Option<f64> {
        Some(self.solver.hat_trace(self.design.matrix(sample).width, self.lambda * sample.len() as f64))
    }

    fn theory(&self, problem: &dyn Problem, folds: EqualFolds) -> Theory {
        KnownProblem::of(problem).theory(self.design.basis, self.lambda, folds)
    }
}

/// Only the caution on heavy tails, which holds for any nearly unpenalised fit of so many features.
pub fn heavy_tails(problem: &dyn Problem, features: usize, lambda: f64, folds: EqualFolds) -> Theory {
    let theory = KnownProblem::of(problem).theory(Basis::Inputs(features), lambda, folds);
    Theory { heavy_tails: theory.heavy_tails, ..Theory::default() }
}
