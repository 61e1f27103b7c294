//! Finds the column names among the titles, units and notes that people put above their data.

use std::collections::BTreeSet;

use super::records::Row;
use crate::table::amount::DecimalMark;
use crate::table::cell::Cell;
use crate::table::text::{loose, shortened};
use crate::table::write::unescaped;

pub const MOST_COLUMNS: usize = 5_000;
const LONGEST_NAME: usize = 80;

pub struct Header {
    /// One for each column; empty where the file gives none.
    pub names: Vec<String>,
    /// Which of the opening rows holds the names, if any does.
    pub row: Option<usize>,
    pub first_data_row: usize,
}

/// The names stand where the columns of numbers below still hold words.
/// `has_names` is the scenario's `header`, if it has one.
pub fn find(rows: &[Row], width: usize, has_names: Option<bool>) -> Header {
    let body = &rows[rows.len() / 2..];
    let mostly_numbers = |&column: &usize| {
        let count =
            |test: fn(Cell) -> bool| body.iter().filter(|row| test(Cell::read(row.cell(column)))).count();
        count(Cell::is_number) > count(Cell::is_words)
    };
    let numeric: Vec<usize> = (0..width).filter(mostly_numbers).collect();
    let count = |at: usize, test: fn(Cell) -> bool| {
        numeric.iter().filter(|&&column| test(Cell::read(rows[at].cell(column)))).count()
    };
    let (numbers, words) = (|at| count(at, Cell::is_number), |at| count(at, Cell::is_words));
    let fullest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let is_wide = |at: usize| rows[at].filled().count() * 2 > fullest;

    let first_numbers = (0..rows.len()).find(|&at| is_wide(at) && numbers(at) > words(at)).unwrap_or(0);
    let is_prose = |at: usize| rows[at].is_spaced() && !rows[first_numbers].is_spaced();
    let mut named: Option<usize> = None;
    for at in (0..first_numbers).filter(|&at| is_wide(at) && (words(at) > 0 || counts_up(&rows[at]))) {
        let merit = |at: usize| (!is_prose(at), distinct_words(&rows[at]), numbers(at) == 0);
        if named
            .is_none_or(|best| merit(at) > merit(best) || (merit(at) == merit(best) && rows[at].after_gap))
        {
            named = Some(at);
        }
    }
    if numeric.is_empty() {
        return among_words(rows, width, has_names);
    }
    let numbers_are_names = words(first_numbers) > 0
        || (counts_up(&rows[first_numbers]) && !rows[first_numbers + 1..].iter().any(counts_up));
    let Some(row) = named.or(has_names.unwrap_or(numbers_are_names).then_some(first_numbers)) else {
        return Header { names: vec![String::new(); width], row: None, first_data_row: first_numbers };
    };
    let is_dashes = |at: usize| rows[at].filled().all(|cell| Cell::read(cell) == Cell::Placeholder);
    let is_units = |&at: &usize| numbers(at) == 0 && (words(at) > 0 || is_dashes(at));
    let first_data_row = row + 1 + (row + 1..first_numbers).take_while(is_units).count();
    named_by(rows, width, row, first_data_row)
}

/// With no numbers to go by, the names are the fullest row above the first whose cells come back further down.
fn among_words(rows: &[Row], width: usize, has_names: Option<bool>) -> Header {
    let returning = |at: usize| {
        let returns = |&column: &usize| {
            let cell = rows[at].cell(column);
            !cell.is_empty() && rows[at + 1..].iter().any(|row| row.cell(column) == cell)
        };
        (0..width).filter(returns).count()
    };
    let is_wide = |&at: &usize| rows[at].filled().count() * 2 > width && rows[at].width() <= width + 1;
    let first = (0..rows.len()).find(is_wide).unwrap_or(0);
    if !has_names.unwrap_or(returning(first) * 2 <= width) {
        return Header { names: vec![String::new(); width], row: None, first_data_row: first };
    }
    let above =
        (first..rows.len()).take_while(|&at| at == first || returning(at) == 0).take(5).filter(is_wide);
    let merit = |at: usize| (!rows[at].is_spaced(), distinct_words(&rows[at]));
    let better = |best, at| {
        merit(at) > merit(best) || (merit(at) == merit(best) && rows[at].after_gap && !rows[best].after_gap)
    };
    let row = above.reduce(|best, at| if better(best, at) { at } else { best }).unwrap_or(first);
    named_by(rows, width, row, row + 1)
}

pub fn named_by(rows: &[Row], width: usize, row: usize, first_data_row: usize) -> Header {
    let mut names: Vec<String> = (0..rows[row].width())
        .map(|column| shortened(&unescaped(rows[row].cell(column)), LONGEST_NAME))
        .collect();
    // R's write.table gives the row names no heading at all.
    if names.len() + 1 == width && is_row_names(&rows[first_data_row..], width) {
        names.insert(0, String::new());
    }
    Header { names, row: Some(row), first_data_row }
}

fn distinct_words(row: &Row) -> usize {
    let mut seen = BTreeSet::new();
    row.filled().take(MOST_COLUMNS + 1).filter(|&cell| seen.insert(cell.to_owned())).count()
}

/// Whether the row's numbers run 0, 1, 2 or 2019, 2020, as numbered columns do.
fn counts_up(row: &Row) -> bool {
    let values: Vec<f64> = row
        .filled()
        .map(|cell| Cell::read(cell).value(DecimalMark::Point))
        .filter(|value| !value.is_nan())
        .collect();
    let starts_well =
        |first: f64| first == 0.0 || (first.fract() == 0.0 && (first > 1800.0 || values.len() > 3));
    values.len() > 1 && starts_well(values[0]) && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

/// Whether the rows fill their last cell and each starts with a label of its own.
fn is_row_names(rows: &[Row], width: usize) -> bool {
    let own_label = |(at, row): (usize, &Row)| rows[..at].iter().all(|other| other.cell(0) != row.cell(0));
    let numbered = rows
        .first()
        .is_some_and(|row| matches!(row.cell(0), "0" | "1") || Cell::read(row.cell(0)).is_words());
    numbered
        && rows.iter().any(|row| !row.cell(width - 1).is_empty())
        && rows.iter().enumerate().all(own_label)
}

/// Whether this is what R or pandas calls the row numbers that it wrote earlier.
pub fn names_row_numbers(name: &str, column: usize) -> bool {
    name.starts_with("Unnamed: 0") || (column == 0 && matches!(name, "" | "...1" | "rownames"))
}

/// Gives every column a name that no other has, so that a link can say which it means.
pub fn make_distinct(names: &mut [String]) {
    let mut taken = BTreeSet::new();
    for (number, name) in (1..).zip(names) {
        if loose(name).is_empty() {
            *name = format!("column {number}");
        }
        while !taken.insert(loose(name)) {
            *name += &format!(" (column {number})");
        }
    }
}
