//! One sheet's cells, which are gathered one at a time and then written as CSV.

use super::{DAMAGED, cell};
use calamine::DataRef;

/// The limit on a CSV file.
pub const MOST_BYTES: usize = 20 << 20;

#[derive(Default)]
pub struct Sheet {
    /// The cells that are not empty, end to end.
    text: String,
    /// Each one's row, its column, and its end in `text`.
    cells: Vec<[u32; 3]>,
    rows: u64,
    columns: u64,
}

/// Such as B12.
fn address((row, column): (u32, u32)) -> String {
    let (mut address, mut rest) = ((u64::from(row) + 1).to_string(), u64::from(column) + 1);
    while rest > 0 {
        address.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    address
}

impl Sheet {
    /// About the size of its CSV, which has a separator after every cell, empty or not.
    pub fn bytes(&self) -> usize {
        self.rows.saturating_mul(self.columns).min(MOST_BYTES as u64 + 1) as usize + self.text.len()
    }

    pub fn add(
        &mut self,
        (row, column): (u32, u32),
        value: &DataRef,
        is_formula: bool,
    ) -> Result<(), String> {
        if is_formula && matches!(value, DataRef::Empty) {
            return Err(format!(
                "Cell {} has a formula whose result was not saved. \
                 Open the workbook in your spreadsheet program and save it again.",
                address((row, column))
            ));
        }
        let start = self.text.len();
        cell::push(&mut self.text, value, is_formula);
        if self.text.len() == start {
            return Ok(());
        }
        if self.cells.last().is_some_and(|last| (last[0], last[1]) >= (row, column)) {
            return Err(DAMAGED.into());
        }
        self.cells.push([row, column, self.text.len() as u32]);
        (self.rows, self.columns) = (u64::from(row) + 1, self.columns.max(u64::from(column) + 1));
        if self.bytes() > MOST_BYTES {
            return Err(format!(
                "The sheet reaches as far as cell {}, and would be more than 20 MB as a CSV file, which is the limit. \
                 Delete any cells that lie far outside the table, or use a smaller table.",
                address((row, self.columns as u32 - 1))
            ));
        }
        Ok(())
    }

    /// Empty rows are kept, so that a message can give a row's number. Empty columns on the left are not.
    pub fn csv(&self) -> String {
        let left = self.cells.iter().map(|cell| cell[1]).min().unwrap_or(0);
        let mut out = String::with_capacity(self.bytes());
        let (mut line, mut start) = (0, 0);
        for cells in self.cells.chunk_by(|a, b| a[0] == b[0]) {
            out.extend((line..cells[0][0]).map(|_| '\n'));
            line = cells[0][0];
            let mut reached = left;
            for &[_, column, end] in cells {
                out.extend((reached..column).map(|_| ','));
                let text = &self.text[start..end as usize];
                if text.contains([',', '"']) {
                    out.extend(["\"", &text.replace('"', "\"\""), "\""]);
                } else {
                    out.push_str(text);
                }
                (reached, start) = (column, end as usize);
            }
            out.extend((u64::from(reached) + 1..self.columns).map(|_| ','));
        }
        out + "\n"
    }
}
