//! What choosing by the lowest score does over many data sets, with nothing yet of other rules or of nesting.

use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, names};

pub fn winners() -> FigureKind {
    let caption = "Each bar is the share of data sets on which that candidate has the lowest ⟦CV score⟧. Shares \
                   under 1% are left out. Black lines are ⟦95% intervals|interval⟧.";
    FigureKind::new(
        "winners",
        Place::Aside,
        "The chosen candidate, over many data sets",
        caption,
        |context| {
            let study = context.experiment.study_as::<Tuning>()?;
            let candidates = context.main()?.candidates();
            let row = |(place, (_, estimates)): (usize, &(f64, Estimates))| {
                (study.name_of(place), estimates.get(names::PICKED).clone(), Ink::Fold)
            };
            let rows = candidates.iter().enumerate().map(row).filter(|row| row.1.position() >= Some(0.01));
            Some(bars(context, Axis::linear("Share of data sets").percent(), rows))
        },
    )
}

pub fn best_score() -> FigureKind {
    let caption = "Both bars describe the candidate with the lowest ⟦CV score⟧. Each is an average over many data sets.";
    FigureKind::new(
        "best-score",
        Place::Aside,
        "CV score and true error of the chosen model",
        caption,
        |context| {
            let estimates = context.main()?.estimates();
            let rows = [
                ("Lowest ⟦CV score⟧", names::SCORE_PICKED, Ink::Fold),
                ("⟦True error⟧", names::ERROR_PICKED, Ink::Ideal),
            ];
            let rows =
                rows.map(|(name, quantity, ink)| (name.to_owned(), estimates.get(quantity).clone(), ink));
            Some(bars(context, Axis::linear("Average error"), rows))
        },
    )
}

fn bars(context: &Context, x: Axis, rows: impl IntoIterator<Item = (String, Estimate, Ink)>) -> Figure {
    Figure::of_rows(context, Panel::rows(x.including(0.0), Mark::bar, rows))
}
