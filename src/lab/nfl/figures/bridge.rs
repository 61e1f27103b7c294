//! The two papers side by side: estimating an error rate, and choosing by it.

use super::headline::verdict;
use super::{INK_C, banner};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::{AgainstBetter, Chooser};
use crate::scenario::Query;
use crate::tally::names::{HOLDOUTS_WORTH, VAR_GEN_1, VAR_GEN_CV};

pub fn kind() -> FigureKind {
    let caption =
        "An ⟦unbiased⟧ score is still noisy, and each wrong pick costs the whole gap between A and B.";
    FigureKind::new("bridge", Place::Below, "Estimating is not choosing", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let seed = context.experiment.scenario.text("seed");
    let ridge = Query::parse(&format!("learner=ridge&k=10&n=20&seed={seed}&trials=20000")).ok()?;
    let (folds, main) = (context.view.light(&ridge), context.main());
    let (folds, main) = (folds.filter(|run| run.trials() > 0)?.estimates(), main?);

    let bars = |label: &str, rows: [(String, &Estimate, Ink); 2]| {
        let mut panel = Panel::rows(Axis::linear(label).bare(), Mark::bar, rows);
        panel.marks[1].bold = true;
        panel
    };
    let holdout = ("One ⟦holdout⟧".into(), folds.get(VAR_GEN_1), Ink::Holdout);
    let k_fold = ("⟦10-fold|k-fold⟧ CV".into(), folds.get(VAR_GEN_CV), INK_C);
    let worth = context.formatter.say(folds.get(HOLDOUTS_WORTH));
    let worth = format!("⟦Holdouts⟧ that 10 ⟦folds⟧ are worth: {worth}.");

    let AgainstBetter { measure, better, .. } = AgainstBetter::of(main);
    let row = |name: String, chooser: Chooser| {
        (name, measure.get(main.estimates(), chooser.error()), chooser.ink())
    };
    let choices = [row(format!("Always {better:?}"), better), row("CV’s choice".into(), Chooser::C)];
    let verdict = verdict(context, main);

    let panels = vec![
        (1.0, banner(format!("Estimating an error rate\n{worth}"), Ink::Muted)),
        (1.3, bars("⟦Variance⟧ of the estimate, for ⟦ridge⟧", [holdout, k_fold])),
        (1.0, banner(format!("Choosing an estimator\n{verdict}"), Ink::Muted)),
        (1.3, bars(measure.label(), choices)),
    ];
    Some(Figure::stacked(panels, format!("{worth} {verdict}")))
}
