//! The confusion matrix and the ROC curve.

use super::{ModelRun, Round};
use crate::figure::Context;
use crate::figure::chart::{Align, Axis, Cell, Figure, Ink, Mark, Panel, Table};
use crate::metric::AUC;
use crate::scenario::plain;
use crate::table::shortened;
use crate::tally::Quantity;

/// Past this many classes, the cells are too small for their counts.
const MOST_LABELLED: usize = 8;
/// The share of the width that the true classes' names take, and the pixels for the names on top.
const NAMES: (f64, f64) = (0.26, 38.0);
const LETTER: f64 = 7.5;

pub fn confusion(context: &Context, run: &ModelRun, round: &Round) -> Option<Figure> {
    let names = &run.protocol.classes;
    let (matrix, classes) = (round.confusion.as_ref()?, names.len());
    let count = |actual, named| (matrix.count(actual, named) * 10.0).round() / 10.0;
    let (left, top) = (NAMES.0, 1.0 - (NAMES.1 / context.height).min(0.4));
    let (width, height) = ((1.0 - left) / classes as f64, top / classes as f64);
    let at = |across: f64, down: f64| [left + across * width, top - down * height];
    let fitted =
        |name: &str, share: f64| shortened(name, ((share * context.width / LETTER) as usize).max(3) - 2);
    let labelled = classes <= MOST_LABELLED && height * context.height >= 13.0;

    let mut panel = Panel::diagram();
    panel.note = run.model.title.clone();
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
    let summary = format!("{}: {right} of {all} ⟦held-out⟧ rows are predicted correctly.", run.model.title);
    Some(Figure::of(panel, summary).with_table(Table::new(&columns, (0..classes).map(row))))
}

pub fn roc(context: &Context, run: &ModelRun, round: &Round) -> Option<Figure> {
    let protocol = &run.protocol;
    let share = |label: &str| Axis::linear(label).range(0.0, 1.0).ticks(vec![0.0, 0.5, 1.0]).percent();
    let rates = ["False positive rate", "True positive rate"];
    let mut panel = Panel::new(share(rates[0]), share(rates[1]).range(0.0, 1.03));
    let about = protocol.positive.map_or("mean over the classes".into(), |class| {
        format!("positive: {}", shortened(&protocol.classes[class], 20))
    });
    panel.note = format!("{}; {about}", run.model.title);
    let area = run.estimates.get(Quantity::new(AUC.name, AUC.title));
    let Some((mean, folds)) = round.roc.split_first().filter(|_| area.position().is_some()) else {
        panel.message = crate::figure::why_empty([area]);
        return Some(Figure::of(panel, "There is no ⟦ROC⟧ curve.".into()));
    };
    panel.add(Mark::line(vec![[0.0; 2], [1.0; 2]], Ink::Muted).dashed().size(1.0));
    folds.iter().for_each(|fold| panel.add(Mark::line(fold.clone(), Ink::Fold).size(1.0).opacity(0.2)));
    panel.add(Mark::line(mean.clone(), Ink::Fold).size(2.5));
    let area = format!("⟦AUC⟧ {}", context.formatter.say(area));
    panel.add(Mark::text([1.0, 0.0], Align::Right, [-4.0, -12.0], area.replace('*', ""), Ink::Text));
    let table = Table::new(&rates, mean.iter().map(|point| point.map(Cell::Number).to_vec()));
    let summary = format!("{}. The true positive rate against the false positive rate. {area}.", panel.note);
    Some(Figure::of(panel, summary).with_table(table))
}
