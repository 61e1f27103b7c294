//! Your table: what is my score? Nothing is simulated: each model is cross-validated on all the rows.
//!
//! A `Protocol` says what is to be done. `Leaderboard` hands out batches of folds, and workers send back their held-out
//! predictions. Each model's `ModelRun` scores them a `Round` at a time, and the scores make the `Ranking`.

mod allowance;
mod cautions;
mod curves;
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
mod round;
mod score;
mod script;
mod settings;
mod tails;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;
mod validation;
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
#[cfg(test)]
pub use validation::ValidationCurve;
pub use warning::Warning;

use crate::problem::Problem;
use crate::scenario::link_to;
use crate::study::{Lab, Section};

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
        "The rows are split into ⟦folds⟧. Each row is predicted by a model that was fitted without that row’s fold. \
         Missing values are filled in, numbers are standardised, text is encoded and settings are tuned with the training \
         rows alone, so no model learns anything from its test rows. Rows with no target are left out.",
    ),
    (
        "What the interval means",
        "Suppose that you fit the model to all the rows, and use it on new rows from the same source. The interval \
         says what score you can expect. It is wider than the usual t-interval of the fold scores, because the \
         models of the ⟦folds⟧ are fitted to mostly the same rows. The interval can be wrong if there is a ⟦leak⟧, \
         or if the data change over time.",
    ),
    (
        "Why the best score is corrected",
        "The model with the best score was usually also a little lucky, so its score is optimistic. The corrected score \
         removes the estimated effect of that luck. Report the corrected score.",
    ),
    (
        "Try your table in the other labs",
        concat!(
            "The other labs draw many small samples from your table. They show ",
            link_to!("which way of splitting is most accurate", "lab=splits"),
            ", ",
            link_to!("how optimistic a tuned score is", "lab=tuning"),
            ", ",
            link_to!("how much the score varies", "lab=variance"),
            " and ",
            link_to!("how often the usual interval contains the true error", "lab=intervals"),
            "."
        ),
    ),
];
