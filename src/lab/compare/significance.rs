//! The five tests of whether two learners differ, and what each says of one trial.

use crate::tally::{Quantity, Statistic, quantile};
use serde::{Deserialize, Serialize};

/// Dietterich's test takes this many 2-fold runs.
pub const HALVINGS: usize = 5;

crate::tally::quantities! { Family:
    SAYS_A = "says_a_{}", "How often {} says that A is better";
    SAYS_B = "says_b_{}", "How often {} says that B is better";
    SAYS_EITHER = "says_either_{}", "How often {} finds a significant difference";
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    Paired,
    Repeated,
    Corrected,
    FiveByTwo,
    AllPairs,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Winner {
    A,
    B,
}

impl Test {
    pub const ALL: [Self; 5] =
        [Self::Paired, Self::Repeated, Self::Corrected, Self::FiveByTwo, Self::AllPairs];

    pub fn name(self) -> &'static str {
        ["paired_t", "repeated_t", "corrected_t", "five_by_two", "all_pairs"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Paired t", "Repeated t", "Corrected t", "5×2", "Per-example test"][self as usize]
    }

    /// As the subject of a sentence.
    pub fn in_words(self) -> &'static str {
        [
            "the paired t-test",
            "the repeated t-test",
            "the corrected t-test",
            "the 5×2 test",
            "the per-example test",
        ][self as usize]
    }

    /// The share of trials in which it names this winner or, given none, either.
    #[inline(never)]
    pub fn wins(self, winner: Option<Winner>) -> Quantity {
        winner
            .map_or(SAYS_EITHER, |winner| [SAYS_A, SAYS_B][winner as usize])
            .of(self.name(), self.in_words())
    }
}

/// A's held-out losses minus B's.
#[derive(Default)]
pub struct Differences {
    /// Each example's, in the first run.
    pub examples: Vec<f64>,
    /// The fold means of every k-fold run, laid end to end.
    pub folds: Vec<f64>,
    /// The same of the 2-fold runs.
    pub halves: Vec<f64>,
}

/// A test names a winner where its interval for the difference leaves out zero.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TestResult {
    pub centre: f64,
    pub half_width: f64,
    pub winner: Option<Winner>,
}

pub struct TestBattery {
    level: f64,
    k: usize,
    repeats: usize,
    /// How many standard errors each test asks for.
    critical: [f64; 5],
}

impl TestBattery {
    pub fn new(level: f64, k: usize, repeats: usize) -> Self {
        let [one_run, all_runs, halves] =
            [k - 1, k * repeats - 1, HALVINGS].map(|freedom| quantile::student(level, freedom.max(1)));
        Self { level, k, repeats, critical: [one_run, all_runs, all_runs, halves, quantile::normal(level)] }
    }

    /// One for each of [`Test::ALL`]. A difference between two losses of up to `rounding` means nothing.
    pub fn verdicts(&self, differences: &Differences, rounding: f64) -> [TestResult; 5] {
        // Rows that share a time stay together, so a sample may have fewer folds than were asked for.
        let k = differences.folds.len() / self.repeats;
        if k != self.k {
            return Self::new(self.level, k, self.repeats).verdicts(differences, rounding);
        }
        Test::ALL.map(|test| {
            let statistic = match test {
                Test::Paired => Statistic::plain(&differences.folds[..self.k]),
                Test::Repeated => Statistic::plain(&differences.folds),
                Test::Corrected => Statistic::corrected(&differences.folds, self.k),
                Test::FiveByTwo if differences.halves.is_empty() => Statistic::default(),
                Test::FiveByTwo => Statistic::of_halves(&differences.halves),
                Test::AllPairs => Statistic::all_pairs(&differences.examples),
            };
            // One fold has no variance.
            let se = if statistic.se.is_finite() { statistic.se } else { 0.0 };
            let statistic = Statistic { se, ..statistic };
            let (centre, half_width) = (statistic.centre, self.critical[test as usize] * se);
            let is_significant = statistic.has_variance(rounding) && centre.abs() > half_width;
            TestResult {
                centre,
                half_width,
                winner: is_significant.then_some(if centre < 0.0 { Winner::A } else { Winner::B }),
            }
        })
    }
}
