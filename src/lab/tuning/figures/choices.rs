//! What choosing by the lowest score does over many data sets, with nothing yet of other rules or of nesting.

use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, names};

pub fn winners() -> FigureKind {
    let caption =
        "The share of data sets on which each candidate has the lowest score. Those under 1% are left out.";
    FigureKind::new("winners", Place::Aside, "Who wins, over many data sets", caption, |context| {
        let study = context.experiment.study_as::<Tuning>()?;
        let candidates = context.main()?.candidates();
        let row = |(place, (_, estimates)): (usize, &(f64, Estimates))| {
            (study.name_of(place), estimates.get(names::PICKED).scaled(100.0), Ink::Fold)
        };
        let rows = candidates.iter().enumerate().map(row).filter(|row| row.1.position() >= Some(1.0));
        Some(bars(context, "Per cent of data sets", rows))
    })
}

pub fn best_score() -> FigureKind {
    let caption = "The winner's score and its ⟦true error⟧, each averaged over many data sets.";
    FigureKind::new("best-score", Place::Aside, "The winner, over many data sets", caption, |context| {
        let estimates = context.main()?.estimates();
        let rows = [
            ("Its score", names::SCORE_PICKED, Ink::Fold),
            ("Its ⟦true error⟧", names::ERROR_PICKED, Ink::Ideal),
        ];
        let rows = rows.map(|(name, quantity, ink)| (name.to_owned(), estimates.get(quantity).clone(), ink));
        Some(bars(context, "Error, on average", rows))
    })
}

fn bars(context: &Context, label: &str, rows: impl IntoIterator<Item = (String, Estimate, Ink)>) -> Figure {
    Figure::of_rows(context, Panel::rows(Axis::linear(label).including(0.0), Mark::bar, rows))
}
