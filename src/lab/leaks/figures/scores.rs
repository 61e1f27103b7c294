//! The two scores beside the truth: over the trials, along a sweep, and for every step.

use super::{INSIDE, OUTSIDE, design};
use crate::figure::histogram::Histogram;
use crate::figure::prelude::*;
use crate::lab::leaks::{LEAKS, Leak, SCORE_INSIDE, SCORE_OUTSIDE, TRUTH, kept_scores};
use crate::scenario::params;
use crate::study::Checked;

const SIDES: [(Quantity, Ink, &str); 2] =
    [(SCORE_OUTSIDE, OUTSIDE, "Before splitting"), (SCORE_INSIDE, INSIDE, "After splitting")];
const MOST_BINS: usize = 50;

pub fn histograms(context: &Context) -> Option<Figure> {
    let (design, run) = (design(context.experiment), context.main()?);
    // An error rate is a multiple of 1/m, so each bin holds equally many of them.
    let width = if let Leak::Oversample { .. } = design.leak {
        0.025
    } else {
        design.m.div_ceil(MOST_BINS) as f64 / design.m as f64
    };
    let (first, bins) = (-0.5 * width.min(1.0 / design.m as f64), (1.0 / width) as usize + 2);
    let scores = kept_scores(run.tally());
    let counts =
        [0, 1].map(|side| Histogram::binned(first, width, bins, scores.iter().map(|pair| pair[side])));
    let mut panel = Panel::new(
        Axis::linear("Cross-validated error").percent().range(first, 1.0 - first),
        Axis::hidden().including(0.0),
    );
    panel.legend = true;
    for (histogram, (_, ink, name)) in counts.iter().zip(SIDES) {
        panel.marks.extend(histogram.marks(ink, name));
    }
    panel.add(Mark::upright(TRUTH, Ink::Ideal).dashed().label("true error"));
    let [outside, inside] = SIDES.map(|side| context.formatter.percent(run.estimates().get(side.0)));
    let summary = format!(
        "The histograms show the first {}. The average CV error is {outside} with the step done before \
         splitting, and {inside} with the step done after splitting.",
        counted(scores.len() as u64, "trial")
    );
    let columns = ["CV error", "Trials, before splitting", "Trials, after splitting"];
    Some(Figure::of(panel, summary).with_table(Histogram::table(&columns, &counts)))
}

pub fn sweep(context: &Context) -> Option<Figure> {
    let sweep = Sweep::of(context)?;
    let scores = SIDES.iter().flat_map(|side| sweep.series(side.0));
    let highest = scores.filter_map(|point| point.1.position()).fold(0.0, f64::max);
    let mut panel = sweep.panel(Axis::linear("").percent().range(0.0, if highest > 0.6 { 1.0 } else { 0.6 }));
    panel.add(Mark::level(TRUTH, Ink::Ideal).dashed());
    panel.marks.extend(sweep.pinned(SCORE_OUTSIDE));
    panel.marks.extend(SIDES.map(|(score, ink, name)| sweep.curve(score, ink).bold().label(name)));
    Some(Figure::of_curves(context, "The average CV error", panel))
}

pub fn steps(context: &Context) -> Option<Figure> {
    // The sizes that show one step's leak may hide another's, so each of the other steps has its default sizes.
    let scenario = &context.experiment.scenario;
    let sizes = [params::M, params::DIM, params::K].map(|param| param.key);
    let unsized_run =
        scenario.query_of(|entry| !entry.param.outside_run && !sizes.contains(&&*entry.param.key));
    let runs = LEAKS.map(|(name, _)| match scenario.text(params::LEAK.key) == name {
        true => context.main(),
        false => {
            let other =
                Checked::new(&unsized_run.clone().with(params::LEAK.key, name), &context.experiment.supplied);
            context.view.light(&other.scenario.run_query())
        }
    });
    context.main()?;
    let rows =
        LEAKS.iter().flat_map(|leak| SIDES.map(|side| format!("{}: {}", leak.1, side.2.to_lowercase())));
    let mut panel =
        Panel::new(Axis::linear("Cross-validated error, %").including(0.0).including(60.0), Axis::rows(rows));
    panel.add(Mark::upright(100.0 * TRUTH, Ink::Ideal).dashed().label("true error"));
    let mut sentences = Vec::new();
    for (index, run) in
        runs.iter().enumerate().filter_map(|(index, run)| Some((index, run.filter(|run| run.trials() > 0)?)))
    {
        for (side, (name, ink, _)) in SIDES.into_iter().enumerate() {
            panel.add(Mark::bar(2 * index + side, &run.estimates().get(name).scaled(100.0), ink));
        }
        let [outside, inside] = SIDES.map(|side| context.formatter.percent(run.estimates().get(side.0)));
        sentences.push(format!("{}: {outside} before splitting and {inside} after.", LEAKS[index].1));
    }
    Some(Figure::of(panel, format!("The ⟦true error⟧ is 50%. {}", sentences.join(" "))))
}
