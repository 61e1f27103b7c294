//! Reads a column of dates: whether the day or the month comes first.

use super::context::{Cells, ParseContext};
use crate::scenario::params;
use crate::table::ambiguity::Ambiguity;
use crate::table::cell::Cell;
use crate::table::column::{Column, Kind};
use crate::table::dates::{is_sorted, seconds};
use crate::table::text::quoted;
use crate::tally::order_of;

impl Column {
    pub(super) fn read_dates(&mut self, written: &Cells, cells: &[Cell], context: &mut ParseContext) {
        let is_gap = |row: usize| matches!(cells[row], Cell::Missing | Cell::Placeholder);
        let [day_first, month_first] = [true, false].map(|day_first| -> Vec<f64> {
            let time = |row| if is_gap(row) { None } else { seconds(written.get(row), day_first) };
            (0..cells.len()).map(|row| time(row).unwrap_or(f64::NAN)).collect()
        });
        let unread = |values: &[f64]| (0..cells.len()).find(|&row| values[row].is_nan() && !is_gap(row));
        let same_order = || order_of(day_first.iter().copied()).eq(order_of(month_first.iter().copied()));
        let is_day_first = match (
            unread(&day_first),
            unread(&month_first),
            context.reading.get(params::DATES),
        ) {
            (None, Some(_), _) | (None, None, "dmy") => true,
            (Some(_), None, _) | (None, None, "mdy") => false,
            (None, None, _) if same_order() || written.iter().any(|text| text.split('.').count() == 3) => {
                true
            }
            (None, None, _) => {
                let name = quoted(&self.name);
                let why = "may start with the day or the month";
                self.unordered =
                    Some(format!("has dates that {why}. Choose which comes first (dates=dmy or dates=mdy)"));
                let ambiguity = Ambiguity::from(format!(
                    "The dates in column {name} {why}. This matters only if you use the column to put the rows in time order."
                ));
                context.ambiguities.push(ambiguity.offer("Read the day first", params::DATES, "dmy").offer(
                    "Read the month first",
                    params::DATES,
                    "mdy",
                ));
                !is_sorted(&month_first)
            }
            (Some(one), Some(other), _) => {
                let row = one.max(other);
                // Such codes still tell groups apart.
                self.read_labels(written, cells, context);
                let (line, cell) = (context.lines[row], quoted(written.get(row)));
                self.unordered =
                    Some(format!("has {cell} in row {line}, which is not a date like the others"));
                (self.kind, self.classes) = (Kind::Dates, Vec::new());
                return;
            }
        };
        (self.kind, self.values) = (Kind::Dates, if is_day_first { day_first } else { month_first });
    }
}
