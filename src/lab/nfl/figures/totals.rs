//! The running errors of A, B and C: as they stand, and as they settled.

use super::abc::{infinite_note, printed_errors};
use crate::figure::prelude::*;
use crate::lab::nfl::measure::{Chooser, Measure};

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
        Chooser::ALL.map(|chooser| run.map_or(&waiting, |run| measure.get(run.estimates(), chooser.error())));
    let is_infinite = |chooser: Chooser| {
        run.is_some_and(|run| Measure::Squared.get(run.estimates(), chooser.error()).is_infinite())
    };
    let name = |chooser: Chooser| match printed {
        Some(printed) => format!("{chooser:?}, paper {}", printed[chooser as usize]),
        None if is_infinite(chooser) => format!("{chooser:?}, infinite uncapped"),
        None => format!("{chooser:?}"),
    };
    let trials = run.map_or(0, |run| run.trials());
    let label = format!("{} over {}", measure.label(), counted(trials, "trial"));
    let least = printed.map_or(0.0, |printed| printed[1]);
    let largest = means.iter().filter_map(|mean| mean.position()).fold(least, f64::max);
    let x = Axis::linear(&label).range(0.0, if largest > 0.0 { 1.1 * largest } else { 1.0 }).bare();
    let mut panel = Panel::new(x, Axis::rows(Chooser::ALL.map(name)).bare());
    for (row, chooser) in Chooser::ALL.into_iter().enumerate() {
        let (middle, top) = (row as f64, -0.5 + dropped * row as f64);
        let opacity = 0.55 * (4.0 * dropped).min(1.0);
        panel.add(Mark::block([0.0, top], [losses[row], top + 0.14], chooser.ink()).opacity(opacity));
        panel.marks.extend(run.map(|_| Mark::bar(row, means[row], chooser.ink()).bold()));
        let tick = |x: f64| Mark::line(vec![[x, middle - 0.36], [x, middle + 0.42]], Ink::Text).size(1.5);
        panel.marks.extend(printed.map(|printed| tick(printed[row])));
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
    for (index, chooser) in Chooser::ALL.into_iter().enumerate() {
        let now = measure.get(run.estimates(), chooser.error());
        panel.y.includes.extend(now.position().into_iter().flat_map(|now| [0.5 * now, 1.6 * now]));
        let mut label = chooser.letter().to_owned();
        if let Some(printed) = printed {
            panel.add(Mark::level(printed[index], Ink::Text).dotted().size(1.2));
            label += &format!("\npaper {}", printed[index]);
        }
        let curve = steps
            .iter()
            .map(|(trials, estimates)| (*trials as f64, measure.get(estimates, chooser.error()).clone()));
        panel.add(Mark::curve(curve.collect(), chooser.ink()).label(label).loose());
        summary += &format!(" {} is {}.", chooser.letter(), context.formatter.say(now));
    }
    panel.note = infinite_note(run.estimates());
    Some(Figure::of(panel, summary))
}
