//! The proof of Theorem 2, one measured step at a time.

use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Outcome, Place, why_empty};
use crate::tally::{Quantity, names};

const RUNGS: [(Quantity, &str, Ink); 5] = [
    (names::COV_12, "The ⟦covariance⟧ of two ⟦folds⟧, cov(⟦gen_1⟧, gen_2)", Ink::Fold),
    (names::RUNG_INNER, "≤ by Cauchy–Schwarz, redrawing one ⟦fold⟧", Ink::Muted),
    (names::RUNG_OUTER, "≤ by Cauchy–Schwarz, over the other ⟦folds⟧", Ink::Muted),
    (names::RUNG_STEELE, "≤ by Steele's inequality: √(⟦γ⟧·⟦var(gen_1)⟧/2)", Ink::Tight),
    (names::RUNG_BETA, "≤ as ⟦γ⟧ ≤ ⟦β⟧, ⟦Theorem 2⟧: √(β·⟦var(gen_1)⟧/2)", Ink::Bound),
];

pub fn kind() -> FigureKind {
    let caption = "Each bar is one line of the proof, measured. A big step from one bar to the next is where the slack enters. \
                   Where a line is nearly an equality, sampling error can put its bar a little below the last.";
    FigureKind::new("ladder", Place::Side, "Theorem 2's proof, step by step", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let run = context.main()?;
    let estimates = run.estimates();
    let mut panel =
        Panel::new(Axis::linear("⟦Covariance⟧, or a bound on it"), Axis::rows(RUNGS.map(|rung| rung.1)));
    panel
        .marks
        .extend(RUNGS.iter().enumerate().map(|(row, rung)| Mark::bar(row, estimates.get(rung.0), rung.2)));
    panel.message = why_empty(RUNGS.map(|rung| estimates.get(rung.0)));
    let rungs = RUNGS.map(|rung| estimates.get(rung.0));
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
    let summary =
        RUNGS.map(|rung| format!("{}: {}.", rung.1, context.formatter.say(estimates.get(rung.0)))).join(" ");
    let summary = format!("{summary} {}", panel.note).trim_end().to_owned();
    Some(Figure::of(panel, summary))
}
