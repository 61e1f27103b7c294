//! The best score and the nested score, against the truth.

use super::{Measurements, NESTED, SCORE, TRUTH, study};
use crate::figure::chart::{Axis, Figure, Ink, Mark, Panel};
use crate::figure::{Context, series, why_alone};
use crate::lab::tuning::names;
use crate::tally::{Estimate, significant};

pub fn scores(context: &Context) -> Option<Figure> {
    let estimates = context.main()?.estimates();
    let rows = [
        ("Best score", names::SCORE_PICKED, SCORE),
        ("⟦True error⟧", names::ERROR_PICKED, TRUTH),
        ("⟦Nested score⟧", names::SCORE_NESTED, NESTED),
    ];
    let x = Axis::linear("Of the pick, on average").including(0.0);
    let (mut panel, mut summary) = (Panel::new(x, Axis::rows(rows.map(|row| row.0))), Vec::new());
    let truth = estimates.get(names::ERROR_PICKED).position();
    panel.marks.extend(truth.map(|truth| Mark::upright(truth, TRUTH).dashed()));
    for (row, (name, quantity, ink)) in rows.into_iter().enumerate() {
        panel.add(Mark::bar(row, estimates.get(quantity), ink));
        summary.push(format!("{name}: {}.", context.formatter.say(estimates.get(quantity))));
    }
    Some(Figure::of(panel, summary.join(" ")))
}

fn optimism_panel(x: Axis) -> Panel {
    let mut panel = Panel::new(x, Axis::linear("⟦Optimism⟧: ⟦true error⟧ less score").including(0.0));
    panel.add(Mark::level(0.0, TRUTH).dashed());
    panel
}

/// "goes from 0.1 at 15 to 0.01 at 200".
fn course(context: &Context, points: &[(f64, Estimate)]) -> String {
    let end = |point: Option<&(f64, Estimate)>| {
        point.map_or(String::new(), |(x, it)| {
            format!("{} at {}", context.formatter.say(it), significant(*x, 4))
        })
    };
    format!("goes from {} to {}", end(points.first()), end(points.last()))
}

pub fn against_candidates(context: &Context) -> Option<Figure> {
    let measured = Measurements::of(context)?;
    let points: Vec<_> =
        measured.series(names::OPTIMISM_SO_FAR).into_iter().map(|(x, it)| (x + 1.0, it)).collect();
    let mut panel =
        optimism_panel(Axis::linear("Candidates tried").ticks(points.iter().map(|it| it.0).collect()));
    let summary = format!(
        "Against the number of candidates, the best score’s ⟦optimism⟧ {}.",
        course(context, &points)
    );
    panel.add(Mark::curve(points, SCORE).bold().label("Best score"));
    Some(Figure::of(panel, summary).with_table(measured.table(study(context), &[names::OPTIMISM_SO_FAR])))
}

pub fn along_sweep(context: &Context) -> Option<Figure> {
    let (points, axis) = (context.view.sweep(context.experiment), context.experiment.axis()?.param);
    context.main()?;
    let mut panel = optimism_panel(Axis::swept(axis.label, points.iter().map(|point| point.0).collect()));
    panel.marks.insert(0, Mark::upright(context.experiment.scenario.number(axis.key)?, Ink::Rule));
    let [best, nested] = [names::OPTIMISM, names::OPTIMISM_NESTED].map(|name| series(&points, name));
    let summary = format!(
        "Against {}, the best score’s ⟦optimism⟧ {}. The ⟦nested score⟧’s {}.",
        axis.key,
        course(context, &best),
        course(context, &nested)
    );
    panel.add(Mark::curve(best, SCORE).bold().label("Best score"));
    panel.add(Mark::curve(nested, NESTED).bold().dotted().label("⟦Nested score⟧"));
    if let Some(pin) = context.pinned {
        let earlier = Mark::curve(pin.along(axis.key, names::OPTIMISM), Ink::Muted);
        panel.add(earlier.size(1.5).label(pin.label(context.experiment, "\n")));
    }
    panel.note = why_alone(context.experiment, &points).to_owned();
    Some(Figure::of(panel, summary))
}
