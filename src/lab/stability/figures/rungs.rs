//! Theorem 2's proof as far as one of its lines, with the last two sides picked out.

use crate::figure::prelude::*;
use crate::tally::names;

/// The first is measured by the variance lab, on examples of its own.
const RUNGS: [(Quantity, &str); 6] = [
    (names::COV_12, "cov(⟦gen_1⟧, gen_2)"),
    (names::COV_12, "= its mean with F fixed"),
    (names::RUNG_INNER, "≤ by Cauchy–Schwarz, inside"),
    (names::RUNG_OUTER, "≤ by Cauchy–Schwarz, outside"),
    (names::RUNG_STEELE, "≤ by Steele's inequality"),
    (names::RUNG_BETA, "≤ √(⟦β⟧·⟦var(gen_1)⟧/2)"),
];

pub fn kinds() -> [FigureKind; 5] {
    let caption = "Each bar is what the proof so far allows the ⟦covariance⟧, measured. Where a line is nearly an \
                   equality, sampling error can put its bar a little below the last.";
    let kind =
        |name, build| FigureKind::new(name, Place::Aside, "The proof so far, measured", caption, build);
    [
        kind("total-covariance", |context| build(context, 2)),
        kind("inner-bound", |context| build(context, 3)),
        kind("outer-bound", |context| build(context, 4)),
        kind("steele-bound", |context| build(context, 5)),
        kind("beta-bound", |context| build(context, 6)),
    ]
}

fn build(context: &Context, count: usize) -> Option<Figure> {
    let folds = context.view.full(&context.experiment.scenario.run_query().with("lab", "variance"));
    let (own, folds) = (context.main()?, folds?);
    let row = |(row, &(quantity, name)): (usize, &(Quantity, &'static str))| {
        let ink = *[Ink::Bound, Ink::Fold].get(count - 1 - row).unwrap_or(&Ink::Muted);
        (name, if row == 0 { folds } else { own }.estimates().get(quantity), ink)
    };
    Some(Figure::of_rows(context, super::ladder::bars(RUNGS[..count].iter().enumerate().map(row))))
}
