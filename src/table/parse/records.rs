//! Splits text into rows of cells, and finds which separator it uses.

use csv::StringRecord;

use crate::table::cell::Cell;

/// In order of preference: a comma is the likeliest to turn up inside a cell.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// How many rows are looked at to find the separator and the header.
pub const OPENING_ROWS: usize = 200;

#[derive(Clone, Default)]
pub struct Row {
    /// The line of the file on which the row starts, from 1.
    pub line: usize,
    pub after_gap: bool,
    pub open_quote: bool,
    record: StringRecord,
}

impl Row {
    pub fn width(&self) -> usize {
        self.record.len()
    }

    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let is_padding =
            |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}');
        let cell = self.record.get(column).unwrap_or("").trim_matches(is_padding);
        // After a space, the csv crate takes quotes to be part of the cell.
        cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Whether a space follows every separator, as in a sentence.
    pub fn is_spaced(&self) -> bool {
        self.record.iter().skip(1).all(|cell| cell.starts_with(' '))
    }

    /// Empty, or only the rule or fence of a table copied from Markdown.
    fn is_blank(&self) -> bool {
        let is_rule = |cell: &str| cell.len() > 2 && cell.bytes().all(|b| matches!(b, b'-' | b':'));
        self.filled().all(|cell| is_rule(cell) || cell.starts_with("```"))
    }
}

/// The rows of a text that are not blank.
pub struct RecordRows<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    /// The byte up to which lines have been counted, and its line.
    counted: (usize, usize),
}

impl<'a> RecordRows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let text = text.as_bytes();
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text);
        RecordRows { text, reader, counted: (0, 1) }
    }

    /// The csv crate's own count misses old Mac line ends and the empty lines before a row.
    fn line_at(&mut self, byte: usize) -> usize {
        let text = self.text;
        let ends_line =
            |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
        self.counted = (byte, self.counted.1 + (self.counted.0..byte).filter(ends_line).count());
        self.counted.1
    }
}

impl Iterator for RecordRows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let mut row = Row::default();
        let previous_line = self.counted.1;
        loop {
            let from = self.reader.position().byte() as usize;
            // Valid text in memory, with rows of any width, leaves nothing that can fail.
            self.reader.read_record(&mut row.record).ok().filter(|&found| found)?;
            let raw = &self.text[from..self.reader.position().byte() as usize];
            row.open_quote = row.record.as_slice().contains(['\n', '\r'])
                && raw.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
            if row.open_quote || !row.is_blank() {
                row.line = self.line_at(from + raw.iter().take_while(|b| matches!(b, b'\n' | b'\r')).count());
                row.after_gap = row.line > previous_line + 1;
                return Some(row);
            }
        }
    }
}

/// The commonest width above one cell, and how many rows have it.
fn usual_width(widths: &[usize]) -> Option<(usize, usize)> {
    let with_count = |&width: &usize| (width, widths.iter().filter(|&&other| other == width).count());
    widths.iter().filter(|&&width| width > 1).map(with_count).max_by_key(|&(width, count)| (count, width))
}

/// The separator under which most of the opening rows have the same width, that width, and how many have it.
pub fn find_separator(text: &str, known: Option<u8>) -> Option<(u8, usize, usize)> {
    let is_outside_quotes =
        |&separator: &u8| text.split('"').step_by(2).any(|part| part.contains(char::from(separator)));
    // After a quotation mark that is never closed, as in a title, every separator may seem to be inside quotes.
    let is_balanced = text.matches('"').count().is_multiple_of(2);
    let possible = SEPARATORS.into_iter().filter(|separator| match known {
        Some(known) => known == *separator,
        None => !is_balanced || is_outside_quotes(separator),
    });
    let tried = possible.filter_map(|separator| {
        let widths: Vec<usize> =
            RecordRows::new(text, separator).take(OPENING_ROWS).map(|row| row.width()).collect();
        let (width, count) = usual_width(&widths)?;
        Some((separator, width, count))
    });
    // Titles and notes may hold commas too, so a later separator must win clearly.
    tried.reduce(|best, next| if next.2 * 4 > best.2 * 5 { next } else { best })
}

/// The text with tabs between its cells, if it is runs of spaces that part them.
pub fn with_tabs_for_spaces(text: &str) -> Option<String> {
    let opening: Vec<Vec<&str>> =
        lines(text).map(words).filter(|row| !row.is_empty()).take(OPENING_ROWS).collect();
    let (width, count) = usual_width(&opening.iter().map(Vec::len).collect::<Vec<_>>())?;
    let is_run_of_numbers = |cell: &str| {
        let is_number = |word: &&str| Cell::read(word).is_number();
        !is_number(&cell) && words(cell).len() > 1 && words(cell).iter().all(is_number)
    };
    let has_rival = find_separator(text, None).is_some_and(|(separator, _, rows)| {
        let runs = RecordRows::new(text, separator)
            .take(OPENING_ROWS)
            .filter(|row| row.filled().any(is_run_of_numbers));
        // A comma in a title is no rival, nor is one tab among the spaces.
        rows * 2 > opening.len() && (runs.count() * 2 <= rows || matches!(separator, b';' | b'|'))
    });
    let tabbed = |line: &str| match words(line.trim_start().trim_start_matches('#')) {
        cells if cells.len() != width && line.trim_start().starts_with('#') => line.replace('\t', " ") + "\n",
        cells => cells.join("\t") + "\n",
    };
    (!has_rival && count * 2 > opening.len()).then(|| lines(text).map(tabbed).collect())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Spaces inside quotes part nothing.
fn words(line: &str) -> Vec<&str> {
    let mut quoted = false;
    let parts = line.split(|c| {
        quoted ^= c == '"';
        !quoted && matches!(c, ' ' | '\t')
    });
    parts.filter(|word| !word.is_empty()).collect()
}
