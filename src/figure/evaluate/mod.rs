//! Your table: the ranking, and a closer look at one contender's held-out predictions.

mod classes;
mod download;
mod headline;
mod numbers;
mod ranking;

pub use download::held_out_csv;

use super::{Context, FigureKind, Gallery, Place, Preset};
use crate::scenario::link_to;
use crate::study::Experiment;
use crate::study::evaluate::{Evaluate, Round, Setup};
use std::cell::Ref;

pub static GALLERY: Gallery =
    Gallery { lab: "evaluate", figures, headline: headline::headline, presets: PRESETS };

const PRESETS: &[Preset] = &[
    Preset {
        title: "Too close to call",
        text: "Several learners name nearly every penguin’s species. With so few mistakes, their order could be luck.",
        scenario: "lab=evaluate&data=penguins",
    },
    Preset {
        title: "A line is no better than guessing",
        text: "One ring lies inside the other, so logistic regression does no better than the baseline. The others do.",
        scenario: "lab=evaluate&data=circles",
    },
    Preset {
        title: "Predicting a number",
        text: "A few rich households make up much of the squared error, so its interval is wide and lopsided.",
        scenario: "lab=evaluate&data=engel&metric=rmse",
    },
    Preset {
        title: "Tuned, and scored honestly",
        text: concat!(
            "The number of neighbours is chosen afresh inside each training set, so the choice cannot flatter the score. See ",
            link_to!("what it would otherwise cost", "lab=tuning"),
            "."
        ),
        scenario: "lab=evaluate&data=moons&learner=knn&tune=t",
    },
];

fn setup<'a>(context: &Context<'a>) -> &'a Setup {
    &context.experiment.study_as::<Evaluate>().expect("this gallery's study").setup
}

/// The chosen contender's first round of folds, once it is whole.
fn first_round<'a>(context: &Context<'a>) -> Option<Ref<'a, Round>> {
    let run = context.main()?;
    Ref::filter_map(run.experiment.study_as::<Evaluate>()?.rounds(run.tally()), <[Round]>::first).ok()
}

fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let setup = &experiment.study_as::<Evaluate>().expect("this gallery's study").setup;
    let chosen = setup.chosen().in_words();
    let first = if setup.repeats > 1 { " in the first repeat" } else { "" };
    let mut figures = vec![FigureKind::new(
        "ranking",
        Place::Lead,
        "Which model does best on new rows?",
        &format!(
            "Each line is a {} interval. Blue cannot be told from the best by the corrected paired test, which may part two \
             whose lines overlap; grey is worse.",
            setup.claim()
        ),
        ranking::ranking,
    )];
    if setup.classes.is_empty() {
        let caption = format!("Each dot is a row, as predicted by {chosen} while it was held out{first}.");
        figures.push(FigureKind::new(
            "predictions",
            Place::Side,
            &format!("Predictions of {chosen}"),
            &caption,
            numbers::predictions,
        ));
    } else {
        let caption = format!("How {chosen} named the held-out rows{first}. A tie is shared.");
        figures.push(FigureKind::new(
            "confusion",
            Place::Side,
            &format!("Confusion matrix of {chosen}"),
            &caption,
            classes::confusion,
        ));
        let caption = format!("What {chosen} trades as its threshold moves{first}. Thin lines are folds.");
        figures.push(FigureKind::new(
            "roc",
            Place::Side,
            &format!("ROC curve of {chosen}"),
            &caption,
            classes::roc,
        ));
    }
    figures.push(FigureKind::new(
        "folds",
        if setup.classes.is_empty() { Place::Side } else { Place::Wide },
        "Fold by fold",
        "Each dot is one fold. The paired test compares two models on the same folds.",
        ranking::folds,
    ));
    figures
}
