//! Sorts the rows below the column names into columns.

use super::context::Cells;
use super::records::Row;
use crate::scenario::counted;
use crate::table::cell::Cell;
use crate::table::text::quoted;

const MOST_ROWS: usize = 100_000;

/// Sorts the cells into columns, and gives each row's line in the file.
pub fn gather(
    rows: impl Iterator<Item = Row>,
    names: &[String],
    notes: &mut Vec<String>,
) -> Result<(Vec<Cells>, Vec<usize>), String> {
    let needed = names.iter().rposition(|name| !name.is_empty()).map_or(names.len(), |last| last + 1);
    let mut columns = vec![Cells::default(); names.len()];
    let mut lines = Vec::new();
    let mut add = |row: &Row| {
        if row.width() < needed || (names.len()..row.width()).any(|column| !row.cell(column).is_empty()) {
            return Err(format!(
                "Row {} has {}, but the table has {needed} columns. Look for a missing or extra separator in that \
                 row. A cell that contains the separator, such as 12,5, needs quotation marks around it.",
                row.line,
                counted(row.width() as u64, "cell")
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
            return Err(
                "The table has more than 100,000 rows, which is the limit. Use a sample of its rows.".into(),
            );
        }
        let is_remark = row.filled().nth(1).is_none() && Cell::read(row.cell(0)).is_words();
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

pub fn check_quotes(row: &Row) -> Result<(), String> {
    if row.open_quote {
        return Err(format!("Row {} opens a quotation mark that is never closed.", row.line));
    }
    Ok(())
}

pub fn note_skipped(notes: &mut Vec<String>, side: &str, rows: &[Row]) {
    let Some(first) = rows.first() else { return };
    let start = quoted(&first.filled().take(8).collect::<Vec<_>>().join(" "));
    notes.push(match rows.len() {
        1 => format!("Row {} ({start}) is {side} the data, so it is skipped.", first.line),
        count => {
            format!("{count} rows {side} the data are skipped, starting with row {} ({start}).", first.line)
        }
    });
}
