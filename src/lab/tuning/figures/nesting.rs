//! Nested cross-validation on one data set, for the lesson.

use super::degrees::Candidates;
use crate::figure::lesson::AGAIN;
use crate::figure::lesson::sketchbook::{or_note, setting};
use crate::figure::lesson::turns::{MOST_FOLDS, Row, averaged, split_in_folds};
use crate::figure::prelude::*;
use crate::resample::Split;
use crate::sample::Indices;

pub fn nesting() -> FigureKind {
    let caption = "In each row the grey points are cut into ⟦folds⟧ of their own, which choose a ⟦degree⟧. The orange fold \
                   takes no part in that, and scores the choice.";
    FigureKind::new("nesting", Place::Aside, "Choose on the grey, score on the orange", caption, |context| {
        or_note(nested(context))
    })
    .animated(10.0, &[AGAIN])
}

fn nested(context: &Context) -> Option<Figure> {
    let mut candidates = Candidates::of(context)?;
    let (splits, inner) =
        (split_in_folds(context, &candidates.0[0].1)?, setting(context, "inner", 4).min(MOST_FOLDS));
    let row = |outer: usize| {
        let others = (0..splits.len()).filter(|&fold| fold != outer);
        let train: Vec<u32> = others.flat_map(|fold| splits.get(fold).test).copied().collect();
        let inner_size = train.len().div_ceil(inner);
        let left_out: Vec<_> =
            train.chunks(inner_size).map(|test| [test, splits.get(outer).test].concat()).collect();
        let inner_splits = train
            .chunks(inner_size)
            .zip(&left_out)
            .map(|(test, left_out)| Split { train: Indices::AllBut(left_out), test });
        let (_, pick) = candidates.scores(&inner_splits.collect::<Vec<_>>());
        let (degree, book) = &mut candidates.0[pick];
        Row {
            inner_size,
            ..Row::new(
                book,
                splits.get(outer),
                format!("⟦Fold⟧ {}: the grey points choose ⟦degree⟧ {degree}", outer + 1),
            )
        }
    };
    let rows: Vec<_> = (0..splits.len()).map(row).collect();
    let (_, pick) = candidates.scores(&splits.iter().collect::<Vec<_>>());
    let book = &mut candidates.0[pick].1;
    let truth = book.fit_all().truth;
    Some(averaged(context, book, &rows, truth))
}
