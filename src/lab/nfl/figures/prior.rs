//! Gaussian or Cauchy: who wins at each prior, and the priors at which that changes.

use super::INK_BAYES;
use super::measure::{Measure, RIVALS};
use super::survey::{Survey, with_own};
use crate::figure::chart::{Align, Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, FigureKind, Place, series};
use crate::lab::nfl::names::{BAYES, C};
use crate::scenario::params::PRIOR;
use crate::tally::{Estimate, Estimates, Side};

pub fn kind() -> FigureKind {
    let caption = "The strip names the best of A, B and C. The ⟦Bayesian⟧ knows the prior and sees all n + k points. Errors \
                   are capped, because any chance of ⟦Cauchy⟧ data makes the mean’s infinite.";
    FigureKind::new("prior", Place::Below, "The winner depends on the prior", caption, build)
}

/// The best of A, B and C from prior 0 to prior 1, each with the prior at which it takes over. A capped error
/// is linear in the prior, so the paired differences at the two ends decide it.
fn winners(ends: [&Estimates; 2]) -> Vec<(usize, Estimate)> {
    let behind_c = |rival: usize| {
        ends.map(|end| {
            if rival == 2 {
                Estimate::exact(0.0)
            } else {
                Measure::Capped.get(end, RIVALS[rival].gap()).scaled(-1.0)
            }
        })
    };
    let lines = [0, 1, 2].map(behind_c);
    let first = [1, 2].into_iter().fold(0, |best, next| {
        if lines[next][0].position() < lines[best][0].position() { next } else { best }
    });
    let mut winners = vec![(first, Estimate::exact(0.0))];
    loop {
        let leader = &lines[winners[winners.len() - 1].0];
        let overtakes = |rival: usize| {
            let [start, end] = [0, 1].map(|side| lines[rival][side].minus(&leader[side]));
            let crossing = Estimate::combined([&start, &end], |[start, end]| {
                let span = start - end;
                (start / span, [end / (span * span), start / (span * span)])
            });
            (end.position()? < 0.0).then_some((rival, crossing))
        };
        match (0..3)
            .filter_map(overtakes)
            .reduce(|soonest, next| if next.1.position() < soonest.1.position() { next } else { soonest })
        {
            Some(next) => winners.push(next),
            None => return winners,
        }
    }
}

fn build(context: &Context) -> Option<Figure> {
    let own = context.experiment.scenario.number("prior");
    let points = Survey::new(context, &[("dist", "mix")], 0.12).along("prior", &with_own(PRIOR.sweep, own));
    let end = |prior: f64| Some(points.iter().find(|point| point.0 == prior)?.1.estimates());
    let ends = [end(0.0)?, end(1.0)?];
    let x = Axis::linear("Chance that a ⟦trial⟧ is ⟦Cauchy⟧").range(0.0, 1.0).percent();
    let mut errors = Panel::new(x, Axis::linear(Measure::Capped.label()));
    errors.marks.extend(own.map(|prior| Mark::upright(prior, Ink::Rule).size(2.0)));
    for rival in &RIVALS {
        let mut curve = Mark::curve(series(&points, Measure::Capped.quantity(rival.error)), rival.ink);
        // The worse of A and B may run off the top: the contest is among the others.
        curve.loose = rival.error != C && rival.error != Measure::Capped.better(ends[1]).error;
        errors.add(curve.size(2.4).label(rival.name(context.experiment).replace(": ", "\n")));
    }
    errors.add(Mark::curve(series(&points, BAYES.capped), INK_BAYES).dashed().label("⟦Bayesian⟧"));

    let winners = winners(ends);
    let mut strip =
        Panel::new(Axis::hidden().range(0.0, 1.0), Axis::linear("").range(0.0, 1.0).ticks(vec![2.0]));
    let mut story = Vec::new();
    for (index, (winner, from)) in winners.iter().enumerate() {
        let (rival, start) = (&RIVALS[*winner], from.position()?);
        let stop = winners.get(index + 1).map_or(Some(1.0), |next| next.1.position())?;
        strip.add(Mark::block([start, 0.0], [stop, 1.0], rival.ink));
        if stop - start > 0.04 {
            strip.add(
                Mark::text([(start + stop) / 2.0, 0.5], Align::Centre, [0.0; 2], rival.letter, Ink::Paper)
                    .bold(),
            );
        }
        if index > 0 {
            errors.add(Mark::upright(start, Ink::Text).dotted().size(1.2));
        }
        story.push(if index == 0 {
            format!("{} wins", rival.letter)
        } else {
            format!("{} from {}", rival.letter, context.formatter.percent(from))
        });
    }
    let is_close = |end: &&Estimates| {
        Measure::Capped.get(end, Measure::Capped.better(end).gap()).against(0.0) == Side::Unclear
    };
    strip.y.label = story.join(", ") + if ends.iter().any(is_close) { ", so far" } else { "" };
    let summary = format!("As the chance of ⟦Cauchy⟧ data rises from zero, {}.", strip.y.label);
    Some(Figure::stacked(vec![(1.0, strip), (12.0, errors)], summary))
}
