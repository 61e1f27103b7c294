//! What a column is read from: its own cells, and what the rest of the file says about them.

use crate::table::ambiguity::Ambiguity;
use crate::table::amount::DecimalMark;
use crate::table::cell::Cell;
use crate::table::column::Column;
use crate::table::reading::Reading;
use crate::table::text::quoted;

/// A column's cells as written, end to end in one string.
#[derive(Clone, Default)]
pub struct Cells {
    text: String,
    ends: Vec<u32>,
}

impl Cells {
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub fn get(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |above| self.ends[above] as usize)..self.ends[row] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|row| self.get(row))
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The decimal mark of the first number that shows one unambiguously.
    pub fn evident_mark(&self) -> Option<DecimalMark> {
        self.iter().filter(|text| text.contains(['.', ','])).find_map(|text| match Cell::read(text) {
            Cell::Marked(mark, _) => Some(mark),
            _ => None,
        })
    }
}

/// What kind of file the rows of text came from.
#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Separated,
    /// Runs of spaces were between its cells.
    Aligned,
    Sheet,
    Arff,
}

impl FileKind {
    /// We wrote the text ourselves, with commas between cells.
    pub fn is_converted(self) -> bool {
        matches!(self, FileKind::Sheet | FileKind::Arff)
    }
}

/// What the rest of the file, and the scenario, say about a column.
pub struct ParseContext<'a> {
    pub reading: &'a Reading,
    pub origin: FileKind,
    pub separator: u8,
    /// The decimal mark of the other columns, if they agree on one.
    pub mark: Option<DecimalMark>,
    /// The file shows signs of Excel's accounting format.
    pub accounting: bool,
    /// How the columns of numbers write a gap.
    pub gap_marks: Vec<String>,
    /// Each row's line in the file.
    pub lines: &'a [usize],
    pub notes: Vec<String>,
    pub ambiguities: Vec<Ambiguity>,
}

impl Column {
    /// Names a cell, for a message.
    pub(super) fn place(&self, written: &Cells, row: usize, context: &ParseContext) -> String {
        format!(
            "In row {} of column {}, {}",
            context.lines[row],
            quoted(&self.name),
            quoted(written.get(row))
        )
    }
}
