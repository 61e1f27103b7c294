//! A simulation's trials, cut into blocks and merged in order.
//!
//! The blocks depend on the scenario alone, so the digits do not depend on workers, pauses or pace. To stop
//! inside a block, its first trials are run as a *partial block*, which is shown but never merged for good.

use super::job::{Block, Job, Output, Work};
use super::run::{Progress, Workload};
use crate::study::{Experiment, Study};
use crate::tally::{Estimates, Tally};
use std::any::Any;
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// The nominal length of a full block. Early ones are shorter, so that a first result comes at once.
const BLOCK_MILLIS: f64 = 3.0;
/// A run's first job is this short; later ones grow with the work done.
const FIRST_JOB_MILLIS: f64 = 3.0;
/// No longer job takes more than one part in this many of what is left, so that the workers end together.
const LAST_JOBS: f64 = 6.0;
/// Bounds the memory of blocks that wait for a slow worker's earlier one.
const MOST_WAITING: usize = 512;

const UNCONVERGED: &str =
    "in some trials the optimiser stopped before it reached the best fit; a larger λ would help";

#[derive(Default)]
pub struct Trials {
    /// Without its number of trials.
    pub scenario: String,
    budget: u64,
    /// Nominal nanoseconds for a trial.
    cost: f64,
    /// It keeps raw rows, and the history of its estimates.
    pub detailed: bool,
    merged: Tally,
    merged_to: u64,
    unconverged: bool,
    failure: Option<String>,
    issued_to: u64,
    /// The end of the last partial block that was asked for, and whether it is still out.
    partial_asked: (u64, bool),
    /// By their first trial and their end.
    waiting: BTreeMap<(u64, u64), Block>,
    /// The merged blocks with a partial block on top, and its end.
    with_partial: Option<(u64, Tally)>,
    pub history: Vec<(u64, Estimates)>,
    estimates: OnceCell<Estimates>,
}

fn estimates_of(study: &Study, tally: &Tally) -> Estimates {
    let mut estimates = study.simulation().map(|simulation| simulation.estimates(tally)).unwrap_or_default();
    study.caution_heavy_noise(&mut estimates);
    estimates
}

impl Trials {
    pub fn new(experiment: &Experiment, budget: u64, detailed: bool) -> Self {
        let scenario = experiment.scenario.run_query().without("trials").to_string();
        Self { scenario, budget, cost: experiment.study.cost(), detailed, ..Self::default() }
    }

    pub fn tally(&self) -> &Tally {
        self.with_partial.as_ref().map_or(&self.merged, |shown| &shown.1)
    }

    fn millis(&self, trials: u64) -> f64 {
        trials as f64 * self.cost / 1e6
    }

    /// Nominal milliseconds for the trials below `trials` that nobody has been asked for.
    pub fn millis_to(&self, trials: u64) -> f64 {
        self.millis(trials.min(self.budget).saturating_sub(self.issued_to))
    }

    /// Lengths are powers of two, so blocks stay aligned with groups of SIMD lanes.
    fn block_end(&self, start: u64) -> u64 {
        start + (1 << (start / 2).min((BLOCK_MILLIS * 1e6 / self.cost) as u64).max(1).ilog2())
    }

    /// The edges between blocks from the one at `start`, as far as trial `last`.
    fn edges(&self, start: u64, last: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(start), move |&edge| Some(self.block_end(edge)).filter(|&end| end <= last))
    }

    /// The last edge between blocks at or before `trial`.
    fn block_start(&self, trial: u64) -> u64 {
        self.edges(self.merged_to, trial).last().unwrap_or(trial).min(trial)
    }

    /// A job for the whole blocks below `trials` that nobody has been asked for, if there are any.
    pub fn issue_blocks(&mut self, trials: u64) -> Option<Job> {
        let edges: Vec<u64> = self.edges(self.issued_to, trials.min(self.budget)).collect();
        self.issued_to = *edges[1..].last()?;
        Some(self.job(edges))
    }

    fn job(&self, edges: Vec<u64>) -> Job {
        let millis = self.millis(edges[edges.len() - 1] - edges[0]);
        Job::new(&self.scenario, millis, Work::Trials { edges, keep_rows: self.detailed })
    }
}

impl Progress for Trials {
    fn count(&self) -> u64 {
        self.with_partial.as_ref().map_or(self.merged_to, |shown| shown.0)
    }

    fn is_complete(&self) -> bool {
        self.count() == self.budget
    }

    fn failure(&self) -> Option<String> {
        self.failure.clone()
    }

    fn estimates(&self, study: &Study) -> &Estimates {
        self.estimates.get_or_init(|| {
            let mut estimates =
                if self.count() == 0 { Estimates::default() } else { estimates_of(study, self.tally()) };
            if self.unconverged {
                estimates.caution_all(UNCONVERGED);
            }
            estimates
        })
    }

    fn workload(&self) -> Workload {
        let issued = self.millis(self.issued_to.max(self.partial_asked.0));
        Workload { issued, done: self.millis(self.count()), total: self.millis(self.budget) }
    }

    fn has_work(&self, limit: u64) -> bool {
        let (target, (asked, out)) = (self.budget.min(limit), self.partial_asked);
        match self.failure {
            Some(_) => false,
            None if self.block_end(self.issued_to) <= target => self.waiting.len() < MOST_WAITING,
            None => target > self.count() && !out && asked != target && self.block_start(target) < target,
        }
    }

    fn issue(&mut self, millis: f64, limit: u64) -> Job {
        let target = self.budget.min(limit);
        let ramp = self.workload().issued.min(self.millis_to(target) / LAST_JOBS).max(FIRST_JOB_MILLIS);
        let room = (millis.min(ramp) / self.millis(1)) as u64;
        let end = self.issued_to.saturating_add(room).max(self.block_end(self.issued_to));
        self.issue_blocks(end.min(target)).unwrap_or_else(|| {
            self.partial_asked = (target, true);
            self.job(vec![self.block_start(target), target])
        })
    }

    fn receive(&mut self, output: Output) {
        let Output::Blocks(blocks) = output else { return };
        for block in blocks {
            self.partial_asked.1 &= block.end == self.block_end(block.start);
            self.waiting.insert((block.start, block.end), block);
        }
    }

    /// Merging in order also means that a run stops at the same trial, however many workers it has.
    fn advance(&mut self, study: &Study, limit: u64) -> bool {
        let (target, before) = (self.budget.min(limit), self.count());
        while let Some(next) = self.waiting.first_entry().filter(|next| {
            self.failure.is_none() && next.get().start <= self.merged_to && next.get().end <= target
        }) {
            let Block { start, end, tally, unconverged } = next.remove();
            self.unconverged |= unconverged;
            match tally {
                _ if end <= self.count() => {}
                Err(why) => {
                    self.failure = Some(why);
                    return true;
                }
                Ok(tally) if end == self.block_end(start) => {
                    self.merged.merge(&tally);
                    (self.merged_to, self.with_partial) = (end, None);
                    if self.detailed
                        && self.history.last().is_none_or(|last| end as f64 >= 1.1 * last.0 as f64)
                    {
                        self.history.push((end, estimates_of(study, &self.merged)));
                    }
                }
                Ok(tally) => {
                    let mut shown = self.merged.clone();
                    shown.merge(&tally);
                    self.with_partial = Some((end, shown));
                }
            }
            self.estimates.take();
        }
        self.count() > before
    }

    /// A run that differs only in having more trials goes on from where the earlier one stopped.
    fn take_over(&mut self, earlier: &dyn Any) {
        let Some(earlier) = earlier.downcast_ref::<Self>().filter(|earlier| {
            (&earlier.scenario, earlier.detailed) == (&self.scenario, self.detailed)
                && (self.count()..=self.budget).contains(&earlier.count())
        }) else {
            return;
        };
        (self.merged_to, self.issued_to) = (earlier.merged_to, earlier.merged_to);
        self.unconverged = earlier.unconverged;
        self.merged.clone_from(&earlier.merged);
        self.with_partial.clone_from(&earlier.with_partial);
        self.history.clone_from(&earlier.history);
    }
}
