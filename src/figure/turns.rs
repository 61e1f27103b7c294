//! Splits of one data set, one after another: the fit and its misses, beside a row of blocks for each split.

use super::lesson::{is_wide, pair};
use super::prelude::*;
use crate::study::example_fits::{DataSet, ExampleFit};

pub const MOST_FOLDS: usize = 10;
/// In pixels: a row with room for its title, and one with room for its score.
const ROOMY_ROW: f64 = 36.0;
const LEGIBLE_ROW: f64 = 15.0;
/// The share of a row that its blocks take. Its score stands in the rest.
const BLOCKS: f64 = 0.78;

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
    let mut stage = data.panel(&rows[current].rows);
    rows[current].draw(&mut stage, Ink::Holdout, progress);
    let order: Vec<u32> = match mean {
        Some(_) => rows.iter().flat_map(|fit| fit.rows.clone()).collect(),
        None => (0..data.examples.len() as u32).collect(),
    };

    let height = rows.len() as f64;
    let pixels = context.height * if is_wide(context) { 1.0 } else { 0.46 } - 45.0;
    let is_roomy = pixels / (height + 1.3) > ROOMY_ROW;
    let bottom = -height - if is_roomy { 1.3 } else { 0.0 };
    let mut diagram = Panel::new(Axis::hidden().range(0.0, 1.0), Axis::hidden().range(bottom, 0.0));
    let write = |at, align, text: String, ink| Mark::text(at, align, [0.0, 0.0], text, ink).size(15.0).bold();
    let width = BLOCKS / order.len() as f64;
    for (index, row) in rows.iter().enumerate().take(current + 1) {
        let (top, mut trained) = (-(index as f64), 0);
        let inner_size = (order.len() - row.rows.len()).div_ceil(inner_folds);
        if is_roomy {
            diagram.add(Mark::text([0.0, top - 0.2], Align::Left, [0.0, 0.0], &titles[index], Ink::Muted));
        }
        for (place, example) in order.iter().enumerate() {
            let (left, held) = (place as f64 * width, row.rows.contains(example));
            let shade = if held { 1.0 } else { [0.35, 0.6][trained / inner_size % 2] };
            trained += usize::from(!held);
            let ink = if held { Ink::Holdout } else { Ink::Muted };
            diagram
                .add(Mark::block([left, top - 0.42], [left + 0.8 * width, top - 0.88], ink).opacity(shade));
        }
        if index == current && progress > 0.55 || index < current && pixels / height > LEGIBLE_ROW {
            diagram.add(write([1.0, top - 0.65], Align::Right, significant(row.score, 2), Ink::Holdout));
        }
    }
    let totals =
        [mean.map(|mean| ("Average test error", mean, Ink::Fold)), Some(("⟦True error⟧", truth, Ink::Ideal))];
    let mut quoted = Vec::new();
    for (line, (name, value, ink)) in totals.into_iter().flatten().enumerate() {
        quoted.push(format!("{name} {}.", significant(value, 2)));
        if is_roomy && context.phase > 0.9 {
            let y = -height - 0.35 - 0.7 * line as f64;
            diagram.add(write([BLOCKS, y], Align::Right, name.to_owned(), ink));
            diagram.add(write([1.0, y], Align::Right, significant(value, 2), ink));
        }
    }
    let scores: Vec<_> = rows.iter().map(|row| significant(row.score, 2)).collect();
    let summary = format!("The test errors are {}. {}", scores.join(", "), quoted.join(" "));
    diagram.note = if is_roomy || context.phase <= 0.9 { "Test error".to_owned() } else { quoted.join(" ") };
    let table = Table::keyed(&["Split", "Score"], titles.into_iter().zip(rows.iter().map(|row| [row.score])));
    pair(context, [(1.15, stage), (1.0, diagram)], summary).with_table(table)
}
