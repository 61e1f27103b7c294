//! The first trials' intervals side by side, with the misses marked.

use super::study;
use crate::figure::prelude::*;
use crate::lab::intervals::{DRAWN_TRIALS, Interval};

pub fn figure(context: &Context) -> Option<Figure> {
    let (study, run) = (study(context), context.main()?);
    let room = DRAWN_TRIALS as usize / if context.is_narrow() { 2 } else { 1 };
    let x = Axis::linear("⟦Trial⟧").range(0.0, room as f64 + 1.0);
    let mut panel = Panel::new(x, Axis::linear("Score ± its error bar")).with_legend();
    if !study.method.exists_at(study.sizes()) {
        return Some(Figure::empty(
            panel,
            "With one example in a ⟦fold⟧, this interval does not exist.".into(),
        ));
    }
    let mut intervals = study.kept(run.tally());
    intervals.truncate(room.min(run.trials() as usize));
    let holds = |interval: &Interval| interval.holds(study.truth, study.rounding());

    let (mut rows, mut truths, mut missed) = (Vec::new(), Vec::new(), Vec::new());
    // Empty lines keep the legend still, whatever the first trials do.
    panel.add(Mark::line(Vec::new(), Ink::Fold).opacity(0.55).label("holds"));
    panel.add(Mark::line(Vec::new(), Ink::Alarm).size(3.0).label("misses"));
    for (index, interval) in intervals.iter().enumerate() {
        let (x, truth) = (index as f64 + 1.0, interval.truths[study.truth as usize]);
        let [low, high] = [-1.0, 1.0].map(|side| interval.centre + side * interval.half_width);
        let ends = vec![[x, low], [x, high]];
        if holds(interval) {
            panel.add(Mark::line(ends, Ink::Fold).opacity(0.55));
        } else {
            // The round ends show an interval of no width too.
            panel.add(Mark::dots(ends.clone(), Ink::Alarm).size(2.2));
            panel.add(Mark::line(ends, Ink::Alarm).size(3.0));
            missed.push([x, truth]);
        }
        truths.push([x, truth]);
        let [score, reach, true_error] =
            [interval.centre, interval.half_width, truth].map(|it| significant(it, 3));
        panel.add(Mark::tip(
            [x, interval.centre],
            format!("Trial {x}\n{score} ± {reach}\ntruth {true_error}"),
        ));
        let numbers = [x, interval.centre, low, high, truth].map(Cell::from);
        rows.push(numbers.into_iter().chain([if holds(interval) { "yes" } else { "no" }.into()]).collect());
    }
    let count = format!("Missed: {} of {}", missed.len(), intervals.len());
    panel.add(Mark::rings(missed, Ink::Alarm).size(5.0));
    panel.add(Mark::dots(truths, Ink::Ideal).size(2.2).label("⟦true error⟧"));
    let summary = format!(
        "One interval for each of the first ⟦trials⟧, against {}: {count}. Over all trials, the share that hold is {}.",
        study.aim(),
        context.formatter.percent(study.coverage(run.estimates(), study.method))
    );
    panel.note = count;
    let columns = ["⟦Trial⟧", "Score", "From", "To", "⟦True error⟧", "Holds"];
    Some(Figure::of(panel, summary).with_table(Table::new(&columns, rows)))
}
