//! Labelled numbers above a figure's panels: side by side where there is room, or else one to a row.

use super::sheet::Pen;
use super::text::{LEADING, TYPE};
use super::{Rect, Sheet};
use crate::figure::chart::{Align, Ink};
use crate::figure::reading::Readout;

const LINE: f64 = LEADING * TYPE;
const PADDING: f64 = 6.0;
const LARGE_TYPE: f64 = 17.0;
const NARROWEST_COLUMN: f64 = 140.0;

/// Gives the room that is left below them.
pub fn draw(readouts: &[Readout], room: Rect, sheet: &mut Sheet) -> Rect {
    if readouts.is_empty() {
        return room;
    }
    let (words, start) = (Pen::text(Ink::Text), sheet.items.len());
    let column = room.width() / readouts.len() as f64;
    let (top, mut bottom) = (room.top + PADDING, room.top + PADDING);
    for (index, Readout { label, text, ink }) in readouts.iter().enumerate() {
        if column >= NARROWEST_COLUMN {
            let (x, below) = (room.left + column * (index as f64 + 0.5), top + LEADING * LARGE_TYPE);
            let lines = words.wrap(label, column - 2.0 * PADDING);
            let height = LINE * lines.len() as f64;
            let large = Pen::line(*ink, LARGE_TYPE).bold();
            let size = LARGE_TYPE * ((column - PADDING) / large.width_of(text)).min(1.0);
            sheet.text(text, [x, top.midpoint(below)], Align::Centre, Pen { size, ..large });
            sheet.text(&lines.join("\n"), [x, below + height / 2.0], Align::Centre, words);
            bottom = bottom.max(below + height);
        } else {
            let value = Pen::text(*ink).bold();
            // Rounded up, so that the label does not wrap anew as digits come.
            let taken = (value.width_of(text) / 24.0).ceil() * 24.0;
            let lines = words.wrap(label, room.width() - taken - 3.0 * PADDING);
            let height = LINE * lines.len() as f64 + 3.0;
            let y = bottom + height / 2.0;
            sheet.text(&lines.join("\n"), [room.left + PADDING, y], Align::Left, words);
            sheet.text(text, [room.right - PADDING, y], Align::Right, value);
            bottom += height;
        }
    }
    sheet.fill(Rect { bottom: bottom + PADDING, ..room }.corners(), Pen::text(Ink::Rule).faded(0.4));
    sheet.items[start..].rotate_right(1);
    Rect { top: bottom + 2.0 * PADDING, ..room }
}
