//! Support vector regression: minimises (1/N)Σ max(0, |w·φ − y| − ε) + λ‖w‖².

use super::cost::{CALL, PRODUCT, STEP};
use super::linear::{Basis, Design, TubeSolver};
use super::{Cost, Fallible, Learner, LearnerKind, Scope, Sklearn, Theory, Trait};
use crate::metric::Loss;
use crate::problem::curve::Curve;
use crate::problem::{Domain, Hypothesis, Problem};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Indices, Matrix, Sample, Subset, Task};
use crate::scenario::Query;
use crate::scenario::params::{EPSILON, LAMBDA};

pub static KIND: LearnerKind = LearnerKind {
    name: "svr",
    title: "Support vector regression",
    does: "Fits a linear model in which errors smaller than ε cost nothing, and a larger error costs the \
           amount by which it passes ε. A penalty of strength λ keeps the weights small.",
    theory: "When the features are bounded, one changed example changes the model very little. Lemma 3 of Kale, \
             Kumar and Vassilvitskii then predicts that the folds are almost independent once the training set is \
             large.",
    domains: &[Domain::Curve, Domain::Linear, Domain::Table],
    predicts: Task::Numbers,
    python: Sklearn::new(
        "MeanSVR(C=0.5 / «lambda», epsilon=«epsilon», fit_intercept=False, tol=1e-7, max_iter=1_000_000)",
    ),
    traits: &[Trait::NeedsStandardTarget],
    keys: |form, scope| {
        let why = "for support vector regression on the linear problem, where a kernel fit’s true error cannot be \
                   computed exactly";
        let has_kernel = Basis::keys(form, scope, (scope.domain == Domain::Linear).then_some(why));
        form.number(LAMBDA.min(1e-6));
        form.number(EPSILON);
        if !has_kernel {
            Basis::powers_key(form, scope);
        }
    },
    build,
};

/// A fit without a tenth of the examples, which starts from the fit to all, takes this share of the work.
const WARM_START: f64 = 0.45;
/// Nodes of the quadrature of a tube's loss on the curve, for each feature.
const TUBE_NODES: f64 = 48.0;

fn build(values: &Query, scope: Scope) -> Box<dyn Learner> {
    let design = Design::new(Basis::new(values, scope).reduced(scope));
    let (lambda, epsilon) = (values.number(LAMBDA.key), values.number(EPSILON.key));
    let (whole, listed, cells, y) = Default::default();
    Box::new(Svr { lambda, epsilon, domain: scope.domain, design, whole, is_solved: false, listed, cells, y })
}

struct Svr {
    lambda: f64,
    epsilon: f64,
    domain: Domain,
    design: Design,
    /// Holds the fit to the whole sample, once one is wanted.
    whole: TubeSolver,
    is_solved: bool,
    /// For training sets that are lists, with their features and targets.
    listed: TubeSolver,
    cells: Vec<f64>,
    y: Vec<f64>,
}

impl Learner for Svr {
    fn prepare(&mut self, sample: &Sample) {
        self.design.fill(sample);
        self.is_solved = false;
    }

    fn fit(
        &mut self,
        Subset { sample, indices }: Subset,
        _: &mut Stream,
        hypothesis: &mut Hypothesis,
    ) -> Fallible {
        let (features, lambda, epsilon) = (self.design.matrix(sample), self.lambda, self.epsilon);
        let weights = match indices {
            Indices::Listed(rows) => {
                features.gather(rows, &mut self.cells);
                Matrix { cells: &sample.y, width: 1 }.gather(rows, &mut self.y);
                self.listed.solve_all(Matrix { cells: &self.cells, ..features }, &self.y, lambda, epsilon)
            }
            Indices::AllBut(left_out) => {
                if !std::mem::replace(&mut self.is_solved, true) {
                    self.whole.solve_all(features, &sample.y, lambda, epsilon);
                }
                self.whole.solve_without(features, &sample.y, left_out, lambda, epsilon)
            }
        };
        self.design.write(sample, weights, 0.0, hypothesis);
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (width, basis) = (self.design.basis.width() as f64, self.design.basis.cost(examples));
        // Weak regularisation and many examples take more steps. A kernel's later features hardly count.
        let active = if let Basis::Kernel { .. } = self.design.basis { width.min(20.0) } else { width };
        let hardness = (0.1 / self.lambda).max(1.0).sqrt() * (examples / 200.0).max(1.0);
        let steps = (6.0 + 1.5 * active) * hardness.sqrt().sqrt();
        let cold = steps * (examples * (STEP + PRODUCT * width) + CALL * width);
        let tube =
            if self.domain == Domain::Curve { TUBE_NODES * width * (STEP + basis.predicting) } else { 0.0 };
        let fitting =
            cold * (WARM_START * (10.0 * left_out / examples).sqrt()).max(left_out.min(1.0) / steps);
        Cost { preparing: basis.preparing + cold, fitting, integrating: basis.integrating + tube, ..basis }
    }

    fn own_loss(&self) -> Option<Loss> {
        Some(Loss::Insensitive(self.epsilon))
    }

    fn has_converged(&self) -> bool {
        self.whole.has_converged() && self.listed.has_converged()
    }

    fn theory(&self, problem: &dyn Problem, sizes: EqualFolds) -> Theory {
        let Some(y_bound) = problem.as_kind::<Curve>().and_then(Curve::y_bound) else {
            return Theory::default();
        };
        // The loss is 1-Lipschitz and the objective 2λ-strongly convex, so one example moves w by at most κ/(λN).
        let longest = self.design.basis.longest_on_line();
        let uniform = longest * longest / (self.lambda * sizes.training() as f64);
        let loss_at_zero = (y_bound - self.epsilon).max(0.0);
        let loss_bound = loss_at_zero + longest * (loss_at_zero / self.lambda).sqrt();
        Theory { uniform_stability: Some(uniform), ..Theory::bounded(loss_bound) }
    }
}
