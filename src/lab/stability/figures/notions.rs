//! The notions of stability: how they bound each other, and the weak ones along δ.

use super::model;
use crate::figure::prelude::*;
use crate::lab::stability::{DELTAS, Notion, Tail};
use crate::tally::names;

const WEAK: [(Notion, Ink, &str, &str); 3] = [
    (Notion::Hypothesis, Ink::Holdout, "Weak hypothesis", "From each trial’s largest change"),
    (Notion::L1, Ink::Ideal, "Weak L1", "From each trial’s mean change"),
    (Notion::Error, Ink::Muted, "Weak error", "From the change in true error"),
];

pub fn implications() -> FigureKind {
    let caption = "The blue dot is ⟦β⟧. Each other row is a bound on β, from another way to measure the effect of \
                   a replacement. The first three are upper bounds (Lemma 1), and the last is a lower bound (Lemma \
                   2). The grey names are the paper’s. “Weak” means that the change is small in most trials, but \
                   may be large in a few. The second and third bounds assume that those trials have the largest \
                   possible ⟦loss⟧, so they can be very large.";
    FigureKind::new(
        "implications",
        Place::Below,
        "How the definitions of stability compare",
        caption,
        |context| {
            let (run, loss_bound) = (context.main()?, model(context.experiment).theory().loss_bound);
            let (estimates, unbounded) =
                (run.estimates(), Estimate::undefined("undefined: the loss has no upper limit"));
            let [hypothesis, l1, error] = WEAK.map(|(notion, ink, name, measure)| {
                let tail = Tail::of(run.tally(), notion);
                let limit = match notion {
                    Notion::Error => tail.lower_bound(),
                    _ => loss_bound.map_or(unbounded.clone(), |largest| tail.upper_bound(notion, largest)),
                };
                (format!("{measure}\n⟦{name} stability|weak stability⟧"), limit, ink)
            });
            let largest = estimates.get(names::UNIFORM_LOWER_BOUND).position().unwrap_or(0.0);
            let uniform = (
                "From the largest change ever\n⟦Uniform stability⟧".to_owned(),
                Estimate::sampled_maximum(largest * largest),
                Ink::Bound,
            );
            let beta = ("Measured ⟦β⟧".to_owned(), estimates.get(names::BETA).clone(), Ink::Fold);
            let x = Axis::log("Squared change in the ⟦loss⟧ (log scale)");
            Some(Figure::of_rows(
                context,
                Panel::rows(x, Mark::point, [uniform, hypothesis, l1, beta, error]),
            ))
        },
    )
}

pub fn kind() -> FigureKind {
    let caption = "Each curve shows the change that only a share δ of the replacements exceed. ⟦Weak hypothesis \
                   stability|weak stability⟧ uses the largest change in any test example’s ⟦loss⟧, weak L1 uses \
                   the average change, and weak error uses the change in the ⟦true error⟧. The flat lines are the \
                   other three definitions.";
    FigureKind::new("notions", Place::Aside, "Six definitions of stability", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let (run, proven) = (context.main()?, model(context.experiment).theory().uniform_stability);
    let x = Axis::log("Share of replacements with a larger change, δ").range(DELTAS[0], 1.0).percent();
    let mut panel = Panel::new(x, Axis::log("Change in the ⟦loss⟧"));
    let largest = run.estimates().get(names::UNIFORM_LOWER_BOUND).position().unwrap_or(0.0);
    panel.marks.extend(proven.map(|bound| Mark::level(bound, Ink::Bound).label("Uniform: proven")));
    panel.add(Mark::level(largest, Ink::Bound).dotted().label("Uniform: seen"));
    for (name, ink, label) in
        [(names::BETA, Ink::Fold, "Mean-square, √⟦β⟧"), (names::GAMMA, Ink::Tight, "Loss, √⟦γ⟧")]
    {
        let across = [DELTAS[0], 1.0].map(|delta| (delta, run.estimates().get(name).sqrt()));
        panel.add(Mark::curve(across.into(), ink).dashed().size(1.5).label(label));
    }
    for (notion, ink, label, _) in WEAK {
        // A change at the level of rounding is no change, and would stretch the axis.
        let points = Tail::of(run.tally(), notion).curve().into_iter();
        let points = points.filter(|point| point.1.position() > Some(1e-10 * largest));
        panel.add(Mark::curve(points.collect(), ink).bold().label(label));
    }
    panel.message = why_empty([run.estimates().get(names::BETA)]);
    Some(Figure::of_curves(context, "The change in the loss", panel))
}
