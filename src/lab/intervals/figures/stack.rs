//! The first trials' intervals side by side, with the misses marked.

use super::study;
use crate::figure::prelude::*;
use crate::lab::intervals::DRAWN_TRIALS;

pub fn kind() -> FigureKind {
    let caption = "Each vertical line is the ⟦interval⟧ that one person would report from one data set. The green dot is \
        the ⟦true error⟧, which that person cannot see.";
    FigureKind::new("intervals", Place::Lead, "One interval for each simulated data set", caption, build)
}

fn build(context: &Context) -> Option<Figure> {
    let (study, run) = (study(context), context.main()?);
    let room = DRAWN_TRIALS as usize / if context.is_narrow() { 2 } else { 1 };
    let x = Axis::linear("⟦Trial⟧").range(0.0, room as f64 + 1.0);
    let mut panel = Panel::new(x, Axis::linear("Error")).with_legend();
    if let Some(obstacle) = study.obstacle() {
        return Some(Figure::empty(panel, obstacle.to_owned()));
    }
    let (mut rows, mut truths, mut missed) = (Vec::new(), Vec::new(), Vec::new());
    // Empty lines keep the legend still, whatever the first trials do.
    let line = |ends, holds| {
        if holds { Mark::line(ends, Ink::Fold).opacity(0.55) } else { Mark::line(ends, Ink::Alarm).size(3.0) }
    };
    panel.marks.extend([
        line(Vec::new(), true).label("Contains the dot"),
        line(Vec::new(), false).label("Misses it"),
    ]);
    for (interval, x) in study.kept(run.tally()).iter().take(room.min(run.trials() as usize)).zip(1..) {
        let (x, truth, holds) = (
            f64::from(x),
            interval.truths[study.truth as usize],
            interval.holds(study.truth, study.rounding()),
        );
        let [low, high] = [-1.0, 1.0].map(|side| interval.centre + side * interval.half_width);
        panel.add(line(vec![[x, low], [x, high]], holds));
        if !holds {
            // The round ends show an interval of no width too.
            panel.add(Mark::dots(vec![[x, low], [x, high]], Ink::Alarm).size(2.2));
            missed.push([x, truth]);
        }
        truths.push([x, truth]);
        let [score, reach, error] =
            [interval.centre, interval.half_width, truth].map(|it| significant(it, 3));
        panel.add(Mark::tip(
            [x, interval.centre],
            format!("Trial {x}\nInterval: {score} ± {reach}\nTrue error: {error}"),
        ));
        let numbers = [x, interval.centre, low, high, truth].map(Cell::from);
        rows.push(numbers.into_iter().chain([if holds { "yes" } else { "no" }.into()]).collect());
    }
    panel.note = format!("Misses among these {}: {}", truths.len(), missed.len());
    panel.add(Mark::rings(missed, Ink::Alarm).size(5.0));
    panel.add(Mark::dots(truths, Ink::Ideal).size(2.2).label("⟦True error⟧"));
    let covered = context.formatter.percent(study.coverage(run.estimates(), study.method));
    let summary = format!(
        "The intervals of the first ⟦trials⟧. {}. Over all the trials, the ⟦coverage⟧ is {covered}.",
        panel.note
    );
    let columns = ["⟦Trial⟧", "Score", "From", "To", "⟦True error⟧", "Contains the true error"];
    Some(Figure::of(panel, summary).with_table(Table::new(&columns, rows)))
}
