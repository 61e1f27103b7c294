//! Decides what a column holds, reads its values, and summarises them.

use super::context::{Cells, ParseContext};
use super::suspects::range;
use crate::sample::Scale;
use crate::scenario::params;
use crate::table::ambiguity::Ambiguity;
use crate::table::amount::{Amount, DecimalMark};
use crate::table::cell::Cell;
use crate::table::column::{Column, Kind, MOST_CLASSES};
use crate::table::text::{loose, quoted, shortened};

const EXCERPT: usize = 500;
const OPENING_CELLS: usize = 5;

impl Column {
    fn unread(name: String, written: &Cells, kind: Kind) -> Column {
        let opening = written.iter().take(OPENING_CELLS).map(|cell| shortened(cell, 24)).collect();
        Column { loose_name: loose(&name), name, kind, opening, ..Column::default() }
    }

    pub(super) fn row_numbers(name: String, written: &Cells) -> Column {
        let mut column = Column::unread(name, written, Kind::RowNumbers);
        column.values = written.iter().map(|text| Cell::read(text).value(DecimalMark::Point)).collect();
        if column.values.iter().any(|value| value.is_nan()) {
            column.values = (0..column.values.len()).map(|row| row as f64).collect();
        }
        column.summarise();
        column
    }

    pub(super) fn read(
        name: String,
        written: &Cells,
        context: &mut ParseContext,
    ) -> Result<Column, Ambiguity> {
        let mut column = Column::unread(name, written, Kind::Empty);
        let missing = context.reading.marks(params::MISSING, &column.name);
        let mut cells: Vec<Cell> = written
            .iter()
            .map(|text| if missing.has_text(text) { Cell::Missing } else { Cell::read(text) })
            .collect();
        if let Some(unit) = drop_unit(written, &mut cells) {
            context.notes.push(format!(
                "The column {} is read as numbers, without the unit {}.",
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
            context.ambiguities.extend(column.sentinel(context.reading));
        }
        Ok(column)
    }

    fn check_stray_words(
        &self,
        written: &Cells,
        cells: &[Cell],
        [numbers, words]: [usize; 2],
        context: &mut ParseContext,
    ) -> Result<(), Ambiguity> {
        let row = cells.iter().position(|cell| cell.is_words()).unwrap_or(0);
        let (place, word) = (self.place(written, row, context), written.get(row));
        let fits_in_a_link = word.len() <= 40 && !word.contains([',', '\u{fffd}']);
        let reading = context.reading;
        let offer =
            |text| if fits_in_a_link { reading.offer_mark(text, params::MISSING, word) } else { text.into() };
        // A word that keeps coming back among a few numbers, such as "3+", is a class like them.
        let is_scale = self.kind == Kind::Labels && self.classes.len() <= 12 && words > 2;
        if words <= (numbers / 10).max(1) && !is_scale {
            let mend = if word.contains('\u{fffd}') {
                "Save the file as “CSV UTF-8”"
            } else {
                "Correct the cell, or leave it empty"
            };
            return Err(offer(format!(
                "{place} is not a number, but most cells in that column are numbers. {mend}."
            )));
        }
        let ambiguity = offer(format!(
            "{place} is not a number. The column has {words} such cells, so the whole column is read as text."
        ));
        context.ambiguities.push(ambiguity);
        Ok(())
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
