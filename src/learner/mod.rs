//! Learning algorithms: one file each, and one row in [`LEARNERS`].

mod counting;
mod entropy;
mod erm;
mod folds;
mod knn;
pub mod linear;
mod majority;
mod memorise;
mod model;
mod parity;
mod ridge;
mod shortcut;
mod sorting;
mod svr;
mod table;
mod tree;

pub use folds::{Folds, Sizes, refit_each_fold};
pub use model::Model;
pub use shortcut::Shortcut;

use crate::problem::{Hypothesis, Problem, Sample};
use crate::scenario::Reader;

pub static LEARNERS: &[&LearnerKind] = &[
    &ridge::KIND,
    &svr::KIND,
    &table::LOGISTIC,
    &knn::KIND,
    &entropy::KIND,
    &erm::KIND,
    &tree::KIND,
    &majority::KIND,
    &parity::KIND,
    &memorise::KIND,
];

/// Reads a learner's own parameters, for one problem.
pub type ReadLearner = fn(&mut Reader, &dyn Problem, Sizes) -> Box<dyn Learner>;

pub struct LearnerKind {
    pub name: &'static str,
    pub title: &'static str,
    /// One sentence on what it does.
    pub does: &'static str,
    /// What theory predicts for it.
    pub theory: &'static str,
    /// The problems that it works on. The first is its default.
    pub problems: &'static [(&'static str, ReadLearner)],
}

/// What can be proved about a learner at given sizes.
#[derive(Default)]
pub struct Theory {
    /// M, the largest possible loss.
    pub loss_bound: Option<f64>,
    /// A proven constant of uniform stability at training size N.
    pub uniform_stability: Option<f64>,
    /// Estimates that are known exactly, by name.
    pub closed_forms: Vec<(&'static str, f64)>,
    /// Why averages or their errors may not exist.
    pub heavy_tails: Option<&'static str>,
}

impl Theory {
    pub fn bounded(loss_bound: f64) -> Self {
        Self { loss_bound: Some(loss_bound), ..Self::default() }
    }

    /// Adds var(gen_1) and the covariance, with all that follows from them by Equation 1.
    pub fn with_moments(mut self, sizes: Sizes, variance: f64, covariance: f64) -> Self {
        let k = sizes.k as f64;
        let of_mean = (variance + (k - 1.0) * covariance) / k;
        let ratio = k * of_mean / variance;
        let forms =
            [("var_gen_1", variance), ("cov_12", covariance), ("var_gen_cv", of_mean), ("ratio", ratio)];
        self.closed_forms.extend(forms);
        self
    }

    pub fn with(mut self, name: &'static str, value: f64) -> Self {
        self.closed_forms.push((name, value));
        self
    }

    pub fn closed_form(&self, name: &str) -> Option<f64> {
        self.closed_forms.iter().find(|form| form.0 == name).map(|form| form.1)
    }
}

/// A learner keeps only scratch space between calls: no result may depend on an earlier trial.
pub trait Learner {
    /// The plain fit, which every faster path is tested against.
    fn fit(&mut self, problem: &dyn Problem, train: &Sample, hypothesis: &mut Hypothesis);

    /// The hypothesis that `train` gave, as points of the problem's stage.
    fn sketch(&mut self, problem: &dyn Problem, _train: &Sample, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        problem.sketch(hypothesis)
    }

    /// Nominal nanoseconds for one fit and its error rate. It sizes blocks, so roughly right is enough.
    fn fit_cost(&self, size: usize) -> f64;

    /// Fills `folds` from the k·n examples. Override this to share work among the folds.
    fn cross_validate(&mut self, problem: &dyn Problem, sample: &Sample, folds: &mut Folds) {
        refit_each_fold(self, problem, sample, folds);
    }

    fn cross_validation_cost(&self, sizes: Sizes) -> f64 {
        (sizes.k + 1) as f64 * self.fit_cost(sizes.training())
    }

    /// A way to run whole trials faster still, if there is one for these settings.
    fn shortcut(&self, _problem: &dyn Problem, _sizes: Sizes) -> Option<Box<dyn Shortcut>> {
        None
    }

    fn theory(&self, sizes: Sizes) -> Theory;
}
