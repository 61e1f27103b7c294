//! Your table: the ranking, and a closer look at one contender's held-out predictions.

mod classes;
mod download;
mod headline;
mod numbers;
mod ranking;

pub use download::held_out_csv;

use crate::figure::{Context, FigureKind, Place};
use crate::lab::evaluate::{Evaluate, Round, Setup};
use crate::schedule::Run;
use crate::study::Experiment;
use std::cell::Ref;

pub use headline::headline;

fn setup<'a>(context: &Context<'a>) -> &'a Setup {
    &context.experiment.study_as::<Evaluate>().expect("this gallery's study").setup
}

/// The run of the model in detail, and its first round of folds once that is whole.
fn in_detail<'a>(context: &Context<'a>) -> Option<(&'a Run, Ref<'a, Round>)> {
    let run = context.view.in_detail(context.experiment)?;
    Some((run, Ref::filter_map(run.rounds()?, <[Round]>::first).ok()?))
}

/// The title of the model that a run cross-validates.
fn model_of(run: &Run) -> &str {
    run.contender().map_or("", |contender| &contender.title)
}

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let setup = &experiment.study_as::<Evaluate>().expect("this gallery's study").setup;
    let model = setup.detail.map_or("the best model".to_owned(), |at| setup.contenders[at].in_words());
    let first = if setup.repeats > 1 { " Only the first repeat is shown." } else { "" };
    let side = |name, title: &str, caption: &str, build| {
        FigureKind::new(
            name,
            Place::Side,
            &format!("{title} of {model}"),
            &format!("{caption}{first}"),
            build,
        )
    };
    let mut figures = vec![FigureKind::new(
        "ranking",
        Place::Lead,
        "Which model does best on new rows?",
        &format!(
            "Each line is a {} interval. A model is grey if a paired test finds it significantly worse than the best, and \
             blue if not.",
            setup.claim()
        ),
        ranking::ranking,
    ).ignoring(&["detail"])];
    if setup.classes.is_empty() {
        let caption = "Each dot is a row, predicted while it was ⟦held out⟧. On the dashed line the prediction is exact.";
        figures.push(side("predictions", "Predictions", caption, numbers::predictions));
    } else {
        let caption = "Counts of ⟦held-out⟧ rows. A row that ties between classes is shared among them.";
        figures.push(side("confusion", "Confusion matrix", caption, classes::confusion));
        let caption =
            "The two rates as the threshold moves. The thick line is the mean of the ⟦folds⟧’ thin lines.";
        figures.push(side("roc", "ROC curve", caption, classes::roc));
    }
    figures.push(
        FigureKind::new(
            "folds",
            if setup.classes.is_empty() { Place::Side } else { Place::Wide },
            "Fold by fold",
            "Each dot is one ⟦fold⟧. The paired test compares two models on the same folds.",
            ranking::folds,
        )
        .ignoring(&["detail"]),
    );
    figures
}
