//! Turns the text of a file into a table, or into a message that says what is wrong with it.

use super::column::{Cells, Column, Context, Kind};
use super::format::refuse_other_formats;
use super::records::{OPENING_ROWS, Row, Rows, find_separator};
use super::text::quoted;
use super::{Table, header};

pub const MOST_BYTES: u64 = 20 << 20;
const MOST_ROWS: usize = 100_000;
const MOST_COLUMNS: usize = 200;

/// To be asked before a file is read.
pub fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MOST_BYTES {
        return Err("The file is too large: a table may have up to 20 MB.".into());
    }
    Ok(())
}

pub fn read(name: &str, text: &str) -> Result<Table, String> {
    let text = text.trim_start_matches('\u{feff}');
    refuse_other_formats(text)?;
    let (separator, width) = find_separator(text).ok_or(
        "There is only one column. A table needs a target and at least one feature, \
         separated by commas, semicolons or tabs.",
    )?;
    let too_wide = |columns| format!("The table has {columns} columns, and the limit is {MOST_COLUMNS}.");
    // Row numbers and a separator at the end of each line are not columns of the user's.
    if width > MOST_COLUMNS + 2 {
        return Err(too_wide(width));
    }
    let mut rows = Rows::new(text, separator);
    let opening: Vec<Row> = rows.by_ref().take(OPENING_ROWS).collect();
    opening.iter().try_for_each(check_quotes)?;
    let header = header::find(&opening, width);
    let named = header.names.iter().filter(|name| !name.is_empty()).count();
    if named.max(if header.row.is_none() { width } else { 0 }) > MOST_COLUMNS {
        return Err(too_wide(named.max(width)));
    }

    let mut notes = Vec::new();
    let above = opening[..header.first_data_row].iter().enumerate().filter(|(at, _)| Some(*at) != header.row);
    note_skipped(&mut notes, "above", &above.map(|(_, row)| row.clone()).collect::<Vec<_>>());
    if header.row.is_none() {
        notes.push("There are no column names, so the columns are numbered.".into());
    }
    if text.contains('\u{fffd}') {
        notes.push("Some letters could not be read and show as �. Save as “CSV UTF-8” to keep them.".into());
    }
    let mut names = header.names;
    names.truncate(MOST_COLUMNS + 2);
    let body = opening.into_iter().skip(header.first_data_row).chain(rows);
    let (written, lines) = gather(body, &names, &mut notes)?;

    let marks: Vec<_> = written.iter().filter_map(Cells::evident_mark).collect();
    let mark = marks.first().copied().filter(|first| marks.iter().all(|mark| mark == first));
    let mut context = Context { separator, mark, lines: &lines, notes: &mut notes };
    let headings = names.clone();
    header::make_distinct(&mut names);
    let mut columns = Vec::new();
    for (at, (name, cells)) in names.into_iter().zip(written).enumerate() {
        let column =
            if header.row.is_some() && header::names_row_numbers(&headings[at], at) && !cells.is_blank() {
                Column::unread(name, &cells, Kind::RowNumbers)
            } else {
                Column::read(name, &cells, &mut context)?
            };
        if column.kind != Kind::Empty || !headings[at].is_empty() {
            columns.push(column);
        }
    }
    Table::new(name, columns, lines.len(), notes)
}

/// Sorts the cells into columns, and gives each row's line in the file.
fn gather(
    rows: impl Iterator<Item = Row>,
    names: &[String],
    notes: &mut Vec<String>,
) -> Result<(Vec<Cells>, Vec<usize>), String> {
    let needed = names.iter().rposition(|name| !name.is_empty()).map_or(names.len(), |last| last + 1);
    let mut columns = vec![Cells::default(); names.len()];
    let mut lines = Vec::new();
    let mut add = |row: &Row| {
        if row.width() < needed || (names.len()..row.width()).any(|column| !row.cell(column).is_empty()) {
            let cells = if row.width() == 1 { "1 cell".into() } else { format!("{} cells", row.width()) };
            return Err(format!(
                "Row {} has {cells}, but the table has {needed} columns. Look for a missing or extra \
                 separator; a cell that holds one, such as a decimal comma, needs quotes.",
                row.line
            ));
        }
        columns.iter_mut().enumerate().for_each(|(column, cells)| cells.push(row.cell(column)));
        lines.push(row.line);
        Ok(())
    };
    // Rows that are footnotes if no data follows them.
    let mut held: Vec<Row> = Vec::new();
    for (count, row) in rows.enumerate() {
        check_quotes(&row)?;
        if count == MOST_ROWS {
            return Err("The table has more than 100,000 rows, which is the limit.".into());
        }
        let is_remark = row.filled().nth(1).is_none() && super::cell::Cell::read(row.cell(0)).is_words();
        if is_remark || row.cell(0).eq_ignore_ascii_case("total") {
            held.push(row);
        } else {
            held.drain(..).try_for_each(|row| add(&row))?;
            add(&row)?;
        }
    }
    note_skipped(notes, "below", &held);
    if lines.len() < 2 {
        return Err("The table needs at least two rows of data below its column names.".into());
    }
    Ok((columns, lines))
}

fn check_quotes(row: &Row) -> Result<(), String> {
    if row.open_quote {
        return Err(format!("Row {} opens a quotation mark that is never closed.", row.line));
    }
    Ok(())
}

fn note_skipped(notes: &mut Vec<String>, side: &str, rows: &[Row]) {
    let Some(first) = rows.first() else { return };
    let start = quoted(&first.filled().take(8).collect::<Vec<_>>().join(" "));
    let more = if rows.len() > 1 { format!(" and {} more", rows.len() - 1) } else { String::new() };
    notes.push(format!("Skipped {side} the data: row {} ({start}){more}.", first.line));
}
