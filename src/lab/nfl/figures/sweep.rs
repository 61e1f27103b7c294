//! The errors of A, B and C along k or any other parameter, and where C breaks even.

use super::INK_C;
use super::abc::infinite_note;
use super::survey::{HOLDOUT, Survey, with_own};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::break_even;
use crate::lab::nfl::measure::{Chooser, Measure};

const SIZES: [f64; 14] = [1.0, 2.0, 3.0, 4.0, 5.0, 8.0, 13.0, 21.0, 34.0, 55.0, 89.0, 144.0, 233.0, 377.0];

pub fn along_k() -> FigureKind {
    let caption = "Below, the paired difference with its 95% band. Choosing helps where it is under zero.";
    let title = "How many validation points does it take?";
    FigureKind::new("validation", Place::Below, title, caption, |context| {
        let sizes = with_own(&SIZES, context.experiment.scenario.number("k"));
        let survey = Survey::new(context, &[HOLDOUT, ("k", "55")], 0.1);
        build(context, &survey.along("k", "Validation points, k", &sizes))
    })
}

pub fn along_swept_key(experiment: &Experiment) -> Option<FigureKind> {
    let title = format!("The errors against {}", experiment.swept_key()?);
    Some(FigureKind::new("sweep", Place::Wide, &title, &along_k().caption, |it| build(it, &Sweep::of(it)?)))
}

fn build(context: &Context, sweep: &Sweep) -> Option<Figure> {
    let (key, estimates) = (sweep.key, sweep.begun().last()?.1.estimates());
    let measure = Measure::of(sweep.runs.iter().map(|run| &run.1.experiment));
    let mut errors = sweep.panel(Axis::log(measure.label()));
    errors.note = infinite_note(estimates);
    for chooser in Chooser::ALL {
        let curve = sweep.curve(measure.quantity(chooser.error()), chooser.ink()).label(chooser.letter());
        errors.add(if chooser == Chooser::C { curve.size(2.4).bold() } else { curve.dashed() });
    }

    // The same one as in the headline.
    let better = measure.better(context.main()?.estimates());
    let gaps = sweep.series(measure.quantity(better.gap()));
    let crossing = break_even(&gaps);
    let mut paired =
        sweep.panel(Axis::linear(&format!("C’s error less {}’s", better.letter())).including(0.0));
    paired.add(Mark::level(0.0, better.ink()).dashed());
    let values = || gaps.iter().filter_map(|gap| gap.1.position());
    let (least, most) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    let summary = match crossing {
        Some([before, at, after]) => {
            // The harm can be a thousand times the gain, so it is left to run off the top.
            paired.y.includes.extend([1.3 * least, most.min(-3.0 * least)]);
            paired.add(Mark::rings(vec![[at, 0.0]], Ink::Text).size(6.0));
            paired.add(Mark::upright(at, Ink::Text).dotted().size(1.2));
            paired.note = format!("Breaks even near {key} = {} ({before} to {after})", significant(at, 2));
            format!("C loses to {} at {key} = {before}, and beats it at {key} = {after}.", better.letter())
        }
        None => {
            paired.y.includes.extend([least, most]);
            let gap_at = |end: Option<f64>| gaps.iter().find(|gap| gap.1.position() == end);
            let say = |end| gap_at(end).map_or("undefined".to_owned(), |gap| context.formatter.say(&gap.1));
            let [least, most] = [f64::min, f64::max].map(|pick| say(values().reduce(pick)));
            format!("C’s error less {}’s is between {least} and {most}.", better.letter())
        }
    };
    paired.add(Mark::curve(gaps, INK_C).size(2.4).bold().loose().label(format!("C − {}", better.letter())));
    (errors.x.label, errors.x.bare) = (String::new(), true);
    Some(Figure::stacked(vec![(1.0, errors), (1.0, paired)], summary))
}
