//! The proof of Theorem 2, one measured step at a time.

use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place, why_empty};

const RUNGS: [(&str, &str, Ink); 5] = [
    ("cov_12", "The covariance of two folds, cov(gen_1, gen_2)", Ink::Fold),
    ("rung_inner", "≤ by Cauchy–Schwarz, redrawing one fold", Ink::Muted),
    ("rung_outer", "≤ by Cauchy–Schwarz, over the other folds", Ink::Muted),
    ("rung_steele", "≤ by Steele's inequality: √(γ·var(gen_1)/2)", Ink::Tight),
    ("rung_beta", "≤ as γ ≤ β, Theorem 2: √(β·var(gen_1)/2)", Ink::Bound),
];

pub fn kind() -> FigureKind {
    let caption = "Each bar is one line of the proof, measured. A big step from one bar to the next is where the slack enters.";
    FigureKind::new("ladder", Place::Side, "Theorem 2's proof, step by step", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let estimates = context.main()?.estimates();
    let mut panel =
        Panel::new(Axis::linear("Covariance, or a bound on it"), Axis::rows(RUNGS.map(|rung| rung.1)));
    panel
        .marks
        .extend(RUNGS.iter().enumerate().map(|(row, rung)| Mark::bar(row, estimates.get(rung.0), rung.2)));
    panel.message = why_empty(RUNGS.map(|rung| estimates.get(rung.0)));
    let summary = RUNGS.map(|rung| format!("{}: {}.", rung.1, estimates.get(rung.0))).join(" ");
    Some(Figure::of(panel, summary))
}
