//! Forward selection: adds the feature that lowers the least-squares training error most, until it has `keep`.

use super::cost::{CALL, PRODUCT, STEP};
use super::linear::{Basis, Design, Gram, non_zero_weights};
use super::{Cost, Fallible, Learner, LearnerKind, Scope, Sklearn, Staged, Theory, Trait, ridge};
use crate::problem::{Domain, Hypothesis, Problem};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Sample, Subset, Task, add_scaled, dot, zeroed};
use crate::scenario::params::{DEGREE, KEEP};
use crate::scenario::{Group, Param};

pub static KIND: LearnerKind = LearnerKind {
    name: "stepwise",
    title: "Forward selection",
    does: "Starts with no features and adds one at a time, always the feature that lowers the training error most. \
           It fits the chosen features by least squares. It is also called forward stepwise selection.",
    theory: "Kale, Kumar and Vassilvitskii prove nothing about forward selection. One changed example can change \
             which features are chosen, so it is less stable than ridge regression.",
    domains: &[Domain::Curve, Domain::Linear, Domain::Table],
    predicts: Task::Numbers,
    python: Sklearn::new("ForwardSelection(«keep», fit_intercept=«intercept»)"),
    traits: &[Trait::HasDegreesOfFreedom],
    keys: |form, scope| {
        let features = Basis::degree_key(form, scope);
        form.count(FEATURES.at_most(features as f64, "there are no more features than that"));
        form.list_after(&form.full_key(DEGREE.key), &form.full_key(KEEP.key));
    },
    build: |values, scope| Box::new(Stepwise::new(values.count(KEEP.key), Basis::new(values, scope), scope)),
};

const FEATURES: Param = KEEP
    .described("Features kept", "How many features forward selection adds to the model.")
    .group(Group::More)
    .default(3.0)
    .slider(1.0, 20.0, 1.0)
    .sweep(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 15.0, 20.0]);
/// Gains that differ by less than this share are tied, and the first feature is added. A feature with less than
/// this share of its sum of squares left is a combination of the chosen ones.
const ROUNDING: f64 = 1e-9;

/// It grows a Cholesky factor of the Gram matrix, with the best feature as each pivot.
pub struct Stepwise {
    pub keep: usize,
    pub design: Design,
    gram: Gram,
    chosen: Vec<usize>,
    /// Each chosen feature adds a direction at right angles to the earlier ones. These are every feature's length
    /// along each direction in turn, and the target's.
    factor: Vec<f64>,
    target: Vec<f64>,
    /// The Gram matrix's sums, for the part of each feature that the chosen ones do not explain.
    squares: Vec<f64>,
    with_target: Vec<f64>,
    weights: Vec<f64>,
}

impl Stepwise {
    pub fn new(keep: usize, basis: Basis, scope: Scope) -> Self {
        let (design, gram) = (Design::new(basis), Gram::new(scope.domain == Domain::Table));
        let (chosen, factor, target, squares, with_target, weights) = Default::default();
        Self { keep, design, gram, chosen, factor, target, squares, with_target, weights }
    }

    /// None if no feature lowers the error by more than rounding.
    fn best_feature(&self) -> Option<usize> {
        let (mut best, mut to_beat) = (None, 1e-24 * dot(&self.target, &self.target));
        for (feature, (&square, &product)) in self.squares.iter().zip(&self.with_target).enumerate() {
            let whole = self.gram.squares[feature];
            if product * product > to_beat * square && square > ROUNDING * whole && whole > 0.0 {
                (best, to_beat) = (Some(feature), product * product / square * (1.0 + ROUNDING));
            }
        }
        best
    }

    fn add(&mut self, sample: &Sample, feature: usize) {
        let (features, start) = (self.design.matrix(sample), self.factor.len());
        self.factor.resize(start + features.width, 0.0);
        let (earlier, own) = self.factor.split_at_mut(start);
        self.gram.column(features, feature, own);
        earlier.chunks_exact(features.width).for_each(|earlier| add_scaled(own, -earlier[feature], earlier));
        let scale = 1.0 / self.squares[feature].sqrt();
        for (length, square) in own.iter_mut().zip(&mut self.squares) {
            *length *= scale;
            *square -= *length * *length;
        }
        let along = self.with_target[feature] * scale;
        add_scaled(&mut self.with_target, -along, own);
        self.squares[feature] = 0.0;
        self.target.push(along);
        self.chosen.push(feature);
    }
}

impl Staged for Stepwise {
    fn start(&mut self, train: Subset, _: &mut Hypothesis) {
        self.gram.select(self.design.matrix(train.sample), train);
        self.squares.clone_from(&self.gram.squares);
        self.with_target.clone_from(&self.gram.with_target);
        self.chosen.clear();
        self.factor.clear();
        self.target.clear();
    }

    fn advance(&mut self, train: Subset, keep: f64, hypothesis: &mut Hypothesis) {
        while self.chosen.len() < train.len().min(keep as usize)
            && let Some(feature) = self.best_feature()
        {
            self.add(train.sample, feature);
        }
        let Self { chosen, factor, target, weights, .. } = self;
        zeroed(weights, self.squares.len());
        for (step, lengths) in factor.chunks_exact(self.squares.len()).enumerate().rev() {
            let later: f64 = chosen[step + 1..].iter().map(|&it| lengths[it] * weights[it]).sum();
            weights[chosen[step]] = (target[step] - later) / lengths[chosen[step]];
        }
        self.design.write(train.sample, weights, self.gram.intercept(weights), hypothesis);
    }
}

impl Learner for Stepwise {
    fn prepare(&mut self, sample: &Sample) {
        self.design.fill(sample);
        self.gram.load(self.design.matrix(sample), &sample.y);
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.fit_to(train, self.keep as f64, hypothesis)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (width, basis) = (self.design.basis.width(), self.design.basis.cost(examples));
        let steps = (self.keep.min(width) as f64).min(examples - left_out);
        let (loading, summing) = Gram::cost(width, examples, left_out, steps);
        let fitting = summing + steps * (CALL + width as f64 * (2.0 * STEP + 0.5 * PRODUCT * steps));
        Cost { preparing: basis.preparing + loading, fitting, ..basis }
    }

    fn degrees_of_freedom(&mut self, _: &Sample, fit: &Hypothesis) -> Option<f64> {
        non_zero_weights(fit)
    }

    fn theory(&self, problem: &dyn Problem, folds: EqualFolds) -> Theory {
        ridge::heavy_tails(problem, self.keep.min(self.design.basis.width()), 0.0, folds)
    }
}
