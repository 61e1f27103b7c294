//! Theorem 2's proof as far as one of its lines, with the last two sides picked out.

use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place, why_empty};
use crate::tally::{Quantity, names};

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
    let (own, rungs) = (context.main()?, &RUNGS[..count]);
    let folds = folds?;
    let sides: Vec<_> = rungs
        .iter()
        .enumerate()
        .map(|(row, rung)| if row == 0 { folds } else { own }.estimates().get(rung.0))
        .collect();
    let mut panel = Panel::new(
        Axis::linear("⟦Covariance⟧, or a bound on it"),
        Axis::rows(rungs.iter().map(|rung| rung.1)),
    );
    let ink = |row: usize| *[Ink::Bound, Ink::Fold].get(count - 1 - row).unwrap_or(&Ink::Muted);
    panel.marks.extend(sides.iter().enumerate().map(|(row, side)| Mark::bar(row, side, ink(row))));
    panel.message = why_empty(sides.iter().copied());
    let said =
        rungs.iter().zip(&sides).map(|(rung, side)| format!("{}: {}.", rung.1, context.formatter.say(side)));
    Some(Figure::of(panel, said.collect::<Vec<_>>().join(" ")))
}
