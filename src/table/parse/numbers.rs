//! Reads a column of numbers: which mark is the decimal one, and what a dash means.

use super::context::{Cells, FileKind, ParseContext};
use crate::scenario::{counted, params};
use crate::table::ambiguity::Ambiguity;
use crate::table::amount::{Amount, DecimalMark};
use crate::table::cell::{Cell, LARGEST};
use crate::table::column::{Column, Kind};
use crate::table::text::quoted;

impl Column {
    pub(super) fn read_numbers(
        &mut self,
        written: &Cells,
        cells: &[Cell],
        context: &mut ParseContext,
    ) -> Result<(), Ambiguity> {
        let mark = self.decimal_mark(written, cells, context)?;
        let missing = context.reading.marks(params::MISSING, &self.name);
        let values = cells.iter().map(|cell| cell.value(mark));
        self.values = values.map(|value| if missing.has_number(value) { f64::NAN } else { value }).collect();
        if let Some(row) = self.values.iter().position(|value| value.abs() > LARGEST) {
            let place = self.place(written, row, context);
            return Err(format!("{place} is too large. The largest number allowed is {LARGEST:e}.").into());
        }
        self.kind = Kind::Numbers;

        let is_bare = |text: &&str| text.bytes().all(|b| b.is_ascii_digit() || b"-.,".contains(&b));
        let mut currencies =
            written.iter().filter(|text| !is_bare(text)).filter_map(|text| Amount::split(text)?.currency());
        let currency = currencies.next();
        if let Some((one, other)) = currency.zip(currencies.find(|&other| Some(other) != currency)) {
            let name = quoted(&self.name);
            context.notes.push(format!(
                "The column {name} has amounts in both {one} and {other}. They are not converted to \
                               one currency."
            ));
        }
        self.read_dashes(written, cells, currency.is_some(), context);
        Ok(())
    }

    /// The accounting format shows every zero as a dash. Elsewhere a dash is a gap.
    fn read_dashes(&mut self, written: &Cells, cells: &[Cell], is_money: bool, context: &mut ParseContext) {
        let is_dash =
            |&row: &usize| cells[row] == Cell::Placeholder && matches!(written.get(row), "-" | "–" | "—");
        let dashes: Vec<usize> = (0..cells.len()).filter(is_dash).collect();
        if dashes.is_empty() {
            return;
        }
        let is_zero = match context.reading.get(params::DASH) {
            "" => (is_money || context.accounting) && !self.values.contains(&0.0),
            asked => asked == "zero",
        };
        let [taken, other] = if is_zero { ["zero", "missing"] } else { ["missing", "zero"] };
        let text = format!(
            "In column {}, a dash is read as {taken} ({}).",
            quoted(&self.name),
            counted(dashes.len() as u64, "cell")
        );
        context.ambiguities.push(Ambiguity::from(text).offer(
            &format!("Read dashes as {other}"),
            params::DASH,
            other,
        ));
        dashes.into_iter().filter(|_| is_zero).for_each(|row| self.values[row] = 0.0);
    }

    fn decimal_mark(
        &self,
        written: &Cells,
        cells: &[Cell],
        context: &mut ParseContext,
    ) -> Result<DecimalMark, Ambiguity> {
        let first = |wanted: DecimalMark| {
            cells.iter().position(|cell| matches!(cell, Cell::Marked(mark, _) if *mark == wanted))
        };
        match (first(DecimalMark::Point), first(DecimalMark::Comma)) {
            (Some(point), Some(comma)) => {
                let (place, other) =
                    (self.place(written, point.max(comma), context), context.lines[point.min(comma)]);
                let why = format!(
                    "{place} has a different decimal mark from the number in row {other}. Use only decimal points \
                     or only decimal commas."
                );
                return Err(why.into());
            }
            (Some(_), None) => return Ok(DecimalMark::Point),
            (None, Some(_)) => return Ok(DecimalMark::Comma),
            (None, None) => {}
        }
        let ambiguous = cells.iter().enumerate().find_map(|(row, cell)| match cell {
            Cell::Either { written, .. } => Some((row, *written)),
            _ => None,
        });
        let Some((row, shown)) = ambiguous else { return Ok(DecimalMark::Point) };
        if context.origin == FileKind::Arff {
            return Ok(DecimalMark::Point);
        }
        if let Some(mark) = context.reading.mark().or(context.mark) {
            return Ok(mark);
        }
        let amount = Amount::split(written.get(row)).filter(|it| it.currency().is_some());
        // Beside 950, a 1.250 may well be thousands.
        let beside_whole = cells.iter().any(|cell| matches!(cell, Cell::Plain(value) if *value != 0.0));
        let likely = match (amount.as_ref().and_then(Amount::usual_mark), shown, context.separator) {
            (Some(DecimalMark::Point), _, b';') => None,
            (Some(mark), ..) => Some(mark),
            (_, DecimalMark::Point, b',') if !beside_whole => return Ok(DecimalMark::Point),
            (_, DecimalMark::Point, b',') => Some(DecimalMark::Point),
            (_, DecimalMark::Comma, b',') if amount.is_some() => Some(DecimalMark::Point),
            (_, DecimalMark::Point, b' ') if !beside_whole => Some(DecimalMark::Point),
            (_, DecimalMark::Comma, b';') if !beside_whole => Some(DecimalMark::Comma),
            _ => None,
        };
        let (place, cell) = (self.place(written, row, context), cells[row]);
        let offer = |ambiguity: Ambiguity, mark: DecimalMark| {
            let value = if mark == DecimalMark::Point { "point" } else { "comma" };
            ambiguity.offer(&format!("Read it as {}", cell.value(mark)), params::DECIMAL, value)
        };
        let Some(mark) = likely else {
            let why = format!(
                "{place} could have a decimal mark or a thousands separator. No other number in the file shows \
                 which is meant."
            );
            return Err(offer(offer(why.into(), DecimalMark::Point), DecimalMark::Comma));
        };
        let other = if mark == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point };
        context.ambiguities.push(offer(format!("{place} is read as {}.", cell.value(mark)).into(), other));
        Ok(mark)
    }
}
