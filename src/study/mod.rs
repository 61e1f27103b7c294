//! Labs, and the studies that their scenarios describe.

mod announce;
mod cross_validation;
pub mod enough_folds;
pub mod example_fits;
mod experiment;
pub mod gen_errors;
mod heavy_noise;
pub mod metrics;
mod reconcile;
pub mod replacement;
mod replay;
pub mod setup;
pub mod sizes;
pub mod statistics;
mod sweep;
pub mod table_error;
mod tables;

pub use cross_validation::{CrossValidation, CrossValidationSettings};
pub use experiment::{Build, Checked, Experiment, simulation};
pub use gen_errors::Rounding;
pub use metrics::Metrics;
#[cfg(any(target_arch = "wasm32", test))]
pub use reconcile::Settings;
pub use replay::{Replay, Scene};
pub use setup::{Role, SimulationSetup};

use crate::figure::{Context, FigureKind, Headline, Preset};
use crate::lab::evaluate::Protocol;
use crate::learner::Fallible;
use crate::problem::Problem;
use crate::scenario::Form;
use crate::schedule::Run;
use crate::tally::{Estimates, Tally};
use crate::validate::Validator;
use serde::Serialize;
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

pub struct Lab {
    pub name: &'static str,
    pub title: &'static str,
    /// What it answers, in a few words, for the navigation.
    pub question: &'static str,
    /// In page order. The first screen has the lead figure and up to two side ones.
    pub figures: fn(&Experiment) -> Vec<FigureKind>,
    /// Called only once the main run has a result.
    pub headline: fn(&Context, &Run) -> Headline,
    pub presets: &'static [Preset],
    /// The same scenario in scikit-learn, if that has a counterpart.
    pub script: Option<crate::python::Write>,
    pub section: Section,
    pub default_trials: f64,
    /// The key that the page's figures sweep when the scenario names none, if any of them sweeps.
    pub axis: Option<&'static str>,
    /// Declares its keys, and gives what builds the study from their checked values.
    pub keys: fn(&mut Form) -> Build,
}

/// The menu that a lab is in.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Papers,
    Practice,
    Table,
}

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub problem: &'a dyn Problem,
    pub validators: &'a [Validator],
    /// The examples that a typical fit sees.
    pub training: usize,
}

/// A study is built for every slider move and every job, so it leaves heavy set-up until it runs.
pub enum Study {
    /// Draws many samples from a problem whose truth is known.
    Simulation(Box<dyn Simulation>),
    /// Cross-validates some models on a table's own rows.
    Evaluation(Rc<Protocol>),
}

impl Study {
    pub fn simulation(&self) -> Option<&dyn Simulation> {
        if let Self::Simulation(simulation) = self { Some(&**simulation) } else { None }
    }

    pub fn evaluation(&self) -> Option<&Rc<Protocol>> {
        if let Self::Evaluation(protocol) = self { Some(protocol) } else { None }
    }

    /// What its work is counted in.
    pub fn unit(&self) -> &'static str {
        self.simulation().map_or("fold", |_| "trial")
    }

    /// Nominal nanoseconds for one unit.
    #[inline(never)]
    pub fn cost(&self) -> f64 {
        match self {
            Self::Simulation(simulation) => simulation.cost(),
            Self::Evaluation(protocol) => protocol.models.iter().map(|model| model.cost(protocol)).sum(),
        }
    }

    #[inline(never)]
    pub fn subject(&self) -> Option<Subject<'_>> {
        match self {
            Self::Simulation(simulation) => simulation.subject(),
            Self::Evaluation(protocol) => {
                Some(Subject { problem: &*protocol.source, validators: &[], training: protocol.training() })
            }
        }
    }

    pub fn about(&self) -> Vec<(&str, &str)> {
        match self {
            Self::Simulation(simulation) => simulation.about(),
            Self::Evaluation(protocol) => protocol.about(),
        }
    }
}

pub trait Simulation: Any {
    /// Nominal nanoseconds for one trial. It fixes the blocks, so it must depend on the scenario alone.
    fn cost(&self) -> f64;

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally>;

    /// Called only with at least one trial.
    fn estimates(&self, tally: &Tally) -> Estimates;

    /// Where a trial chooses among values of a parameter: each value, and what was measured of it.
    fn candidates(&self, _tally: &Tally) -> Vec<(f64, Estimates)> {
        Vec::new()
    }

    /// One trial of the run in full, to draw. A search moves `request.trial` on to the trial that it finds.
    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene>;

    /// What it cross-validates, if anything. Tables, their warnings and solvers' cautions all follow from this.
    fn subject(&self) -> Option<Subject<'_>> {
        None
    }

    /// False once a solver has stopped short of its optimum.
    fn has_converged(&self) -> bool {
        self.subject().iter().flat_map(|subject| subject.validators).all(|it| it.learner.has_converged())
    }

    /// A key that says more than the lab's usual axis does, with these settings.
    fn axis(&self) -> Option<&'static str> {
        None
    }

    /// Whether a trial is by its nature so slow that the runs behind a figure need more than the usual time.
    fn has_slow_trials(&self) -> bool {
        self.subject().is_some_and(|subject| subject.problem.rows().is_some())
    }

    /// Titled sentences for the page.
    fn about(&self) -> Vec<(&str, &str)>;
}

/// Samples of distinct rows from one table overlap, so they vary less than fresh samples would. A variance between
/// samples is therefore measured on two that share no row, on one trial in this many.
pub const DISJOINT_EVERY: u64 = 4;

/// The most examples that a picture of one trial shows.
pub const SHOWN_EXAMPLES: usize = 600;
