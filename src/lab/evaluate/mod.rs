//! Your table: what is my score? Nothing is simulated. A run cross-validates one contender on all the rows, and
//! each of its "trials" is one fit.

mod allowance;
mod cautions;
mod contenders;
mod drift;
pub mod figures;
mod fitting;
pub mod folds;
mod given;
mod held_out;
mod interval;
mod meaning;
mod presets;
mod ranking;
mod roc;
mod round;
mod score;
mod setup;
mod tails;
mod warning;
mod warnings;
mod winner;
mod wording;

pub use contenders::{Contender, Model};
pub use given::Given;
pub use held_out::{HeldOut, fits};
pub use ranking::{Placing, Ranking};
pub use round::Round;
pub use score::{SMALLEST_FOLD, Score};
pub use setup::Setup;
pub use warning::Warning;
pub use warnings::{BothWays, warnings};
#[cfg(test)]
pub use {fitting::Fitted, interval::Interval};

use crate::learner::Fallible;
use crate::learner::cost::{SORT, STEP};
use crate::metric::Metric;
use crate::problem::Problem;
use crate::problem::table::Rows;
use crate::scenario::link_to;
use crate::study::{Family, Lab, Replay, Scene, Section, Study, Subject};
use crate::table::Finding;
use crate::tally::{Estimate, Estimates, Quantity, Tally};
use fitting::Fitter;
use std::cell::{Ref, RefCell};
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "evaluate",
    title: "Your table",
    question: "What is my score?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(crate::python::evaluate::script),
    section: Section::Table,
    default_trials: 1.0,
    family: Family::CrossValidation,
    axis: None,
    read: |reader| {
        let (rows, setup) = setup::read(reader);
        Box::new(Evaluate { setup, rows, fitter: None, rounds: RefCell::default() })
    },
};

/// The columns that open a file of held-out predictions. The last is there only if rows are not independent.
pub const DOWNLOAD_PLACES: [&str; 4] = ["row", "repeat", "fold", "group"];

pub struct Evaluate {
    pub setup: Setup,
    rows: Rows,
    fitter: Option<Fitter>,
    /// Each repeat is scored once, when its last fold comes in.
    rounds: RefCell<Vec<Round>>,
}

impl Evaluate {
    pub fn rounds(&self, tally: &Tally) -> Ref<'_, [Round]> {
        let (k, scored) = (self.setup.k, self.rounds.borrow().len());
        let whole = fits(&tally.rows).count() / k;
        for repeat in scored..whole {
            let held = HeldOut::of(fits(&tally.rows).skip(repeat * k).take(k));
            self.rounds.borrow_mut().push(Round::of(held, &self.setup));
        }
        Ref::map(self.rounds.borrow(), |rounds| &rounds[..whole])
    }

    /// None until a round is whole.
    pub fn score(&self, tally: &Tally, metric: &Metric) -> Option<(Option<Score>, Estimate)> {
        Some(self.rounds(tally))
            .filter(|rounds| !rounds.is_empty())
            .map(|rounds| round::summary(&rounds, metric, &self.setup))
    }

    /// What the baseline's first fit noticed in the table.
    pub fn findings(tally: &Tally) -> Vec<Finding> {
        fits(&tally.rows).next().map_or(Vec::new(), held_out::findings)
    }
}

impl Study for Evaluate {
    fn cost(&self) -> f64 {
        let (setup, columns) = (&self.setup, self.setup.features.len().max(1));
        let (rows, held_out) = (setup.rows as f64, setup.rows as f64 / setup.k as f64);
        let gathering = rows * (columns as f64 * 4.0 * STEP + 4.0 * SORT);
        let fit = |tuned: f64| {
            let cost = fitting::learner(setup, tuned, vec![false; columns]).cost(rows, held_out);
            cost.fitting + held_out * cost.predicting
        };
        gathering
            + match &setup.chosen().tuning {
                _ if setup.chosen().is_given() => 0.0,
                Some(tuning) => {
                    (tuning.inner + 1) as f64 * tuning.values.iter().map(|&value| fit(value)).sum::<f64>()
                }
                None => fit(0.0),
            }
    }

    fn run(&mut self, seed: u64, fits: Range<u64>) -> Fallible<Tally> {
        let fitter = self.fitter.get_or_insert_with(|| Fitter::new(&self.setup, &self.rows.selection));
        let mut tally = Tally::default();
        fits.for_each(|fit| fitter.fit(&self.setup, seed, fit).pack(&mut tally.rows));
        Ok(tally)
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let mut estimates = Estimates::default();
        for metric in self.setup.metrics() {
            if let Some((_, estimate)) = self.score(tally, metric) {
                let quantity = Quantity::new(metric.name, metric.title);
                estimates.add_labelled(quantity, self.setup.title_of(metric), estimate);
            }
        }
        estimates
    }

    fn fits(&self) -> Option<u64> {
        Some(self.setup.fits())
    }

    fn replay(&mut self, _: u64, _: &mut Replay) -> Fallible<Scene> {
        unreachable!("no figure of this lab is animated")
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(Subject { problem: &self.rows, validators: &[], training: self.setup.training() })
    }

    fn about(&self) -> Vec<(&'static str, &'static str)> {
        let mut about = vec![(self.setup.metric.title, self.setup.metric.about)];
        for contender in self.setup.contenders.iter().filter(|contender| contender.learns()) {
            if let Model::Learner(kind, _) = contender.model {
                about.push((kind.title, kind.does));
            }
        }
        about.extend(ABOUT);
        about.extend(self.rows.credit());
        about
    }
}

const ABOUT: [(&str, &str); 4] = [
    (
        "What is done to your table",
        "Each row is predicted by a model that was fitted without its ⟦fold⟧. Gaps are filled, numbers standardised and \
         text encoded inside each training set, so nothing is learnt from a ⟦held-out⟧ row. Only a row with no target is dropped.",
    ),
    (
        "What the interval means",
        "It is for the score that the model, ⟦refitted⟧ on all the rows, would get on new rows from the same source. It \
         counts rows as independent, or whole ⟦groups⟧ if you name them, or stretches of time. It is wider than the \
         textbook interval, because ⟦folds⟧ share their training rows. It cannot allow for a ⟦leak⟧, or for a future unlike the past.",
    ),
    (
        "Why the best score is corrected",
        "The model with the best score is usually one that was also lucky, so its score is optimistic. The corrected score \
         takes that luck out. Report the corrected score.",
    ),
    (
        "Try your table in the other labs",
        concat!(
            "They draw many small samples from it, to ask ",
            link_to!("how to split", "lab=splits"),
            ", ",
            link_to!("what tuning costs", "lab=tuning"),
            ", ",
            link_to!("what the folds are worth", "lab=variance"),
            " and ",
            link_to!("whether the usual ± holds", "lab=intervals"),
            "."
        ),
    ),
];
