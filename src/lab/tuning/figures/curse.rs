//! The lowest CV score and the nested score, against the true error.

use super::{Measurements, NESTED, SCORE, TRUTH, loss_name, study};
use crate::figure::prelude::*;
use crate::lab::tuning::names;

pub fn scores(context: &Context) -> Option<Figure> {
    let estimates = context.main()?.estimates();
    let rows = [
        ("Lowest CV score", names::SCORE_PICKED, SCORE),
        ("⟦True error⟧", names::ERROR_PICKED, TRUTH),
        ("⟦Nested score⟧", names::SCORE_NESTED, NESTED),
    ];
    let x = Axis::linear(&format!("{} of the chosen model", loss_name(study(context)))).including(0.0);
    let mut panel = Panel::rows(x, Mark::bar, rows.map(|(name, it, ink)| (name, estimates.get(it), ink)));
    panel.add_behind(
        estimates.get(names::ERROR_PICKED).position().map(|it| Mark::upright(it, TRUTH).dashed()),
    );
    Some(Figure::of_rows(context, panel))
}

fn optimism() -> Axis {
    Axis::linear("⟦Optimism⟧: ⟦true error⟧ minus score").including(0.0)
}

pub fn against_candidates(context: &Context) -> Option<Figure> {
    let measured = Measurements::of(context)?;
    let points: Vec<_> =
        measured.series(names::OPTIMISM_SO_FAR).into_iter().map(|(x, it)| (x + 1.0, it)).collect();
    let x = Axis::linear("Number of candidates").ticks(points.iter().map(|it| it.0).collect());
    let mut panel = Panel::new(x, optimism());
    panel.add(Mark::level(0.0, TRUTH).dashed());
    panel.add(Mark::curve(points, SCORE).bold().label("Lowest CV score"));
    let table = measured.table(study(context), &[names::OPTIMISM_SO_FAR]);
    Some(Figure::of_curves(context, "⟦Optimism⟧", panel).with_table(table))
}

pub fn along_sweep(context: &Context) -> Option<Figure> {
    let sweep = Sweep::of(context)?;
    let mut panel = sweep.panel(optimism());
    panel.add(Mark::level(0.0, TRUTH).dashed());
    panel.add(sweep.curve(names::OPTIMISM, SCORE).bold().label("Lowest CV score"));
    panel.add(sweep.curve(names::OPTIMISM_NESTED, NESTED).bold().dotted().label("⟦Nested score⟧"));
    panel.marks.extend(sweep.pinned(names::OPTIMISM));
    Some(Figure::of_curves(context, "⟦Optimism⟧", panel))
}
