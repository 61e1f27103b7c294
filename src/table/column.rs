//! Decides what a column holds, and reads its values.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cell::{Cell, LARGEST, Mark};
use super::population::Scale;
use super::text::{label_key, quoted, shortened, tidy};

/// Text with more different values than this is a name or a remark, not a class.
pub const MOST_CLASSES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Numbers,
    Labels,
    FreeText,
    Dates,
    Constant,
    Empty,
    RowNumbers,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    /// The classes, in order of first appearance, if the column is labels or has just two numbers.
    pub classes: Vec<String>,
    /// One bit for each row whose cell is missing; empty if none is.
    pub gaps: Vec<u32>,
    /// The standard deviation of a column of numbers.
    pub deviation: f64,
    /// The first few cells, as written.
    pub opening: Vec<String>,
    /// Numbers, or places in `classes` for labels; NaN where missing. Only the workers hold these.
    #[serde(skip)]
    pub values: Vec<f64>,
}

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

    fn get(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |above| self.ends[above] as usize)..self.ends[row] as usize]
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|row| self.get(row))
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The decimal mark of the first number that shows one beyond doubt.
    pub fn evident_mark(&self) -> Option<Mark> {
        self.iter().filter(|text| text.contains(['.', ','])).find_map(|text| match Cell::read(text) {
            Cell::Marked(mark, _) => Some(mark),
            _ => None,
        })
    }
}

/// What the rest of the file says about a column.
pub struct Context<'a> {
    pub separator: u8,
    /// The decimal mark of the other columns, if they agree on one.
    pub mark: Option<Mark>,
    /// Each row's line in the file.
    pub lines: &'a [usize],
    pub notes: &'a mut Vec<String>,
}

impl Column {
    const OPENING: usize = 5;

    pub fn unread(name: String, written: &Cells, kind: Kind) -> Column {
        let opening = written.iter().take(Self::OPENING).map(|cell| shortened(cell, 24)).collect();
        Column {
            name,
            kind,
            classes: Vec::new(),
            gaps: Vec::new(),
            deviation: 0.0,
            opening,
            values: Vec::new(),
        }
    }

    pub fn read(name: String, written: &Cells, context: &mut Context) -> Result<Column, String> {
        let mut column = Column::unread(name, written, Kind::Empty);
        let cells: Vec<Cell> = written.iter().map(Cell::read).collect();
        let count = |test: fn(Cell) -> bool| cells.iter().filter(|&&cell| test(cell)).count();
        let (numbers, words) = (count(Cell::is_number), count(Cell::is_words));
        if numbers + words == 0 {
            return Ok(column);
        } else if words == 0 {
            column.read_numbers(written, &cells, context)?;
        } else if count(|cell| cell == Cell::Date) * 2 > numbers + words {
            column.kind = Kind::Dates;
        } else {
            column.read_labels(written, &cells, context);
            // A word that keeps coming back among a few numbers, such as "3+", is a class like them.
            let is_scale = column.kind == Kind::Labels && column.classes.len() <= 12 && words > 2;
            if numbers > words && words <= (numbers / 10).max(1) && !is_scale {
                let row = cells.iter().position(|cell| cell.is_words()).unwrap_or(0);
                return Err(format!(
                    "{} is not a number, though most of that column is. Correct the cell, or empty it.",
                    column.place(written, row, context)
                ));
            }
            if numbers > words {
                let row = cells.iter().position(|cell| cell.is_words()).unwrap_or(0);
                let place = column.place(written, row, context);
                context.notes.push(format!("{place} is one of {words} cells that make this column text."));
            }
        }
        for row in (0..column.values.len()).filter(|&row| column.values[row].is_nan()) {
            column.gaps.resize(column.values.len().div_ceil(32), 0);
            column.gaps[row / 32] |= 1 << (row % 32);
        }
        Ok(column)
    }

    fn place(&self, written: &Cells, row: usize, context: &Context) -> String {
        format!("Row {}, column {}: {}", context.lines[row], quoted(&self.name), quoted(written.get(row)))
    }

    fn read_numbers(&mut self, written: &Cells, cells: &[Cell], context: &Context) -> Result<(), String> {
        let mark = decimal_mark(cells, context)
            .map_err(|(row, why)| format!("{} {why}", self.place(written, row, context)))?;
        self.values = cells.iter().map(|cell| cell.value(mark)).collect();
        if let Some(row) = self.values.iter().position(|value| value.abs() > LARGEST) {
            let place = self.place(written, row, context);
            return Err(format!("{place} is too large. Numbers may reach {LARGEST:e}."));
        }
        let mut distinct = Vec::new();
        for &value in self.values.iter().filter(|value| !value.is_nan()) {
            if distinct.len() < 3 && !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        self.kind = if distinct.len() > 1 { Kind::Numbers } else { Kind::Constant };
        let present: Vec<f64> = self.values.iter().copied().filter(|value| !value.is_nan()).collect();
        self.deviation = Scale::of(&present).deviation;
        if distinct.len() == 2 {
            self.classes = distinct.iter().map(f64::to_string).collect();
        }
        Ok(())
    }

    fn read_labels(&mut self, written: &Cells, cells: &[Cell], context: &mut Context) {
        let mut by_spelling: BTreeMap<&str, usize> = BTreeMap::new();
        let mut keys: Vec<String> = Vec::new();
        let mut merged = None;
        for (text, &cell) in written.iter().zip(cells) {
            if cell == Cell::Missing {
                self.values.push(f64::NAN);
                continue;
            }
            let class = *by_spelling.entry(text).or_insert_with(|| {
                let label = tidy(text);
                let key = label_key(&label);
                let class = keys.iter().position(|known| *known == key).unwrap_or(keys.len());
                if class == keys.len() {
                    keys.push(key);
                    self.classes.push(shortened(&label, 40));
                } else if self.classes[class] != shortened(&label, 40) {
                    merged.get_or_insert((label, class));
                }
                class
            });
            if keys.len() > MOST_CLASSES {
                (self.kind, self.classes, self.values) = (Kind::FreeText, Vec::new(), Vec::new());
                return;
            }
            self.values.push(class as f64);
        }
        self.kind = if keys.len() > 1 { Kind::Labels } else { Kind::Constant };
        if let Some((label, class)) = merged {
            let [name, label, class] = [&self.name, &label, &self.classes[class]].map(|text| quoted(text));
            context.notes.push(format!("In column {name}, {label} and {class} count as one value."));
        }
    }
}

/// A column's decimal mark, or the row that leaves it in doubt and why.
fn decimal_mark(cells: &[Cell], context: &Context) -> Result<Mark, (usize, String)> {
    let first =
        |wanted: Mark| cells.iter().position(|cell| matches!(cell, Cell::Marked(mark, _) if *mark == wanted));
    match (first(Mark::Point), first(Mark::Comma)) {
        (Some(point), Some(comma)) => {
            let other = context.lines[point.min(comma)];
            let why =
                format!("has a different decimal mark from row {other}. Use points or commas throughout.");
            return Err((point.max(comma), why));
        }
        (Some(_), None) => return Ok(Mark::Point),
        (None, Some(_)) => return Ok(Mark::Comma),
        (None, None) => {}
    }
    let doubtful = cells.iter().enumerate().find_map(|(row, cell)| match cell {
        Cell::Either { written, .. } => Some((row, *written)),
        _ => None,
    });
    // Beside 950, a 1.250 may well be thousands; where every cell has three decimals, it is not.
    let beside_whole = cells.iter().any(|cell| matches!(cell, Cell::Plain(value) if *value != 0.0));
    match (context.mark, doubtful, context.separator) {
        (Some(mark), ..) => Ok(mark),
        (_, None, _) | (_, Some((_, Mark::Point)), b',') => Ok(Mark::Point),
        (_, Some((_, Mark::Point)), _) if !beside_whole => Ok(Mark::Point),
        (_, Some((_, Mark::Comma)), b';') if !beside_whole => Ok(Mark::Comma),
        (_, Some((row, _)), _) => Err((
            row,
            "could have a decimal mark or a thousands separator, and no other number settles it. \
             Save the file without thousands separators, or with another number of decimals."
                .into(),
        )),
    }
}
