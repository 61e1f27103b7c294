//! The variances as trials are added.

use super::{folds, ideal};
use crate::figure::prelude::*;
use crate::tally::names;

pub fn kind() -> FigureKind {
    let caption = "Each band is a ⟦95% interval|interval⟧. With four times as many ⟦trials⟧, a band is about half as wide.";
    FigureKind::new("convergence", Place::Below, "The variances as trials are added", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let (run, k) = (context.main()?, folds(context.experiment));
    let steps = run.steps();
    let curve = |pick: &dyn Fn(&Estimates) -> Estimate, ink| {
        Mark::curve(steps.iter().map(|(trials, estimates)| (*trials as f64, pick(estimates))).collect(), ink)
            .loose()
    };
    let (cv, independent) = (run.estimates().get(names::VAR_GEN_CV), ideal(run.estimates(), k));
    let mut y = Axis::linear("⟦Variance⟧");
    y.includes.extend(
        [cv, &independent].iter().filter_map(|it| it.position()).flat_map(|now| [0.55 * now, 1.45 * now]),
    );
    let first = if run.trials() < 100 { 1.0 } else { 10.0 };
    let mut panel = Panel::new(Axis::log("⟦Trials⟧").range(first, (run.budget as f64).max(100.0)), y);
    panel.add(
        curve(&|estimates| ideal(estimates, k), Ink::Ideal).dashed().label("⟦If independent⟧\nvar(gen_1)/k"),
    );
    panel.add(
        curve(&|estimates| estimates.get(names::VAR_GEN_CV).clone(), Ink::Fold)
            .label("⟦k-fold⟧\n⟦var(gen_cv)⟧"),
    );
    panel.message = why_empty([cv]);
    let [cv, independent] = [cv, &independent].map(|it| context.formatter.say(it));
    let summary = format!(
        "After {}, ⟦var(gen_cv)⟧ is {cv} and ⟦var(gen_1)/k⟧ is {independent}.",
        counted(run.trials(), "trial")
    );
    let finding = Outcome::of(run, run.estimates().get(names::RATIO), 1.0).sentence(
        "Whether the two lines really differ",
        "The gap between the lines is real: ⟦k-fold⟧ varies more than ⟦independent folds⟧ would.",
        "The gap between the lines is real: ⟦k-fold⟧ varies less than ⟦independent folds⟧ would.",
    );
    Some(Figure::of(panel, summary).with_finding(finding))
}
