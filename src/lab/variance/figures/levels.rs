//! The measured variance among the ideal and the three bounds.

use super::{folds, ideal};
use crate::figure::prelude::*;
use crate::tally::names;

pub fn kind() -> FigureKind {
    let caption = "The last three bars are upper bounds on the blue bar. ⟦β⟧ and ⟦γ⟧ are two measures of \
                   ⟦stability⟧: how much replacing one training example changes the ⟦loss⟧. The bounds from β and \
                   γ come from different theorems. They are estimated too, so a very close bound can come out \
                   slightly below the blue bar.";
    FigureKind::new("levels", Place::Below, "The measured variance and its upper bounds", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let estimates = context.main()?.estimates();
    let independent = ideal(estimates, folds(context.experiment));
    let levels = [
        ("⟦If independent⟧\nvar(gen_1)/k", &independent, Ink::Ideal),
        ("Measured\n⟦var(gen_cv)⟧", estimates.get(names::VAR_GEN_CV), Ink::Fold),
        ("Bound from ⟦γ⟧\na later paper", estimates.get(names::BOUND_LOSS_STABILITY), Ink::Tight),
        ("Bound from ⟦β⟧\n⟦Theorem 2⟧", estimates.get(names::BOUND_THEOREM_2), Ink::Bound),
        ("One ⟦holdout⟧\n⟦var(gen_1)⟧", estimates.get(names::VAR_GEN_1), Ink::Holdout),
    ];
    let spread_out =
        levels.iter().any(|level| level.1.position() > independent.position().map(|ideal| 60.0 * ideal));
    let x = if spread_out { Axis::log("⟦Variance⟧") } else { Axis::linear("⟦Variance⟧") };
    let mut panel = Panel::rows(x, if spread_out { Mark::point } else { Mark::bar }, levels);
    if estimates.get(names::BOUND_THEOREM_2).against_other(estimates.get(names::VAR_GEN_1)) == Side::Above {
        panel.note = "⟦Theorem 2⟧ is too loose to be useful here".to_owned();
    }
    Some(Figure::of_rows(context, panel))
}
