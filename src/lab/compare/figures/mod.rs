//! The Compare lab's figures.

mod examples;
mod headline;
mod power;
mod trial;
mod verdicts;

use super::truth::TrueOrder;
use crate::figure::prelude::*;
use crate::lab::compare::{Compare, Test, Winner};

pub use headline::headline;

/// A's and B's.
const INKS: [Ink; 2] = [Ink::Fold, Ink::Holdout];

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    vec![
        verdicts::kind(experiment),
        trial::kind(experiment),
        power::along_sweep(experiment),
        power::along_gap(experiment),
        examples::kind(experiment),
    ]
}

#[inline(never)]
fn study(experiment: &Experiment) -> &Compare {
    experiment.study_as().expect("a scenario of the Compare lab")
}

impl TrueOrder {
    fn counted(self) -> &'static str {
        match self {
            Self::Tied => "⟦Trials⟧ with a ⟦false alarm⟧",
            Self::Better(Winner::A) => "⟦Trials⟧ in which the test finds A better",
            Self::Better(Winner::B) => "⟦Trials⟧ in which the test finds B better",
            Self::Undecided(_) => "⟦Trials⟧ with a significant difference",
        }
    }
}

fn letter(winner: Winner) -> &'static str {
    ["A", "B"][winner as usize]
}

/// The test's colour, backed by a line style. The corrected test is the one to use, so it stands out.
fn styled(mut mark: Mark, test: Test) -> Mark {
    let ink = [Ink::Muted, Ink::Alarm, Ink::Text, Ink::Bound, Ink::Tight][test as usize];
    mark.ink = ink;
    let mark = mark.label(test.title()).size(1.6);
    match test {
        Test::Corrected => mark.size(2.4).bold(),
        Test::FiveByTwo => mark.dotted(),
        Test::AllPairs => mark.dashed(),
        Test::Paired | Test::Repeated => mark,
    }
}

impl Compare {
    /// The share of false alarms that every test claims.
    fn claim(&self) -> String {
        format!("{}%", significant(100.0 * (1.0 - self.level), 3))
    }

    fn all_folds(&self) -> String {
        if self.repeats == 1 {
            format!("{} ⟦folds⟧", self.k)
        } else {
            format!("{}×{} ⟦folds⟧", self.repeats, self.k)
        }
    }
}
