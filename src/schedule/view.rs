//! Results as figures and claims see them. Asking for a run is what gets it scheduled.

use super::{Progress, Run, Schedule, Trials};
use crate::scenario::Query;
use crate::study::Experiment;
use crate::supplied::Supplied;
use std::cell::RefCell;

/// Nominal seconds for each run that only a figure needs, at the lab's default number of trials.
const ALLOWANCE: f64 = 0.4;
/// The usual allowance would buy too few trials on a table, or of nested cross-validation.
const SLOW_ALLOWANCE: f64 = 2.0;
/// A run that could afford fewer trials than this is left out.
const FEWEST_TRIALS: u64 = 20;
/// A figure that is out of sight gets this many times less than the allowance.
const DRAFT_CUT: u64 = 16;
/// With a supplied learner, a run that only a figure needs gets this many times fewer trials, down to so many.
const SUPPLIED_CUT: u64 = 4;
const FEWEST_SUPPLIED_TRIALS: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum RunKind {
    /// Gives more than its estimates: raw rows and a history, or a ranking.
    Main,
    Full,
    /// Has its trials cut to fit the allowance.
    Light,
    /// The start of a light run.
    Draft,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunRequest {
    kind: RunKind,
    scenario: String,
}

impl RunRequest {
    #[inline(never)]
    fn new(kind: RunKind, query: &Query) -> Self {
        Self { kind, scenario: query.to_string() }
    }

    pub fn main(query: &Query) -> Self {
        Self::new(RunKind::Main, query)
    }

    pub(super) fn is_main(&self) -> bool {
        self.kind == RunKind::Main
    }

    pub(super) fn start(&self, supplied: &Supplied) -> Option<Run> {
        let experiment = Experiment::parse(&self.scenario, supplied).ok()?;
        let mut budget = experiment.trials;
        if self.kind >= RunKind::Light && experiment.has_supplied_learner() {
            // Its trials are too slow for any allowance, and its user has chosen to wait for them.
            budget = budget.min((budget / SUPPLIED_CUT).max(FEWEST_SUPPLIED_TRIALS));
        } else if self.kind >= RunKind::Light {
            let allowance =
                if experiment.study.simulation()?.has_slow_trials() { SLOW_ALLOWANCE } else { ALLOWANCE };
            let seconds = allowance * (budget as f64 / experiment.lab.default_trials).max(1.0);
            let affordable = (seconds * 1e9 / experiment.study.cost()) as u64;
            budget = Some(budget.min(affordable)).filter(|_| affordable >= FEWEST_TRIALS)?;
            if self.kind == RunKind::Draft {
                budget = budget.min((affordable / DRAFT_CUT).max(FEWEST_TRIALS));
            }
        }
        Some(Run::new(experiment, budget, self.kind == RunKind::Main))
    }
}

/// Each method gives None until the schedule has taken the request in, and for an impossible scenario.
pub struct View<'a> {
    pub schedule: &'a Schedule,
    requests: RefCell<Vec<RunRequest>>,
    /// It is for a figure that is out of sight, which a rough picture will do for.
    pub out_of_sight: bool,
}

impl<'a> View<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        Self { schedule, requests: RefCell::default(), out_of_sight: false }
    }

    fn ask(&self, request: RunRequest) -> Option<&'a Run> {
        let run = self.schedule.run(&request);
        self.requests.borrow_mut().push(request);
        run
    }

    /// The fewest and the most trials in any simulation that this view has handed out.
    pub fn trials_seen(&self) -> Option<[u64; 2]> {
        let requests = self.requests.borrow();
        let runs = requests.iter().filter_map(|request| self.schedule.run(request)?.progress_as());
        let counts = runs.map(Trials::count).filter(|&count| count > 0);
        Some([counts.clone().min()?, counts.max()?])
    }

    /// A run with all its trials, its raw rows and its history.
    pub fn detailed(&self, query: &Query) -> Option<&'a Run> {
        self.ask(RunRequest::main(query))
    }

    /// A run with all its trials.
    pub fn full(&self, query: &Query) -> Option<&'a Run> {
        let is_main = self.schedule.run(&RunRequest::main(query)).is_some();
        self.ask(RunRequest::new(if is_main { RunKind::Main } else { RunKind::Full }, query))
    }

    /// A run with as many of its trials as take a fraction of a second. The present scenario is never run a second
    /// time: a figure that includes it gets the main run, whatever its trials, and so agrees with the headline.
    pub fn light(&self, query: &Query) -> Option<&'a Run> {
        let scenario = query.clone().without("trials").to_string();
        let is_alike = |run: &Run| run.progress_as::<Trials>().is_some_and(|it| it.scenario == scenario);
        let alike = self.schedule.main_runs().filter(|(_, run)| is_alike(run)).map(|(request, _)| request);
        let main = alike.min_by_key(|&request| *request != RunRequest::main(query)).cloned();
        let is_draft =
            self.out_of_sight && self.schedule.run(&RunRequest::new(RunKind::Light, query)).is_none();
        self.ask(main.unwrap_or_else(|| {
            RunRequest::new(if is_draft { RunKind::Draft } else { RunKind::Light }, query)
        }))
    }

    /// The runs along the experiment's own `sweep`, or along its lab's usual axis, with their x.
    pub fn sweep(&self, experiment: &Experiment) -> Vec<(f64, &'a Run)> {
        let Some(axis) = experiment.axis() else { return Vec::new() };
        let ask = if experiment.swept_key().is_some() { Self::full } else { Self::light };
        let points = experiment.along(&axis.param.key, experiment.held_total());
        points.iter().filter_map(|(x, query)| Some((*x, ask(self, query)?))).collect()
    }

    pub fn into_requests(self) -> Vec<RunRequest> {
        self.requests.into_inner()
    }
}
