//! The intervals beside each other: here, and along a sweep.

use super::{ink, shares, study, styled, worth_drawing};
use crate::figure::chart::{Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::figure::{Context, series, why_alone};
use crate::lab::intervals::{Intervals, Method};
use crate::scenario::grouped;
use crate::schedule::Run;
use crate::tally::{Estimate, Quantity, significant};

fn methods(study: &Intervals) -> Axis {
    Axis::rows(study.methods().iter().map(|method| method.title()))
}

fn listed(study: &Intervals, describe: impl Fn(Method) -> String) -> String {
    let described = study.methods().iter().map(|&method| format!("{}: {}", method.title(), describe(method)));
    described.collect::<Vec<_>>().join("; ")
}

pub fn coverage(context: &Context) -> Option<Figure> {
    let (study, estimates) = (study(context), context.main()?.estimates());
    let shown = study.methods().iter().filter_map(|&method| study.coverage(estimates, method).position());
    let mut panel =
        Panel::new(shares("⟦Trials⟧ in which it holds", shown.chain([study.level - 0.05])), methods(study));
    panel.add(Mark::upright(study.level, Ink::Ideal).dashed().label(format!("claimed {}", study.claim())));
    for &method in study.methods() {
        let point = Mark::point(method as usize, study.coverage(estimates, method), ink(method));
        panel.add(if method == study.method { point.bold() } else { point });
    }
    let list = listed(study, |method| context.formatter.percent(study.coverage(estimates, method)));
    Some(Figure::of(panel, format!("How often each {} interval holds. {list}.", study.claim())))
}

fn drawn(context: &Context, points: &[(f64, &Run)], name: Quantity) -> Vec<(f64, Estimate)> {
    let ready: Vec<_> = points.iter().copied().filter(|point| worth_drawing(context, point.1)).collect();
    series(&ready, name)
}

/// A curve for each method along the sweep.
fn along(
    context: &Context,
    points: &[(f64, &Run)],
    y: Axis,
    name: impl Fn(Method) -> Quantity,
) -> Option<Panel> {
    let axis = context.experiment.axis()?;
    let mut panel =
        Panel::new(Axis::swept(axis.param.label, points.iter().map(|point| point.0).collect()), y);
    panel.add(Mark::upright(context.experiment.scenario.number(axis.param.key)?, Ink::Rule));
    for &method in study(context).methods() {
        let curve = styled(Mark::curve(drawn(context, points, name(method)), ink(method)), method)
            .label(method.title());
        panel.add(if method == study(context).method { curve.bold() } else { curve.size(1.5) });
    }
    panel.note = why_alone(context.experiment, points).to_owned();
    Some(panel)
}

pub fn coverage_sweep(context: &Context) -> Option<Figure> {
    let (study, points) = (study(context), context.view.sweep(context.experiment));
    context.main()?;
    let name = |method: Method| method.coverage(study.truth);
    let shown = study.methods().iter().flat_map(|&method| drawn(context, &points, name(method)));
    let y = shares("", shown.filter_map(|point| point.1.position()).chain([study.level - 0.05]));
    let mut panel = along(context, &points, y, name)?;
    let level_moves = context.experiment.swept_key() == Some("level");
    let claimed = points.iter().map(|&(x, _)| [x, if level_moves { x } else { study.level }]);
    panel.marks.insert(1, Mark::line(claimed.collect(), Ink::Ideal).size(1.5).dashed());
    if let Some(pin) = context.pinned {
        let earlier = pin.along(context.experiment.axis()?.param.key, name(study.method));
        panel.add(Mark::curve(earlier, Ink::Muted).size(1.5).label(pin.label(context.experiment, "\n")));
    }
    let own = drawn(context, &points, name(study.method));
    let end = |point: Option<&(f64, Estimate)>| {
        point.map_or(String::new(), |(x, share)| {
            format!("{} at {}", context.formatter.percent(share), significant(*x, 4))
        })
    };
    let defined = || own.iter().filter(|point| point.1.position().is_some());
    let summary = format!(
        "⟦Coverage⟧ against {}. For {} interval it goes from {} to {}.",
        panel.x.label,
        study.method.in_words(),
        end(defined().next()),
        end(defined().next_back())
    );
    Some(Figure::of(panel, summary))
}

pub fn widths(context: &Context) -> Option<Figure> {
    let (study, points) = (study(context), context.view.sweep(context.experiment));
    let estimates = context.main()?.estimates();
    let mut bars = Panel::new(Axis::linear("Mean width at these settings").including(0.0), methods(study));
    for &method in study.methods() {
        // The whisker is in the same ink as the nested interval's bar.
        let opacity = if method == Method::Nested { 0.5 } else { 1.0 };
        bars.add(Mark::bar(method as usize, estimates.get(method.width()), ink(method)).opacity(opacity));
    }
    let curves = along(context, &points, Axis::log("Mean width"), Method::width)?;
    let row = |(x, run): &(f64, &Run)| {
        let widths = study.methods().iter().map(|method| Cell::from(run.estimates().get(method.width())));
        [Cell::from(*x)].into_iter().chain(widths).collect()
    };
    let titles = Method::ALL.map(Method::title);
    let columns = [&[curves.x.label.as_str()][..], &titles[..study.methods().len()]].concat();
    let table = Table::new(&columns, points.iter().map(row));
    let widths = listed(study, |method| context.formatter.say(estimates.get(method.width())));
    let summary = format!("Mean widths. {widths}. {}", study.price(&context.formatter, estimates))
        .trim_end()
        .to_owned();
    if let Some(nested) = &study.nested {
        bars.note =
            format!("⟦Nested⟧: {} fits, not {}", grouped(nested.fits()), grouped(study.sizes().k as u64));
    }
    let panels = match (context.width >= 700.0, context.experiment.swept_key()) {
        (true, _) => vec![(2.0, bars), (3.0, curves)],
        (false, None) => vec![(1.0, bars)],
        (false, Some(_)) => vec![(1.0, curves)],
    };
    Some(Figure::beside(panels, summary).with_table(table))
}
