//! Gaussian or Cauchy: who wins at each prior, and the priors at which that changes.

use super::INK_BAYES;
use super::survey::{Survey, with_own};
use crate::figure::prelude::*;
use crate::lab::nfl::analysis::winners;
use crate::lab::nfl::measure::{Chooser, Measure};
use crate::lab::nfl::names::BAYES;
use crate::scenario::params::PRIOR;

pub fn kind() -> FigureKind {
    let caption = "The strip names the best of A, B and C. The ⟦Bayesian⟧ knows the prior and sees all n + k points. Errors \
                   are capped, because any chance of ⟦Cauchy⟧ data makes the mean’s infinite.";
    FigureKind::new("prior", Place::Below, "The winner depends on the prior", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let own = context.experiment.scenario.number("prior");
    let sweep =
        Survey::new(context, &[("dist", "mix")], 0.12).along("prior", "", &with_own(PRIOR.sweep, own));
    let end = |prior: f64| Some(sweep.runs.iter().find(|run| run.0 == prior)?.1.estimates());
    let ends = [end(0.0)?, end(1.0)?];
    let mut errors = sweep.panel(Axis::linear(Measure::Capped.label()));
    errors.x = Axis::linear("Chance that a ⟦trial⟧ is ⟦Cauchy⟧").range(0.0, 1.0).percent();
    for chooser in Chooser::ALL {
        let mut curve = sweep.curve(Measure::Capped.quantity(chooser.error()), chooser.ink());
        // The worse of A and B may run off the top: the contest is among the others.
        curve.loose = chooser != Chooser::C && chooser != Measure::Capped.better(ends[1]);
        errors.add(curve.size(2.4).label(chooser.name(context.experiment).replace(": ", "\n")));
    }
    errors.add(sweep.curve(BAYES.capped, INK_BAYES).dashed().label("⟦Bayesian⟧"));

    let winners = winners(ends);
    let mut strip =
        Panel::new(Axis::hidden().range(0.0, 1.0), Axis::linear("").range(0.0, 1.0).ticks(vec![2.0]));
    let mut story = Vec::new();
    for (index, (chooser, from)) in winners.iter().enumerate() {
        let (letter, start) = (chooser.letter(), from.position()?);
        let stop = winners.get(index + 1).map_or(Some(1.0), |next| next.1.position())?;
        strip.add(Mark::block([start, 0.0], [stop, 1.0], chooser.ink()));
        let name = Mark::text([(start + stop) / 2.0, 0.5], Align::Centre, [0.0; 2], letter, Ink::Paper);
        strip.marks.extend((stop - start > 0.04).then(|| name.bold()));
        if index == 0 {
            story.push(format!("{letter} wins"));
        } else {
            errors.add(Mark::upright(start, Ink::Text).dotted().size(1.2));
            story.push(format!("{letter} from {}", context.formatter.percent(from)));
        }
    }
    let is_close = |end: &&Estimates| {
        Measure::Capped.get(end, Measure::Capped.better(end).gap()).against(0.0) == Side::Unclear
    };
    strip.y.label = story.join(", ") + if ends.iter().any(is_close) { ", so far" } else { "" };
    let summary = format!("As the chance of ⟦Cauchy⟧ data rises from zero, {}.", strip.y.label);
    Some(Figure::stacked(vec![(1.0, strip), (12.0, errors)], summary))
}
