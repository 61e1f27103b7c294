//! Which trials run next, and merging them in order. No I/O: the page and the CLI both carry the jobs.

mod evaluation;
mod head_start;
mod job;
mod report;
mod run;
mod sharing;
mod view;

pub use job::{Job, Reply};
pub use report::{FORMAT, Point, Report, VERSION};
pub use run::Run;
pub use view::{View, Want};

use crate::study::{Experiment, Replay, Scene};
use crate::supplied::Supplied;
use job::{Outcome, Work};
use sharing::Bid;
use std::collections::BTreeMap;

/// Pausing stops a job that is longer than this, and playing starts it again.
const STOPPED_MILLIS: f64 = 2000.0;

struct Slot {
    /// None for a run that is impossible, or too slow for its allowance.
    run: Option<Run>,
    /// Its share of the workers is proportional to this.
    priority: f64,
}

/// A job that is out, or whose worker died or was stopped.
struct Flight {
    job: Job,
    /// None for a replay.
    want: Option<Want>,
    lost: bool,
}

pub struct Schedule {
    /// What the scenarios of its runs may name.
    pub supplied: Supplied,
    slots: BTreeMap<Want, Slot>,
    flights: Vec<Flight>,
    /// No run shows more trials than this.
    limit: u64,
    next_id: u64,
    /// The scenario and trial to draw, until a worker is asked for it.
    replay: Option<(String, Replay)>,
    pub scene: Option<(Replay, Scene)>,
    /// Counts changes to anything that can be drawn.
    pub revision: u64,
}

impl Default for Schedule {
    fn default() -> Self {
        Self::new(&Supplied::default())
    }
}

impl Schedule {
    pub fn new(supplied: &Supplied) -> Self {
        let ((slots, flights), supplied) = (Default::default(), supplied.clone());
        Self { supplied, slots, flights, limit: u64::MAX, next_id: 0, replay: None, scene: None, revision: 0 }
    }

    /// Keeps just these runs, each with its priority. Those that were wanted before keep their trials.
    pub fn plan(&mut self, wants: Vec<(Want, f64)>) {
        let mut old = std::mem::take(&mut self.slots);
        for (want, priority) in wants {
            self.slots.entry(want).or_insert_with_key(|want| {
                let run = old
                    .remove(want)
                    .map_or_else(|| continued(want.start(&self.supplied), &old), |slot| slot.run);
                Slot { run, priority }
            });
        }
        self.flights.retain(|flight| flight.want.as_ref().is_none_or(|want| self.slots.contains_key(want)));
        self.set_limit(self.limit);
    }

    /// The same runs with the trials that they have, and no limit. Its jobs are numbered on from `last_id`.
    pub fn copy(&self, last_id: u64) -> Self {
        let mut copy = Self { next_id: last_id, ..Self::new(&self.supplied) };
        for (want, slot) in &self.slots {
            let mut run = want.start(&self.supplied);
            run.iter_mut().zip(&slot.run).for_each(|(fresh, run)| fresh.take_over(run));
            copy.slots.insert(want.clone(), Slot { run, ..*slot });
        }
        copy
    }

    /// Makes this the only main run, so that no figure leans on the last one. Call `plan` next.
    pub fn replace_main(&mut self, main: Want) {
        let retired = self.slots.extract_if(.., |want, _| want.is_main() && *want != main).collect();
        self.slots.entry(main).or_insert_with_key(|main| Slot {
            run: continued(main.start(&self.supplied), &retired),
            priority: 1.0,
        });
    }

    /// Adds runs to the plan. True if any was new.
    pub fn extend(&mut self, wants: Vec<Want>, priority: f64) -> bool {
        let before = self.slots.len();
        for want in wants {
            self.slots
                .entry(want)
                .or_insert_with_key(|want| Slot { run: want.start(&self.supplied), priority });
        }
        self.slots.len() > before
    }

    pub fn run(&self, want: &Want) -> Option<&Run> {
        self.slots.get(want)?.run.as_ref()
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.slots.values().filter_map(|slot| slot.run.as_ref())
    }

    pub fn set_limit(&mut self, limit: u64) {
        self.limit = limit;
        for flight in &mut self.flights {
            flight.lost |= flight.job.millis > STOPPED_MILLIS && flight.job.is_beyond(limit);
        }
        for run in self.slots.values_mut().filter_map(|slot| slot.run.as_mut()) {
            self.revision += u64::from(run.advance(limit));
        }
    }

    pub fn restart(&mut self) {
        self.flights.retain(|flight| flight.want.is_none());
        self.slots.iter_mut().for_each(|(want, slot)| slot.run = want.start(&self.supplied));
        self.revision += 1;
    }

    /// Asks for one trial to draw. The scene at hand stays until it comes.
    pub fn request_scene(&mut self, experiment: &Experiment, replay: Replay) {
        self.replay = Some((experiment.scenario.run_query().to_string(), replay));
    }

    /// Drops the scene and any request for one, because the scenario has changed.
    pub fn forget_scene(&mut self) {
        self.flights.retain(|flight| flight.want.is_some());
        (self.replay, self.scene) = (None, None);
    }

    /// A job of about `millis`, or None if there is nothing to hand out now.
    pub fn next_job(&mut self, millis: f64) -> Option<Job> {
        self.next_id += 1;
        let id = self.next_id;
        if let Some(flight) =
            self.flights.iter_mut().find(|flight| flight.lost && !flight.job.is_beyond(self.limit))
        {
            (flight.lost, flight.job.id) = (false, id);
            return Some(flight.job.clone());
        }
        if let Some(job) = self.next_replay() {
            return Some(job);
        }
        let limit = self.limit;
        let open = self.slots.iter_mut().filter_map(|(want, slot)| {
            Some((slot.priority, want, slot.run.as_mut().filter(|run| run.has_work(limit))?))
        });
        let mut open: Vec<_> = open.collect();
        let bids: Vec<_> = open.iter().map(|(priority, _, run)| Bid::of(run, *priority)).collect();
        let (_, want, run) = open.swap_remove(sharing::next(&bids)?);
        let job = run.issue(id, millis, limit);
        self.flights.push(Flight { job: job.clone(), want: Some(want.clone()), lost: false });
        Some(job)
    }

    /// One replay at a time, so that a drag cannot queue them up, and only after a run's first job.
    pub fn next_replay(&mut self) -> Option<Job> {
        let unstarted =
            self.runs().any(|run| run.keeps_rows && run.millis_issued() == 0.0 && run.has_work(self.limit));
        if unstarted || self.flights.iter().any(|flight| flight.want.is_none()) {
            return None;
        }
        let (scenario, replay) = self.replay.take()?;
        let millis = self.runs().find(|run| run.keeps_rows).map_or(1.0, |run| 4.0 * run.cost / 1e6);
        self.next_id += 1;
        let job = Job { id: self.next_id, scenario, millis, work: Work::Replay(replay) };
        self.flights.push(Flight { job: job.clone(), want: None, lost: false });
        Some(job)
    }

    /// Takes a reply in, unless its job is no longer wanted.
    pub fn accept(&mut self, reply: Reply) {
        let Some(position) = self.flights.iter().position(|flight| flight.job.id == reply.id) else { return };
        let want = self.flights.remove(position).want;
        match reply.outcome {
            Outcome::Scene(replay, scene) => {
                self.scene = Some((replay, *scene));
                self.revision += 1;
            }
            Outcome::Parts(parts) => {
                if let Some(run) = want.and_then(|want| self.slots.get_mut(&want)?.run.as_mut()) {
                    run.receive(parts);
                    self.revision += u64::from(run.advance(self.limit));
                }
            }
        }
    }

    /// Hands a job out again, because its worker died.
    pub fn retry(&mut self, id: u64) {
        self.flights.iter_mut().filter(|flight| flight.job.id == id).for_each(|flight| flight.lost = true);
    }

    pub fn wants(&self, id: u64) -> bool {
        self.flights.iter().any(|flight| flight.job.id == id && !flight.lost)
    }

    /// The share of all the wanted work that is done.
    pub fn progress(&self) -> f64 {
        let work =
            |trials: fn(&Run) -> u64| self.runs().map(|run| trials(run) as f64 * run.cost).sum::<f64>();
        if self.is_done() { 1.0 } else { work(Run::trials) / work(|run| run.budget).max(1.0) }
    }

    /// Whether every run with at least this priority has a trial.
    pub fn has_begun(&self, priority: f64) -> bool {
        let urgent = self.slots.values().filter(|slot| slot.priority >= priority);
        urgent.filter_map(|slot| slot.run.as_ref()).all(|run| run.trials() > 0)
    }

    pub fn awaits_scene(&self) -> bool {
        self.replay.is_some() || self.flights.iter().any(|flight| flight.want.is_none())
    }

    /// Nothing is left to do below the limit.
    pub fn is_idle(&self) -> bool {
        !self.awaits_scene() && self.runs().all(|run| run.trials() >= run.budget.min(self.limit))
    }

    pub fn is_done(&self) -> bool {
        !self.awaits_scene() && self.runs().all(Run::is_complete)
    }
}

/// A run that only has more trials than a retired one takes over where that one stopped.
fn continued(fresh: Option<Run>, retired: &BTreeMap<Want, Slot>) -> Option<Run> {
    let mut fresh = fresh?;
    let mut earlier = retired.values().filter_map(|slot| slot.run.as_ref());
    if let Some(earlier) = earlier.find(|earlier| fresh.continues(earlier)) {
        fresh.take_over(earlier);
    }
    Some(fresh)
}
