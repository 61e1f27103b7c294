//! The two papers side by side: estimating an error rate, and choosing by it.

use super::measure::{Measure, RIVALS};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place};
use crate::scenario::Query;

pub fn kind() -> FigureKind {
    let caption = "Above, the first paper: ridge regression, where ten folds pin down an error rate. Below, the second: an \
                   unbiased score is still noisy, and every wrong pick costs the whole gap between A and B.";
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
    let (folds, estimates) = (folds.filter(|run| run.trials() > 0)?.estimates(), main?.estimates());

    let heading = |text: &str, rows: Axis| Axis { label: text.to_owned(), ..rows };
    let rows = heading("Estimating an error rate", Axis::rows(["One holdout", "10-fold CV"]));
    let mut estimating = Panel::new(Axis::linear("Variance of the estimate").bare(), rows);
    estimating.add(Mark::bar(0, folds.get("var_gen_1"), Ink::Holdout));
    estimating.add(Mark::bar(1, folds.get("var_gen_cv"), Ink::Fold).bold());

    let measure = Measure::of([context.experiment]);
    let better = measure.better(estimates);
    let rows = heading(
        "Choosing an estimator",
        Axis::rows([format!("Always {}", better.letter), "CV’s choice".to_owned()]),
    );
    let mut choosing = Panel::new(Axis::linear(measure.label()).bare(), rows);
    let [fixed, chosen] = [better.key, "c"].map(|whose| measure.get(estimates, whose));
    choosing.add(Mark::bar(0, fixed, better.ink));
    choosing.add(Mark::bar(1, chosen, RIVALS[2].ink).bold());
    let summary = format!(
        "Ten folds estimate ridge’s error rate as well as {} holdouts. Choosing has an error of {chosen}, against {fixed} \
         for always taking {}.",
        folds.get("holdouts_worth"),
        better.letter
    );
    Some(Figure::stacked(vec![(1.0, estimating), (1.0, choosing)], summary))
}
