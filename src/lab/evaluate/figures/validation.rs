//! The validation curve, with the best value and the one-standard-error choice.

use super::headline::marked_metric;
use crate::figure::chart::{Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::figure::{Context, Headline};
use crate::lab::evaluate::validation::{ChosenValues, CurvePoint, ValidationCurve};
use crate::scenario::params::SHOW;
use crate::scenario::plain;
use crate::table::quoted;

const MOST_THIN_LINES: usize = 30;

pub fn figure(context: &Context) -> Option<Figure> {
    let protocol = context.experiment.study.evaluation()?;
    let ValidationCurve { param, model, points, values, choice } =
        ValidationCurve::of(context.experiment, context.view)?;
    let by_fold = context.experiment.scenario.text(SHOW.key) == "folds";
    let thin = |point: &CurvePoint| if by_fold { point.folds.clone() } else { point.repeats.clone() };
    let lines = thin(points.first()?).len();
    let y = Axis::linear(&protocol.metric_title());
    let mut panel =
        Panel::new(Axis::swept(&param.label, values), if protocol.in_percent() { y.percent() } else { y });
    panel.note = model.algorithm().map_or(&*model.title, |it| it.title()).to_owned();
    for line in (0..lines.min(MOST_THIN_LINES)).filter(|_| lines > 1) {
        let at =
            |point: &CurvePoint| Some([point.value, *thin(point).get(line).filter(|it| it.is_finite())?]);
        panel.add(Mark::line(points.iter().filter_map(at).collect(), Ink::Fold).size(1.0).opacity(0.4));
    }
    let place = |point: &CurvePoint| [point.value, point.estimate.position().unwrap_or(f64::NAN)];
    panel.add(Mark::line(points.iter().map(place).collect(), Ink::Fold).size(3.0).label("CV score"));
    panel.add(Mark::dots(points.iter().map(place).collect(), Ink::Fold).size(3.5));
    let say = |point: &CurvePoint| protocol.say(&context.formatter, &point.estimate);
    for point in &points {
        panel
            .add(Mark::tip(place(point), format!("{}: {}\n{}", param.label, plain(point.value), say(point))));
    }
    if let Some(ChosenValues { best, simplest, limit }) = choice {
        panel.add(Mark::level(limit, Ink::Muted).dashed().label("One standard error\nfrom the best score"));
        panel.add(Mark::rings(vec![place(&points[best])], Ink::Text).size(7.0).label("Best score"));
        panel.add(Mark::upright(points[simplest].value, Ink::Ideal).label("One-standard-error choice"));
    }
    let listed = Vec::from_iter(points.iter().map(|point| format!("{}: {}", plain(point.value), say(point))));
    let summary = format!(
        "{}: {} against {}. {}.",
        panel.note,
        protocol.metric_in_words(),
        quoted(&param.label),
        listed.join("; ")
    );
    let mut columns = vec![param.label.clone(), protocol.metric_title()];
    columns.extend(
        (1..=lines.min(MOST_THIN_LINES))
            .map(|line| format!("{} {line}", if by_fold { "Fold" } else { "Repeat" })),
    );
    let row = |point: &CurvePoint| {
        let mut cells = vec![point.value.into(), (&point.estimate).into()];
        cells.extend(thin(point).into_iter().map(Cell::Number));
        cells.resize(columns.len(), "".into());
        cells
    };
    let table = Table::new(&Vec::from_iter(columns.iter().map(String::as_str)), points.iter().map(row));
    Some(Figure::of(panel, summary).with_table(table))
}

/// None until every value of a model's own setting has its score.
pub fn headline(context: &Context) -> Option<Headline> {
    let protocol = context.experiment.study.evaluation()?;
    let ValidationCurve { param, points, choice, .. } =
        ValidationCurve::of(context.experiment, context.view)?;
    let ChosenValues { best, simplest, .. } = choice?;
    let (label, [best, simplest]) = (quoted(&param.label), [best, simplest].map(|at| &points[at]));
    let score = protocol.say(&context.formatter, &best.estimate);
    let title = format!(
        "{} is predicted best with {label} = {}: {} {score}.",
        protocol.target_name(),
        plain(best.value),
        marked_metric(protocol)
    );
    let detail = format!(
        "The simplest model within one standard error of that score has {label} = {}. The best score on the curve is \
         a little optimistic, because the same rows were used to choose and to test. {}",
        plain(simplest.value),
        protocol.folds_in_words()
    );
    Some(Headline::new(title, detail))
}
