//! One Gram matrix for all penalties, and one Cholesky factor of it for all degrees.

use super::{Path, settings};
use crate::learner::linear::{Basis, Design, RidgeSolver};
use crate::learner::ridge::Ridge;
use crate::learner::{Learner, Scope};
use crate::problem::Domain;
use crate::resample::Split;
use crate::sample::{Sample, dot};
use wide::f64x4;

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
    Some(Box::new(RidgePath { varying, design, solver, terms: Vec::new() }))
}

enum Varying {
    Penalties(Vec<f64>),
    /// How many of the first features each uses, at this penalty.
    Widths(Vec<usize>, f64),
}

struct RidgePath {
    varying: Varying,
    /// The widest candidate's.
    design: Design,
    solver: RidgeSolver,
    terms: Vec<f64x4>,
}

impl Path for RidgePath {
    fn prepare(&mut self, sample: &Sample) {
        self.design.fill(sample);
        self.solver.load(self.design.matrix(sample), &sample.y);
    }

    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize {
        let (features, train) = (self.design.matrix(sample), sample.subset(split.train));
        self.solver.select(features, train);
        match &self.varying {
            Varying::Penalties(lambdas) => {
                for (own, &lambda) in predictions.iter_mut().zip(lambdas) {
                    let (weights, intercept) = self.solver.solve_selected(features, train, lambda);
                    let test = split.test.iter().map(|&row| features.row(row as usize));
                    own.extend(test.map(|x| intercept + dot(weights, x)));
                }
                lambdas.len()
            }
            Varying::Widths(widths, lambda) => {
                let (factor, weights) = self.solver.solve_nested(features.width, train.len(), *lambda);
                let widths = &widths[..widths.partition_point(|&width| width <= weights.len())];
                self.terms.resize(weights.len(), f64x4::ZERO);
                for rows in split.test.chunks(4) {
                    // Lanes past the last row repeat it.
                    let [a, b, c, d] =
                        [0, 1, 2, 3].map(|lane| features.row(rows[lane.min(rows.len() - 1)] as usize));
                    for (j, term) in self.terms.iter_mut().enumerate() {
                        *term = f64x4::from_array([a[j], b[j], c[j], d[j]]);
                    }
                    factor.solve_lower_four(&mut self.terms);
                    let mut sum = f64x4::ZERO;
                    for (term, &weight) in self.terms.iter_mut().zip(weights) {
                        sum += *term * weight;
                        *term = sum;
                    }
                    for (own, width) in predictions.iter_mut().zip(widths) {
                        // Adding all four and dropping some is quicker than copying a varying number.
                        own.extend(self.terms[width - 1].to_array());
                        own.truncate(own.len() + rows.len() - 4);
                    }
                }
                widths.len()
            }
        }
    }
}
