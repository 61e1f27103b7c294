//! Refuses a workbook that would take too much memory or time. calamine itself has no limits that are low enough.

use super::{DAMAGED, PASSWORD, TOO_LARGE};
use quick_xml::events::{BytesStart, Event};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use zip::ZipArchive;

/// Unpacked. A cell takes about ten times as many bytes in XML as in CSV.
const MOST_BYTES: u64 = 250 << 20;
/// Of a part that is held in memory whole, which is any but a sheet.
const MOST_HELD_BYTES: u64 = 40 << 20;
/// Of one tag and the text after it. A cell holds at most 32,767 letters.
const LONGEST_TAG: u64 = 1 << 20;
/// calamine holds all the sheets of an .ods file at once, with their empty cells.
const MOST_ODS_CELLS: u64 = 2_500_000;
const MOST_ODS_TEXT: u64 = 60 << 20;

pub enum Format {
    Xlsx,
    Ods,
}

pub fn check(bytes: &[u8]) -> Result<Format, &'static str> {
    let mut zip = ZipArchive::new(Metered::new(bytes)).map_err(|_| DAMAGED)?;
    let (mut total, mut format) = (0u64, None);
    for at in 0..zip.len() {
        let part = zip.by_index(at).map_err(|_| DAMAGED)?;
        let (name, size) = (String::from_utf8_lossy(part.name_raw()).to_ascii_lowercase(), part.size());
        total = total.saturating_add(size);
        let is_sheet = name == "content.xml" || (name.contains("sheet") && !name.contains("sharedstrings"));
        if total > MOST_BYTES || (!is_sheet && size > MOST_HELD_BYTES) {
            return Err(TOO_LARGE);
        }
        let tags = Tags::count(part, size)?;
        // Every style becomes a large record, with copies of the texts that it refers to.
        let styles = if name.ends_with("/styles.xml") { tags.count * (300 + tags.longest) } else { 0 };
        if styles > MOST_BYTES || (name.ends_with(".xml") && tags.longest > LONGEST_TAG) {
            return Err(TOO_LARGE);
        }
        match name.as_str() {
            "encrypted-package" => return Err(PASSWORD),
            "content.xml" => format = Some(Format::Ods),
            _ if name.contains("workbook") && name.ends_with(".xml") => {
                format = format.or(Some(Format::Xlsx))
            }
            _ => {}
        }
    }
    if let Some(Format::Ods) = format {
        // An encrypted part is not XML, so the password must be found first.
        let manifest = zip.by_name("META-INF/manifest.xml").map_err(|_| DAMAGED)?;
        if io::read_to_string(manifest).map_err(|_| DAMAGED)?.contains("encryption-data") {
            return Err(PASSWORD);
        }
        check_ods(BufReader::new(zip.by_name("content.xml").map_err(|_| DAMAGED)?))?;
    }
    format.ok_or(
        "This is a zip archive, but not an .xlsx or .ods workbook. \
         Unpack the table from it, or save the table as .xlsx or as “CSV UTF-8”.",
    )
}

#[derive(Default)]
struct Tags {
    count: u64,
    longest: u64,
}

impl Tags {
    /// Unpacks a part without keeping it, because the size that it declares may be false.
    fn count(mut part: impl Read, declared: u64) -> Result<Tags, &'static str> {
        let (mut tags, mut buffer) = (Tags::default(), [0; 1 << 14]);
        let (mut position, mut last_tag) = (0, 0);
        loop {
            let read = part.read(&mut buffer).map_err(|_| DAMAGED)?;
            for &byte in &buffer[..read] {
                position += 1;
                if byte == b'<' {
                    tags = Tags { count: tags.count + 1, longest: tags.longest.max(position - last_tag) };
                    last_tag = position;
                }
            }
            if position > declared {
                return Err(DAMAGED);
            } else if read == 0 {
                return Ok(Tags { longest: tags.longest.max(position - last_tag), ..tags });
            }
        }
    }
}

/// An .ods file can repeat a cell or a row a million times in a few bytes, so this adds up what they would become.
fn check_ods(content: impl io::BufRead) -> Result<(), &'static str> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    // Without this check it sees the same tags as calamine does.
    xml.config_mut().check_end_names = false;
    let (mut earlier_cells, mut text) = (0u64, 0u64);
    let (mut rows, mut row_repeats, mut columns, mut cell_repeats) = (0, 1, 0, 1);
    let (mut height, mut width) = (0u64, 0u64);
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer).map_err(|_| DAMAGED)?;
        let mut letters = 0;
        match &event {
            Event::Eof => return Ok(()),
            Event::Text(words) => letters = words.trim_ascii().len() as u64,
            Event::GeneralRef(_) => letters = 1,
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref() {
                "table:table" => {
                    earlier_cells += height * width;
                    (rows, height, width) = (0, 0, 0);
                }
                "table:table-row" => {
                    row_repeats = repeats(tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + row_repeats, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    cell_repeats = repeats(tag, "table:number-columns-repeated");
                    columns += cell_repeats;
                    let [has_value, has_formula] = ["value", "table:formula"].map(|word| tag.contains(word));
                    if has_formula && !has_value && matches!(event, Event::Empty(_)) {
                        return Err("The workbook has formulas whose results were not saved. \
                                    Open it in your spreadsheet program and save it again.");
                    } else if has_value || has_formula {
                        (height, width) = (rows, width.max(columns));
                        // A tag with only a number or a date in it is shorter than this.
                        letters = (tag.len() as u64).saturating_sub(160);
                    }
                }
                "text:s" => letters = repeats(tag, "text:c"),
                _ => {}
            },
            _ => {}
        }
        text = text.saturating_add(letters.saturating_mul(row_repeats * cell_repeats));
        if height.saturating_mul(width).saturating_add(earlier_cells) > MOST_ODS_CELLS {
            return Err("The sheets of an .ods workbook may span 2.5 million cells, and these span more. \
                        Delete any cells that lie far outside the table, or save its sheet as “CSV UTF-8”.");
        } else if text > MOST_ODS_TEXT {
            return Err(TOO_LARGE);
        }
    }
}

/// A count that cannot be read is taken to be huge.
fn repeats(tag: &BytesStart, name: &str) -> u64 {
    const HUGE: u64 = 1 << 24;
    let found = tag.attributes().with_checks(false).flatten().find(|found| found.key.as_ref() == name);
    found.map_or(1, |found| found.value.parse().unwrap_or(HUGE).clamp(1, HUGE))
}

/// The file, which may be read only a few times over: many sheets can all point to one large part.
pub struct Metered<'a> {
    file: Cursor<&'a [u8]>,
    allowance: usize,
}

impl<'a> Metered<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { file: Cursor::new(bytes), allowance: 3 * bytes.len() + (1 << 16) }
    }
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.allowance = self.allowance.checked_sub(read).ok_or(io::ErrorKind::InvalidData)?;
        Ok(read)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
