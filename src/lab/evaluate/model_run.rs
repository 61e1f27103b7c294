//! One model's cross-validation: the folds that are still to be fitted, and the scores of those that are in.

use super::out_of_fold::{OutOfFold, Pick};
use super::round::{self, Round};
use super::{Batch, FittedBatch, Model, Placing, Protocol};
use crate::metric::Metric;
use crate::scenario::Scenario;
use crate::schedule::{Job, Work};
use crate::table::Finding;
use crate::tally::{Estimate, Estimates, Quantity};
use std::rc::Rc;

#[derive(Clone)]
enum Fold {
    Wanted,
    Issued,
    Fitted(Rc<OutOfFold>),
}

pub struct ModelRun {
    pub protocol: Rc<Protocol>,
    pub model: Rc<Model>,
    /// Its place among the protocol's models.
    index: usize,
    scenario: String,
    /// See [`Batch::key`].
    pub key: String,
    /// Nominal milliseconds for one fold.
    pub millis: f64,
    /// One repeat after another.
    folds: Vec<Fold>,
    pub issued: usize,
    pub fitted: usize,
    /// Each repeat is scored once, when its last fold comes in.
    pub rounds: Vec<Rc<Round>>,
    pub findings: Vec<Finding>,
    /// A model that could not be fitted in one fold has no score, so its other folds are given up.
    pub failure: Option<String>,
    /// Empty until it is finished.
    pub estimates: Estimates,
}

impl ModelRun {
    pub fn new(protocol: &Rc<Protocol>, index: usize, scenario: &Scenario) -> Self {
        Self {
            protocol: protocol.clone(),
            model: protocol.models[index].clone(),
            index,
            scenario: scenario.run_query().to_string(),
            key: protocol.key_of(&protocol.models[index], scenario),
            millis: protocol.models[index].cost(protocol) / 1e6,
            folds: vec![Fold::Wanted; protocol.fits() as usize],
            issued: 0,
            fitted: 0,
            rounds: Vec::new(),
            findings: Vec::new(),
            failure: None,
            estimates: Estimates::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.rounds.len() == self.protocol.repeats || self.failure.is_some()
    }

    pub fn has_work(&self) -> bool {
        self.issued < self.folds.len() && self.failure.is_none()
    }

    /// The next folds of one repeat that take about `millis`.
    pub fn issue(&mut self, millis: f64) -> Job {
        let (k, is_wanted) = (self.protocol.k, |fold: &Fold| matches!(fold, Fold::Wanted));
        let first = self.folds.iter().position(is_wanted).unwrap_or_default();
        let most = ((millis / self.millis) as usize).clamp(1, k - first % k);
        let count = self.folds[first..].iter().take(most).take_while(|fold| is_wanted(fold)).count();
        let folds = first % k..first % k + count;
        let batch = Batch { model: self.index, key: self.key.clone(), repeat: first / k, folds };
        self.claim(&batch);
        Job::new(&self.scenario, count as f64 * self.millis, Work::Fits(batch))
    }

    /// Counts on a batch to come back, if it is for this model and nobody has been asked for its folds.
    pub fn claim(&mut self, batch: &Batch) -> bool {
        let Some(repeat) =
            self.folds.chunks_mut(self.protocol.k).nth(batch.repeat).filter(|_| batch.key == self.key)
        else {
            return false;
        };
        let folds = &mut repeat[batch.folds.clone()];
        let is_wanted = folds.iter().all(|fold| matches!(fold, Fold::Wanted));
        if is_wanted {
            folds.fill(Fold::Issued);
            self.issued += folds.len();
        }
        is_wanted
    }

    pub fn receive(&mut self, FittedBatch { batch, folds, findings }: FittedBatch) {
        self.findings.extend(findings);
        match folds {
            Err(why) => drop(self.failure.get_or_insert(why)),
            Ok(folds) => {
                let (k, count) = (self.protocol.k, folds.len());
                let places = self.folds[batch.repeat * k + batch.folds.start..].iter_mut();
                places.zip(folds).for_each(|(place, fold)| *place = Fold::Fitted(Rc::new(fold)));
                self.fitted += count;
            }
        }
        self.score();
    }

    pub fn take_over(&mut self, earlier: &Self) {
        let kept = |fold: &Fold| if matches!(fold, Fold::Issued) { Fold::Wanted } else { fold.clone() };
        self.folds = earlier.folds.iter().map(kept).collect();
        (self.issued, self.fitted) = (earlier.fitted, earlier.fitted);
        (self.rounds, self.findings) = (earlier.rounds.clone(), earlier.findings.clone());
        (self.failure, self.estimates) = (earlier.failure.clone(), earlier.estimates.clone());
        let [now, then] = [&self.protocol, &earlier.protocol].map(|it| (it.threshold, it.level));
        if now != then {
            self.rounds.clear();
            self.score();
        }
    }

    /// None unless all its folds are in.
    pub fn repeat(&self, repeat: usize) -> Option<OutOfFold> {
        let folds = self.folds.chunks(self.protocol.k).nth(repeat)?.iter();
        let fitted = folds.map(|fold| if let Fold::Fitted(held) = fold { Some(&**held) } else { None });
        Some(OutOfFold::joined(fitted.collect::<Option<Vec<_>>>()?.into_iter()))
    }

    fn score(&mut self) {
        while let Some(held) = self.repeat(self.rounds.len()) {
            self.rounds.push(Rc::new(Round::of(held, &self.model, &self.protocol)));
        }
        self.estimates = Estimates::default();
        for metric in self.protocol.metrics() {
            let Some(Placing { estimate, .. }) = self.placing(metric) else { return };
            let quantity = Quantity::new(metric.name, metric.title);
            self.estimates.add_labelled(quantity, self.protocol.title_of(metric), estimate);
        }
    }

    /// None until it is finished.
    pub fn placing(&self, metric: &Metric) -> Option<Placing> {
        let scored = || match self.failure {
            Some(_) => (None, Estimate::undefined("undefined: the model could not be fitted")),
            None => round::summary(&self.rounds, metric, &self.model, &self.protocol),
        };
        self.is_finished().then(|| Placing::new(&self.model, scored()))
    }

    pub fn failure_in_words(&self) -> Option<String> {
        let why = self.failure.as_ref()?;
        Some(format!("{} could not be fitted, so it has no score. {why}", self.model.title))
    }

    /// What each fit chose for one of the model's grids, once it is finished.
    pub fn picks(&self, grid: usize) -> impl Iterator<Item = &Pick> {
        let rounds = self.rounds.iter().filter(|_| self.is_finished());
        rounds.flat_map(|round| &round.picks).filter(move |pick| pick.grid == grid)
    }
}
