//! Whether a file is text, and might be a table.

use super::records::Row;
use crate::table::cell::Cell;

/// UTF-8, or UTF-16 where a byte-order mark says so. The page gets the same from `FileReader`.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Any table file, a workbook included, as the text that `read_for` takes.
#[cfg(not(target_arch = "wasm32"))]
pub fn file_text(bytes: &[u8]) -> Result<String, String> {
    use crate::workbook;
    Ok(if workbook::is_workbook(bytes) { workbook::text(bytes)? } else { decode(bytes).into_owned() })
}

/// Names the kind of file, if it is one that people mistake for a CSV.
pub fn refuse_other_formats(text: &str) -> Result<(), String> {
    let start = text.trim_start();
    let second = start.chars().skip(1).find(|c| !c.is_whitespace());
    let controls = text.chars().take(2000).filter(|c| c.is_control() && !c.is_whitespace()).count();
    let kind = if start.is_empty() {
        return Err("The file is empty.".into());
    } else if start.starts_with("%PDF") {
        "is a PDF"
    } else if start.starts_with('{') || (start.starts_with('[') && matches!(second, Some('{' | '['))) {
        "is JSON"
    } else if start.starts_with('<') && start.trim_end().ends_with('>') {
        "is a web page or XML"
    } else if controls * 8 > text.chars().take(2000).count() || start.starts_with('\u{1f}') {
        "holds binary data, or text in an unusual encoding"
    } else {
        return Ok(());
    };
    Err(format!(
        "This file {kind}, so it cannot be read as a table. Save the table as .xlsx or as “CSV UTF-8”."
    ))
}

/// Whether rows that were split at commas are really sentences. A table has numbers, or short labels that repeat.
pub fn is_prose(rows: &[Row]) -> bool {
    let most = |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count() * 2 >= rows.len();
    let words = |cell: &str| cell.split_whitespace().count();
    let is_sentence =
        |row: &Row| row.is_spaced() && row.filled().map(words).sum::<usize>() >= 2 * row.width();
    let any_column = |test: &dyn Fn(&Row, usize) -> bool| {
        (0..rows.iter().map(Row::width).max().unwrap_or(0)).any(|column| most(&|row| test(row, column)))
    };
    let is_value =
        |row: &Row, column| matches!(Cell::read(row.cell(column)), it if it.is_number() || it == Cell::Date);
    let is_label = |row: &Row, column| {
        let cell = row.cell(column);
        (1..=3).contains(&words(cell)) && rows.iter().filter(|other| other.cell(column) == cell).count() > 1
    };
    let is_closed =
        |row: &Row| row.filled().last().is_some_and(|end| end.ends_with(['.', '!', '?']) && words(end) > 1);
    most(&is_sentence) && !any_column(&is_value) && (most(&is_closed) || !any_column(&is_label))
}
