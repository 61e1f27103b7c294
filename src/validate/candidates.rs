//! One learner at each value of a grid, cross-validated on shared splits, and the rules that choose among them.

use super::path::{self, Path};
use super::{Grid, Validator};
use crate::learner::{LearnerKind, Scope};
use crate::metric::Loss;
use crate::problem::Hypothesis;
use crate::resample::Splits;
use crate::sample::{Sample, zeroed};
use crate::scenario::Query;

/// Scores that differ by less than this share are tied.
const ROUNDING: f64 = 1e-9;
/// Past either of these over all the candidates, each frees its buffers after its turn: so many inputs, or so many
/// nominal nanoseconds of preparing, as for a kernel's matrix.
const MOST_KEPT: usize = 100_000;
const MOST_PREPARING: f64 = 1e7;
/// With a fast path, a candidate costs about this share of its own fit.
const SHARED_COST: f64 = 0.15;

pub struct Candidates {
    pub grid: Grid,
    /// One for each value.
    pub validators: Vec<Validator>,
    pub path: Option<Box<dyn Path>>,
    scope: Scope,
    keys: Query,
    is_large: bool,
}

/// Every candidate's held-out losses over one round of splits.
#[derive(Default)]
pub struct Scores {
    /// For each split, each candidate's sum.
    totals: Vec<f64>,
    sizes: Vec<usize>,
    /// Each candidate's mean loss.
    pub means: Vec<f64>,
    /// Scores below this are rounding.
    pub floor: f64,
}

impl Candidates {
    /// `keys` are the learner's other keys.
    pub fn new(grid: Grid, kind: &'static LearnerKind, scope: Scope, keys: Query, loss: Loss) -> Self {
        let validator = |index| Validator::new(kind, grid.learner(index, kind, scope, &keys), loss);
        let validators: Vec<_> = (0..grid.values.len()).map(validator).collect();
        let preparing: f64 = validators.iter().map(|it| it.preparing_cost(scope.examples)).sum();
        let is_large =
            scope.examples * scope.width * validators.len() > MOST_KEPT || preparing > MOST_PREPARING;
        Self { path: path::pick(&validators, scope), grid, validators, scope, keys, is_large }
    }

    pub fn len(&self) -> usize {
        self.validators.len()
    }

    fn release(&mut self, index: usize) {
        let Validator { kind, loss, learner, .. } = &self.validators[index];
        if self.is_large && learner.has_converged() {
            self.validators[index] =
                Validator::new(kind, self.grid.learner(index, kind, self.scope, &self.keys), *loss);
        }
    }

    pub fn score(&mut self, sample: &Sample, splits: &Splits, [seed, trial]: [u64; 2], scores: &mut Scores) {
        let (count, mut done) = (self.len(), 0);
        zeroed(&mut scores.totals, count * splits.len());
        if let Some(path) = &mut self.path {
            path.prepare(sample);
            let each = splits.iter().zip(scores.totals.chunks_exact_mut(count));
            done = each.map(|(split, totals)| path.score(sample, split, totals)).min().unwrap_or(0);
        }
        for index in done..count {
            let validator = &mut self.validators[index];
            validator.prepare(sample, seed, trial);
            for (split, totals) in splits.iter().zip(scores.totals.chunks_exact_mut(count)) {
                totals[index] = validator.score(sample, split).iter().sum();
            }
            self.release(index);
        }
        scores.sizes.clear();
        scores.sizes.extend(splits.iter().map(|split| split.test.len()));
        let held_out = scores.sizes.iter().sum::<usize>() as f64;
        scores.means.clear();
        scores.means.extend(
            (0..count).map(|index| scores.totals[index..].iter().step_by(count).sum::<f64>() / held_out),
        );
    }

    /// Fits each to the whole sample, and calls `visit` with the fit and its mean loss on that sample.
    pub fn refit(
        &mut self,
        sample: &Sample,
        [seed, trial]: [u64; 2],
        visit: &mut dyn FnMut(&Hypothesis, f64),
    ) {
        for index in 0..self.len() {
            let validator = &mut self.validators[index];
            validator.prepare(sample, seed, trial);
            validator.fit(sample.all());
            let training = validator.losses_on(sample).iter().sum::<f64>() / sample.len() as f64;
            visit(&validator.hypothesis, training);
            self.release(index);
        }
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

    /// The sum of one candidate's losses on one split.
    pub fn total(&self, split: usize, candidate: usize) -> f64 {
        self.totals[split * self.means.len() + candidate]
    }

    /// The simplest candidate whose score is within one standard error of the pick's.
    pub fn one_se_pick(&self) -> usize {
        let (pick, k) = (self.pick(), self.sizes.len() as f64);
        let folds =
            || self.sizes.iter().enumerate().map(|(split, &size)| self.total(split, pick) / size as f64);
        let mean = folds().sum::<f64>() / k;
        let squares: f64 = folds().map(|fold| (fold - mean) * (fold - mean)).sum();
        let reach = self.means[pick] + (squares / (k * (k - 1.0))).sqrt();
        self.means.iter().position(|&score| !self.is_below(reach, score)).unwrap_or(pick)
    }
}
