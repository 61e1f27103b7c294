//! The intervals beside each other: here, and along a sweep.

use super::{ink, shares, study, worth_drawing};
use crate::figure::prelude::*;
use crate::lab::intervals::{Intervals, Method};

fn rows(
    study: &Intervals,
    x: Axis,
    mark: fn(usize, &Estimate, Ink) -> Mark,
    estimate: impl Fn(Method) -> Estimate,
) -> Panel {
    Panel::rows(
        x,
        mark,
        study.methods().iter().map(|&method| (method.title(), estimate(method), ink(method))),
    )
}

pub fn coverage(context: &Context) -> Option<Figure> {
    let (study, estimates) = (study(context), context.main()?.estimates());
    let shown = study.methods().iter().filter_map(|&method| study.coverage(estimates, method).position());
    let x = shares("⟦Trials⟧ in which it holds", shown.chain([study.level - 0.05]));
    let mut panel = rows(study, x, Mark::point, |method| study.coverage(estimates, method).clone());
    panel.marks[study.method as usize].bold = true;
    panel.add_behind([Mark::upright(study.level, Ink::Ideal)
        .dashed()
        .label(format!("claimed {}", study.claim()))]);
    Some(Figure::of_rows(context, panel))
}

/// Without the runs that have hardly begun.
fn sweep<'a>(context: &'a Context) -> Option<Sweep<'a>> {
    let mut sweep = Sweep::of(context)?;
    sweep.runs.retain(|run| worth_drawing(context, run.1));
    Some(sweep)
}

/// One for each method, in its colour, which is backed by a line style.
fn curves(study: &Intervals, sweep: &Sweep, name: impl Fn(Method) -> Quantity) -> Vec<Mark> {
    let curve = |&method: &Method| {
        let curve = sweep.curve(name(method), ink(method)).label(method.title());
        let curve = if method == study.method { curve.bold() } else { curve.size(1.5) };
        match method {
            Method::AllPairs => curve.dashed(),
            Method::WithinFold => curve.dotted(),
            Method::FoldScores | Method::Holdout | Method::Nested => curve,
        }
    };
    study.methods().iter().map(curve).collect()
}

pub fn coverage_sweep(context: &Context) -> Option<Figure> {
    let (study, sweep) = (study(context), sweep(context)?);
    let name = |method: Method| method.coverage(study.truth);
    let shown = study.methods().iter().flat_map(|&method| sweep.series(name(method)));
    let mut panel =
        sweep.panel(shares("", shown.filter_map(|it| it.1.position()).chain([study.level - 0.05])));
    let claimed = sweep.x.ticks.iter().map(|&x| [x, if sweep.key == "level" { x } else { study.level }]);
    panel.add(Mark::line(claimed.collect(), Ink::Ideal).size(1.5).dashed());
    panel.marks.extend(curves(study, &sweep, name));
    panel.marks.extend(sweep.pinned(name(study.method)));
    Some(Figure::of_curves(context, "⟦Coverage⟧", panel))
}

pub fn widths(context: &Context) -> Option<Figure> {
    let (study, sweep, estimates) = (study(context), sweep(context)?, context.main()?.estimates());
    let x = Axis::linear("Mean width at these settings").including(0.0);
    let mut bars = rows(study, x, Mark::bar, |method| estimates.get(method.width()).clone());
    let summary = format!("{} {}", bars.rows_in_words(context), study.price(&context.formatter, estimates));
    if let Some(nested) = &study.nested {
        // The whisker is in the same ink as the nested interval's bar.
        bars.marks[Method::Nested as usize].opacity = 0.5;
        bars.note =
            format!("⟦Nested⟧: {} fits, not {}", grouped(nested.fits()), grouped(study.sizes().k as u64));
    }
    let mut along = sweep.panel(Axis::log("Mean width"));
    along.marks.extend(curves(study, &sweep, Method::width));
    let table = Table::of_marks([&along].into_iter());
    let panels = match (context.width >= 700.0, context.experiment.swept_key()) {
        (true, _) => vec![(2.0, bars), (3.0, along)],
        (false, None) => vec![(1.0, bars)],
        (false, Some(_)) => vec![(1.0, along)],
    };
    Some(Figure::beside(panels, summary.trim_end().to_owned()).with_table(table))
}
