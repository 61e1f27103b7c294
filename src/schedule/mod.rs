//! Which job runs next, and which run its results go to. No I/O: the page and the CLI both carry the jobs.

mod head_start;
mod job;
mod report;
mod run;
mod sharing;
mod trials;
mod view;

pub use job::{Job, Output, Reply, Work};
pub use report::{FORMAT, Point, Report, VERSION};
pub use run::{Progress, Run, Workload};
pub use view::{RunRequest, View};

use crate::study::{Experiment, Replay, Scene};
use crate::supplied::Supplied;
use sharing::Bid;
use std::collections::BTreeMap;
use trials::Trials;

/// The limit of a schedule that is neither paused nor paced.
pub const NO_LIMIT: u64 = u64::MAX;
/// Pausing stops a job that is longer than this, and playing starts it again.
const STOPPED_MILLIS: f64 = 2000.0;

struct Slot {
    /// None for a run that is impossible, or too slow for its allowance.
    run: Option<Run>,
    /// Its share of the workers is proportional to this.
    priority: f64,
}

/// A job that is out, or whose worker died or was stopped.
struct PendingJob {
    job: Job,
    /// None for a replay.
    request: Option<RunRequest>,
    lost: bool,
}

#[derive(Default)]
pub struct Schedule {
    /// What the scenarios of its runs may name.
    pub supplied: Supplied,
    slots: BTreeMap<RunRequest, Slot>,
    pending: Vec<PendingJob>,
    /// No run shows more trials than this.
    limit: Option<u64>,
    last_id: u64,
    /// The job for the trial to draw, until a worker is asked for it.
    replay: Option<Job>,
    pub scene: Option<(Replay, Scene)>,
    failed_replay: Option<String>,
    /// Counts changes to anything that can be drawn.
    pub revision: u64,
}

impl Schedule {
    pub fn new(supplied: &Supplied) -> Self {
        Self { supplied: supplied.clone(), ..Self::default() }
    }

    fn limit(&self) -> u64 {
        self.limit.unwrap_or(NO_LIMIT)
    }

    /// Adds a run unless it is there, with all that it can take over from `earlier` runs.
    fn start(&mut self, request: RunRequest, priority: f64, earlier: &BTreeMap<RunRequest, Slot>) {
        self.slots.entry(request).or_insert_with_key(|request| {
            let mut run = request.start(&self.supplied);
            for earlier in earlier.values().filter_map(|slot| slot.run.as_ref()) {
                run.iter_mut().for_each(|run| run.progress.take_over(&*earlier.progress));
            }
            Slot { run, priority }
        });
    }

    /// Keeps just these runs, each with its priority. Those that were wanted before keep their results.
    pub fn plan(&mut self, requests: Vec<(RunRequest, f64)>) {
        let mut old = std::mem::take(&mut self.slots);
        for (request, priority) in requests {
            match old.remove(&request) {
                Some(slot) => drop(self.slots.insert(request, Slot { priority, ..slot })),
                None => self.start(request, priority, &old),
            }
        }
        self.pending.retain_mut(|PendingJob { job, request, .. }| {
            let Some(request) = request.as_mut().filter(|request| !self.slots.contains_key(request)) else {
                return true;
            };
            let adopts = |slot: &mut Slot| slot.run.as_mut().is_some_and(|run| run.progress.adopt(job));
            let heir = self.slots.iter_mut().find_map(|(heir, slot)| adopts(slot).then_some(heir));
            heir.map(|heir| request.clone_from(heir)).is_some()
        });
        self.set_limit(self.limit());
    }

    /// The same runs with the results that they have, and no limit. Its jobs are numbered on from `last_id`.
    pub fn copy(&self, last_id: u64) -> Self {
        let mut copy = Self { last_id, ..Self::new(&self.supplied) };
        self.slots.iter().for_each(|(request, slot)| copy.start(request.clone(), slot.priority, &self.slots));
        copy
    }

    /// Makes this the only main run, so that no figure leans on the last one. Call `plan` next.
    pub fn replace_main(&mut self, main: RunRequest) {
        let retired = self.slots.extract_if(.., |request, _| request.is_main() && *request != main).collect();
        self.start(main, 1.0, &retired);
    }

    /// Adds runs to the plan. True if any was new.
    #[inline(never)]
    pub fn extend(&mut self, requests: Vec<RunRequest>, priority: f64) -> bool {
        let before = self.slots.len();
        requests.into_iter().for_each(|request| self.start(request, priority, &BTreeMap::new()));
        self.slots.len() > before
    }

    #[inline(never)]
    pub fn run(&self, request: &RunRequest) -> Option<&Run> {
        self.slots.get(request)?.run.as_ref()
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.slots.values().filter_map(|slot| slot.run.as_ref())
    }

    fn main_runs(&self) -> impl Iterator<Item = (&RunRequest, &Run)> {
        self.slots
            .iter()
            .take_while(|(request, _)| request.is_main())
            .filter_map(|(request, slot)| Some((request, slot.run.as_ref()?)))
    }

    pub fn set_limit(&mut self, limit: u64) {
        self.limit = Some(limit);
        for pending in &mut self.pending {
            pending.lost |= pending.job.millis > STOPPED_MILLIS && pending.job.is_beyond(limit);
        }
        for run in self.slots.values_mut().filter_map(|slot| slot.run.as_mut()) {
            self.revision += u64::from(run.progress.advance(&run.experiment.study, limit));
        }
    }

    pub fn restart(&mut self) {
        self.pending.retain(|pending| pending.request.is_none());
        self.slots.iter_mut().for_each(|(request, slot)| slot.run = request.start(&self.supplied));
        self.revision += 1;
    }

    /// Asks for one trial to draw. The scene at hand stays until it comes.
    pub fn request_scene(&mut self, experiment: &Experiment, replay: Replay) {
        let (scenario, millis) = (experiment.scenario.run_query(), 4.0 * experiment.study.cost() / 1e6);
        self.replay = Some(Job::new(&scenario.to_string(), millis, Work::Replay(replay)));
    }

    /// Drops the scene and any request for one, because the scenario has changed.
    pub fn forget_scene(&mut self) {
        self.pending.retain(|pending| pending.request.is_some());
        (self.replay, self.scene, self.failed_replay) = (None, None, None);
    }

    fn launch(&mut self, job: Job, request: Option<RunRequest>) -> Job {
        self.last_id += 1;
        let job = Job { id: self.last_id, ..job };
        self.pending.push(PendingJob { job: job.clone(), request, lost: false });
        job
    }

    /// A job of about `millis`, or None if there is nothing to hand out now.
    pub fn next_job(&mut self, millis: f64) -> Option<Job> {
        let limit = self.limit();
        if let Some(at) =
            self.pending.iter().position(|pending| pending.lost && !pending.job.is_beyond(limit))
        {
            let PendingJob { job, request, .. } = self.pending.remove(at);
            return Some(self.launch(job, request));
        }
        self.next_replay().or_else(|| {
            let open = self.slots.iter_mut().filter_map(|(request, slot)| {
                Some((slot.priority, request, slot.run.as_mut().filter(|run| run.progress.has_work(limit))?))
            });
            let mut open: Vec<_> = open.collect();
            let bids: Vec<_> = open.iter().map(|(priority, _, run)| Bid::of(run, *priority)).collect();
            let (_, request, run) = open.swap_remove(sharing::next(&bids)?);
            let (job, request) = (run.progress.issue(millis, limit), request.clone());
            Some(self.launch(job, Some(request)))
        })
    }

    /// One replay at a time, so that a drag cannot queue them up, and only after a run's first job.
    pub fn next_replay(&mut self) -> Option<Job> {
        let is_unstarted = |(_, run): (_, &Run)| {
            run.progress.workload().issued == 0.0 && run.progress.has_work(self.limit())
        };
        if self.main_runs().any(is_unstarted) || self.pending.iter().any(|pending| pending.request.is_none())
        {
            return None;
        }
        self.replay.take().map(|job| self.launch(job, None))
    }

    /// Takes a reply in, unless its job is no longer wanted.
    pub fn accept(&mut self, reply: Reply) {
        let Some(position) = self.pending.iter().position(|pending| pending.job.id == reply.id) else {
            return;
        };
        let (request, limit) = (self.pending.remove(position).request, self.limit());
        if let Output::Scene(replay, scene) = reply.output {
            self.failed_replay = scene.as_ref().err().cloned();
            self.scene = scene.ok().map(|scene| (replay, scene));
            self.revision += 1;
        } else if let Some(run) = request.and_then(|request| self.slots.get_mut(&request)?.run.as_mut()) {
            run.progress.receive(reply.output);
            self.revision += u64::from(run.progress.advance(&run.experiment.study, limit));
        }
    }

    /// Hands a job out again, because its worker died.
    #[inline(never)]
    pub fn retry(&mut self, id: u64) {
        self.pending
            .iter_mut()
            .filter(|pending| pending.job.id == id)
            .for_each(|pending| pending.lost = true);
    }

    /// Treats the run that a job is for as impossible, and forgets its other jobs.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn give_up(&mut self, id: u64) {
        let Some(request) = self.pending.iter().find(|it| it.job.id == id).and_then(|it| it.request.clone())
        else {
            return;
        };
        self.pending.retain(|pending| pending.request.as_ref() != Some(&request));
        self.slots.entry(request).and_modify(|slot| slot.run = None);
    }

    pub fn wants(&self, id: u64) -> bool {
        self.pending.iter().any(|pending| pending.job.id == id && !pending.lost)
    }

    /// The share of all the wanted work that is done.
    pub fn progress(&self) -> f64 {
        let add = |(done, total), work: Workload| (done + work.done, total + work.total);
        let (done, total) = self.runs().map(|run| run.progress.workload()).fold((0.0, 0.0), add);
        if self.is_done() { 1.0 } else { done / f64::max(total, f64::MIN_POSITIVE) }
    }

    /// Whether every run with at least this priority has a result.
    pub fn has_begun(&self, priority: f64) -> bool {
        let urgent = self.slots.values().filter(|slot| slot.priority >= priority);
        urgent.filter_map(|slot| slot.run.as_ref()).all(Run::has_begun)
    }

    pub fn awaits_scene(&self) -> bool {
        self.replay.is_some() || self.pending.iter().any(|pending| pending.request.is_none())
    }

    /// Why some run or the scene cannot be finished.
    pub fn stopped_by(&self) -> Option<String> {
        self.runs().find_map(Run::stopped_by).or_else(|| self.failed_replay.clone())
    }

    /// Why a fit failed, in a run that may have gone on without it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn failure(&self) -> Option<String> {
        self.runs().find_map(|run| run.progress.failure())
    }

    /// Nothing is left to do below the limit.
    pub fn is_idle(&self) -> bool {
        self.replay.is_none()
            && self.pending.iter().all(|pending| pending.job.is_beyond(self.limit()))
            && self.runs().all(|run| !run.progress.has_work(self.limit()))
    }

    pub fn is_done(&self) -> bool {
        !self.awaits_scene() && self.runs().all(|run| run.is_complete() || run.stopped_by().is_some())
    }
}
