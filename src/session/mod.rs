//! One element's state: its scenario, the runs that its figures need, and the trial that they show.

mod links;
mod memory;
pub mod pictures;
mod pin;
pub mod setup;
mod sketch;
mod tables;
mod terms;

pub use links::opening;
use memory::Memory;
use pin::Pin;
pub use setup::Setup;
use setup::{Readable, Remarks};
pub use sketch::Sketch;

use crate::draw::{Sheet, Steadiness};
use crate::figure::reading::{Reading, ReadingRequest};
use crate::figure::{Context, FigureKind, Headline, NEXT_TRIAL};
use crate::lab::evaluate::{Leaderboard, Warning};
use crate::scenario::Query;
use crate::scenario::params::DATA;
use crate::schedule::{Job, Reply, Report, RunRequest, Schedule, View};
use crate::study::{Experiment, Replay};
use crate::supplied::Supplied;
use serde::Serialize;
use std::collections::BTreeMap;

/// The share of the workers’ time that a run gets, beside the main one’s 1: for the first figure, for the others
/// in sight, and for the rest.
const PRIORITIES: [f64; 3] = [1.0 / 24.0, 1.0 / 90.0, 1.0 / 1800.0];

/// One job in this many goes to an unfinished pin.
const PIN_SHARE: u64 = 4;

pub struct Session {
    pub experiment: Experiment,
    /// The address that the links in exported figures start with. Empty if there is none.
    pub page: String,
    /// The figure that a preset has put first, which the headline then describes. Empty if there is none.
    pub featured: String,
    page_keys: BTreeMap<&'static str, String>,
    pub schedule: Schedule,
    figures: Vec<FigureKind>,
    /// The names of the figures on the page, the most urgent first.
    shown: Vec<String>,
    /// How many of them are in sight.
    in_sight: usize,
    /// The numbers that a lesson quotes.
    readings: Vec<ReadingRequest>,
    replay: Replay,
    /// The schedule has been asked for `replay` in this scenario.
    replay_asked: bool,
    /// The user picked `replay`, so a link should name it.
    replay_chosen: bool,
    pin: Option<Pin>,
    pins_made: u64,
    jobs_asked: u64,
    memory: Memory,
    /// What the menus say of options that do not suit the table.
    remarks: Remarks,
    /// For each figure: its axes, and what was last drawn with its scale.
    drawn: BTreeMap<String, (Steadiness, Sheet, f64)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub trials: u64,
    budget: u64,
    progress: f64,
    sketched: bool,
    result_ready: bool,
    /// Why a run has stopped before its end.
    pub failure: Option<String>,
    pub done: bool,
    idle: bool,
    revision: u64,
    pub trial: u64,
}

impl Session {
    pub fn new(supplied: &Supplied) -> Self {
        let (page_keys, figures, shown, replay, drawn) = Default::default();
        let (experiment, mut memory) = (Experiment::read(&Query::default(), supplied), Memory::default());
        memory.opened(&experiment);
        Self {
            experiment,
            page: String::new(),
            featured: String::new(),
            page_keys,
            schedule: Schedule::new(supplied),
            figures,
            shown,
            in_sight: 0,
            readings: Vec::new(),
            replay,
            replay_asked: false,
            replay_chosen: false,
            pin: None,
            pins_made: 0,
            jobs_asked: 0,
            memory,
            remarks: Remarks::new(),
            drawn,
        }
    }

    /// Changes one key, unless its value is wrong.
    pub fn edit(&mut self, key: &str, value: &str) -> Setup<'_> {
        self.edit_all(&Query::from_pairs([(key, value)]))
    }

    /// The same trial stays in view, so that the picture glides.
    fn edit_all(&mut self, edit: &Query) -> Setup<'_> {
        let edited = self.memory.edit(&self.experiment, edit).map(|next| self.adopt(next, self.replay.trial));
        self.setup(edited.err().into_iter().collect())
    }

    /// Whether this figure would still exist after an edit. Beside that figure alone, a menu offers no other choice.
    pub fn keeps_figure(&self, figure: &str, key: &str, value: &str) -> bool {
        self.experiment.edited(key, value).map_or(true, |next| FigureKind::named(&next, figure).is_ok())
    }

    fn adopt(&mut self, experiment: Experiment, trial: u64) {
        if setup::subject(&experiment) != setup::subject(&self.experiment) {
            self.drawn.clear();
            self.remarks = setup::remarks(&experiment);
        }
        if let Some(pin) = &mut self.pin {
            pin.results.set_beside(&experiment);
        }
        if experiment.scenario.run_query() != self.experiment.scenario.run_query() {
            self.replay_chosen = false;
            self.replay = Replay { trial: trial % experiment.trials, ..Replay::default() };
            self.replay_asked = false;
            self.schedule.forget_scene();
            // Planning the figures out of sight would delay the first picture, so they wait for `show`.
            self.shown.truncate(self.in_sight);
        }
        self.figures = experiment.figures();
        self.experiment = experiment;
        self.plan();
    }

    pub fn show(&mut self, figures: Vec<String>, in_sight: usize) {
        if figures != self.shown || in_sight != self.in_sight {
            (self.shown, self.in_sight) = (figures, in_sight);
            self.plan();
        }
    }

    /// Makes every figure print these numbers, and schedules the runs that they need.
    pub fn quote(&mut self, readings: Vec<ReadingRequest>) {
        self.readings = readings;
        self.plan();
    }

    /// The numbers that `quote` asked for, as they stand.
    pub fn readings(&mut self) -> Vec<Reading> {
        self.look("", |_, context| context.readings.iter().map(|request| request.read(&context)).collect())
    }

    fn shown_figures(&self) -> impl Iterator<Item = &FigureKind> {
        self.shown.iter().filter_map(|name| self.figures.iter().find(|figure| figure.name == name))
    }

    fn plan(&mut self) {
        let main = RunRequest::main(&self.experiment.scenario.run_query());
        self.schedule.replace_main(main.clone());
        let mut requests = vec![(main, 1.0)];
        let mut ask = |priority: f64, figure: &str, look: &dyn Fn(&Context)| {
            let view = self.view(figure);
            look(&self.context(&view));
            requests.extend(view.into_requests().into_iter().map(|request| (request, priority)));
        };
        ask(PRIORITIES[0], "", &|context| drop(Report::of(context.experiment, context.view)));
        ask(1.0, "", &|context| context.readings.iter().for_each(|request| drop(request.read(context))));
        for (index, figure) in self.shown_figures().enumerate() {
            let rank = if index < self.in_sight { index.min(1) } else { 2 };
            ask(PRIORITIES[rank], figure.name, &|context| drop(figure.figure(context)));
        }
        ask(PRIORITIES[0], "", &|context| drop(context.headline()));
        // Until the table is here nothing runs, not even a figure's runs on other problems.
        requests.truncate(if self.experiment.awaited_file().is_some() { 1 } else { usize::MAX });
        self.schedule.plan(requests);
        self.schedule.revision += 1;
        if !self.replay_asked {
            self.request_scene();
        }
    }

    /// The results as this figure sees them; "" stands for the text around the figures.
    #[inline(never)]
    fn view(&self, figure: &str) -> View<'_> {
        let mut view = View::new(&self.schedule);
        view.out_of_sight = self.shown.iter().skip(self.in_sight).any(|name| name == figure);
        view
    }

    #[inline(never)]
    fn context<'a>(&'a self, view: &'a View<'a>) -> Context<'a> {
        let pinned = self.pin.as_ref().map(|pin| &pin.results);
        let alone = self.shown.first().filter(|_| self.shown.len() == 1).map(String::as_str);
        let alone = Some(self.featured.as_str()).filter(|name| !name.is_empty()).or(alone);
        Context { pinned, alone, readings: &self.readings, ..Context::new(&self.experiment, view) }
    }

    /// Reads the results, and schedules any run that turns out to be needed.
    pub fn look<T>(&mut self, figure: &str, read: impl Fn(&Self, Context) -> T) -> T {
        loop {
            let view = self.view(figure);
            let seen = read(self, self.context(&view));
            // A run that was not planned yet would have been taken for one that is too slow.
            if self.experiment.awaited_file().is_some()
                || !self.schedule.extend(view.into_requests(), PRIORITIES[0])
            {
                return seen;
            }
        }
    }

    fn request_scene(&mut self) {
        self.replay_asked = self.shown_figures().filter(|figure| figure.needs_scene()).count() > 0;
        if self.replay_asked && self.experiment.awaited_file().is_none() {
            self.schedule.request_scene(&self.experiment, self.replay.clone());
        }
    }

    pub fn show_trial(&mut self, trial: u64) {
        self.replay = Replay { trial: trial % self.experiment.trials, ..Replay::default() };
        self.replay_chosen = false;
        self.request_scene();
    }

    /// Moves on to the next trial, or to the next of the kind that the lab singles out.
    pub fn act(&mut self, action: &str) {
        let seek = (action != NEXT_TRIAL.name).then_some(self.experiment.trials);
        self.replay = Replay { trial: (self.replay.trial + 1) % self.experiment.trials, seek, moved: None };
        self.replay_chosen = true;
        self.request_scene();
    }

    /// Runs the first picture's first trials and its scene on this thread, if that is quicker than a worker.
    pub fn head_start(&mut self) -> bool {
        // Only workers hold a table's values.
        let started = self.experiment.rows().is_none() && self.schedule.head_start(PRIORITIES[0]);
        // A search may be long.
        if started
            && self.replay.seek.is_none()
            && let Some(reply) =
                self.schedule.next_replay().and_then(|job| job.work(&self.schedule.supplied).ok())
        {
            self.accept(reply);
        }
        started
    }

    /// An unfinished pin gets a share of the jobs, unless the workers would have to swap tables for it.
    pub fn next_job(&mut self, millis: f64) -> Option<Job> {
        self.jobs_asked += 1;
        let Some(pin) = &mut self.pin else { return self.schedule.next_job(millis) };
        let same_table =
            pin.results.experiment.scenario.text(DATA.key) == self.experiment.scenario.text(DATA.key);
        let pin_first = same_table && self.jobs_asked.is_multiple_of(PIN_SHARE);
        let mut schedules = [&mut self.schedule, &mut pin.schedule];
        schedules.rotate_left(usize::from(pin_first));
        schedules.into_iter().find_map(|schedule| schedule.next_job(millis))
    }

    pub fn wants(&self, id: u64) -> bool {
        self.schedule.wants(id) || self.pin.as_ref().is_some_and(|pin| pin.schedule.wants(id))
    }

    pub fn retry(&mut self, id: u64) {
        self.schedule.retry(id);
        self.pin.iter_mut().for_each(|pin| pin.schedule.retry(id));
    }

    pub fn accept(&mut self, reply: Reply) {
        if let Some(pin) = self.pin.as_mut().filter(|pin| pin.schedule.wants(reply.id)) {
            pin.accept(reply);
            self.schedule.revision += 1;
            return;
        }
        let awaited = self.schedule.awaits_scene();
        self.schedule.accept(reply);
        if let Some((found, _)) =
            self.schedule.scene.as_ref().filter(|_| awaited && !self.schedule.awaits_scene())
        {
            self.replay = Replay { seek: None, ..found.clone() };
        }
    }

    /// The pinned run's own headline, and how that run differs.
    pub fn pin_sentence(&self) -> Option<String> {
        self.pin.as_ref().map(|pin| pin.sentence(&self.experiment))
    }

    pub fn result(&self) -> Report {
        Report::of(&self.experiment, &View::new(&self.schedule))
    }

    pub fn marked_headline(&mut self) -> Headline {
        self.look("", |_, context| context.marked_headline())
    }

    fn ranking(&self) -> Option<&Leaderboard> {
        Leaderboard::of(&self.experiment, &View::new(&self.schedule))
    }

    /// The mistakes that the table invites, with their links.
    pub fn warnings(&self) -> &[Warning] {
        self.ranking().map_or(&[], |it| &it.evaluation.warnings)
    }

    pub fn held_out_csv(&self) -> Option<String> {
        self.ranking()?.held_out_csv()
    }

    pub fn status(&self) -> Status {
        let view = View::new(&self.schedule);
        let main = self.context(&view).main();
        let swept = || self.experiment.swept_key().map(|_| view.sweep(&self.experiment)).unwrap_or_default();
        let pin_done = self.pin.as_ref().is_none_or(|pin| pin.schedule.is_done());
        Status {
            trials: main.map_or(0, |run| run.trials()),
            budget: self.experiment.trials,
            progress: self.schedule.progress(),
            sketched: self.schedule.has_begun(PRIORITIES[0]),
            result_ready: main.is_some_and(|run| run.is_complete())
                && swept().iter().all(|point| point.1.is_complete()),
            failure: self.schedule.stopped_by(),
            done: self.schedule.is_done() && pin_done,
            idle: self.schedule.is_idle() && pin_done,
            revision: self.schedule.revision,
            trial: self.replay.trial,
        }
    }
}
