//! What the measurements mean for someone who cross-validates this learner on this data.

use super::study;
use crate::figure::prelude::*;
use crate::lab::intervals::Method::FoldScores;
use crate::lab::intervals::diagnosis::diagnosis;
use crate::study::enough_folds::{advice, root_mean_squares};
use crate::tally::names::{HOLDOUTS_WORTH, MSE_REFIT};

pub fn kind() -> FigureKind {
    let caption = "Every number is measured by simulation, for your settings.";
    FigureKind::new("advice", Place::Aside, "Advice for this data and learner", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let (study, formatter) = (study(context), &context.formatter);
    let misses = root_mean_squares(&context.other_splits(study.sizes().total(), "").series(MSE_REFIT));
    let estimates = context.main()?.estimates();
    let (worth, covered) = (estimates.get(HOLDOUTS_WORTH), study.coverage(estimates, FoldScores));
    let (cause, promise) = (diagnosis(study, estimates, FoldScores).sentence(), study.promise());
    let cards = [
        format!(
            "What are the ⟦folds⟧ worth?\nThey are as good as {} ⟦independent holdouts⟧.",
            formatter.say(worth)
        ),
        format!(
            "Can you trust the usual {promise} interval?\nIts ⟦coverage⟧ is {}. {cause}",
            formatter.percent(covered)
        ),
        format!("How many ⟦folds⟧ should you use?\n{}.", advice(&misses)),
    ];
    let mut panel = Panel::diagram();
    for (card, top) in cards.iter().zip([1.0, 0.66, 0.32]) {
        panel.add(Mark::card([0.0, top], [1.0, top - 0.31], card, Ink::Fold).size(14.0));
    }
    let own = |k: f64, estimate| (k == study.sizes().k as f64).then_some(estimate);
    let rows = misses.iter().map(|(k, miss)| (*k, [Some(miss), own(*k, worth), own(*k, covered)]));
    let columns =
        ["Folds, k", "Typical distance from the final model’s error", "Worth in holdouts", "Coverage"];
    Some(Figure::of(panel, cards.join(" ").replace('\n', " ")).with_table(Table::keyed(&columns, rows)))
}
