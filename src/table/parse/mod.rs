//! Turns the text of a file into a table, or into a message that says what is wrong with it.

mod arff;
mod body;
mod context;
mod date_column;
mod format;
mod header;
mod inference;
mod labels;
mod numbers;
mod records;
mod sheets;
mod suspects;

#[cfg(not(target_arch = "wasm32"))]
pub use format::{decode, file_text};

use super::ambiguity::{Ambiguity, Offer};
use super::cell::Cell;
use super::column::{Column, Kind};
use super::reading::Reading;
use super::target::target_past_limit;
use super::text::{quoted, shortened};
use super::typed::{Table, digest, split_key};
use crate::scenario::{Query, grouped, params};
use body::{check_quotes, gather, note_skipped};
use context::{Cells, FileKind, ParseContext};
use format::{is_prose, refuse_other_formats};
use header::MOST_COLUMNS;
use records::{OPENING_ROWS, RecordRows, Row, find_separator, with_tabs_for_spaces};
use sheets::Workbook;

pub const MOST_BYTES: u64 = 20 << 20;
/// In a wide table, every column may have a remark of the same kind.
const MOST_REMARKS: usize = 8;

/// To be asked before a file is read.
pub fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MOST_BYTES {
        return Err("The file is larger than 20 MB, which is the limit. Use a sample of its rows.".into());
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
    if let Some(workbook) = Workbook::of(text) {
        return workbook
            .read(reading.get(params::SHEET), |csv| read_rows(name, csv, FileKind::Sheet, reading));
    }
    if let Some(csv) = arff::as_csv(text) {
        return read_rows(name, &csv?, FileKind::Arff, reading);
    }
    refuse_other_formats(text)?;
    match with_tabs_for_spaces(text) {
        Some(tabbed) => read_rows(name, &tabbed, FileKind::Aligned, reading),
        None => read_rows(name, text, FileKind::Separated, reading),
    }
}

fn read_rows(name: &str, text: &str, origin: FileKind, reading: &Reading) -> Result<Table, Ambiguity> {
    let (separator, width, _) = find_separator(text, origin.is_converted().then_some(b',')).ok_or(
        "Only one column was found. A table needs a column to predict and at least one feature. \
         In a text file, put commas, semicolons or tabs between the columns.",
    )?;
    let too_wide = |columns: usize| {
        let [columns, most] = [columns, MOST_COLUMNS].map(|count| grouped(count as u64));
        format!("The table has {columns} columns, and the limit is {most}.").into()
    };
    // Row numbers and a separator at the end of each line are not columns of the user's.
    if width > MOST_COLUMNS + 2 {
        return Err(too_wide(width));
    }
    let mut rows = RecordRows::new(text, separator);
    let opening: Vec<Row> = rows.by_ref().take(OPENING_ROWS).collect();
    opening.iter().try_for_each(check_quotes)?;
    let has_names =
        Some(reading.get(params::HEADER)).filter(|asked| !asked.is_empty()).map(|asked| asked == "yes");
    if origin == FileKind::Separated && separator == b',' && has_names.is_none() && is_prose(&opening) {
        let refusal = Ambiguity::from(
            "The text looks like sentences, not a table. A table has one row for each example, \
             with a number or a short label in each column.",
        );
        return Err(refusal.offer("Read it as a table", params::HEADER, "yes"));
    }
    let header = match origin {
        FileKind::Arff => header::named_by(&opening, width, 0, 1),
        _ => header::find(&opening, width, has_names),
    };
    let named = header.names.iter().filter(|name| !name.is_empty()).count();
    if named.max(if header.row.is_none() { width } else { 0 }) > MOST_COLUMNS {
        return Err(too_wide(named.max(width)));
    }

    let mut notes = Vec::new();
    let above = opening[..header.first_data_row].iter().enumerate().filter(|(at, _)| Some(*at) != header.row);
    note_skipped(&mut notes, "above", &above.map(|(_, row)| row.clone()).collect::<Vec<_>>());
    let mut ambiguities = Vec::new();
    if header.row.is_none() {
        let ambiguity =
            Ambiguity::from("The first row looks like data, not column names, so the columns are numbered.");
        ambiguities.push(ambiguity.offer("Use the first row as column names", params::HEADER, "yes"));
    }
    if text.contains('\u{fffd}') {
        notes.push(
            "Some letters could not be read and show as �. Save the file as “CSV UTF-8” to keep them.".into(),
        );
    }
    let mut names = header.names;
    names.truncate(MOST_COLUMNS + 2);
    let body = opening.into_iter().skip(header.first_data_row).chain(rows);
    let (written, lines) = gather(body, &names, &mut notes)?;

    let mut context = ParseContext {
        reading,
        origin,
        separator: if origin == FileKind::Aligned { b' ' } else { separator },
        mark: None,
        accounting: origin == FileKind::Separated && text.contains(" -  "),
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

fn assemble(name: &str, columns: Vec<Column>, context: ParseContext) -> Result<Table, String> {
    let ParseContext { mut notes, mut ambiguities, reading, lines, .. } = context;
    let usable = || columns.iter().filter(|column| matches!(column.kind, Kind::Numbers | Kind::Labels));
    let too_many = target_past_limit(&columns);
    let why = too_many.as_ref().map_or(String::new(), |why| format!(" {why}"));
    if usable().next().is_none() {
        return Err(format!(
            "No column holds numbers or classes that differ from row to row, so there is nothing to learn from.{why}"
        ));
    }
    if let (Some(only), 1) = (usable().next(), usable().count()) {
        let name = quoted(&only.name);
        return Err(format!(
            "Only the column {name} can be used. A table needs a column to predict and at least one feature.{why}"
        ));
    }
    let sum = usable().fold(0u32, |sum, column| sum.wrapping_add((digest(&column.values) >> 32) as u32));
    let (name, fingerprint) = (shortened(name, 80), format!("{sum:08x}"));
    if notes.len().max(ambiguities.len()) > MOST_REMARKS {
        // Each different choice stays on offer, up to a point.
        let mut offered = Vec::new();
        let mut places = 0..;
        ambiguities.retain(|it| {
            let is_new = offered.len() < 2 * MOST_REMARKS && !offered.contains(&it.offers);
            offered.extend(is_new.then(|| it.offers.clone()));
            places.next() < Some(MOST_REMARKS) || is_new
        });
        notes.truncate(MOST_REMARKS);
        notes.push("There are similar remarks about more columns, which are not listed.".into());
    }
    notes.extend(too_many);
    let (rows, reading) = (lines.len(), reading.clone());
    Ok(Table {
        name,
        rows,
        columns,
        notes,
        ambiguities,
        reading,
        fingerprint,
        sheets: Vec::new(),
        sheet: None,
    })
}

/// Learns the file's habits from its columns of numbers.
fn survey(written: &[Cells], context: &mut ParseContext) {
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
