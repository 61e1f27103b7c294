//! Turns the text of a file into a table, or into a message that says what is wrong with it.

mod context;
mod date_column;
mod format;
mod header;
mod inference;
mod labels;
mod numbers;
mod records;
mod suspects;

#[cfg(not(target_arch = "wasm32"))]
pub use format::decode;

use super::ambiguity::{Ambiguity, Offer};
use super::cell::Cell;
use super::column::{Column, Kind};
use super::reading::Reading;
use super::target::target_past_limit;
use super::text::{quoted, shortened};
use super::typed::{Table, digest, split_key};
use crate::scenario::{Query, params};
use context::{Cells, Context};
use format::refuse_other_formats;
use header::MOST_COLUMNS;
use records::{OPENING_ROWS, Row, Rows, find_separator, with_tabs_for_spaces};

pub const MOST_BYTES: u64 = 20 << 20;
const MOST_ROWS: usize = 100_000;

/// To be asked before a file is read.
pub fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MOST_BYTES {
        return Err("The file is too large: a table may have up to 20 MB.".into());
    }
    Ok(())
}

pub fn read(name: &str, text: &str) -> Result<Table, String> {
    read_for(name, text, &Query::default()).map_err(|ambiguity| ambiguity.with_keys())
}

/// Reads a file as a scenario's keys ask.
pub fn read_for(name: &str, text: &str, query: &Query) -> Result<Table, Ambiguity> {
    read_as(name, text, &Reading::of(query)?).or_else(|mut ambiguity| {
        // If the file leaves a question open, a link's fingerprint may show which answer the link was made with.
        let Some((_, linked)) = query.get("data").and_then(split_key) else { return Err(ambiguity) };
        let answered = |(at, offer): (usize, &Offer)| {
            let reading = Reading::of(&query.clone().with(&offer.key, &offer.value)).ok()?;
            let table = read_as(name, text, &reading).ok()?;
            table.fingerprint.eq_ignore_ascii_case(linked).then_some((at, table))
        };
        let Some((at, mut table)) = ambiguity.offers.iter().enumerate().find_map(answered) else {
            return Err(ambiguity);
        };
        let answer = ambiguity.offers.remove(at).label;
        ambiguity.text += &format!(" The link was made with the choice “{answer}”, so that choice is used.");
        table.ambiguities.insert(0, ambiguity);
        Ok(table)
    })
}

fn read_as(name: &str, text: &str, reading: &Reading) -> Result<Table, Ambiguity> {
    let text = text.trim_start_matches('\u{feff}');
    refuse_other_formats(text)?;
    let tabbed = with_tabs_for_spaces(text);
    let text = tabbed.as_deref().unwrap_or(text);
    let (separator, width, _) = find_separator(text).ok_or(
        "There is only one column. A table needs a target and at least one feature, \
         separated by commas, semicolons, tabs or spaces.",
    )?;
    let too_wide =
        |columns| format!("The table has {columns} columns, and the limit is {MOST_COLUMNS}.").into();
    // Row numbers and a separator at the end of each line are not columns of the user's.
    if width > MOST_COLUMNS + 2 {
        return Err(too_wide(width));
    }
    let mut rows = Rows::new(text, separator);
    let opening: Vec<Row> = rows.by_ref().take(OPENING_ROWS).collect();
    opening.iter().try_for_each(check_quotes)?;
    let has_names =
        Some(reading.get(params::HEADER)).filter(|asked| !asked.is_empty()).map(|asked| asked == "yes");
    let header = header::find(&opening, width, has_names);
    let named = header.names.iter().filter(|name| !name.is_empty()).count();
    if named.max(if header.row.is_none() { width } else { 0 }) > MOST_COLUMNS {
        return Err(too_wide(named.max(width)));
    }

    let mut notes = Vec::new();
    let above = opening[..header.first_data_row].iter().enumerate().filter(|(at, _)| Some(*at) != header.row);
    note_skipped(&mut notes, "above", &above.map(|(_, row)| row.clone()).collect::<Vec<_>>());
    let mut ambiguities = Vec::new();
    if header.row.is_none() {
        let ambiguity = Ambiguity::from("There are no column names, so the columns are numbered.");
        ambiguities.push(ambiguity.offer("Take the first row as names", params::HEADER, "yes"));
    }
    if text.contains('\u{fffd}') {
        notes.push("Some letters could not be read and show as �. Save as “CSV UTF-8” to keep them.".into());
    }
    let mut names = header.names;
    names.truncate(MOST_COLUMNS + 2);
    let body = opening.into_iter().skip(header.first_data_row).chain(rows);
    let (written, lines) = gather(body, &names, &mut notes)?;

    let mut context = Context {
        reading,
        separator: if tabbed.is_some() { b' ' } else { separator },
        mark: None,
        accounting: tabbed.is_none() && text.contains(" -  "),
        gap_marks: Vec::new(),
        lines: &lines,
        notes,
        ambiguities,
    };
    survey(&written, &mut context);
    let headings = names.clone();
    header::make_distinct(&mut names);
    let mut columns = Vec::new();
    for (at, (name, cells)) in names.into_iter().zip(written).enumerate() {
        let column =
            if header.row.is_some() && header::names_row_numbers(&headings[at], at) && !cells.is_blank() {
                Column::row_numbers(name, &cells)
            } else {
                Column::read(name, &cells, &mut context)?
            };
        if column.kind != Kind::Empty || !headings[at].is_empty() {
            columns.push(column);
        }
    }
    Ok(assemble(name, columns, context)?)
}

fn assemble(name: &str, columns: Vec<Column>, context: Context) -> Result<Table, String> {
    let Context { mut notes, ambiguities, reading, lines, .. } = context;
    let usable = || columns.iter().filter(|column| matches!(column.kind, Kind::Numbers | Kind::Labels));
    let too_many = target_past_limit(&columns);
    let why = too_many.as_ref().map_or(String::new(), |why| format!(" {why}"));
    if usable().next().is_none() {
        return Err(format!(
            "No column holds numbers or classes that vary, so there is nothing to learn from.{why}"
        ));
    }
    if let (Some(only), 1) = (usable().next(), usable().count()) {
        let name = quoted(&only.name);
        return Err(format!(
            "Only column {name} can be used. A table needs a target and at least one feature.{why}"
        ));
    }
    let sum = usable().fold(0u32, |sum, column| sum.wrapping_add((digest(&column.values) >> 32) as u32));
    let (name, fingerprint) = (shortened(name, 80), format!("{sum:08x}"));
    notes.extend(too_many);
    let (rows, reading) = (lines.len(), reading.clone());
    Ok(Table { name, rows, columns, notes, ambiguities, reading, fingerprint })
}

/// Learns the file's habits from its columns of numbers.
fn survey(written: &[Cells], context: &mut Context) {
    let is_numeric = |cells: &&Cells| {
        let opening = || cells.iter().filter(|text| !text.is_empty()).take(OPENING_ROWS).map(Cell::read);
        opening().any(Cell::is_number) && !opening().any(Cell::is_words)
    };
    let marks: Vec<_> = written.iter().filter_map(Cells::evident_mark).collect();
    context.mark = marks.first().copied().filter(|first| marks.iter().all(|mark| mark == first));
    for text in written.iter().filter(is_numeric).flat_map(Cells::iter) {
        context.accounting |= text.ends_with(')');
        let is_new = text.starts_with(|c: char| !c.is_ascii_digit() && c != '-')
            && !context.gap_marks.iter().any(|it| it == text);
        if is_new && Cell::read(text) == Cell::Missing {
            context.gap_marks.push(text.into());
        }
    }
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
