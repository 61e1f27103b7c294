//! Named estimates, one to a row. The table and the text alternative follow from the marks.

use super::chart::{Axis, Figure, Ink, Mark, Panel, Scale};
use super::{Context, why_empty};
use crate::tally::Estimate;
use std::borrow::Borrow;

impl Panel {
    /// Each row is a name, an estimate and its colour, and `mark` is [`Mark::bar`] or [`Mark::point`]. Row i is mark i.
    pub fn rows(
        x: Axis,
        mark: fn(usize, &Estimate, Ink) -> Mark,
        rows: impl IntoIterator<Item = (impl Into<String>, impl Borrow<Estimate>, Ink)>,
    ) -> Self {
        let named = rows.into_iter().enumerate();
        let (names, marks): (Vec<String>, Vec<Mark>) = named
            .map(|(row, (name, estimate, ink))| (name.into(), mark(row, estimate.borrow(), ink)))
            .unzip();
        let message = why_empty(marks.iter().filter_map(Mark::printed));
        Self { marks, message, ..Self::new(x, Axis::rows(names)) }
    }

    /// The label of x, each row with its value, and the note.
    pub fn rows_in_words(&self, context: &Context) -> String {
        let Scale::Rows(names) = &self.y.scale else { return String::new() };
        let rows = names.iter().zip(self.marks.iter().filter_map(Mark::printed)).map(|(name, estimate)| {
            format!(" {}: {}.", name.replace('\n', ", "), self.x.say(&context.formatter, estimate))
        });
        let note = if self.note.is_empty() { String::new() } else { format!(" {}.", self.note) };
        format!("{}.{}{note}", self.x.label, rows.collect::<String>())
    }
}

impl Figure {
    pub fn of_rows(context: &Context, panel: Panel) -> Self {
        let summary = panel.rows_in_words(context);
        Self::of(panel, summary)
    }
}
