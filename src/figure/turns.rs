//! Splits of one data set, one after another: the fit and its residuals, beside a row of blocks for each split.

use super::lesson::{is_wide, pair};
use super::prelude::*;
use crate::study::example_fits::{DataSet, ExampleFit};

pub const MOST_FOLDS: usize = 10;
/// The share of a row that its blocks take. Its score stands in the rest.
const BLOCKS: f64 = 0.74;
/// In pixels.
const ROW_HEIGHT: f64 = 16.5;

pub struct Turns {
    pub data: DataSet,
    /// One of each for each split.
    pub fits: Vec<ExampleFit>,
    pub titles: Vec<String>,
    /// Each row's training blocks take turns in two shades, to show this many folds.
    pub inner_folds: usize,
    /// The mean score, if the splits hold every example out once.
    pub mean: Option<f64>,
    pub truth: f64,
}

pub fn figure(
    context: &Context,
    Turns { data, fits: rows, titles, inner_folds, mean, truth }: Turns,
) -> Figure {
    let (current, progress) = context.turn_or_last(rows.len());
    let mut stage = data.panel(&rows[current].rows, "Training points");
    rows[current].draw(&mut stage, Ink::Holdout, "Test points", progress);
    stage.x.label = format!(
        "x (the plot shows {})",
        titles[current].split(':').next().unwrap_or_default().to_lowercase()
    );
    let order: Vec<u32> = match mean {
        Some(_) => rows.iter().flat_map(|fit| fit.rows.clone()).collect(),
        None => (0..data.examples.len() as u32).collect(),
    };

    let totals = [mean.map(|mean| ("Average", mean, Ink::Fold)), Some(("⟦True error⟧", truth, Ink::Ideal))];
    let totals: Vec<_> = totals.into_iter().flatten().collect();
    let names = titles.iter().map(String::as_str).chain(totals.iter().map(|total| total.0));
    let mut diagram = Panel::new(Axis::hidden().range(0.0, 1.0), Axis::rows(names).bare());
    diagram.note = "Score".to_owned();
    let score = |row: usize, value: f64, ink| {
        Mark::text([1.0, row as f64], Align::Right, [0.0, 0.0], significant(value, 2), ink).size(14.0).bold()
    };
    let width = BLOCKS / order.len() as f64;
    for (index, row) in rows.iter().enumerate().take(current + 1) {
        let (y, mut trained) = (index as f64, 0);
        let inner_size = (order.len() - row.rows.len()).div_ceil(inner_folds);
        for (place, example) in order.iter().enumerate() {
            let (left, held) = (place as f64 * width, row.rows.contains(example));
            let shade = if held { 1.0 } else { [0.35, 0.7][trained / inner_size % 2] };
            trained += usize::from(!held);
            let ink = if held { Ink::Holdout } else { Ink::Muted };
            diagram.add(Mark::block([left, y - 0.28], [left + 0.8 * width, y + 0.28], ink).opacity(shade));
        }
        if index < current || progress > 0.55 {
            diagram.add(score(index, row.score, Ink::Holdout));
        }
    }
    let scores: Vec<_> = rows.iter().map(|row| significant(row.score, 2)).collect();
    let mut summary = format!("The scores are {}.", scores.join(", "));
    for (index, (name, value, ink)) in totals.into_iter().enumerate() {
        summary += &format!(" {name}: {}.", significant(value, 2));
        if context.phase > 0.9 {
            diagram.add(score(rows.len() + index, value, ink));
        }
    }
    // Stacked, the diagram takes the room that its rows need.
    let needed = (ROW_HEIGHT * (rows.len() + 4) as f64 / context.height).clamp(0.5, 0.75);
    let share = if is_wide(context) { 0.5 } else { needed };
    let table = Table::keyed(&["Split", "Score"], titles.into_iter().zip(rows.iter().map(|row| [row.score])));
    pair(context, [(1.0 - share, stage), (share, diagram)], summary).with_table(table)
}
