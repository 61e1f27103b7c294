//! One learner at each value of a hyperparameter, cross-validated on shared splits, and the rules that choose among them.

use super::held_out::usable;
use super::path::{self, Path};
use super::{HeldOut, Validator};
use crate::learner::{Fallible, Scope};
use crate::problem::Hypothesis;
use crate::random::Stream;
use crate::resample::{Split, Splits};
use crate::sample::{Sample, mean};

/// Scores that differ by less than this share are tied.
const ROUNDING: f64 = 1e-9;
/// Past either of these over all the candidates, each frees its buffers after its turn: so many inputs, or so many
/// nominal nanoseconds of preparing, as for a kernel's matrix.
const MOST_KEPT: usize = 100_000;
const MOST_PREPARING: f64 = 1e7;
/// A fast path holds every candidate's predictions at once, up to this many numbers.
const MOST_PREDICTIONS: usize = 20_000_000;
/// With a fast path, a candidate costs about this share of its own fit.
const SHARED_COST: f64 = 0.15;

pub struct Candidates {
    /// One for each value, the simplest first.
    pub validators: Vec<Validator>,
    pub path: Option<Box<dyn Path>>,
    build: Box<dyn Fn(usize) -> Validator>,
    is_large: bool,
    /// Scratch space for the fast path: each candidate's predictions, and their rows.
    predictions: Vec<Vec<f64>>,
    held_out: HeldOut,
}

/// Every candidate's score on one round of splits.
#[derive(Default)]
pub struct Scores {
    /// Each candidate's mean loss.
    pub means: Vec<f64>,
    /// The same in each fold, one candidate after another.
    by_fold: Vec<f64>,
    /// Scores below this are rounding.
    pub floor: f64,
}

impl Candidates {
    /// `build` makes the candidate at a place in the list, which has the simplest first.
    pub fn new(count: usize, scope: Scope, build: impl Fn(usize) -> Validator + 'static) -> Self {
        let validators: Vec<_> = (0..count).map(&build).collect();
        let preparing: f64 = validators.iter().map(|it| it.preparing_cost(scope.examples)).sum();
        let is_large = scope.examples * scope.width * count > MOST_KEPT || preparing > MOST_PREPARING;
        let path = path::pick(&validators, scope)
            .filter(|_| scope.examples * scope.classes.max(1) * count <= MOST_PREDICTIONS);
        let (predictions, held_out) = (vec![Vec::new(); count], HeldOut::default());
        Self { validators, path, build: Box::new(build), is_large, predictions, held_out }
    }

    pub fn len(&self) -> usize {
        self.validators.len()
    }

    fn release(&mut self, index: usize) {
        if self.is_large && self.validators[index].learner.has_converged() {
            self.validators[index] = (self.build)(index);
        }
    }

    /// Every candidate draws the same numbers from `stream`, so that none is luckier than another.
    pub fn score(
        &mut self,
        sample: &Sample,
        splits: &Splits,
        stream: &Stream,
        scores: &mut Scores,
    ) -> Fallible {
        scores.means.clear();
        scores.by_fold.clear();
        for index in 0..self.predict_by_path(sample, splits) {
            let Validator { loss, losses, .. } = &mut self.validators[0];
            std::mem::swap(&mut self.held_out.predictions, &mut self.predictions[index]);
            self.held_out.losses(*loss, losses);
            scores.push(&self.held_out, losses);
        }
        for index in scores.means.len()..self.len() {
            let candidate = &mut self.validators[index];
            candidate.stream = stream.clone();
            candidate.learner.prepare(sample);
            candidate.score(sample, splits.iter())?;
            scores.push(&candidate.held_out, &candidate.losses);
            self.release(index);
        }
        Ok(())
    }

    /// Gives how many of the first candidates the fast path has predicted for.
    fn predict_by_path(&mut self, sample: &Sample, splits: &Splits) -> usize {
        let Some(path) = &mut self.path else { return 0 };
        path.prepare(sample);
        self.held_out.clear();
        self.predictions.iter_mut().for_each(Vec::clear);
        let predict = |split: Split| {
            self.held_out.add_fold(sample, split.test);
            path.predict(sample, split, &mut self.predictions)
        };
        usable(sample, splits.iter()).map(predict).min().unwrap_or(0)
    }

    /// Fits one candidate to a whole sample.
    pub fn fit(
        &mut self,
        index: usize,
        sample: &Sample,
        stream: &mut Stream,
        fit: &mut Hypothesis,
    ) -> Fallible {
        let learner = &mut self.validators[index].learner;
        learner.prepare(sample);
        learner.fit(sample.all(), stream, fit)?;
        self.release(index);
        Ok(())
    }

    /// The same, and gives the fit's degrees of freedom if the learner has them.
    pub fn fit_with_freedom(
        &mut self,
        index: usize,
        sample: &Sample,
        stream: &mut Stream,
        fit: &mut Hypothesis,
    ) -> Fallible<Option<f64>> {
        let learner = &mut self.validators[index].learner;
        learner.prepare(sample);
        learner.fit(sample.all(), stream, fit)?;
        let freedom = learner.degrees_of_freedom(sample, fit);
        self.release(index);
        Ok(freedom)
    }

    /// Nominal nanoseconds to score k folds of `examples`.
    pub fn scoring_cost(&self, examples: usize, k: usize) -> f64 {
        let own = |it: &Validator| it.preparing_cost(examples) + it.round_cost(examples, k);
        let (sum, most) =
            self.validators.iter().map(own).fold((0.0, 0.0), |(sum, most), own| (sum + own, own.max(most)));
        if self.path.is_some() { most + SHARED_COST * sum } else { sum }
    }
}

impl Scores {
    fn push(&mut self, held_out: &HeldOut, losses: &[f64]) {
        self.means.push(mean(losses));
        self.by_fold.extend(held_out.fold_means(losses));
    }

    fn is_below(&self, score: f64, other: f64) -> bool {
        score < other - ROUNDING * other.abs() - self.floor
    }

    /// The pick among the simplest candidate alone, the two simplest, and so on. A tie goes to the simpler.
    pub fn picks_so_far(&self) -> impl Iterator<Item = usize> {
        (0..self.means.len()).scan(0, |pick, next| {
            if self.is_below(self.means[next], self.means[*pick]) {
                *pick = next;
            }
            Some(*pick)
        })
    }

    pub fn pick(&self) -> usize {
        self.picks_so_far().last().unwrap_or(0)
    }

    /// Whether this candidate scored just as well as the pick.
    pub fn ties_with_pick(&self, other: usize) -> bool {
        !self.is_below(self.means[self.pick()], self.means[other])
    }

    /// The simplest candidate whose score is within one standard error of the pick's.
    pub fn one_se_pick(&self) -> usize {
        let (pick, k) = (self.pick(), self.by_fold.len() / self.means.len());
        let (folds, k) = (&self.by_fold[pick * k..][..k], k as f64);
        let centre = mean(folds);
        let squares: f64 = folds.iter().map(|fold| (fold - centre) * (fold - centre)).sum();
        let reach = self.means[pick] + (squares / (k * (k - 1.0).max(1.0))).sqrt();
        self.means.iter().position(|&score| !self.is_below(reach, score)).unwrap_or(pick)
    }
}
