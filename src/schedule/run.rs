//! One scenario's work, and its results so far.

use super::job::{Job, Output};
use super::trials::Trials;
use crate::lab::evaluate::Leaderboard;
use crate::study::{Experiment, Study};
use crate::tally::{Estimates, Tally};
use std::any::Any;

/// Cuts a run into jobs and merges what comes back: a simulation's tallies, or an evaluation's held-out predictions.
/// `limit` is the number of trials at which the user has paused.
pub trait Progress: Any {
    /// The trials, or the fits of one model, that are in.
    fn count(&self) -> u64;

    fn is_complete(&self) -> bool;

    /// Why a fit failed, if one did.
    fn failure(&self) -> Option<String>;

    fn estimates(&self, study: &Study) -> &Estimates;

    fn workload(&self) -> Workload;

    /// The next job, of about `millis`. Called only if it has work.
    fn issue(&mut self, millis: f64, limit: u64) -> Job;

    fn has_work(&self, limit: u64) -> bool;

    fn receive(&mut self, output: Output);

    /// Brings the results up to date with what has been received. True if they changed.
    fn advance(&mut self, study: &Study, limit: u64) -> bool;

    /// Copies the results of an earlier run that also hold for this one.
    fn take_over(&mut self, earlier: &dyn Any);

    /// Accepts a job that an earlier run handed out, if this run needs the same work.
    fn adopt(&mut self, _job: &Job) -> bool {
        false
    }
}

/// In nominal milliseconds.
#[derive(Default)]
pub struct Workload {
    pub issued: f64,
    pub done: f64,
    pub total: f64,
}

pub struct Run {
    pub experiment: Experiment,
    pub budget: u64,
    pub(super) progress: Box<dyn Progress>,
}

impl Run {
    /// A run that is not `detailed` gives only its estimates.
    pub(super) fn new(experiment: Experiment, budget: u64, detailed: bool) -> Self {
        let progress: Box<dyn Progress> = match &experiment.study {
            Study::Simulation(_) => Box::new(Trials::new(&experiment, budget, detailed)),
            Study::Evaluation(protocol) => Box::new(Leaderboard::new(&experiment, protocol, detailed)),
        };
        Self { experiment, budget, progress }
    }

    pub fn progress_as<P: Progress>(&self) -> Option<&P> {
        (&*self.progress as &dyn Any).downcast_ref()
    }

    pub fn trials(&self) -> u64 {
        self.progress.count()
    }

    pub fn has_begun(&self) -> bool {
        self.progress.workload().done > 0.0
    }

    pub fn is_complete(&self) -> bool {
        self.progress.is_complete()
    }

    /// Empty before the first trial.
    #[inline(never)]
    pub fn estimates(&self) -> &Estimates {
        self.progress.estimates(&self.experiment.study)
    }

    /// Why a simulation cannot go on. Leaving out a failed trial would bias its estimates.
    pub fn stopped_by(&self) -> Option<String> {
        self.progress_as::<Trials>()?.failure()
    }

    /// Empty unless it is a simulation.
    #[inline(never)]
    pub fn tally(&self) -> &Tally {
        static EMPTY: Tally = Tally { groups: Vec::new(), rows: Vec::new() };
        self.progress_as().map_or(&EMPTY, Trials::tally)
    }

    /// Where a trial chooses among values of a parameter: each value, and what was measured of it.
    #[inline(never)]
    pub fn candidates(&self) -> Vec<(f64, Estimates)> {
        let simulation = self.experiment.study.simulation().filter(|_| self.has_begun());
        let mut candidates = simulation.map_or(Vec::new(), |simulation| simulation.candidates(self.tally()));
        candidates
            .iter_mut()
            .for_each(|candidate| self.experiment.study.caution_heavy_noise(&mut candidate.1));
        candidates
    }

    /// The estimates at growing numbers of trials, up to the present ones.
    pub fn steps(&self) -> Vec<(u64, &Estimates)> {
        let history = self.progress_as::<Trials>().into_iter().flat_map(|trials| &trials.history);
        let earlier = history.filter(|step| step.0 < self.trials()).map(|step| (step.0, &step.1));
        earlier.chain([(self.trials(), self.estimates())]).collect()
    }
}
