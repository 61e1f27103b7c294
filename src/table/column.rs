//! Decides what a column holds, and reads its values.

use serde::{Deserialize, Serialize};

use super::amount::Amount;
use super::cell::{Cell, Mark};
use super::reading::{Doubt, Reading};
use super::suspects::range;
use super::text::{quoted, shortened};
use crate::sample::Scale;
use crate::scenario::params;
use crate::tally::order_of;

/// Text with more different values than this is a name or a remark, not a class.
pub const MOST_CLASSES: usize = 100;
const EXCERPT: usize = 500;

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
    /// The classes, in order of first appearance, if the column is labels or has just two numbers. Long
    /// names are shortened for display.
    pub classes: Vec<String>,
    /// Each different text in full, in order of first appearance. Only the workers hold those of free text.
    #[serde(default, skip_serializing_if = "are_too_many")]
    pub labels: Vec<String>,
    /// One bit for each row whose cell is missing; empty if none is.
    pub gaps: Vec<u32>,
    /// The standard deviation of a column of numbers.
    pub deviation: f64,
    /// The first few cells, as written.
    pub opening: Vec<String>,
    /// Its least and greatest values.
    pub range: (f64, f64),
    /// How many different values it has.
    pub distinct: usize,
    /// How many rows have each value, in order of first appearance, if there are few enough to be classes.
    pub counts: Vec<usize>,
    /// The greatest hundred of those counts, in falling order, however many values there are.
    pub largest_counts: Vec<usize>,
    /// Those values, in a column of numbers.
    pub(super) codes: Vec<f64>,
    /// The values of evenly spaced rows, if they could be probabilities or two classes. They let the page's main
    /// thread tell which class a column of probabilities is about.
    pub excerpt: Vec<f64>,
    /// It seems to name rows rather than describe them.
    pub identifier: bool,
    /// The first line on which some bytes were not UTF-8.
    pub(super) illegible: Option<usize>,
    /// Why its dates cannot be put in order.
    pub(super) unordered: Option<String>,
    /// Numbers, seconds for dates, or for text each value's place in order of first appearance; NaN where
    /// missing. Only the workers hold these.
    #[serde(skip)]
    pub values: Vec<f64>,
}

fn are_too_many(labels: &[String]) -> bool {
    labels.len() > MOST_CLASSES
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

    pub fn get(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |above| self.ends[above] as usize)..self.ends[row] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|row| self.get(row))
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The decimal mark of the first number that shows one beyond doubt.
    pub fn evident_mark(&self, read: fn(&str) -> Cell) -> Option<Mark> {
        self.iter().filter(|text| text.contains(['.', ','])).find_map(|text| match read(text) {
            Cell::Marked(mark, _) => Some(mark),
            _ => None,
        })
    }
}

/// What the rest of the file, and its owner, say about a column.
pub struct Context<'a> {
    pub reading: &'a Reading,
    /// Read as version 0.1 did, for a link that it made.
    pub as_first_release: bool,
    pub separator: u8,
    /// The decimal mark of the other columns, if they agree on one.
    pub mark: Option<Mark>,
    /// The file shows signs of Excel's accounting format.
    pub accounting: bool,
    /// How the columns of numbers write a gap.
    pub gap_marks: Vec<String>,
    /// Each row's line in the file.
    pub lines: &'a [usize],
    pub notes: Vec<String>,
    pub doubts: Vec<Doubt>,
}

impl Context<'_> {
    pub fn cell_reader(&self) -> fn(&str) -> Cell {
        if self.as_first_release { Cell::read_plain } else { Cell::read }
    }
}

impl Column {
    const OPENING: usize = 5;

    fn unread(name: String, written: &Cells, kind: Kind) -> Column {
        Column {
            name,
            kind,
            classes: Vec::new(),
            labels: Vec::new(),
            gaps: Vec::new(),
            deviation: 0.0,
            opening: written.iter().take(Self::OPENING).map(|cell| shortened(cell, 24)).collect(),
            range: (0.0, 0.0),
            distinct: 0,
            counts: Vec::new(),
            largest_counts: Vec::new(),
            codes: Vec::new(),
            excerpt: Vec::new(),
            identifier: false,
            illegible: None,
            unordered: None,
            values: Vec::new(),
        }
    }

    pub(super) fn row_numbers(name: String, written: &Cells) -> Column {
        let mut column = Column::unread(name, written, Kind::RowNumbers);
        column.values = written.iter().map(|text| Cell::read(text).value(Mark::Point)).collect();
        if column.values.iter().any(|value| value.is_nan()) {
            column.values = (0..column.values.len()).map(|row| row as f64).collect();
        }
        column.summarise();
        column
    }

    pub(super) fn read(name: String, written: &Cells, context: &mut Context) -> Result<Column, Doubt> {
        let mut column = Column::unread(name, written, Kind::Empty);
        let (missing, read) = (context.reading.marks(params::MISSING, &column.name), context.cell_reader());
        let mut cells: Vec<Cell> = written
            .iter()
            .map(|text| if missing.has_text(text) { Cell::Missing } else { read(text) })
            .collect();
        if let Some(unit) = (!context.as_first_release).then(|| drop_unit(written, &mut cells)).flatten() {
            context.notes.push(format!(
                "Column {} is read as numbers of {}.",
                quoted(&column.name),
                quoted(unit)
            ));
        }
        let count = |test: fn(Cell) -> bool| cells.iter().filter(|&&cell| test(cell)).count();
        let (numbers, words) = (count(Cell::is_number), count(Cell::is_words));
        if numbers + words == 0 {
            return Ok(column);
        } else if words == 0 {
            column.read_numbers(written, &cells, context)?;
        } else if count(|cell| cell == Cell::Date) * 2 > numbers + words {
            column.read_dates(written, &cells, context);
        } else {
            column.read_labels(written, &cells, context);
            if numbers > words {
                column.check_stray_words(written, &cells, [numbers, words], context)?;
            }
        }
        column.summarise();
        if column.kind == Kind::Numbers {
            context.doubts.extend(column.sentinel(context.reading));
        }
        Ok(column)
    }

    fn check_stray_words(
        &self,
        written: &Cells,
        cells: &[Cell],
        [numbers, words]: [usize; 2],
        context: &mut Context,
    ) -> Result<(), Doubt> {
        let row = cells.iter().position(|cell| cell.is_words()).unwrap_or(0);
        let (place, word) = (self.place(written, row, context), written.get(row));
        let offer = |text: String| match Doubt::from(text) {
            doubt if word.len() > 40 || word.contains([',', '\u{fffd}']) => doubt,
            doubt => doubt.offer(
                "Take it as missing",
                params::MISSING,
                &context.reading.adding(params::MISSING, word),
            ),
        };
        // A word that keeps coming back among a few numbers, such as "3+", is a class like them.
        let is_scale = self.kind == Kind::Labels && self.classes.len() <= 12 && words > 2;
        if words <= (numbers / 10).max(1) && !is_scale {
            let mend = if word.contains('\u{fffd}') {
                "Save the file as “CSV UTF-8”"
            } else {
                "Correct the cell, or empty it"
            };
            return Err(offer(format!("{place} is not a number, though most of that column is. {mend}.")));
        }
        let doubt = offer(format!("{place} is one of {words} cells that make this column text."));
        context.doubts.push(doubt);
        Ok(())
    }

    pub(super) fn place(&self, written: &Cells, row: usize, context: &Context) -> String {
        format!("Row {}, column {}: {}", context.lines[row], quoted(&self.name), quoted(written.get(row)))
    }

    /// Works out what the page's main thread needs to know of the values.
    fn summarise(&mut self) {
        for row in (0..self.values.len()).filter(|&row| self.values[row].is_nan()) {
            self.gaps.resize(self.values.len().div_ceil(32), 0);
            self.gaps[row / 32] |= 1 << (row % 32);
        }
        let (codes, counts) = self.coded();
        self.distinct = counts.len();
        let falling = crate::tally::order_of(counts.iter().map(|&count| -(count as f64)));
        self.largest_counts = falling.take(MOST_CLASSES).map(|place| counts[place]).collect();
        if self.distinct > 0 {
            self.range = range(self.values.iter().copied());
        }
        let is_numeric = self.kind == Kind::Numbers;
        if is_numeric {
            let present: Vec<f64> = self.values.iter().copied().filter(|value| !value.is_nan()).collect();
            self.kind = [Kind::Empty, Kind::Constant, Kind::Numbers][self.distinct.min(2)];
            self.deviation = if present.is_empty() { 0.0 } else { Scale::of(&present).deviation };
        }
        if self.distinct <= MOST_CLASSES {
            self.counts = counts;
            if is_numeric {
                self.codes = vec![0.0; self.distinct];
                let rows = codes.iter().zip(&self.values).filter(|row| !row.0.is_nan());
                rows.for_each(|(&code, &value)| self.codes[code as usize] = value);
            }
        }
        if self.kind == Kind::Numbers && self.distinct == 2 {
            self.classes = self.class_names();
        }
        if self.distinct == 2 || self.holds_chances() {
            self.excerpt = self.values.iter().copied().step_by(self.values.len().div_ceil(EXCERPT)).collect();
        }
        self.identifier = self.looks_like_identifier();
    }

    /// Each row's value as its place in order of first appearance (NaN for a gap), and how many rows have each.
    pub(super) fn coded(&self) -> (Vec<f64>, Vec<usize>) {
        // The sort is stable, so each run of equal values starts at the first row that has it.
        let mut first = vec![0; self.values.len()];
        let mut run = (f64::NAN, 0);
        for row in order_of(self.values.iter().copied()) {
            if self.values[row] != run.0 {
                run = (self.values[row], row);
            }
            first[row] = run.1;
        }
        let (mut codes, mut counts) = (vec![f64::NAN; first.len()], Vec::new());
        for row in (0..first.len()).filter(|&row| !self.values[row].is_nan()) {
            codes[row] = if first[row] == row { counts.len() as f64 } else { codes[first[row]] };
            counts.resize(counts.len().max(codes[row] as usize + 1), 0);
            counts[codes[row] as usize] += 1;
        }
        (codes, counts)
    }

    /// The names of the classes, if labels or numbers are taken as such. Empty if there are too many.
    pub fn class_names(&self) -> Vec<String> {
        if self.codes.is_empty() {
            self.classes.clone()
        } else {
            self.codes.iter().map(f64::to_string).collect()
        }
    }

    pub fn holds_numbers(&self) -> bool {
        self.kind == Kind::Numbers || !self.codes.is_empty()
    }

    pub fn holds_chances(&self) -> bool {
        // Enough for sums in single precision.
        const ROUNDING: f64 = 1e-6;
        self.holds_numbers() && self.range.0 >= -ROUNDING && self.range.1 <= 1.0 + ROUNDING
    }

    /// Whether it lacks a cell in a row where the other has one.
    pub fn has_gaps_beside(&self, other: &Column) -> bool {
        self.gaps.iter().enumerate().any(|(at, own)| own & !other.gaps.get(at).unwrap_or(&0) != 0)
    }

    /// A few whole numbers, each many times over.
    pub fn may_be_class_codes(&self) -> bool {
        let is_few =
            (3..=10).contains(&self.codes.len()) && self.counts.iter().sum::<usize>() >= 4 * self.codes.len();
        is_few && self.codes.iter().all(|code| code.fract() == 0.0)
    }

    /// Each row's place in `class_names`, or its group's number; NaN for a gap.
    pub fn class_codes(&self) -> Vec<f64> {
        self.coded().0
    }

    /// Why this column cannot put the rows in time order, as the end of a sentence.
    pub fn unfit_order(&self) -> Option<String> {
        match self.kind {
            Kind::Numbers | Kind::Dates | Kind::RowNumbers => self.unordered.clone(),
            _ => Some("holds neither dates nor numbers that vary".into()),
        }
    }
}

/// Reads the cells as numbers if all their words are one unit, as in "12 kg", and gives that unit.
fn drop_unit<'a>(written: &'a Cells, cells: &mut Vec<Cell>) -> Option<&'a str> {
    let mut unit = None;
    let bare = written.iter().zip(cells.iter()).map(|(text, &cell)| match cell {
        Cell::Missing | Cell::Placeholder => Some(cell),
        Cell::Text => {
            let amount = Amount::split(text)?;
            let own = amount.unit()?;
            Some(Cell::of(&amount)).filter(|cell| cell.is_number() && *unit.get_or_insert(own) == own)
        }
        _ => None,
    });
    *cells = bare.collect::<Option<_>>()?;
    unit
}
