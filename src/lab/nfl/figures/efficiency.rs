//! The median's efficiency as the sample grows, with its two limits.

use super::survey::{HOLDOUT, Survey};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Headline, Place};
use crate::lab::nfl::names::B;
use crate::tally::Estimate;
use std::f64::consts::PI;

const SIZES: [f64; 6] = [9.0, 17.0, 33.0, 65.0, 129.0, 257.0];

pub fn kind() -> FigureKind {
    let caption = "⟦Efficiency⟧ is the Cramér–Rao bound over the ⟦mean squared error⟧. The mean’s is 100% on Gaussian data and \
                   0% on ⟦Cauchy⟧ data.";
    FigureKind::new("efficiency", Place::Below, "The median’s efficiency", caption, build)
}

pub fn headline() -> Headline {
    Headline::new(
        "The median wastes little, whatever the tails.",
        "In the limit its ⟦efficiency⟧ is 2/π, or 64%, on Gaussian data, and 8/π², or 81%, on ⟦Cauchy⟧ data.",
    )
}

fn build(context: &Context) -> Option<Figure> {
    let mut panel =
        Panel::new(Axis::swept("Sample size, n", SIZES.into()), Axis::linear("").range(0.5, 0.9).percent());
    let mut summary = Vec::new();
    // The bound is 1/n for the Gaussian and 2/n for the Cauchy.
    for (name, bound, limit, formula, ink) in [
        ("Gaussian", 1.0, 2.0 / PI, "2/π", Ink::Muted),
        ("⟦Cauchy⟧", 2.0, 8.0 / (PI * PI), "8/π²", Ink::Tight),
    ] {
        let median = [HOLDOUT, ("k", "1"), ("a", "mean"), ("b", "p50"), ("n", "65"), ("dist", name)];
        let runs = Survey::new(context, &median, 0.06).along("n", &SIZES);
        let curve: Vec<_> = runs
            .iter()
            .map(|(n, run)| (*n, Estimate::exact(bound / n).over(run.estimates().get(B.squared))))
            .collect();
        summary.extend(curve.last().map(|(n, last)| {
            format!(
                "On {name} data it is {} at n = {n}; the limit is {formula}.",
                context.formatter.percent(last)
            )
        }));
        panel.add(Mark::level(limit, ink).dotted());
        panel.add(Mark::curve(curve, ink).bold().label(format!("{name}\nlimit {formula}")));
    }
    (!summary.is_empty()).then(|| Figure::of(panel, summary.join(" ")))
}
