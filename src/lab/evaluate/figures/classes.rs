//! The confusion matrix, the ROC curve and the precision–recall curve.

use super::{ModelRun, Round};
use crate::figure::Context;
use crate::figure::chart::{Align, Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::metric::{AUC, AVERAGE_PRECISION, Metric};
use crate::scenario::params::THRESHOLD;
use crate::scenario::{in_sentence, plain};
use crate::table::{quoted, shortened};
use crate::tally::Quantity;

/// Past this many classes, the cells are too small for their counts.
const MOST_LABELLED: usize = 8;
/// The share of the width that the true classes' names take, and the pixels for the names on top.
const NAMES: (f64, f64) = (0.26, 38.0);
const LETTER: f64 = 7.5;

pub fn confusion(context: &Context, run: &ModelRun, round: &Round) -> Option<Figure> {
    let names = &run.protocol.classes;
    let (matrix, classes) = (round.diagnostics.confusion.as_ref()?, names.len());
    let count = |actual, named| (matrix.count(actual, named) * 10.0).round() / 10.0;
    let (left, top) = (NAMES.0, 1.0 - (NAMES.1 / context.height).min(0.4));
    let (width, height) = ((1.0 - left) / classes as f64, top / classes as f64);
    let at = |across: f64, down: f64| [left + across * width, top - down * height];
    let fitted =
        |name: &str, share: f64| shortened(name, ((share * context.width / LETTER) as usize).max(3) - 2);
    let labelled = classes <= MOST_LABELLED && height * context.height >= 13.0;

    let mut panel = Panel::diagram();
    panel.note = run.model.title.clone();
    if run.protocol.threshold != THRESHOLD.default {
        panel.note += &format!(", threshold {}", plain(run.protocol.threshold));
    }
    panel.add(Mark::text([0.5 + left / 2.0, top], Align::Centre, [0.0, -26.0], "Predicted", Ink::Muted));
    panel.add(Mark::text([left, top], Align::Right, [-8.0, -10.0], "Actual", Ink::Muted));
    for (actual, name) in names.iter().enumerate() {
        let (down, total) = (actual as f64, matrix.actual(actual).max(1.0));
        if labelled {
            panel.add(Mark::text(
                at(0.0, down + 0.5),
                Align::Right,
                [-8.0, 0.0],
                fitted(name, left),
                Ink::Text,
            ));
            panel.add(Mark::text(
                at(down + 0.5, 0.0),
                Align::Centre,
                [0.0, -10.0],
                fitted(name, width),
                Ink::Text,
            ));
        }
        for named in (0..classes).filter(|&named| labelled || count(actual, named) > 0.0) {
            let (across, rows) = (named as f64, count(actual, named));
            let ink = if rows == 0.0 {
                Ink::Muted
            } else if named == actual {
                Ink::Fold
            } else {
                Ink::Alarm
            };
            let shade = if rows == 0.0 { 0.06 } else { 0.12 + 0.35 * (rows / total).sqrt() };
            panel.add(
                Mark::block(at(across + 0.02, down + 0.03), at(across + 0.98, down + 0.97), ink)
                    .opacity(shade),
            );
            let centre = at(across + 0.5, down + 0.5);
            if labelled {
                panel.add(Mark::text(centre, Align::Centre, [0.0; 2], plain(rows), Ink::Text));
            }
            panel.add(Mark::tip(centre, format!("{name}, predicted as {}\n{}", names[named], plain(rows))));
        }
    }
    let row = |actual: usize| {
        [Cell::from(names[actual].as_str())]
            .into_iter()
            .chain((0..classes).map(|named| count(actual, named).into()))
            .collect()
    };
    let columns: Vec<&str> =
        ["Actual class, by predicted class"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let (right, all) = (plain(matrix.correct().round()), plain(round.rows as f64));
    let summary = format!("{}: {right} of {all} test rows are predicted correctly.", run.model.title);
    Some(Figure::of(panel, summary).with_table(Table::new(&columns, (0..classes).map(row))))
}

pub fn roc(context: &Context, run: &ModelRun, round: &Round) -> Option<Figure> {
    let mut marks = vec![Mark::line(vec![[0.0; 2], [1.0; 2]], Ink::Muted).dashed().size(1.0)];
    marks.extend(
        round.roc.iter().skip(1).map(|fold| Mark::line(fold.clone(), Ink::Fold).size(1.0).opacity(0.2)),
    );
    let mean = round.roc.first().map_or(&[][..], Vec::as_slice);
    Some(curve(context, run, &AUC, ["False positive rate", "True positive rate"], mean, marks))
}

pub fn precision_recall(context: &Context, run: &ModelRun, round: &Round) -> Option<Figure> {
    let (protocol, matrix) = (&run.protocol, round.diagnostics.confusion.as_ref()?);
    let share = protocol
        .positive
        .map_or(1.0 / matrix.classes as f64, |class| matrix.actual(class) / round.rows as f64);
    let mut marks = vec![Mark::level(share, Ink::Muted).dashed().size(1.0)];
    let at_threshold = protocol
        .positive
        .filter(|_| matrix.classes == 2)
        .and_then(|class| matrix.recall(class).zip(matrix.precision(class)));
    if let Some(at) = at_threshold.map(<[f64; 2]>::from) {
        let (align, side) = if at[0] > 0.6 { (Align::Right, -9.0) } else { (Align::Left, 9.0) };
        let label = format!("Threshold {}", plain(protocol.threshold));
        marks.push(Mark::dots(vec![at], Ink::Holdout).size(5.0));
        marks.push(Mark::text(at, align, [side, if at[1] > 0.8 { 12.0 } else { -9.0 }], label, Ink::Holdout));
    }
    Some(curve(context, run, &AVERAGE_PRECISION, ["Recall", "Precision"], &round.precision_recall, marks))
}

/// A curve on the unit square whose area is `metric`.
fn curve(
    context: &Context,
    run: &ModelRun,
    metric: &Metric,
    axes: [&str; 2],
    points: &[[f64; 2]],
    marks: Vec<Mark>,
) -> Figure {
    let protocol = &run.protocol;
    let share = |label: &str| Axis::linear(label).range(0.0, 1.0).ticks(vec![0.0, 0.5, 1.0]).percent();
    let mut panel = Panel::new(share(axes[0]), share(axes[1]).range(0.0, 1.03));
    let area = run.estimates.get(Quantity::new(metric.name, metric.title));
    if points.is_empty() || area.position().is_none() {
        return Figure::empty(panel, crate::figure::why_empty([area]));
    }
    let about = protocol.positive.map_or("each class in turn as positive, averaged".into(), |class| {
        format!("{} as the positive class", quoted(&protocol.classes[class]))
    });
    let area = format!("⟦{}|{}⟧ {}", metric.title, metric.name, context.formatter.say(area));
    panel.note = area.replace('*', "");
    panel.add(Mark::line(points.to_vec(), Ink::Fold).size(2.5));
    panel.marks.extend(marks);
    let summary = format!(
        "{}: {} against {}, for {about}. {area}.",
        run.model.title,
        in_sentence(axes[1]),
        in_sentence(axes[0])
    );
    let table = Table::new(&axes, points.iter().map(|point| point.map(Cell::Number).to_vec()));
    let finding = format!("This curve is for {}, with {about}.", run.model.in_words());
    Figure::of(panel, summary).with_table(table).with_finding(finding)
}
