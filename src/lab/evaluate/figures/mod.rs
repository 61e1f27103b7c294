//! Your table: the ranking, and a closer look at one model's held-out predictions.

mod classes;
mod headline;
mod numbers;
mod ranking;

use super::Leaderboard;
use super::model_run::ModelRun;
use super::round::Round;
use crate::figure::chart::{Figure, Panel};
use crate::figure::{Context, FigureKind, Place};
use crate::study::Experiment;

pub use headline::headline;

fn leaderboard<'a>(context: &Context<'a>) -> Option<&'a Leaderboard> {
    Leaderboard::of(context.experiment, context.view)
}

/// A figure of the model in detail, from its first round of folds, once that model is finished.
fn in_detail(context: &Context, draw: fn(&Context, &ModelRun, &Round) -> Option<Figure>) -> Option<Figure> {
    let model = leaderboard(context)?.in_detail(context.experiment).filter(|model| model.is_finished())?;
    let Some(why) = model.failure_in_words() else { return draw(context, model, model.rounds.first()?) };
    Some(Figure::of(Panel { message: why.clone(), ..Panel::diagram() }, why))
}

pub fn figures(experiment: &Experiment) -> Vec<FigureKind> {
    let Some(protocol) = experiment.study.evaluation() else { return Vec::new() };
    let model = protocol.detail.map_or("the best model".to_owned(), |at| protocol.models[at].in_words());
    let first = if protocol.repeats > 1 { " Only the first repeat is shown." } else { "" };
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
            protocol.claim()
        ),
        ranking::ranking,
    ).ignoring(&["detail"])];
    if protocol.classes.is_empty() {
        let caption = "Each dot is a row, predicted while it was ⟦held out⟧. On the dashed line the prediction is exact.";
        figures.push(side("predictions", "Predictions", caption, |it| in_detail(it, numbers::predictions)));
    } else {
        let caption = "Counts of ⟦held-out⟧ rows. A row that ties between classes is shared among them.";
        figures.push(side("confusion", "Confusion matrix", caption, |it| in_detail(it, classes::confusion)));
        let caption =
            "The two rates as the threshold moves. The thick line is the mean of the ⟦folds⟧’ thin lines.";
        figures.push(side("roc", "ROC curve", caption, |it| in_detail(it, classes::roc)));
    }
    figures.push(
        FigureKind::new(
            "folds",
            if protocol.classes.is_empty() { Place::Side } else { Place::Wide },
            "Fold by fold",
            "Each dot is one ⟦fold⟧. The paired test compares two models on the same folds.",
            ranking::folds,
        )
        .ignoring(&["detail"]),
    );
    figures
}
