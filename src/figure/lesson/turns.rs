//! Splits of one data set, one after another: the fit and its misses, beside a row of blocks for each split.

use super::sketchbook::{Fit, Sketchbook, setting};
use super::{pair, turn};
use crate::figure::Context;
use crate::figure::chart::{Align, Axis, Figure, Ink, Mark, Panel, Table};
use crate::resample::{Grouped, KFold, Split, Splits};
use crate::sample::Indices;
use crate::tally::significant;

pub const MOST_FOLDS: usize = 10;
/// In pixels: a row with room for its title, and one with room for its score.
const ROOMY_ROW: f64 = 36.0;
const LEGIBLE_ROW: f64 = 15.0;
/// The share of a row that its blocks take. Its score stands in the rest.
const BLOCKS: f64 = 0.78;

/// One split, as a row of the diagram.
pub struct Row {
    pub test: Vec<u32>,
    pub fit: Fit,
    /// Its training blocks take turns in two shades, this many at a time.
    pub inner_size: usize,
    pub title: String,
}

impl Row {
    pub fn new(book: &mut Sketchbook, split: Split, title: String) -> Self {
        Self { test: split.test.to_vec(), fit: book.fit(split), inner_size: usize::MAX, title }
    }
}

pub fn split_in_folds(context: &Context, book: &Sketchbook) -> Option<Splits> {
    let k = Some(setting(context, "k", 5).min(book.sample.len())).filter(|&k| k <= MOST_FOLDS)?;
    Some(match context.experiment.scenario.text("schemes") {
        "grouped" => book.splits(&Grouped { k, balanced: false }, 0),
        _ => book.splits(&KFold { k }, 0),
    })
}

/// For rows that hold every example out once.
pub fn averaged(context: &Context, book: &Sketchbook, rows: &[Row], truth: f64) -> Figure {
    let order: Vec<u32> = rows.iter().flat_map(|row| row.test.clone()).collect();
    let total: f64 = rows.iter().map(|row| row.fit.score * row.test.len() as f64).sum();
    figure(context, book, rows, &order, Some(total / order.len() as f64), truth)
}

pub fn figure(
    context: &Context,
    book: &Sketchbook,
    rows: &[Row],
    order: &[u32],
    mean: Option<f64>,
    truth: f64,
) -> Figure {
    let (current, progress) = turn(context.phase, rows.len());
    let mut stage = book.panel(Indices::AllBut(&rows[current].test));
    rows[current].fit.draw(&mut stage, Ink::Holdout, progress);

    let height = rows.len() as f64;
    let pixels = context.height * if super::is_wide(context) { 1.0 } else { 0.46 } - 45.0;
    let is_roomy = pixels / (height + 1.3) > ROOMY_ROW;
    let bottom = -height - if is_roomy { 1.3 } else { 0.0 };
    let mut diagram = Panel::new(Axis::hidden().range(0.0, 1.0), Axis::hidden().range(bottom, 0.0));
    let write = |at, align, text: String, ink| Mark::text(at, align, [0.0, 0.0], text, ink).size(15.0).bold();
    let width = BLOCKS / order.len() as f64;
    for (index, row) in rows.iter().enumerate().take(current + 1) {
        let (top, mut trained) = (-(index as f64), 0);
        if is_roomy {
            diagram.add(Mark::text([0.0, top - 0.2], Align::Left, [0.0, 0.0], &row.title, Ink::Muted));
        }
        for (place, example) in order.iter().enumerate() {
            let (left, held) = (place as f64 * width, row.test.contains(example));
            let shade = if held { 1.0 } else { [0.35, 0.6][trained / row.inner_size % 2] };
            trained += usize::from(!held);
            let ink = if held { Ink::Holdout } else { Ink::Muted };
            diagram
                .add(Mark::block([left, top - 0.42], [left + 0.8 * width, top - 0.88], ink).opacity(shade));
        }
        if index == current && progress > 0.55 || index < current && pixels / height > LEGIBLE_ROW {
            diagram.add(write([1.0, top - 0.65], Align::Right, significant(row.fit.score, 2), Ink::Holdout));
        }
    }
    let totals =
        [mean.map(|mean| ("Average score", mean, Ink::Fold)), Some(("⟦True error⟧", truth, Ink::Ideal))];
    let mut summary = format!(
        "The scores are {}.",
        rows.iter().map(|row| significant(row.fit.score, 2)).collect::<Vec<_>>().join(", ")
    );
    let mut said = Vec::new();
    for (line, (name, value, ink)) in totals.into_iter().flatten().enumerate() {
        said.push(format!("{name} {}.", significant(value, 2)));
        if is_roomy && context.phase > 0.9 {
            let y = -height - 0.35 - 0.7 * line as f64;
            diagram.add(write([BLOCKS, y], Align::Right, name.to_owned(), ink));
            diagram.add(write([1.0, y], Align::Right, significant(value, 2), ink));
        }
    }
    summary += &format!(" {}", said.join(" "));
    diagram.note = if is_roomy || context.phase <= 0.9 { "Score".to_owned() } else { said.join(" ") };
    let table = Table::new(
        &["Split", "Score"],
        rows.iter().map(|row| vec![row.title.as_str().into(), row.fit.score.into()]),
    );
    pair(context, [(1.15, stage), (1.0, diagram)], summary).with_table(table)
}
