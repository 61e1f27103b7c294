//! How the schemes of one run stand to each other.

use super::names::{BIAS, MISS, SPREAD};
use super::{Entrant, Splitting};
use crate::figure::Outcome;
use crate::resample::TRAINING;
use crate::schedule::Run;
use crate::tally::{Estimate, Family, Side, order_of};

/// A cheaper scheme is worth a mention if its typical miss is within this factor of the best one's.
const NEARLY: f64 = 1.1;

pub struct SchemeRanking<'a> {
    study: &'a Splitting,
    run: &'a Run,
    /// Best first.
    pub order: Vec<usize>,
}

impl<'a> SchemeRanking<'a> {
    pub fn of(study: &'a Splitting, run: &'a Run) -> Self {
        let miss = |entrant: &Entrant| {
            run.estimates().get(entrant.quantity(MISS)).position().unwrap_or(f64::INFINITY)
        };
        Self { study, run, order: order_of(study.entrants.iter().map(miss)).collect() }
    }

    /// The training error is a yardstick here, never advice.
    pub fn best(&self) -> usize {
        self.order.iter().copied().find(|&entrant| !self.is_training(entrant)).unwrap_or(self.order[0])
    }

    /// The other schemes that are not surely worse than the best.
    pub fn open(&self, best: usize) -> impl Iterator<Item = usize> {
        self.order
            .iter()
            .copied()
            .filter(move |&it| it != best && !self.is_training(it) && !self.is_worse(it, best))
    }

    /// The cheapest scheme that is nearly as good as the best, for at most half of its fits.
    pub fn bargain(&self, best: usize) -> Option<usize> {
        let cost = |entrant: usize| self.entrant(entrant).plan.fits();
        let is_near = |it: usize| self.ratio(it, best).against(NEARLY) == Side::Below;
        let is_bargain = |&it: &usize| !self.is_training(it) && 2 * cost(it) <= cost(best) && is_near(it);
        self.order.iter().copied().filter(is_bargain).min_by_key(|&it| cost(it))
    }

    pub fn entrant(&self, entrant: usize) -> &Entrant {
        &self.study.entrants[entrant]
    }

    pub fn get(&self, family: Family, entrant: usize) -> &Estimate {
        self.run.estimates().get(self.entrant(entrant).quantity(family))
    }

    pub fn ratio(&self, entrant: usize, other: usize) -> Estimate {
        self.study.miss_ratio(self.run.tally(), self.run.estimates(), [entrant, other])
    }

    /// In each kept trial, its score over the true error.
    pub fn shares_of_truth(&self, entrant: usize) -> impl Iterator<Item = f64> {
        self.study.kept(self.run.tally(), entrant).into_iter().map(|[truth, score]| score / truth)
    }

    /// By what share the first one's typical miss is the larger.
    pub fn excess(&self, entrant: usize, other: usize) -> Estimate {
        self.ratio(entrant, other).minus(&Estimate::exact(1.0))
    }

    /// Above if the first has the larger typical miss.
    pub fn compare(&self, entrant: usize, other: usize) -> Outcome {
        Outcome::of(self.run, &self.ratio(entrant, other), 1.0)
    }

    pub fn is_worse(&self, entrant: usize, than: usize) -> bool {
        self.compare(entrant, than) == Outcome::Above
    }

    pub fn is_training(&self, entrant: usize) -> bool {
        self.entrant(entrant).kind.name == TRAINING.name
    }

    /// Its bias is surely the larger part of its miss.
    pub fn is_biased(&self, entrant: usize) -> bool {
        let Some((bias, se)) = self.get(BIAS, entrant).pair() else { return false };
        Estimate::new(bias.abs(), se).against_other(self.get(SPREAD, entrant)) == Side::Above
    }

    /// What someone would do without thinking: one holdout or, if rows depend on each other, random folds.
    /// Failing those, it is the worst of the others.
    pub fn simple_choice(&self, best: usize) -> Option<usize> {
        let habits =
            if self.study.setting.is_independent() { &["holdout"][..] } else { &["kfold", "holdout"] };
        let others = || self.order.iter().rev().copied().filter(|&entrant| entrant != best);
        let habit = habits.iter().find_map(|name| others().find(|&it| self.entrant(it).kind.name == *name));
        let watched = Some(self.study.shown).filter(|&shown| shown != best && self.is_biased(shown));
        watched.or(habit).or(others().find(|&it| !self.is_training(it))).or(others().next())
    }
}
