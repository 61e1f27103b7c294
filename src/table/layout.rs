//! How a file was written, as far as another program needs to know in order to read it alike.

use super::column::{Cells, Column, Kind};
use serde::{Deserialize, Serialize};

/// A column's habits show within so many rows.
const SAMPLED_ROWS: usize = 2000;
const MOST_GAP_MARKS: usize = 40;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layout {
    /// A space stands for any run of spaces.
    pub separator: char,
    /// The first and the last line of data, from 1.
    pub lines: [usize; 2],
    pub has_footer: bool,
    /// The first line holds just the columns' names, as they are called here.
    pub is_headed: bool,
    /// One for each of the table's columns.
    pub spellings: Vec<Spelling>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spelling {
    /// Among the file's columns.
    pub place: usize,
    /// What its gaps were written as.
    pub gaps: Vec<String>,
    /// Numbers are bare, with a decimal point. Text has one spelling for each value.
    pub is_plain: bool,
    pub decimal: char,
}

/// Whether no cell of a line ends in a space, which other programs would keep.
pub(super) fn is_tidy(line: &str) -> bool {
    line.split([',', ';', '\t', '|']).all(|cell| cell.trim_end() == cell)
}

impl Spelling {
    pub(super) fn of(place: usize, column: &Column, written: &Cells) -> Spelling {
        let cells = || written.iter().zip(column.values.iter().copied());
        let mut gaps: Vec<String> = Vec::new();
        for (text, _) in cells().filter(|cell| cell.1.is_nan()) {
            if gaps.len() < MOST_GAP_MARKS && gaps.iter().all(|known| known != text) {
                gaps.push(text.to_owned());
            }
        }
        let sampled = || cells().filter(|cell| !cell.1.is_nan()).take(SAMPLED_ROWS);
        let is_plain = sampled().all(|(text, value)| match column.kind {
            Kind::Numbers => text.parse() == Ok(value),
            Kind::Labels => column.classes[value as usize] == text,
            _ => true,
        });
        let has_point = |(text, value): (&str, f64)| {
            let digits: String = text.chars().filter(|&c| c.is_ascii_digit() || c == '.').collect();
            let size = digits.trim_matches('.').parse().unwrap_or(0.0)
                / if text.contains('%') { 100.0 } else { 1.0 };
            text.parse() == Ok(value) || (size - value.abs()).abs() <= 1e-9 * size
        };
        let has_comma = column.kind == Kind::Numbers && !is_plain && !sampled().all(has_point);
        Spelling { place, gaps, is_plain, decimal: if has_comma { ',' } else { '.' } }
    }
}
