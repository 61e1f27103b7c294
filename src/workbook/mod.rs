//! Turns an .xlsx or .ods workbook into text, with each sheet as CSV. `table::parse::sheets` reads that text.
//!
//! The page has this as a WebAssembly module of its own (tools/workbook), so it uses nothing else of the engine.
//!
//! Each sheet is written as U+001D, its name, U+001E, a state, U+001E and a body. The state is `shown` or `hidden`,
//! or else `refused`, and then the body is the reason.

mod cell;
mod limits;
mod sheet;

use calamine::{DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};
use limits::{Format, Metered};
use sheet::Sheet;

const DAMAGED: &str =
    "The workbook is damaged or incomplete. Open it in your spreadsheet program and save it again.";
const PASSWORD: &str = "The workbook is protected by a password. Save a copy without the password.";
const TOO_LARGE: &str = "The workbook is too large when it is unpacked. \
                         Copy only the table into a new workbook, or save its sheet as “CSV UTF-8”.";
/// Of all the sheets together, as text.
const MOST_BYTES: usize = 3 * sheet::MOST_BYTES;

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of .xls files, and of .xlsx files that have a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The error is a message for the user.
pub fn text(bytes: &[u8]) -> Result<String, &'static str> {
    if bytes.starts_with(COMPOUND_FILE) {
        let is_encrypted = bytes.windows(18).any(|name| name == b"E\0n\0c\0r\0y\0p\0t\0e\0d\0");
        let old = "This is an old Office file, such as an .xls workbook. Save it as .xlsx or as “CSV UTF-8”.";
        return Err(if is_encrypted { PASSWORD } else { old });
    }
    match limits::check(bytes)? {
        Format::Xlsx => {
            let mut book = Xlsx::new(Metered::new(bytes)).map_err(|_| DAMAGED)?;
            join(book.sheets_metadata().to_vec(), |name, sheet| {
                let mut cells = book.worksheet_cells_reader(name).map_err(|_| DAMAGED)?;
                while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|_| DAMAGED)? {
                    sheet.add(cell.pos, &cell.value, cell.formula.is_some())?;
                }
                Ok(())
            })
        }
        Format::Ods => {
            let mut book = Ods::new(Metered::new(bytes)).map_err(|_| DAMAGED)?;
            join(book.sheets_metadata().to_vec(), |name, sheet| {
                let range = book.worksheet_range(name).map_err(|_| DAMAGED)?;
                let formulas = book.worksheet_formula(name).map_err(|_| DAMAGED)?;
                let (top, left) = range.start().unwrap_or_default();
                range.used_cells().try_for_each(|(row, column, data)| {
                    let place = (top + row as u32, left + column as u32);
                    // LibreOffice saves a true or false value that came from Excel as a formula that gives 1 or 0.
                    let value = match formulas.get_value(place).map(String::as_str) {
                        Some("of:=TRUE()") => DataRef::Bool(true),
                        Some("of:=FALSE()") => DataRef::Bool(false),
                        _ => cell::borrowed(data),
                    };
                    sheet.add(place, &value, false)
                })
            })
        }
    }
}

fn join(
    sheets: Vec<calamine::Sheet>,
    mut fill: impl FnMut(&str, &mut Sheet) -> Result<(), String>,
) -> Result<String, &'static str> {
    let (mut text, mut used) = (String::new(), 0);
    for about in sheets.iter().filter(|about| about.typ == SheetType::WorkSheet) {
        let mut sheet = Sheet::default();
        let filled = if used > MOST_BYTES { Err(TOO_LARGE.into()) } else { fill(&about.name, &mut sheet) };
        used += sheet.bytes();
        let (state, body) = match filled {
            Err(why) => ("refused", why),
            Ok(()) if sheet.bytes() == 0 => continue,
            Ok(()) if about.visible == SheetVisible::Visible => ("shown", sheet.csv()),
            Ok(()) => ("hidden", sheet.csv()),
        };
        text.push('\u{1d}');
        cell::push_text(&mut text, &about.name);
        text.extend(["\u{1e}", state, "\u{1e}", &body]);
    }
    if text.is_empty() { Err("Every sheet of the workbook is empty.") } else { Ok(text) }
}
