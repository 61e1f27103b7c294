//! Learning algorithms: one file each, and one row in [`LEARNERS`]. None knows of folds or of scores.

mod algorithm;
pub mod boost;
mod class_scores;
pub mod cost;
mod counting;
mod entropy;
mod erm;
pub mod forest;
pub mod knn;
pub mod lasso;
pub mod linear;
pub mod logistic;
mod majority;
mod memorise;
mod parity;
mod partial;
mod pipeline;
pub mod ridge;
mod sklearn;
pub mod sorted;
mod spec;
pub mod stepwise;
mod svr;
mod theory;
pub mod tree;

pub use algorithm::{Algorithm, SuppliedLearner};
use class_scores::ClassScores;
pub use cost::Cost;
pub use partial::Partial;
pub use pipeline::Pipeline;
pub use sklearn::Sklearn;
pub use spec::LearnerSpec;
pub use theory::Theory;

use crate::metric::Loss;
use crate::problem::{Domain, Hypothesis, Problem};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Sample, Subset, Task};
use crate::scenario::{Form, Query};
use std::any::Any;

pub static LEARNERS: &[&LearnerKind] = &[
    &ridge::KIND,
    &svr::KIND,
    &logistic::KIND,
    &knn::KIND,
    &entropy::KIND,
    &erm::KIND,
    &tree::KIND,
    &forest::KIND,
    &boost::KIND,
    &lasso::KIND,
    &stepwise::KIND,
    &majority::KIND,
    &parity::KIND,
    &memorise::KIND,
];

pub struct LearnerKind {
    pub name: &'static str,
    pub title: &'static str,
    /// One sentence on what it does.
    pub does: &'static str,
    /// What theory predicts for it.
    pub theory: &'static str,
    /// What it can fit. The first gives its default problem.
    pub domains: &'static [Domain],
    pub predicts: Task,
    pub python: Sklearn,
    pub traits: &'static [Trait],
    /// Declares its own keys.
    pub keys: fn(&mut Form, Scope),
    /// Makes it from the checked values of those keys. It leaves heavy set-up until it fits.
    pub build: fn(&Query, Scope) -> Box<dyn Learner>,
}

/// What a lab may have to allow for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    /// It has no intercept and a tube of fixed width, so a table's target is standardised for it.
    NeedsStandardTarget,
    /// Its fit depends on its random stream.
    Randomised,
    /// One changed row can flip its prediction for a whole region.
    Unstable,
    /// It does not look at the inputs.
    Baseline,
    /// It looks a table's rows up by their `origin`, so it needs no encoding of them.
    ReadsTable,
    /// It gives the class that it names a probability of 1.
    HasNoProbabilities,
    /// A fit takes about a hundred times as long as other learners' fits.
    Slow,
    /// For numbers, [`Learner::degrees_of_freedom`] is defined.
    HasDegreesOfFreedom,
    /// It illustrates the papers' theory, so only their labs offer it.
    ForPapers,
}

impl LearnerKind {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

/// The samples that a learner is about to meet, for its limits and its costs.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub domain: Domain,
    /// Numbers in each input.
    pub width: usize,
    /// Zero for numbers.
    pub classes: usize,
    pub examples: usize,
    /// How many of them can differ: fewer, where a small table is drawn from with replacement.
    pub distinct: usize,
    /// How many values an input can have, where those are few: the sentences of a language.
    pub levels: usize,
    /// The smallest training set.
    pub training: usize,
    /// The rough size of the target's standard deviation, for hyperparameters that have the target's units.
    pub deviation: f64,
}

impl Scope {
    pub fn new(domain: Domain, width: usize, classes: usize, examples: usize, training: usize) -> Self {
        Self { domain, width, classes, examples, distinct: examples, levels: 0, training, deviation: 1.0 }
    }

    pub fn usual_loss(self) -> Loss {
        if self.classes == 0 { Loss::Squared } else { Loss::ZeroOne }
    }
}

/// Why a model could not be fitted or used, as a sentence for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct FitError(pub String);

pub type Fallible<T = ()> = Result<T, FitError>;

/// A learner keeps only scratch space between samples: no fit may depend on an earlier sample or fit.
pub trait Learner: Any {
    /// Does what fits to parts of this sample can share, such as a sort. It must not change any fit.
    fn prepare(&mut self, _sample: &Sample) {}

    /// Says that each fit to the prepared sample will also be asked about these examples. It must not change any fit.
    fn expect(&mut self, _examples: &dyn Fn() -> Option<Sample>) {}

    /// Fits at least one example of the sample that was last prepared.
    fn fit(&mut self, train: Subset, stream: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible;

    /// For a sample of `examples`, of which each fit leaves out `left_out`.
    fn cost(&self, examples: f64, left_out: f64) -> Cost;

    /// The loss that it is judged by unless another is asked for, if that is not the usual one.
    fn own_loss(&self) -> Option<Loss> {
        None
    }

    /// False once a solver has stopped short of the optimum.
    fn has_converged(&self) -> bool {
        true
    }

    /// The effective number of parameters, for AIC and BIC, of the latest fit, which was to all of `sample`.
    fn degrees_of_freedom(&mut self, _sample: &Sample, _fit: &Hypothesis) -> Option<f64> {
        None
    }

    /// What can be proved of it, under its own loss.
    fn theory(&self, problem: &dyn Problem, _folds: EqualFolds) -> Theory {
        Theory::within_labels(problem)
    }
}

/// A learner whose fit passes through the fits at the simpler values of one hyperparameter, its stages.
pub trait Staged: Learner {
    /// As much of [`Learner::prepare`] as `start` needs.
    fn load(&mut self, sample: &Sample) {
        self.prepare(sample);
    }

    fn start(&mut self, train: Subset, hypothesis: &mut Hypothesis);

    /// Goes on to a later stage, with the training set and the hypothesis that it started with.
    fn advance(&mut self, train: Subset, stage: f64, hypothesis: &mut Hypothesis);

    fn fit_to(&mut self, train: Subset, stage: f64, hypothesis: &mut Hypothesis) -> Fallible {
        self.start(train, hypothesis);
        self.advance(train, stage, hypothesis);
        Ok(())
    }
}

impl dyn Learner {
    pub fn as_kind<L: Learner>(&self) -> Option<&L> {
        (self as &dyn Any).downcast_ref()
    }
}

/// What `count` targets that add up to `sum` predict: their majority (a tie is a coin), or their mean.
#[inline]
pub fn consensus(classes: usize, sum: f64, count: f64) -> f64 {
    if classes == 0 {
        sum / count
    } else {
        0.5 * f64::from(u8::from(2.0 * sum > count) + u8::from(2.0 * sum >= count))
    }
}
