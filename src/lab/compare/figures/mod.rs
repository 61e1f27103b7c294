//! The Compare lab's figures, and what they all need to know: which learner is truly the better.

mod examples;
mod headline;
mod power;
mod trial;
mod verdicts;

use crate::figure::chart::{Ink, Mark};
use crate::figure::{Context, FigureKind, Outcome};
use crate::lab::compare::{Compare, DIFFERENCE, Test, Winner};
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::significant;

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

fn study(experiment: &Experiment) -> &Compare {
    experiment.study_as().expect("a scenario of the Compare lab")
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Truth {
    /// Known to be exactly as good, so that every verdict is a false alarm.
    Tied,
    Better(Winner),
    /// With the reason.
    Undecided(Outcome),
}

impl Truth {
    fn of(run: &Run) -> Self {
        match Outcome::of(run, run.estimates().get(DIFFERENCE), 0.0) {
            _ if study(&run.experiment).tie.is_some() => Self::Tied,
            Outcome::Below => Self::Better(Winner::A),
            Outcome::Above => Self::Better(Winner::B),
            outcome => Self::Undecided(outcome),
        }
    }

    /// The verdict that figures count: the right one if there is one, and otherwise either.
    fn winner(self) -> Option<Winner> {
        if let Self::Better(winner) = self { Some(winner) } else { None }
    }

    fn counted(self) -> &'static str {
        match self {
            Self::Tied => "⟦Trials⟧ with a ⟦false alarm⟧",
            Self::Better(Winner::A) => "⟦Trials⟧ in which it picks A",
            Self::Better(Winner::B) => "⟦Trials⟧ in which it picks B",
            Self::Undecided(_) => "⟦Trials⟧ in which it names a winner",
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

fn listed(describe: impl Fn(Test) -> String) -> String {
    Test::ALL.map(|test| format!("{}: {}", test.title(), describe(test))).join("; ")
}

/// Short runs along any key, with their x.
fn runs_along<'a>(context: &Context<'a>, key: &str) -> Vec<(f64, &'a Run)> {
    if context.experiment.axis().is_some_and(|axis| axis.param.key == key) {
        return context.view.sweep(context.experiment);
    }
    let points = context.experiment.along(key, None);
    points.iter().filter_map(|(x, query)| Some((*x, context.view.light(query)?))).collect()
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
