//! The median's efficiency as the sample grows, with its two limits.

use super::survey::{HOLDOUT, Survey};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::{MEDIAN_LIMITS, efficiency};
use crate::lab::nfl::names::B;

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
    let looks = [("Gaussian\nlimit 2/π", Ink::Muted), ("⟦Cauchy⟧\nlimit 8/π²", Ink::Tight)];
    let mut has_begun = false;
    for ((dist, bound, limit), (label, ink)) in MEDIAN_LIMITS.into_iter().zip(looks) {
        let median = [HOLDOUT, ("k", "1"), ("a", "mean"), ("b", "p50"), ("n", "65"), ("dist", dist)];
        let errors = Survey::new(context, &median, 0.06).along("n", "", &SIZES).series(B.squared);
        let curve = errors.iter().map(|(n, error)| (*n, efficiency(bound, *n, error)));
        has_begun |= !errors.is_empty();
        panel.add(Mark::level(limit, ink).dotted());
        panel.add(Mark::curve(curve.collect(), ink).bold().label(label));
    }
    has_begun.then(|| Figure::of_curves(context, "The median’s ⟦efficiency⟧", panel))
}
