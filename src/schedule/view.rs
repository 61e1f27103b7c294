//! Results as figures and claims see them. Asking for a run is what gets it scheduled.

use super::{Progress, Run, Schedule, Trials};
use crate::scenario::Query;
use crate::study::Experiment;
use crate::supplied::Supplied;
use std::cell::{Cell, RefCell};

/// Nominal seconds for each run that only a figure needs, at the lab's default number of trials.
const ALLOWANCE: f64 = 0.4;
/// The usual allowance would buy too few trials on a table, or of nested cross-validation.
const SLOW_ALLOWANCE: f64 = 2.0;
/// A run that could afford fewer trials than this is left out.
const FEWEST_TRIALS: u64 = 20;
/// A figure that is out of sight gets this many times less than the allowance.
const DRAFT_CUT: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// Gives more than its estimates: raw rows and a history, or a ranking.
    Main,
    Full,
    /// Has its trials cut to fit the allowance.
    Light,
    /// The start of a light run.
    Draft,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Want {
    role: Role,
    scenario: String,
}

impl Want {
    pub fn main(query: &Query) -> Self {
        Self { role: Role::Main, scenario: query.to_string() }
    }

    pub(super) fn is_main(&self) -> bool {
        self.role == Role::Main
    }

    pub(super) fn start(&self, supplied: &Supplied) -> Option<Run> {
        let experiment = Experiment::parse(&self.scenario, supplied).ok()?;
        let mut budget = experiment.trials;
        if self.role >= Role::Light {
            let allowance =
                if experiment.study.simulation()?.has_slow_trials() { SLOW_ALLOWANCE } else { ALLOWANCE };
            let seconds = allowance * (budget as f64 / experiment.lab.default_trials).max(1.0);
            let affordable = (seconds * 1e9 / experiment.study.cost()) as u64;
            budget = Some(budget.min(affordable)).filter(|_| affordable >= FEWEST_TRIALS)?;
            if self.role == Role::Draft {
                budget = budget.min((affordable / DRAFT_CUT).max(FEWEST_TRIALS));
            }
        }
        Some(Run::new(experiment, budget, self.role == Role::Main))
    }
}

/// Each method gives None until the schedule has taken the want in, and for an impossible scenario.
pub struct View<'a> {
    pub schedule: &'a Schedule,
    wants: RefCell<Vec<Want>>,
    trials_seen: Cell<Option<[u64; 2]>>,
    /// It is for a figure that is out of sight, which a rough picture will do for.
    pub out_of_sight: bool,
}

impl<'a> View<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        Self { schedule, wants: RefCell::default(), trials_seen: Cell::default(), out_of_sight: false }
    }

    fn ask(&self, role: Role, query: &Query) -> Option<&'a Run> {
        let want = Want { role, scenario: query.to_string() };
        let run = self.schedule.run(&want);
        self.wants.borrow_mut().push(want);
        self.seen(run)
    }

    fn seen(&self, run: Option<&'a Run>) -> Option<&'a Run> {
        if let Some(trials) = run.and_then(Run::progress_as).map(Trials::count).filter(|&trials| trials > 0) {
            let [fewest, most] = self.trials_seen.get().unwrap_or([trials; 2]);
            self.trials_seen.set(Some([fewest.min(trials), most.max(trials)]));
        }
        run
    }

    /// The fewest and the most trials in any simulation that this view has handed out.
    pub fn trials_seen(&self) -> Option<[u64; 2]> {
        self.trials_seen.get()
    }

    /// A run with all its trials, its raw rows and its history.
    pub fn detailed(&self, query: &Query) -> Option<&'a Run> {
        self.ask(Role::Main, query)
    }

    /// A run with all its trials.
    pub fn full(&self, query: &Query) -> Option<&'a Run> {
        self.seen(self.schedule.run(&Want::main(query))).or_else(|| self.ask(Role::Full, query))
    }

    /// The main run of this scenario, whatever number of trials the query names.
    fn main_like(&self, query: &Query) -> Option<&'a Run> {
        let scenario = query.clone().without("trials").to_string();
        let is_alike = |run: &&Run| run.progress_as::<Trials>().is_some_and(|it| it.scenario == scenario);
        let alike = self.schedule.main_runs().find(is_alike);
        alike.map(|run| self.schedule.run(&Want::main(query)).unwrap_or(run))
    }

    /// A run with as many of its trials as take a fraction of a second. The present scenario is never run a second
    /// time: a figure that includes it gets the main run, and so agrees with the headline.
    pub fn light(&self, query: &Query) -> Option<&'a Run> {
        self.seen(self.main_like(query)).or_else(|| {
            let begun = || self.schedule.run(&Want { role: Role::Light, scenario: query.to_string() });
            self.ask(if self.out_of_sight && begun().is_none() { Role::Draft } else { Role::Light }, query)
        })
    }

    /// The runs along the experiment's own `sweep`, or along its lab's usual axis, with their x.
    pub fn sweep(&self, experiment: &Experiment) -> Vec<(f64, &'a Run)> {
        let Some(axis) = experiment.axis() else { return Vec::new() };
        let ask = if experiment.swept_key().is_some() { Self::full } else { Self::light };
        let points = experiment.along(&axis.param.key, experiment.held_total());
        points.iter().filter_map(|(x, query)| Some((*x, ask(self, query)?))).collect()
    }

    pub fn into_wants(self) -> Vec<Want> {
        self.wants.into_inner()
    }
}
