//! One data set, held out in several ways and then fold by fold.

use crate::figure::lesson::AGAIN;
use crate::figure::lesson::sketchbook::{Sketchbook, or_note};
use crate::figure::lesson::turns::{Row, averaged, figure, split_in_folds};
use crate::figure::prelude::*;
use crate::resample::Holdout;

const HOLDOUTS: u64 = 6;

pub fn holdouts() -> FigureKind {
    let caption = "Each row hides a random few of the same points (orange), fits the rest, and scores the fit on those few.";
    FigureKind::new("holdouts", Place::Aside, "The same points, held out in six ways", caption, |context| {
        or_note(random_holdouts(context))
    })
    .animated(10.0, &[AGAIN])
}

pub fn folds() -> FigureKind {
    let caption = "Each ⟦fold⟧ in turn is ⟦held out⟧ (orange) and scores a fit to the rest, so every point is tested once.";
    FigureKind::new("turns", Place::Aside, "The folds take turns", caption, |context| {
        or_note(k_fold(context))
    })
    .animated(10.0, &[AGAIN])
}

fn random_holdouts(context: &Context) -> Option<Figure> {
    let mut book = Sketchbook::first(context)?;
    let (count, share) = (book.sample.len(), context.experiment.scenario.number("test").unwrap_or(0.2));
    // 0.2 of 50 is a hair over 10 in floating point.
    let size = ((share * count as f64 - 1e-9).ceil() as usize).clamp(1, 3 * count / 4);
    let row = |round: u64| {
        let splits = book.splits(&Holdout { size }, round);
        Row::new(&mut book, splits.get(0), format!("Try {}", round + 1))
    };
    let rows: Vec<_> = (0..HOLDOUTS).map(row).collect();
    let (truth, order): (_, Vec<_>) = (book.fit_all().truth, (0..count as u32).collect());
    Some(figure(context, &book, &rows, &order, None, truth))
}

fn k_fold(context: &Context) -> Option<Figure> {
    let mut book = Sketchbook::first(context)?;
    let splits = split_in_folds(context, &book)?;
    let row = |(split, number)| Row::new(&mut book, split, format!("⟦Fold⟧ {number}"));
    let rows: Vec<_> = splits.iter().zip(1..).map(row).collect();
    let truth = book.fit_all().truth;
    Some(averaged(context, &book, &rows, truth))
}
