//! The running errors of A, B and C: as they stand, and as they settled.

use super::measure::{Measure, RIVALS, infinite_note, printed_errors};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place};
use crate::scenario::counted;
use crate::study::Experiment;
use crate::tally::Estimate;

pub fn kind(experiment: &Experiment) -> FigureKind {
    let printed =
        printed_errors(experiment).map_or("", |_| " The dotted lines are the values printed in the paper.");
    let caption = format!("Each band is a ⟦95% interval|interval⟧.{printed}");
    FigureKind::new("totals", Place::Below, "The errors settle", &caption, build)
}

/// The means so far, with one trial's `losses` a share `dropped` of the way onto them.
pub fn bars(context: &Context, losses: [f64; 3], dropped: f64) -> Panel {
    let (experiment, run) = (context.experiment, context.main());
    let (measure, printed) = (Measure::of([experiment]), printed_errors(experiment));
    let waiting = Estimate::undefined("not measured yet");
    let means =
        RIVALS.each_ref().map(|rival| run.map_or(&waiting, |run| measure.get(run.estimates(), rival.error)));
    let name = |row: usize| match printed {
        Some(printed) => format!("{}, paper {}", RIVALS[row].letter, printed[row]),
        None if run
            .is_some_and(|run| Measure::Squared.get(run.estimates(), RIVALS[row].error).is_infinite()) =>
        {
            format!("{}, infinite uncapped", RIVALS[row].letter)
        }
        None => RIVALS[row].letter.to_owned(),
    };
    let trials = run.map_or(0, |run| run.trials());
    let label = format!("{} over {}", measure.label(), counted(trials, "trial"));
    let largest = means
        .iter()
        .filter_map(|mean| mean.position())
        .fold(printed.map_or(0.0, |printed| printed[1]), f64::max);
    let x = Axis::linear(&label).range(0.0, if largest > 0.0 { 1.1 * largest } else { 1.0 }).bare();
    let mut panel = Panel::new(x, Axis::rows([0, 1, 2].map(name)).bare());
    for (row, rival) in RIVALS.iter().enumerate() {
        let (middle, top) = (row as f64, -0.5 + dropped * row as f64);
        panel.add(
            Mark::block([0.0, top], [losses[row], top + 0.14], rival.ink)
                .opacity(0.55 * (4.0 * dropped).min(1.0)),
        );
        if run.is_some() {
            panel.add(Mark::bar(row, means[row], rival.ink).bold());
        }
        if let Some(printed) = printed {
            panel.add(
                Mark::line(vec![[printed[row], middle - 0.36], [printed[row], middle + 0.42]], Ink::Text)
                    .size(1.5),
            );
        }
    }
    panel
}

fn build(context: &Context) -> Option<Figure> {
    let (experiment, run) = (context.experiment, context.main()?);
    let (measure, printed) = (Measure::of([experiment]), printed_errors(experiment));
    let steps = run.steps();
    let x = Axis::log("⟦Trials⟧").range(1.0, (run.budget as f64).max(100.0));
    let mut panel = Panel::new(x, Axis::log(measure.label()));
    let mut summary = format!("After {}:", counted(run.trials(), "trial"));
    for (index, rival) in RIVALS.iter().enumerate() {
        let now = measure.get(run.estimates(), rival.error);
        panel.y.includes.extend(now.position().into_iter().flat_map(|now| [0.5 * now, 1.6 * now]));
        let mut label = rival.letter.to_owned();
        if let Some(printed) = printed {
            panel.add(Mark::level(printed[index], Ink::Text).dotted().size(1.2));
            label += &format!("\npaper {}", printed[index]);
        }
        let curve = steps
            .iter()
            .map(|(trials, estimates)| (*trials as f64, measure.get(estimates, rival.error).clone()));
        panel.add(Mark::curve(curve.collect(), rival.ink).label(label).loose());
        summary += &format!(" {} is {}.", rival.letter, context.formatter.say(now));
    }
    panel.note = infinite_note(run.estimates());
    Some(Figure::of(panel, summary))
}
