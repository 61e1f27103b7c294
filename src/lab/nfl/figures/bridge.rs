//! The two papers side by side: estimating an error rate, and choosing by it.

use super::headline::verdict;
use super::measure::Measure;
use super::{INK_C, banner};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place};
use crate::lab::nfl::names::C;
use crate::scenario::Query;
use crate::tally::names::{HOLDOUTS_WORTH, VAR_GEN_1, VAR_GEN_CV};

pub fn kind() -> FigureKind {
    let caption =
        "An ⟦unbiased⟧ score is still noisy, and each wrong pick costs the whole gap between A and B.";
    FigureKind::new("bridge", Place::Below, "Estimating is not choosing", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let seed = context.experiment.scenario.text("seed");
    let ridge = Query::from_pairs([
        ("learner", "ridge"),
        ("k", "10"),
        ("n", "20"),
        ("seed", seed),
        ("trials", "20000"),
    ]);
    let (folds, main) = (context.view.light(&ridge), context.main());
    let (folds, main) = (folds.filter(|run| run.trials() > 0)?.estimates(), main?);

    let rows = Axis::rows(["One ⟦holdout⟧", "⟦10-fold|k-fold⟧ CV"]);
    let mut estimating = Panel::new(Axis::linear("⟦Variance⟧ of the estimate, for ⟦ridge⟧").bare(), rows);
    estimating.add(Mark::bar(0, folds.get(VAR_GEN_1), Ink::Holdout));
    estimating.add(Mark::bar(1, folds.get(VAR_GEN_CV), INK_C).bold());
    let worth = format!(
        "⟦Holdouts⟧ that 10 ⟦folds⟧ are worth: {}.",
        context.formatter.say(folds.get(HOLDOUTS_WORTH))
    );

    let measure = Measure::of([context.experiment]);
    let better = measure.better(main.estimates());
    let rows = Axis::rows([format!("Always {}", better.letter), "CV’s choice".to_owned()]);
    let mut choosing = Panel::new(Axis::linear(measure.label()).bare(), rows);
    choosing.add(Mark::bar(0, measure.get(main.estimates(), better.error), better.ink));
    choosing.add(Mark::bar(1, measure.get(main.estimates(), C), INK_C).bold());
    let verdict = verdict(context, main);

    let panels = vec![
        (1.0, banner(format!("Estimating an error rate\n{worth}"), Ink::Muted)),
        (1.3, estimating),
        (1.0, banner(format!("Choosing an estimator\n{verdict}"), Ink::Muted)),
        (1.3, choosing),
    ];
    Some(Figure::stacked(panels, format!("{worth} {verdict}")))
}
