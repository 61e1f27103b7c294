//! The run of Your table: every model's cross-validation, and the ranking and the warnings that follow from them.

use super::model_run::ModelRun;
use super::tails::TailShape;
use super::warnings::warnings;
use super::{Model, Protocol, Ranking, Warning};
use crate::metric::MSE;
use crate::scenario::Query;
use crate::schedule::{Job, NO_LIMIT, Output, Progress, View, Work, Workload};
use crate::study::{Experiment, Study};
use crate::supplied::Supplied;
use crate::table::Finding;
use crate::tally::Estimates;
use serde::Serialize;
use std::any::Any;
use std::rc::Rc;

/// What a Result of `lab=evaluate` adds.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Evaluation {
    #[serde(flatten)]
    pub ranking: Ranking,
    pub warnings: Vec<Warning>,
    /// Every fit is in.
    pub complete: bool,
}

pub struct Leaderboard {
    pub protocol: Rc<Protocol>,
    pub query: Query,
    supplied: Supplied,
    /// In the order of the protocol's models.
    pub runs: Vec<ModelRun>,
    /// Where a column seems to name groups, the best learner again with each group kept in one fold.
    pub grouped: Option<ModelRun>,
    pub evaluation: Evaluation,
    /// Something has come in since the last advance.
    has_news: bool,
}

impl Leaderboard {
    /// A run that is not `detailed` fits only the model that gives the estimates.
    pub fn new(experiment: &Experiment, protocol: &Rc<Protocol>, detailed: bool) -> Self {
        let count = if detailed { protocol.models.len() } else { 1 };
        let ranking = Ranking::of(Vec::new(), protocol);
        let mut leaderboard = Self {
            protocol: protocol.clone(),
            query: experiment.scenario.run_query(),
            supplied: experiment.supplied.clone(),
            runs: (0..count).map(|index| ModelRun::new(protocol, index, &experiment.scenario)).collect(),
            grouped: None,
            evaluation: Evaluation { ranking, warnings: Vec::new(), complete: false },
            has_news: false,
        };
        leaderboard.rank();
        leaderboard
    }

    /// None in any other lab.
    pub fn of<'a>(experiment: &Experiment, view: &View<'a>) -> Option<&'a Self> {
        view.detailed(&experiment.scenario.run_query())?.progress_as()
    }

    /// The model that is described in detail: the one that the user has picked, or else the leader.
    pub fn in_detail(&self, experiment: &Experiment) -> Option<&ModelRun> {
        let leader = || self.evaluation.ranking.placings.first().map(|placing| &placing.name);
        let protocol = experiment.study.evaluation()?;
        let name = protocol.detail.map(|at| &protocol.models[at].name).or_else(leader)?;
        self.runs.iter().find(|run| run.model.name == *name)
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.runs.iter().flat_map(|model| model.findings.iter().cloned())
    }

    /// The target's tail, if it is clearly too long for the squared error.
    pub fn long_tail(&self) -> Option<TailShape> {
        let round = self.runs.iter().find_map(|model| model.rounds.first())?;
        Some(round.diagnostics.target_tail).filter(|tail| tail.is_clear() && tail.defeats(&MSE))
    }

    pub fn run_of(&self, model: &Model) -> Option<&ModelRun> {
        self.runs.iter().find(|run| run.model.name == model.name)
    }

    fn all(&self) -> impl Iterator<Item = &ModelRun> {
        self.runs.iter().chain(&self.grouped)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut ModelRun> {
        self.runs.iter_mut().chain(&mut self.grouped)
    }

    fn rank(&mut self) {
        let placings = self.runs.iter().filter_map(|model| model.placing(self.protocol.metric));
        self.evaluation.ranking = Ranking::of(placings.collect(), &self.protocol);
        if self.grouped.is_none() && self.evaluation.ranking.is_complete {
            self.grouped = self.best_with_groups();
        }
        self.evaluation.complete = self.runs.iter().chain(&self.grouped).all(ModelRun::is_finished);
        self.evaluation.warnings = warnings(self);
    }

    fn best_with_groups(&self) -> Option<ModelRun> {
        let column =
            self.findings().find_map(|it| if let Finding::Groups(at) = it { Some(at) } else { None })?;
        let mut placings = self.evaluation.ranking.placings.iter();
        let best = placings.find(|placing| placing.model.learns())?;
        let query = self.protocol.grouped_by(column, self.query.clone());
        let experiment = Experiment::checked(&query, &self.supplied).ok()?;
        let protocol = experiment.study.evaluation()?;
        let index = protocol.models.iter().position(|model| model.name == best.name)?;
        Some(ModelRun::new(protocol, index, &experiment.scenario))
    }
}

impl Progress for Leaderboard {
    fn count(&self) -> u64 {
        self.runs[0].fitted as u64
    }

    fn is_complete(&self) -> bool {
        self.evaluation.complete
    }

    fn failure(&self) -> Option<String> {
        self.runs.iter().find_map(ModelRun::failure_in_words)
    }

    fn estimates(&self, _: &Study) -> &Estimates {
        &self.runs[0].estimates
    }

    fn workload(&self) -> Workload {
        let millis = |folds: fn(&ModelRun) -> usize| self.all().map(|it| folds(it) as f64 * it.millis).sum();
        let total = millis(|it| if it.failure.is_some() { it.fitted } else { it.protocol.fits() as usize });
        Workload { issued: millis(|it| it.issued), done: millis(|it| it.fitted), total }
    }

    /// There are no trials to count, so any limit is a pause.
    fn has_work(&self, limit: u64) -> bool {
        limit == NO_LIMIT && self.all().any(ModelRun::has_work)
    }

    /// The cheapest model goes first, so that a ranking does not wait for a slow one.
    fn issue(&mut self, millis: f64, _: u64) -> Job {
        let cheapest = self.all_mut().filter(|it| it.has_work()).min_by(|a, b| a.millis.total_cmp(&b.millis));
        cheapest.expect("a model has work").issue(millis)
    }

    fn receive(&mut self, output: Output) {
        let Output::Fits(fitted) = output else { return };
        let Some(model) = self.all_mut().find(|it| it.key == fitted.batch.key) else { return };
        model.receive(fitted);
        self.has_news |= model.is_finished();
    }

    fn advance(&mut self, _: &Study, _: u64) -> bool {
        let has_news = std::mem::take(&mut self.has_news);
        if has_news {
            self.rank();
        }
        has_news
    }

    /// A change to one model's setting refits no other model, and a change of metric refits only one that `tune` tunes.
    fn take_over(&mut self, earlier: &dyn Any) {
        let Some(earlier) = earlier.downcast_ref::<Self>() else { return };
        // The model that is fitted with groups is known only after the first pass.
        for _ in 0..2 {
            for model in self.all_mut() {
                let has_more = |it: &ModelRun| it.fitted > model.fitted || it.failure.is_some();
                let same = earlier.all().find(|it| it.key == model.key && has_more(it));
                same.into_iter().for_each(|same| model.take_over(same));
            }
            self.rank();
        }
    }

    fn adopt(&mut self, job: &Job) -> bool {
        matches!(&job.work, Work::Fits(batch) if self.all_mut().any(|model| model.claim(batch)))
    }
}
