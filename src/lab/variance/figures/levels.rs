//! The measured variance among the ideal and the three bounds.

use super::{folds, ideal};
use crate::figure::prelude::*;
use crate::tally::names;

pub fn kind() -> FigureKind {
    let caption = "Blum, Kalai and Langford proved that k ⟦folds⟧ are never worse than one ⟦holdout⟧. The two ⟦stability⟧ bounds \
                   lower that ceiling when the ⟦learner⟧ is stable, and can exceed it when it is not.";
    FigureKind::new("levels", Place::Below, "The ideal, the measurement and three bounds", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let estimates = context.main()?.estimates();
    let independent = ideal(estimates, folds(context.experiment));
    let levels = [
        ("⟦If independent⟧\nvar(gen_1)/k", &independent, Ink::Ideal),
        ("Measured\n⟦var(gen_cv)⟧", estimates.get(names::VAR_GEN_CV), Ink::Fold),
        ("⟦Loss stability⟧\nbound from γ", estimates.get(names::BOUND_LOSS_STABILITY), Ink::Tight),
        ("⟦Theorem 2⟧\nbound from ⟦β⟧", estimates.get(names::BOUND_THEOREM_2), Ink::Bound),
        ("Ceiling\n⟦var(gen_1)⟧", estimates.get(names::VAR_GEN_1), Ink::Holdout),
    ];
    let spread_out =
        levels.iter().any(|level| level.1.position() > independent.position().map(|ideal| 60.0 * ideal));
    let x = if spread_out { Axis::log("⟦Variance⟧") } else { Axis::linear("⟦Variance⟧") };
    let mut panel = Panel::rows(x, if spread_out { Mark::point } else { Mark::bar }, levels);
    if estimates.get(names::BOUND_THEOREM_2).against_other(estimates.get(names::VAR_GEN_1)) == Side::Above {
        panel.note = "⟦Theorem 2⟧ is vacuous here: above the ceiling".to_owned();
    }
    Some(Figure::of_rows(context, panel))
}
