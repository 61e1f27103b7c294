//! The errors of A, B and C along k or any other parameter, and where C breaks even.

use super::INK_C;
use super::measure::{Measure, RIVALS, infinite_note};
use super::survey::{HOLDOUT, Survey, with_own};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place, series};
use crate::lab::nfl::names::C;
use crate::schedule::Run;
use crate::study::Experiment;
use crate::tally::{Estimate, Side, significant};

const SIZES: [f64; 14] = [1.0, 2.0, 3.0, 4.0, 5.0, 8.0, 13.0, 21.0, 34.0, 55.0, 89.0, 144.0, 233.0, 377.0];

pub fn along_k() -> FigureKind {
    let caption = "Below, the paired difference with its 95% band. Choosing helps where it is under zero.";
    FigureKind::new(
        "validation",
        Place::Below,
        "How many validation points does it take?",
        caption,
        |context| {
            let sizes = with_own(&SIZES, context.experiment.scenario.number("k"));
            let points = Survey::new(context, &[HOLDOUT, ("k", "55")], 0.1).along("k", &sizes);
            build(context, "k", Axis::swept("Validation points, k", sizes), &points)
        },
    )
}

pub fn along_swept_key(experiment: &Experiment) -> Option<FigureKind> {
    let title = format!("The errors against {}", experiment.swept_key()?);
    Some(FigureKind::new("sweep", Place::Wide, &title, &along_k().caption, |context| {
        let (points, param) = (context.view.sweep(context.experiment), &context.experiment.axis()?.param);
        build(
            context,
            param.key,
            Axis::swept(param.label, points.iter().map(|point| point.0).collect()),
            &points,
        )
    }))
}

/// Where a difference turns from surely positive to surely negative: the last x that is surely before it,
/// the interpolated crossing, and the first x that is surely after it.
fn break_even(gaps: &[(f64, Estimate)]) -> Option<[f64; 3]> {
    let after = gaps.iter().position(|gap| gap.1.against(0.0) == Side::Below)?;
    let before = gaps[..after].iter().rposition(|gap| gap.1.against(0.0) == Side::Above)?;
    let first_below = before + gaps[before..].iter().position(|gap| gap.1.position() < Some(0.0))?;
    let [(left, high), (right, low)] = [&gaps[first_below - 1], &gaps[first_below]];
    let share = high.position()? / (high.position()? - low.position()?);
    let crossing =
        if *left > 0.0 { left * libm::pow(right / left, share) } else { left + share * (right - left) };
    Some([gaps[before].0, crossing, gaps[after].0])
}

fn build(context: &Context, key: &str, x: Axis, points: &[(f64, &Run)]) -> Option<Figure> {
    let estimates = points.iter().rfind(|point| point.1.trials() > 0)?.1.estimates();
    let measure = Measure::of(points.iter().map(|point| &point.1.experiment));
    let here = context.experiment.scenario.number(key).map(|here| Mark::upright(here, Ink::Rule).size(2.0));

    let mut errors = Panel::new(x.clone(), Axis::log(measure.label()));
    errors.note = infinite_note(estimates);
    errors.marks.extend(here.clone());
    for rival in &RIVALS {
        let curve = Mark::curve(series(points, measure.quantity(rival.error)), rival.ink).label(rival.letter);
        errors.add(if rival.error == C { curve.size(2.4).bold() } else { curve.dashed() });
    }

    // The same one as in the headline.
    let better = measure.better(context.main()?.estimates());
    let gaps = series(points, measure.quantity(better.gap()));
    let crossing = break_even(&gaps);
    let mut paired =
        Panel::new(x, Axis::linear(&format!("C’s error less {}’s", better.letter)).including(0.0));
    paired.marks.extend(here);
    paired.add(Mark::level(0.0, better.ink).dashed());
    let values = || gaps.iter().filter_map(|gap| gap.1.position());
    let (least, most) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    let summary = match crossing {
        Some([before, at, after]) => {
            // The harm can be a thousand times the gain, so it is left to run off the top.
            paired.y.includes.extend([1.3 * least, most.min(-3.0 * least)]);
            paired.add(Mark::rings(vec![[at, 0.0]], Ink::Text).size(6.0));
            paired.add(Mark::upright(at, Ink::Text).dotted().size(1.2));
            paired.note = format!("Breaks even near {key} = {} ({before} to {after})", significant(at, 2));
            format!("C loses to {} at {key} = {before}, and beats it at {key} = {after}.", better.letter)
        }
        None => {
            paired.y.includes.extend([least, most]);
            let at = |end: Option<f64>| {
                gaps.iter()
                    .find(|gap| gap.1.position() == end)
                    .map_or("undefined".to_owned(), |gap| context.formatter.say(&gap.1))
            };
            let [least, most] = [f64::min, f64::max].map(|pick| at(values().reduce(pick)));
            format!("C’s error less {}’s is between {least} and {most}.", better.letter)
        }
    };
    paired.add(Mark::curve(gaps, INK_C).size(2.4).bold().loose().label(format!("C − {}", better.letter)));
    (errors.x.label, errors.x.bare) = (String::new(), true);
    Some(Figure::stacked(vec![(1.0, errors), (1.0, paired)], summary))
}
