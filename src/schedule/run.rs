//! One scenario's trials, cut into blocks and merged in order.
//!
//! The blocks depend on the scenario alone, so the digits do not depend on workers, pauses or pace. To stop
//! inside a block, its first trials are run as a *partial block*, which is shown but never merged for good.

use super::job::{Job, Part, Work};
use crate::study::Experiment;
use crate::tally::{Estimates, Tally};
use std::cell::OnceCell;

/// The nominal length of a full block. Early ones are shorter, so that a first result comes at once.
const BLOCK_NANOS: f64 = 3e6;
/// A run's first job is this short; later ones grow with the work done.
const FIRST_JOB_MILLIS: f64 = 3.0;
/// No longer job takes more than one part in this many of what is left, so that the workers end together.
const LAST_JOBS: f64 = 6.0;
/// Bounds the memory of blocks that wait for a slow worker's earlier one.
const MOST_WAITING: usize = 512;

const UNCONVERGED: &str = "the solver stopped short of the best fit in some trials; a larger λ helps";

pub struct Run {
    pub experiment: Experiment,
    pub budget: u64,
    /// Nominal nanoseconds for a trial.
    pub cost: f64,
    pub(super) keeps_rows: bool,
    /// The scenario without its budget.
    pub(super) identity: String,
    merged: Tally,
    merged_to: u64,
    unconverged: bool,
    issued_to: u64,
    /// The end of the last partial block that was asked for, and whether it is still out.
    partial_asked: (u64, bool),
    waiting: Vec<Part>,
    /// The merged blocks with a partial block on top, and its end.
    with_partial: Option<(u64, Tally)>,
    /// Only a run that keeps rows has one.
    history: Vec<(u64, Estimates)>,
    estimates: OnceCell<Estimates>,
}

impl Run {
    pub(super) fn new(experiment: Experiment, budget: u64, keeps_rows: bool) -> Self {
        Self {
            budget,
            cost: experiment.study.cost(),
            keeps_rows,
            identity: experiment.scenario.run_query().without("trials").to_string(),
            experiment,
            merged: Tally::default(),
            merged_to: 0,
            unconverged: false,
            issued_to: 0,
            partial_asked: (0, false),
            waiting: Vec::new(),
            with_partial: None,
            history: Vec::new(),
            estimates: OnceCell::new(),
        }
    }

    pub fn trials(&self) -> u64 {
        self.with_partial.as_ref().map_or(self.merged_to, |shown| shown.0)
    }

    pub fn is_complete(&self) -> bool {
        self.trials() == self.budget
    }

    pub fn tally(&self) -> &Tally {
        self.with_partial.as_ref().map_or(&self.merged, |shown| &shown.1)
    }

    /// Empty before the first trial.
    pub fn estimates(&self) -> &Estimates {
        let study = &self.experiment.study;
        self.estimates.get_or_init(|| {
            let mut estimates =
                if self.trials() == 0 { Estimates::default() } else { study.estimates(self.tally()) };
            if self.unconverged {
                estimates.caution_all(UNCONVERGED);
            }
            estimates
        })
    }

    /// The estimates at growing numbers of trials, up to the present ones.
    pub fn steps(&self) -> Vec<(u64, &Estimates)> {
        let earlier = self.history.iter().filter(|step| step.0 < self.trials()).map(|step| (step.0, &step.1));
        earlier.chain([(self.trials(), self.estimates())]).collect()
    }

    /// Lengths are powers of two, so blocks stay aligned with groups of SIMD lanes.
    fn block_end(&self, start: u64) -> u64 {
        start + (1 << (start / 2).min((BLOCK_NANOS / self.cost) as u64).max(1).ilog2())
    }

    pub(super) fn millis_issued(&self) -> f64 {
        self.issued_to.max(self.partial_asked.0) as f64 * self.cost / 1e6
    }

    pub(super) fn has_work(&self, limit: u64) -> bool {
        let target = self.budget.min(limit);
        if self.block_end(self.issued_to) <= target {
            return self.waiting.len() < MOST_WAITING;
        }
        let (asked, out) = self.partial_asked;
        target > self.trials() && !out && asked != target && self.block_start(target) < target
    }

    /// The last edge between blocks at or before `trial`.
    fn block_start(&self, trial: u64) -> u64 {
        let edges = std::iter::successors(Some(self.merged_to), |&edge| Some(self.block_end(edge)));
        edges.take_while(|&edge| edge <= trial).last().unwrap_or(trial)
    }

    pub(super) fn issue(&mut self, id: u64, millis: f64, limit: u64) -> Job {
        let target = self.budget.min(limit);
        let ramp = self.millis_issued().min(self.millis_to(target) / LAST_JOBS).max(FIRST_JOB_MILLIS);
        let room = millis.min(ramp) * 1e6 / self.cost;
        let mut edges = vec![self.issued_to];
        loop {
            let end = self.block_end(self.issued_to);
            if end > target || (edges.len() > 1 && (end - edges[0]) as f64 > room) {
                break;
            }
            edges.push(end);
            self.issued_to = end;
        }
        if edges.len() == 1 {
            edges = vec![self.block_start(target), target];
            self.partial_asked = (target, true);
        }
        let millis = (edges[edges.len() - 1] - edges[0]) as f64 * self.cost / 1e6;
        Job {
            id,
            scenario: self.identity.clone(),
            millis,
            work: Work::Trials { edges, keep_rows: self.keeps_rows },
        }
    }

    /// Nominal milliseconds for the trials below `trials` that nobody has been asked for.
    pub(super) fn millis_to(&self, trials: u64) -> f64 {
        trials.min(self.budget).saturating_sub(self.issued_to) as f64 * self.cost / 1e6
    }

    /// Runs the whole blocks below `trials` that nobody has been asked for, with no job. True if there were any.
    pub(super) fn work_here(&mut self, trials: u64) -> bool {
        let first = self.issued_to;
        while self.block_end(self.issued_to) <= trials.min(self.budget) {
            let (start, end) = (self.issued_to, self.block_end(self.issued_to));
            // A worker meets the same failure, and reports it.
            let Ok(part) = Part::run(&mut self.experiment, start, end, self.keeps_rows) else { break };
            self.receive(vec![part]);
            self.issued_to = end;
        }
        self.issued_to > first
    }

    pub(super) fn receive(&mut self, parts: Vec<Part>) {
        if parts.iter().any(|part| part.end != self.block_end(part.start)) {
            self.partial_asked.1 = false;
        }
        for part in parts {
            let place =
                self.waiting.partition_point(|other| (other.start, other.end) <= (part.start, part.end));
            self.waiting.insert(place, part);
        }
    }

    /// Merges what has come, in order and up to the limit. True if more trials are now shown.
    pub(super) fn advance(&mut self, limit: u64) -> bool {
        let (target, before) = (self.budget.min(limit), self.trials());
        let mut used = 0;
        while let Some(part) =
            self.waiting.get(used).filter(|part| part.start <= self.merged_to && part.end <= target)
        {
            used += 1;
            if part.end <= self.trials() {
                continue;
            }
            self.unconverged |= part.unconverged;
            if part.end == self.block_end(part.start) {
                self.merged.merge(&part.tally);
                (self.merged_to, self.with_partial) = (part.end, None);
                if self.keeps_rows
                    && self.history.last().is_none_or(|last| part.end as f64 >= 1.1 * last.0 as f64)
                {
                    self.history.push((part.end, self.experiment.study.estimates(&self.merged)));
                }
            } else {
                let mut shown = self.merged.clone();
                shown.merge(&part.tally);
                self.with_partial = Some((part.end, shown));
            }
        }
        self.waiting.drain(..used);
        if self.trials() > before {
            self.estimates.take();
        }
        self.trials() > before
    }

    pub(super) fn continues(&self, earlier: &Run) -> bool {
        self.identity == earlier.identity
            && self.keeps_rows == earlier.keeps_rows
            && earlier.trials() <= self.budget
    }

    pub(super) fn take_over(&mut self, earlier: &Run) {
        (self.merged_to, self.issued_to) = (earlier.merged_to, earlier.merged_to);
        self.unconverged = earlier.unconverged;
        self.merged.clone_from(&earlier.merged);
        self.with_partial.clone_from(&earlier.with_partial);
        self.history.clone_from(&earlier.history);
    }
}
