//! The proof of Theorem 2, one measured step at a time.

use crate::figure::prelude::*;
use crate::tally::names;

const STEPS: [(Quantity, &str, Ink); 5] = [
    (names::COV_12, "⟦Covariance⟧ of two ⟦folds⟧", Ink::Fold),
    (names::RUNG_INNER, "Step 1: Cauchy–Schwarz", Ink::Muted),
    (names::RUNG_OUTER, "Step 2: Cauchy–Schwarz", Ink::Muted),
    (names::RUNG_STEELE, "Step 3: Steele’s inequality", Ink::Tight),
    (names::RUNG_BETA, "Step 4: the bound from ⟦β⟧", Ink::Bound),
];

pub fn kind() -> FigureKind {
    let caption = "⟦Theorem 2⟧ says that a small ⟦β⟧ keeps the ⟦covariance⟧ of two ⟦folds⟧ small. Each step of its \
                   proof uses a standard inequality (the third lesson explains them), and gives a larger upper \
                   bound. Where two steps are almost equal, sampling error can make the later bar shorter.";
    FigureKind::new(
        "ladder",
        Place::Below,
        "Why stability matters: the proof of Theorem 2",
        caption,
        |context| {
            let estimates = context.main()?.estimates();
            Some(Figure::of_rows(
                context,
                bars(STEPS.map(|(quantity, name, ink)| (name, estimates.get(quantity), ink))),
            ))
        },
    )
}

pub fn bars<'a>(rows: impl IntoIterator<Item = (&'a str, &'a Estimate, Ink)>) -> Panel {
    Panel::rows(Axis::linear("⟦Covariance⟧, or an upper bound on it"), Mark::bar, rows)
}
