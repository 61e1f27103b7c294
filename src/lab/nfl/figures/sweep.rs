//! The errors of A, B and C along k or any other parameter, and where C breaks even.

use super::INK_C;
use super::variants::{HOLDOUT, Variants, with_own};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::break_even;
use crate::lab::nfl::measure::{Chooser, ErrorKind};

const SIZES: [f64; 14] = [1.0, 2.0, 3.0, 4.0, 5.0, 8.0, 13.0, 21.0, 34.0, 55.0, 89.0, 144.0, 233.0, 377.0];
const CAPTION: &str = "The top plot shows the three errors. The bottom plot compares C with the better of A and B: \
    choosing helps where the line is below zero. The bands, often very thin, are ⟦95% intervals|interval⟧.";

pub fn along_k() -> FigureKind {
    FigureKind::new(
        "validation",
        Place::Aside,
        "How many validation points are needed?",
        CAPTION,
        |context| {
            let sizes = with_own(&SIZES, context.experiment.scenario.number("k"));
            build(
                context,
                &Variants::new(context, &[HOLDOUT, ("k", "55")], 0.1).along(
                    "k",
                    "Validation points, k",
                    &sizes,
                ),
            )
        },
    )
}

pub fn along_swept_key(experiment: &Experiment) -> Option<FigureKind> {
    let title = format!(
        "The errors of A, B and C against {}",
        experiment.swept_key().map(|_| experiment.axis_name())?
    );
    Some(FigureKind::new("sweep", Place::Wide, &title, CAPTION, |it| build(it, &Sweep::of(it)?)))
}

fn build(context: &Context, sweep: &Sweep) -> Option<Figure> {
    sweep.begun().next()?;
    let measure = ErrorKind::of(sweep.runs.iter().map(|run| &run.1.experiment));
    let mut errors = sweep.panel(Axis::log(measure.label()));
    (errors.x.label, errors.x.bare) = (String::new(), true);
    for chooser in Chooser::ALL {
        let curve = sweep
            .curve(measure.quantity(chooser.error()), chooser.ink())
            .label(chooser.name(context.experiment));
        errors.add(if chooser == Chooser::C { curve.size(2.4).bold() } else { curve.dashed() });
    }

    // The same one as in the headline.
    let better = measure.better(context.main()?.estimates());
    let (gaps, what) =
        (sweep.series(measure.quantity(better.gap())), format!("Error of C minus error of {better:?}"));
    let mut paired = sweep.panel(Axis::linear(&what).including(0.0));
    paired.marks.iter_mut().for_each(|here| here.label.clear());
    paired.add(Mark::level(0.0, better.ink()).dashed());
    let extreme = |pick| gaps.iter().filter_map(|gap| gap.1.position()).fold(0.0, pick);
    let ([least, mut most], mut finding) = ([f64::min, f64::max].map(extreme), String::new());
    if let Some([before, at, after]) = break_even(&gaps) {
        // The harm can be a thousand times the gain, so it is left to run off the top.
        most = most.min(-3.0 * least);
        let label = format!("C and {better:?} are equal");
        paired.add(Mark::upright(at, Ink::Text).dotted().size(1.2).label(label));
        finding =
            format!("C is worse than {better:?} at {0} = {before}, and better at {0} = {after}.", sweep.key);
    }
    paired.y.includes.extend([1.3 * least, most]);
    paired.add(Mark::curve(gaps, INK_C).size(2.4).bold().loose().label(format!("C − {better:?}")));
    let summary = paired.curves_in_words(context, &what);
    Some(Figure::stacked(vec![(1.0, errors.with_legend()), (1.0, paired)], summary).with_finding(finding))
}
