//! What a scheme declares: what it needs of the examples, its keys, its work, and how it makes a score.

use super::Scheme;
use crate::problem::{Groups, Problem};
use crate::scenario::{Param, params};

pub struct SchemeKind {
    pub name: &'static str,
    /// One word, for its checkbox.
    pub label: &'static str,
    /// In both, "k-fold" takes the scenario's k.
    pub title: &'static str,
    pub in_words: &'static str,
    /// One sentence on what it does.
    pub does: &'static str,
    /// What it needs, if these examples lack it.
    pub lacks: fn(&SchemeScope) -> Option<&'static str>,
    /// Whether it runs, where it suits, when a scenario names no schemes.
    pub is_usual: fn(&SchemeScope) -> bool,
    /// Read in this order.
    pub keys: &'static [Key],
    pub plan: fn(&SchemeScope) -> Plan,
    /// If it makes one round of k folds: the scheme for any k. Tuning and Compare then offer it too.
    pub folds: Option<fn(usize) -> Box<dyn Scheme>>,
}

impl SchemeKind {
    /// For a scheme that suits any examples, has no keys, and runs only when it is named.
    pub const ANY: Self = Self {
        name: "",
        label: "",
        title: "",
        in_words: "",
        does: "",
        lacks: |_| None,
        is_usual: |_| false,
        keys: &[],
        plan: |_| unreachable!("every scheme has a plan of its own"),
        folds: None,
    };
}

/// One of a scheme's keys. Where schemes share a key, the tightest limit holds.
pub struct Key {
    pub param: Param,
    pub most: fn(&SchemeScope) -> f64,
    pub because: &'static str,
}

impl Key {
    pub const FOLDS: Self = Self {
        param: params::K,
        most: |scope| scope.most_folds() as f64,
        because: "each fold needs at least one example, or three for AUC",
    };

    pub const fn free(param: Param) -> Self {
        Self { param, most: |_| f64::MAX, because: "" }
    }
}

/// The samples that a scheme will meet, and the keys that have been read.
#[derive(Clone)]
pub struct SchemeScope {
    pub examples: usize,
    /// Zero for numbers.
    pub classes: usize,
    pub groups: Option<Groups>,
    pub is_ordered: bool,
    /// The fewest rows in a fold that the metric can score.
    pub smallest_fold: usize,
    pub values: Vec<(&'static str, f64)>,
}

impl SchemeScope {
    pub fn new(problem: &dyn Problem, examples: usize, smallest_fold: usize) -> Self {
        let (classes, groups, is_ordered) =
            (problem.classes(), problem.groups(examples), problem.is_ordered());
        Self { examples, classes, groups, is_ordered, smallest_fold, values: Vec::new() }
    }

    pub fn most_folds(&self) -> usize {
        (self.examples / self.smallest_fold).max(2)
    }

    pub fn is_independent(&self) -> bool {
        self.groups.is_none() && !self.is_ordered
    }

    pub fn lacks_order(&self) -> Option<&'static str> {
        (!self.is_ordered).then_some("rows that are in time order")
    }

    pub fn value(&self, param: Param) -> Option<f64> {
        self.values.iter().find(|known| known.0 == param.key).map(|known| known.1)
    }

    #[inline(never)]
    pub fn number(&self, param: Param) -> f64 {
        self.value(param).expect("one of the scheme's own keys")
    }

    pub fn count(&self, param: Param) -> usize {
        self.number(param) as usize
    }
}

/// What a scheme does in one trial.
pub struct Plan {
    /// Names its random stream. Plans with one name share their splits and their fits.
    pub source: &'static str,
    pub scheme: Box<dyn Scheme>,
    pub rounds: usize,
    /// In each round.
    pub splits: usize,
    /// The different examples that a fit sees, on average.
    pub training: f64,
    /// The size of the smallest training set, copies included.
    pub smallest: usize,
    pub score: fn(&Losses) -> f64,
    /// Its score needs a fit to all the examples as well.
    pub needs_refit: bool,
}

impl Plan {
    /// One round of k splits, each of which trains on all but its own test rows. Its score is their mean loss.
    pub fn of_folds(source: &'static str, scheme: impl Scheme + 'static, examples: usize, k: usize) -> Self {
        Self {
            source,
            scheme: Box::new(scheme),
            rounds: 1,
            splits: k,
            training: examples as f64 - examples as f64 / k as f64,
            smallest: examples - examples.div_ceil(k),
            score: |losses| losses.held_out,
            needs_refit: false,
        }
    }

    /// The same with one split, which trains on `training` examples.
    pub fn of_one(source: &'static str, scheme: impl Scheme + 'static, training: usize) -> Self {
        Self { training: training as f64, smallest: training, ..Self::of_folds(source, scheme, training, 1) }
    }

    pub fn fits(&self) -> usize {
        self.rounds * self.splits + usize::from(self.needs_refit)
    }
}

/// What a score may be made from.
pub struct Losses<'a> {
    /// The mean of every held-out loss.
    pub held_out: f64,
    /// The mean, over the examples that were ever held out, of each one's mean loss.
    pub by_example: f64,
    /// The refitted model's mean loss on its own examples.
    pub training: f64,
    /// The same if any input could meet any example's target.
    pub no_information: &'a dyn Fn() -> f64,
}
