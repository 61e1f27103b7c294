//! Your table: the ranking, and a closer look at one model's held-out predictions.

mod classes;
mod headline;
mod numbers;
mod ranking;
mod validation;

use super::Leaderboard;
use super::model_run::ModelRun;
use super::round::Round;
use crate::figure::chart::{Figure, Panel};
use crate::figure::{Context, FigureKind, Place};
use crate::metric::AVERAGE_PRECISION;
use crate::study::Experiment;

pub use headline::headline;
#[cfg(not(target_arch = "wasm32"))]
pub use ranking::CORRECTED;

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
    let swept = experiment.swept_key().and_then(|key| experiment.scenario.entry(key));
    let first = swept.map_or(first.to_owned(), |entry| {
        format!(
            "{first} This figure shows the model as it is in the ranking, and not with the best “{}” of the \
          validation curve.",
            entry.param.label
        )
    });
    let detail = |name, place, title: &str, caption: &str, build| {
        FigureKind::new(name, place, &format!("{title} of {model}"), &format!("{caption}{first}"), build)
    };
    let mut figures = Vec::from_iter(experiment.swept_key().map(|_| {
        let caption = "The thick line is the mean of the thin lines. The one-standard-error rule chooses the simplest \
                       model whose score is no worse than the dashed line.";
        FigureKind::new("validation", Place::Lead, "Validation curve on your table", caption, validation::figure)
            .ignoring(&["detail"])
    }));
    let caption = format!(
        "Each dot is a model’s ⟦cross-validation⟧ score, and its line is a {} ⟦interval⟧. Grey models are \
         significantly worse than the best model. Blue models are not. A model whose errors vary a lot can be blue \
         although its score is poor.",
        protocol.claim()
    );
    let place = if figures.is_empty() { Place::Lead } else { Place::Wide };
    let title = "Which model does best on new rows?";
    figures.push(FigureKind::new("ranking", place, title, &caption, ranking::ranking).ignoring(&["detail"]));
    if protocol.classes.is_empty() {
        let caption = "Each dot is a row, predicted while it was in the test set. A dot on the dashed line is \
                       predicted exactly.";
        let predictions = detail("predictions", Place::Side, "Predictions", caption, |it| {
            in_detail(it, numbers::predictions)
        });
        // The other built-in tables have classes, which take this figure away.
        figures.push(predictions.ignoring(&["data"]));
    } else {
        let caption = "Each cell counts test rows. Blue cells are correct predictions. If two classes tie for a \
                       test row, that row adds ½ to each of the two cells.";
        let has_threshold = protocol.classes.len() == 2
            && protocol.rare_class().is_some_and(|rare| protocol.positive == Some(rare));
        let advice = if has_threshold {
            " To find more rows of the rare class, lower the “Threshold”."
        } else {
            ""
        };
        let confusion =
            detail("confusion", Place::Side, "Confusion matrix", &format!("{caption}{advice}"), |it| {
                in_detail(it, classes::confusion)
            });
        figures.push(confusion.adding(&["threshold"]));
        // A rare class has few true positives beside the false ones, which the ROC curve does not show.
        let is_rare = protocol.rare_class().is_some() || protocol.metric.name == AVERAGE_PRECISION.name;
        let place = |is_first| if is_first { Place::Side } else { Place::Below };
        let caption = "A lower threshold finds more of the positive rows, but gives more false positives. The thick \
                       line is the mean over the ⟦folds⟧ (thin lines). The dashed line shows random guessing.";
        let roc = detail("roc", place(!is_rare), "ROC curve", caption, |it| in_detail(it, classes::roc));
        let caption = "⟦Recall⟧ is the share of the positive rows that are found. ⟦Precision⟧ is the share of the \
                       positive predictions that are right. The dashed line shows random guessing.";
        let precision =
            detail("precision-recall", place(is_rare), "Precision–recall curve", caption, |it| {
                in_detail(it, classes::precision_recall)
            });
        let mut curves = [roc, precision.adding(&["threshold"])];
        curves.rotate_left(usize::from(is_rare));
        figures.extend(curves);
    }
    let place = if protocol.classes.is_empty() { Place::Side } else { Place::Below };
    let caption = "Each dot is a model’s score on one ⟦fold⟧. All the models are tested on the same folds.";
    figures.push(
        FigureKind::new("folds", place, "The score in each fold", caption, ranking::folds)
            .ignoring(&["detail"]),
    );
    figures
}
