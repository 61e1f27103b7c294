//! Your table: what is my score? Nothing is simulated: each model is cross-validated on all the rows.
//!
//! A `Protocol` says what is to be done. `Leaderboard` hands out batches of folds, and workers send back their held-out
//! predictions. Each model's `ModelRun` scores them a `Round` at a time, and the scores make the `Ranking`.

mod allowance;
mod cautions;
mod download;
mod drift;
mod figures;
mod fitting;
mod fold_columns;
mod folds;
mod given;
mod interval;
mod leaderboard;
mod meaning;
mod model;
mod model_run;
mod out_of_fold;
mod presets;
mod protocol;
mod ranking;
mod roc;
mod round;
mod score;
mod script;
mod settings;
mod tails;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;
mod warning;
mod warnings;
mod winner;
mod wording;

pub use fitting::{Batch, FittedBatch};
#[cfg(test)]
pub use interval::ScoreInterval;
pub use leaderboard::{Evaluation, Leaderboard};
pub use model::{Model, Origin};
pub use protocol::Protocol;
pub use ranking::{Placing, Ranking};
pub use warning::Warning;

use crate::problem::Problem;
use crate::scenario::link_to;
use crate::study::{Family, Lab, Section};

pub static LAB: Lab = Lab {
    name: "evaluate",
    title: "Your table",
    question: "What is my score?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: Some(script::script),
    section: Section::Table,
    default_trials: 1.0,
    family: Family::CrossValidation,
    axis: None,
    keys: settings::keys,
};

impl Protocol {
    /// Titled sentences for the page.
    pub fn about(&self) -> Vec<(&str, &str)> {
        let learners = self.models.iter().filter(|model| model.learns()).filter_map(|it| it.algorithm());
        let mut about = vec![(self.metric.title, self.metric.about)];
        about.extend(learners.map(|it| (it.title(), it.does())).chain(ABOUT).chain(self.source.credit()));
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
