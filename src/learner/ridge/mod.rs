//! Regularised least squares: minimises (1/N)Σ(w·φ − y)² + λ‖w‖². At λ = 0, the solution of least norm.

mod theory;

use super::linear::{Basis, Design, RidgeSolver};
use super::shortcut::polynomial_ridge;
use super::{Folds, Learner, LearnerKind, Shortcut, Sizes, Theory};
use crate::problem::{Hypothesis, Line, Loss, Problem, Sample};
use crate::scenario::{Reader, params};
use theory::Setting;

pub static KIND: LearnerKind = LearnerKind {
    name: "ridge",
    title: "Ridge regression",
    does: "Fits by least squares, with a penalty λ on the size of the weights.",
    theory: "With λ > 0 and a bounded loss it is uniformly stable: β falls as 1/N², and Lemma 3 says that the \
             ratio tends to 1. At λ = 0 it turns wildly unstable as N nears the number of features.",
    problems: &[("curve", read), ("linear", read), ("table", super::table::read_ridge)],
};

pub fn read_lambda(reader: &mut Reader, basis: Basis) -> f64 {
    reader.number(match basis {
        Basis::Own(_) => params::LAMBDA,
        Basis::Kernel { .. } => {
            params::LAMBDA.min(1e-6).because("below that, a kernel fit is decided by rounding")
        }
    })
}

fn read(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes) -> Box<dyn Learner> {
    let basis = Basis::read(reader, problem, sizes, None);
    let lambda = read_lambda(reader, basis);
    let design = Design::new(basis, Loss::Squared);
    Box::new(Ridge { lambda, setting: Setting::of(problem), design, solver: RidgeSolver::default() })
}

struct Ridge {
    lambda: f64,
    setting: Setting,
    design: Design,
    solver: RidgeSolver,
}

impl Ridge {
    /// Nominal nanoseconds for each example summed, and for each solution with its error rate.
    fn costs(&self, size: usize) -> (f64, f64) {
        let (width, (features, error_rate)) = (self.design.basis.width() as f64, self.design.basis.costs());
        let may_be_singular = self.lambda < 1e-5 && (size as f64) < width * width;
        let solving = width * width * (4.0 + 0.1 * width + if may_be_singular { size as f64 } else { 0.0 });
        (features + width * (3.0 + 0.2 * width), solving + error_rate)
    }
}

impl Learner for Ridge {
    fn fit(&mut self, problem: &dyn Problem, train: &Sample, hypothesis: &mut Hypothesis) {
        self.design.fill(problem, train);
        self.solver.load(self.design.matrix(), &train.y);
        let weights = self.solver.solve(self.design.matrix(), &train.y, 0..0, self.lambda);
        self.design.write(train, weights, hypothesis);
    }

    fn fit_cost(&self, size: usize) -> f64 {
        let (example, solution) = self.costs(size);
        size as f64 * example + solution
    }

    fn cross_validate(&mut self, problem: &dyn Problem, sample: &Sample, folds: &mut Folds) {
        self.fit(problem, sample, &mut folds.hypothesis);
        folds.refit_error_rate = problem.error_rate(&folds.hypothesis);
        for index in 0..folds.sizes.k {
            let weights =
                self.solver.solve(self.design.matrix(), &sample.y, folds.sizes.fold(index), self.lambda);
            self.design.score(problem, sample, weights, index, folds);
        }
    }

    fn cross_validation_cost(&self, sizes: Sizes) -> f64 {
        let (example, solution) = self.costs(sizes.training());
        1.7 * sizes.total() as f64 * example + (sizes.k + 1) as f64 * solution
    }

    fn shortcut(&self, problem: &dyn Problem, sizes: Sizes) -> Option<Box<dyn Shortcut>> {
        let (Basis::Own(width), Line::Curve { noise }) = (self.design.basis, problem.line()?) else {
            return None;
        };
        polynomial_ridge(width, self.lambda, noise, sizes)
    }

    fn theory(&self, sizes: Sizes) -> Theory {
        self.setting.theory(self.design.basis, self.lambda, sizes)
    }
}
