//! One Gram matrix for all penalties, and one Cholesky factor of it for all degrees.

use super::{Path, settings};
use crate::learner::linear::{Basis, Design, RidgeSolver};
use crate::learner::ridge::Ridge;
use crate::learner::{Learner, Scope};
use crate::problem::Domain;
use crate::resample::Split;
use crate::sample::{Sample, dot};

pub fn pick(candidates: &[&dyn Learner], scope: Scope) -> Option<Box<dyn Path>> {
    let each = settings(candidates, |ridge: &Ridge| (ridge.design.basis, ridge.lambda))?;
    let &(basis, lambda) = each.last()?;
    let varying = match basis {
        Basis::Legendre(_) if each.iter().all(|it| it.1 == lambda) => {
            Varying::Widths(each.iter().map(|it| it.0.width()).collect(), lambda)
        }
        _ if each.iter().all(|it| it.0 == basis) => Varying::Penalties(each.iter().map(|it| it.1).collect()),
        _ => return None,
    };
    let (design, solver) = (Design::new(basis), RidgeSolver::new(scope.domain == Domain::Table));
    Some(Box::new(Gram { varying, design, solver, terms: Vec::new() }))
}

enum Varying {
    Penalties(Vec<f64>),
    /// How many of the first features each uses, at this penalty.
    Widths(Vec<usize>, f64),
}

struct Gram {
    varying: Varying,
    /// The widest candidate's.
    design: Design,
    solver: RidgeSolver,
    terms: Vec<f64>,
}

impl Path for Gram {
    fn prepare(&mut self, sample: &Sample) {
        self.design.fill(sample);
        self.solver.load(self.design.matrix(sample), &sample.y);
    }

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        let (features, train) = (self.design.matrix(sample), sample.subset(split.train));
        let test = || split.test.iter().map(|&row| features.row(row as usize));
        self.solver.select(features, train);
        match &self.varying {
            Varying::Penalties(lambdas) => {
                for (own, &lambda) in predictions.iter_mut().zip(lambdas) {
                    let (weights, intercept) = self.solver.solve_selected(features, train, lambda);
                    own.extend(test().map(|x| intercept + dot(weights, x)));
                }
                lambdas.len()
            }
            Varying::Widths(widths, lambda) => {
                let (factor, weights) = self.solver.solve_nested(features.width, train.len(), *lambda);
                let widths = &widths[..widths.partition_point(|&width| width <= weights.len())];
                for x in test() {
                    x[..weights.len()].clone_into(&mut self.terms);
                    factor.solve_lower(&mut self.terms);
                    let mut sum = 0.0;
                    for (term, weight) in self.terms.iter_mut().zip(weights) {
                        sum += *term * weight;
                        *term = sum;
                    }
                    for (own, width) in predictions.iter_mut().zip(widths) {
                        own.push(self.terms[width - 1]);
                    }
                }
                widths.len()
            }
        }
    }
}
