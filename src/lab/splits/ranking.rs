//! How the schemes of one run stand to each other.

use super::names::{BIAS, RMSE, SPREAD};
use super::{ComparedScheme, Splitting};
use crate::figure::Outcome;
use crate::resample::TRAINING;
use crate::schedule::Run;
use crate::tally::{Estimate, Family, Side, order_of};

pub struct MethodRanking<'a> {
    study: &'a Splitting,
    run: &'a Run,
    /// Best first.
    pub order: Vec<usize>,
}

impl<'a> MethodRanking<'a> {
    pub fn of(study: &'a Splitting, run: &'a Run) -> Self {
        let miss = |method: &ComparedScheme| {
            run.estimates().get(method.quantity(RMSE)).position().unwrap_or(f64::INFINITY)
        };
        Self { study, run, order: order_of(study.methods.iter().map(miss)).collect() }
    }

    /// The training error is shown for comparison, and is never recommended.
    pub fn best(&self) -> usize {
        self.order.iter().copied().find(|&method| !self.is_training(method)).unwrap_or(self.order[0])
    }

    /// What the headline sets beside the simple choice: plain k-fold if it suits, so that a slight edge is not the news.
    pub fn advised(&self) -> usize {
        let is_kfold = |&it: &usize| self.method(it).kind.name == "kfold";
        let kfold = self.order.iter().copied().find(is_kfold).filter(|_| self.study.scope.is_independent());
        kfold.filter(|_| self.order.len() > 1).unwrap_or(self.best())
    }

    /// Whether the best is surely nearer to the true error than every other that holds examples out.
    pub fn has_clear_best(&self) -> bool {
        let best = self.best();
        self.order
            .iter()
            .all(|&it| it == best || self.is_training(it) || self.compare(it, best) == Outcome::Above)
    }

    pub fn method(&self, method: usize) -> &ComparedScheme {
        &self.study.methods[method]
    }

    #[inline(never)]
    pub fn get(&self, family: Family, method: usize) -> &Estimate {
        self.run.estimates().get(self.method(method).quantity(family))
    }

    pub fn ratio(&self, method: usize, other: usize) -> Estimate {
        self.study.rmse_ratio(self.run.tally(), self.run.estimates(), [method, other])
    }

    /// In each kept trial, its score over the true error.
    pub fn shares_of_truth(&self, method: usize) -> impl Iterator<Item = f64> {
        self.study.kept(self.run.tally(), method).into_iter().map(|[truth, score]| score / truth)
    }

    /// By what share the first one's typical distance is the larger.
    pub fn excess(&self, method: usize, other: usize) -> Estimate {
        self.ratio(method, other).minus(&Estimate::exact(1.0))
    }

    /// Above if the first has the larger RMSE.
    pub fn compare(&self, method: usize, other: usize) -> Outcome {
        Outcome::of(self.run, &self.ratio(method, other), 1.0)
    }

    pub fn is_training(&self, method: usize) -> bool {
        self.method(method).kind.name == TRAINING.name
    }

    /// Its bias is surely the larger part of its RMSE.
    pub fn is_biased(&self, method: usize) -> bool {
        let Some((bias, se)) = self.get(BIAS, method).pair() else { return false };
        Estimate::new(bias.abs(), se).against_other(self.get(SPREAD, method)) == Side::Above
    }

    /// What someone would do without thinking: one holdout or, if rows depend on each other, random folds.
    /// Failing those, it is the worst of the others.
    pub fn simple_choice(&self, best: usize) -> Option<usize> {
        let habits = if self.study.scope.is_independent() { &["holdout"][..] } else { &["kfold", "holdout"] };
        let others = || self.order.iter().rev().copied().filter(|&method| method != best);
        let habit = habits.iter().find_map(|name| others().find(|&it| self.method(it).kind.name == *name));
        let watched = Some(self.study.shown).filter(|&shown| shown != best && self.is_biased(shown));
        watched.or(habit).or(others().find(|&it| !self.is_training(it))).or(others().next())
    }
}
