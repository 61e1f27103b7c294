//! Every CSV file that the product writes. Text stays text in a spreadsheet, and our reader gets the same text back.

/// A spreadsheet that is set to another language may start a new cell after any of these, even inside quotes.
const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

fn starts_formula(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A cell as it is written: with an apostrophe wherever a formula could start. A number is left as it is.
pub fn escaped(text: &str) -> String {
    if text.parse().is_ok_and(f64::is_finite) {
        return text.to_owned();
    }
    let parts = text.split_inclusive(CELL_ENDS);
    parts.flat_map(|part| [if starts_formula(part) { "'" } else { "" }, part]).collect()
}

/// Takes those apostrophes out again.
pub(super) fn unescaped(text: &str) -> String {
    let parts = text.split_inclusive(CELL_ENDS);
    parts.map(|part| part.strip_prefix('\'').filter(|rest| starts_formula(rest)).unwrap_or(part)).collect()
}

/// Rows of cells as the text of a CSV file. The first row is the header. Every cell is escaped here.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> String {
    // The crate quotes any cell that holds the comment character, which is how semicolons get their quotes.
    let mut writer = csv::WriterBuilder::new().flexible(true).comment(Some(b';')).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| escaped(cell.as_ref()))).expect("writing to memory");
    }
    String::from_utf8(writer.into_inner().expect("writing to memory")).expect("every cell is UTF-8")
}
