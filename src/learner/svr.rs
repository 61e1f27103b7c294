//! SVM regression: minimises (1/N)Σ max(0, |w·φ − y| − ε) + λ‖w‖².

use super::linear::{Basis, Design, TubeSolver};
use super::{Folds, Learner, LearnerKind, Sizes, Theory};
use crate::problem::curve::{Curve, y_bound};
use crate::problem::{Hypothesis, Loss, Problem, Sample};
use crate::scenario::{Reader, params};

pub static KIND: LearnerKind = LearnerKind {
    name: "svr",
    title: "SVM regression",
    does: "Fits a tube of half-width ε, paying for each example by how far it lies outside, with a penalty λ \
           on the size of the weights.",
    theory: "With bounded features it is uniformly stable: β falls as 1/N², and Lemma 3 says that the ratio \
             tends to 1.",
    problems: &[("curve", read), ("linear", read), ("table", super::table::read_svr)],
};

/// λ and ε.
pub fn read_penalties(reader: &mut Reader) -> (f64, f64) {
    (reader.number(params::LAMBDA.min(1e-6)), reader.number(params::EPSILON))
}

fn read(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes) -> Box<dyn Learner> {
    let y_bound = problem.as_kind::<Curve>().map(|curve| y_bound(curve.noise));
    let no_kernel =
        "for learner=svr on problem=linear, where a kernel fit's true error rate cannot be computed exactly";
    let basis = Basis::read(reader, problem, sizes, y_bound.is_none().then_some(no_kernel));
    let (lambda, epsilon) = read_penalties(reader);
    let design = Design::new(basis, Loss::Insensitive(epsilon));
    Box::new(Svr { lambda, epsilon, y_bound, design, solver: TubeSolver::default() })
}

struct Svr {
    lambda: f64,
    epsilon: f64,
    /// The largest size of y, on the problem that has one.
    y_bound: Option<f64>,
    design: Design,
    solver: TubeSolver,
}

impl Learner for Svr {
    fn fit(&mut self, problem: &dyn Problem, train: &Sample, hypothesis: &mut Hypothesis) {
        self.design.fill(problem, train);
        let weights = self.solver.solve_all(self.design.matrix(), &train.y, self.lambda, self.epsilon);
        self.design.write(train, weights, hypothesis);
    }

    fn fit_cost(&self, size: usize) -> f64 {
        let (width, (_, error_rate)) = (self.design.basis.width() as f64, self.design.basis.costs());
        // Weak regularisation takes more steps, each with more pinned examples.
        let steps = (4.0 + width.min(20.0)) * (0.1 / self.lambda).max(1.0).sqrt().sqrt().sqrt();
        let quadrature = if self.y_bound.is_some() { 3.0 * error_rate + 200.0 * width } else { 0.0 };
        1.6 * steps * (size as f64 * (2.0 + 0.4 * width) + 40.0 * width) + quadrature
    }

    fn cross_validate(&mut self, problem: &dyn Problem, sample: &Sample, folds: &mut Folds) {
        self.fit(problem, sample, &mut folds.hypothesis);
        folds.refit_error_rate = problem.error_rate(&folds.hypothesis);
        for index in 0..folds.sizes.k {
            let fold = folds.sizes.fold(index);
            let weights =
                self.solver.solve_without(self.design.matrix(), &sample.y, fold, self.lambda, self.epsilon);
            self.design.score(problem, sample, weights, index, folds);
        }
    }

    fn cross_validation_cost(&self, sizes: Sizes) -> f64 {
        // A fold starts from the fit to all the examples, and takes under half the work.
        (1.0 + 0.45 * sizes.k as f64) * self.fit_cost(sizes.training())
    }

    fn theory(&self, sizes: Sizes) -> Theory {
        let Some(y_bound) = self.y_bound else { return Theory::default() };
        // The loss is 1-Lipschitz and the objective 2λ-strongly convex, so one example moves w by at most κ/(λN).
        let longest = self.design.basis.longest_on_line();
        let uniform = longest * longest / (self.lambda * sizes.training() as f64);
        let loss_at_zero = (y_bound - self.epsilon).max(0.0);
        let loss_bound = loss_at_zero + longest * (loss_at_zero / self.lambda).sqrt();
        Theory { uniform_stability: Some(uniform), ..Theory::bounded(loss_bound) }
    }
}
