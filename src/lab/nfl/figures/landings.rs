//! Where the estimates of A, B and C fall.

use crate::figure::histogram::{Histogram, reach};
use crate::figure::prelude::*;
use crate::lab::nfl::kept_outcomes;
use crate::lab::nfl::measure::Chooser;
use crate::lab::nfl::simulator::Outcome;

const BINS: usize = 81;
/// Heavy tails reach further, but the peak is what there is to see.
const WIDEST: f64 = 4.0;

pub fn kind() -> FigureKind {
    let caption = "Each histogram counts the estimates of the first ⟦trials⟧. In every trial, C’s estimate is either A’s or B’s.";
    FigureKind::new("landings", Place::Below, "Where the estimates land", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let outcomes: Vec<Outcome> = kept_outcomes(context.main()?.tally()).collect();
    let reach = reach(outcomes.iter().flat_map(|outcome| [outcome.a, outcome.b])).min(WIDEST);
    let picks: [fn(&Outcome) -> f64; 3] = [|outcome| outcome.a, |outcome| outcome.b, Outcome::c];
    let histograms = picks.map(|pick| Histogram::of(outcomes.iter().map(pick), reach, BINS));
    let mut panel =
        Panel::new(Axis::linear("Estimate; the truth is 0").range(-reach, reach), Axis::linear("⟦Trials⟧"));
    for (chooser, histogram) in Chooser::ALL.into_iter().zip(&histograms) {
        let [tint, outline] = histogram.marks(chooser.ink(), &chooser.name(context.experiment));
        panel.marks.extend([tint.opacity(if chooser == Chooser::C { 0.45 } else { 0.15 }), outline]);
    }
    panel.add(Mark::upright(0.0, Ink::Text).dotted().size(1.2));
    let summary =
        format!("Histograms of the three estimates in {}.", counted(outcomes.len() as u64, "trial"));
    Some(Figure::of(panel, summary).with_table(Histogram::table(&["Estimate", "A", "B", "C"], &histograms)))
}
