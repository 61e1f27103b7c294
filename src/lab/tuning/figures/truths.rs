//! The same tuning on three true curves, from a straight one to a wiggly one.

use super::{Measurements, SCORE, TRUTH, add_heading, candidates_axis, is_in_a_row, note, study};
use crate::figure::prelude::*;
use crate::lab::tuning::{Tuning, names};
use crate::problem::curve::keys::SHAPES;
use crate::scenario::params::F;
use crate::tally::argmin;

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, query) = (study(context), context.experiment.scenario.run_query());
    if !study.is_on_curve() {
        return context.main().and_then(|_| note("This figure needs a problem that is a curve."));
    }
    let (own, mut curves) =
        (context.experiment.scenario.text(F.key), [0, 1, 2].map(|at| (SHAPES[at].1, SHAPES[at].0)));
    if curves.iter().all(|curve| curve.1 != own) {
        curves[1] = ("Your curve", own);
    }
    let runs =
        curves.map(
            |(_, f)| {
                if f == own { context.main() } else { context.view.light(&query.clone().with(F.key, f)) }
            },
        );
    context.main()?;

    let (mut panels, mut summary, is_wide) = (Vec::new(), Vec::new(), is_in_a_row(context));
    let mut table =
        Table::of_numbers([&study.grid.param.label], study.grid.values.iter().map(|&value| [value]));
    for (index, ((name, _), run)) in curves.into_iter().zip(runs).enumerate() {
        // A blank label keeps a panel as tall as the one beside it.
        let label = match (index, is_wide) {
            (1, true) | (2, false) => &*study.grid.param.label,
            (_, true) => " ",
            _ => "",
        };
        let mut panel = Panel::new(candidates_axis(study).label(label), Axis::linear(name));
        let Some(run) = run.filter(|run| run.has_begun()) else {
            panels.push((1.0, Panel { message: "Not measured yet".to_owned(), ..panel }));
            continue;
        };
        let measured = Measurements(run.candidates());
        let (scores, truths) = (measured.heights(names::CV)?, measured.heights(names::TRUE)?);
        let [by_score, best] = [&scores, &truths].map(|it| argmin(it.iter().copied()));
        let top = 1.15 * truths[0].max(1.5 * scores[by_score]);
        panel.y = panel.y.including(0.0).including(top);
        // The true curve itself is drawn small, below the errors.
        let stage = run.experiment.study_as::<Tuning>()?.problem.stage();
        let (across, (low, high)) = (scores.len() as f64, stage.y_range);
        let shrunk =
            |&[x, y]: &Xy| [across * (0.5 + 0.16 * x) - 0.5, top * (0.02 + 0.2 * (y - low) / (high - low))];
        panel.add(Mark::line(stage.truth.iter().map(shrunk).collect(), Ink::Muted).size(1.6).loose());
        for (quantity, ink, lowest) in [
            (names::TRUE, TRUTH, [best as f64, truths[best]]),
            (names::CV, SCORE, [by_score as f64, scores[by_score]]),
        ] {
            let curve = Mark::curve(measured.series(quantity), ink).size(2.4).loose();
            let curve = if ink == TRUTH { curve.dashed() } else { curve };
            panel.add(if index == 2 * usize::from(is_wide) { curve.label(quantity.label()) } else { curve });
            panel.add(Mark::rings(vec![lowest], ink).size(if ink == TRUTH { 8.5 } else { 5.0 }).loose());
            table.columns.push(format!("{}, {}", quantity.label(), name.to_lowercase()));
            table.rows.iter_mut().zip(&measured.0).for_each(|(row, it)| row.push(it.1.get(quantity).into()));
        }
        let [best, by_score] = [best, by_score].map(|place| study.name_of(place));
        add_heading(&mut panel, format!("{name}: {best}"));
        summary
            .push(format!("{name}: the ⟦true error⟧ is lowest at {best}, and the CV score at {by_score}."));
        panels.push((if is_wide && index == 2 { 1.0 + 270.0 / context.width } else { 1.0 }, panel));
    }
    Some(Figure::arranged(is_wide, panels, summary.join(" ")).with_table(table))
}
