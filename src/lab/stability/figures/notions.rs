//! All the notions of stability on one scale.

use super::model;
use crate::figure::prelude::*;
use crate::lab::stability::{DELTAS, Notion, Tail};
use crate::tally::names;

pub fn kind() -> FigureKind {
    let caption = "A weak notion lets a share δ of replacements change more than ⟦β⟧: in the worst test example's ⟦loss⟧ \
                   (hypothesis), the mean size of the change (L1), or the error rate (error). A worst case that is \
                   found by sampling is a lower bound.";
    FigureKind::new("notions", Place::Below, "Six notions of stability", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let run = context.main()?;
    let estimates = run.estimates();
    let x = Axis::log("Share of replacements let off, δ").range(DELTAS[0], 1.0).percent();
    let mut panel = Panel::new(x, Axis::log("Change in ⟦loss⟧, ⟦β⟧"));
    let proven = model(context.experiment).theory().uniform_stability;
    let largest = estimates.get(names::UNIFORM_LOWER_BOUND).position().unwrap_or(0.0);
    panel.marks.extend(proven.map(|bound| Mark::level(bound, Ink::Bound).label("Uniform: proven")));
    panel.add(Mark::level(largest, Ink::Bound).dotted().label("Uniform: at least"));
    for (name, ink, label) in
        [(names::BETA, Ink::Fold, "Mean-square, √⟦β⟧"), (names::GAMMA, Ink::Tight, "⟦Loss⟧, √⟦γ⟧")]
    {
        let across = [DELTAS[0], 1.0].map(|delta| (delta, estimates.get(name).sqrt()));
        panel.add(Mark::curve(across.into(), ink).dashed().size(1.5).label(label));
    }
    let weak = [
        (Notion::Hypothesis, Ink::Holdout, "Weak hypothesis"),
        (Notion::L1, Ink::Ideal, "Weak L1"),
        (Notion::Error, Ink::Muted, "Weak error"),
    ];
    for (notion, ink, label) in weak {
        let tail = Tail::of(run.tally(), notion);
        let points = DELTAS.iter().filter_map(|&delta| Some((delta, tail.beta_at(delta)?)));
        // A change at the level of rounding is no change, and would stretch the axis.
        let points = points.filter(|point| point.1.position() > Some(1e-10 * largest));
        panel.add(Mark::curve(points.collect(), ink).bold().label(label));
    }
    panel.message = why_empty([estimates.get(names::BETA)]);
    let summary = format!(
        "⟦Mean-square stability⟧ is {} and ⟦loss stability⟧ {}. The uniform constant is {}{}.",
        context.formatter.say(estimates.get(names::BETA)),
        context.formatter.say(estimates.get(names::GAMMA)),
        context.formatter.say(estimates.get(names::UNIFORM_LOWER_BOUND)),
        proven.map_or(String::new(), |bound| format!(", and proven to be at most {}", significant(bound, 2))),
    );
    Some(Figure::of(panel, summary))
}
