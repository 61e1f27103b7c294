//! The proof of Theorem 2, one measured step at a time.

use crate::figure::prelude::*;
use crate::tally::names;

const RUNGS: [(Quantity, &str, Ink); 5] = [
    (names::COV_12, "The ⟦covariance⟧ of two ⟦folds⟧, cov(⟦gen_1⟧, gen_2)", Ink::Fold),
    (names::RUNG_INNER, "≤ by Cauchy–Schwarz, redrawing one ⟦fold⟧", Ink::Muted),
    (names::RUNG_OUTER, "≤ by Cauchy–Schwarz, over the other ⟦folds⟧", Ink::Muted),
    (names::RUNG_STEELE, "≤ by Steele's inequality: √(⟦γ⟧·⟦var(gen_1)⟧/2)", Ink::Tight),
    (names::RUNG_BETA, "≤ as ⟦γ⟧ ≤ ⟦β⟧, ⟦Theorem 2⟧: √(β·⟦var(gen_1)⟧/2)", Ink::Bound),
];

/// The same, to stand beside the bars in a plot that is too low for a name above each.
const SHORT: [&str; 5] = [
    "cov(⟦gen_1⟧, gen_2)",
    "≤ Cauchy–Schwarz, inside",
    "≤ Cauchy–Schwarz, outside",
    "≤ Steele's inequality",
    "≤ ⟦Theorem 2⟧",
];

pub fn kind() -> FigureKind {
    let caption = "Each bar is one line of the proof, measured. A big step from one bar to the next is where the slack enters. \
                   Where a line is nearly an equality, sampling error can put its bar a little below the last.";
    FigureKind::new("ladder", Place::Side, "Theorem 2's proof, step by step", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let run = context.main()?;
    let rows = RUNGS.map(|(quantity, name, ink)| (name, run.estimates().get(quantity), ink));
    let (mut panel, rungs) = (bars(rows), rows.map(|row| row.1));
    if context.is_low() {
        panel.y = Axis::rows(SHORT);
    }
    let dips = rungs
        .windows(2)
        .filter(|step| step[1].position().is_some() && step[1].position() < step[0].position());
    let dips: Vec<_> = dips.map(|step| Outcome::between((run, step[1]), (run, step[0]))).collect();
    panel.note = match dips.iter().find(|&&dip| dip != Outcome::TooClose) {
        _ if dips.is_empty() => "",
        _ if dips.contains(&Outcome::Below) => "A step down is beyond its error",
        Some(Outcome::Unfinished) => "A step down may go with more ⟦trials⟧",
        Some(_) => "A step down is not measured reliably",
        None => "A step down is within sampling error",
    }
    .to_owned();
    Some(Figure::of_rows(context, panel))
}

pub fn bars<'a>(rows: impl IntoIterator<Item = (&'a str, &'a Estimate, Ink)>) -> Panel {
    Panel::rows(Axis::linear("⟦Covariance⟧, or a bound on it"), Mark::bar, rows)
}
