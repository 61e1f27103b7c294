//! One panel: the room that its labels need, then its grid, marks and labels.

use super::frame::Span;
use super::legend::Legend;
use super::sheet::Pen;
use super::text::LINE;
use super::{Frame, Rect, Sheet, marks};
use crate::figure::chart::{Align, Ink, Panel, Scale, Shape};

const TICK_GAP: f64 = 7.0;
/// Pixels for each tick.
const TICK_ROOM: [f64; 2] = [62.0, 36.0];

pub struct PanelLayout<'a> {
    panel: &'a Panel,
    cell: Rect,
    pub plot: Rect,
    spans: [Span; 2],
    legend: Legend<'a>,
    /// Row names stand above their bars, for want of room beside them.
    names_above: bool,
}

impl<'a> PanelLayout<'a> {
    pub fn new(panel: &'a Panel, cell: Rect, spans: [Span; 2]) -> Self {
        let pen = Pen::text(Ink::Muted);
        let widest = |texts: Vec<String>| texts.iter().map(|text| pen.width_of(text)).fold(0.0, f64::max);
        let ticks = spans[1].ticks(&panel.y, cell.height() / TICK_ROOM[1]);
        let (mut left, mut names_above) = (widest(ticks.into_iter().map(|tick| tick.1).collect()), false);
        if let Scale::Rows(names) = &panel.y.scale {
            left = widest(names.clone());
            names_above = left > 0.42 * cell.width();
        }
        let left = if left == 0.0 || names_above { 2.0 } else { left.max(22.0).ceil() + TICK_GAP };
        let values = widest(panel.marks.iter().filter_map(|mark| marks::printed(mark, panel)).collect());
        let legend = Legend::new(panel, cell.width());
        // Rounded up, so that the plot does not twitch as digits come.
        let right =
            legend.side_width().max(if values > 0.0 { (values / 24.0).ceil() * 24.0 + 8.0 } else { 4.0 });

        let tagged =
            panel.marks.iter().any(|mark| matches!(mark.shape, Shape::Upright(_)) && !mark.label.is_empty());
        let top = legend.top_height() + if tagged { LINE } else { 0.0 } + 4.0;
        let rows = (usize::from(!panel.x.bare) + panel.x.label.lines().count()) as f64;
        let plot = Rect {
            left: cell.left + left,
            top: cell.top + top,
            right: (cell.right - right).max(cell.left + left + 10.0),
            bottom: (cell.bottom - rows * (LINE + 3.0) - 2.0).max(cell.top + top + 10.0),
        };
        Self { panel, cell, plot, spans, legend, names_above }
    }

    /// Whether it should share its edges with the panels above and below.
    pub fn lines_up(&self) -> bool {
        !self.panel.x.bare || !self.panel.y.bare
    }

    /// Gives the plot a new top and height, and returns the bottom of the cell.
    pub fn move_to(&mut self, top: f64, height: f64) -> f64 {
        let (above, below) = (self.plot.top - self.cell.top, self.cell.bottom - self.plot.bottom);
        (self.cell.top, self.plot.top) = (top, top + above);
        (self.plot.bottom, self.cell.bottom) = (top + above + height, top + above + height + below);
        self.cell.bottom
    }

    pub fn draw(self, sheet: &mut Sheet) {
        let frame = Frame { plot: self.plot, x: self.spans[0], y: self.spans[1] };
        self.draw_x_axis(&frame, sheet);
        self.draw_y_axis(&frame, sheet);
        marks::draw(self.panel, &frame, self.names_above, sheet);
        self.draw_row_names(&frame, sheet);
        self.legend.draw(self.cell, &frame, sheet);
        let pen = Pen::text(Ink::Text);
        let message = pen.wrap(&self.panel.message, 0.8 * self.plot.width()).join("\n");
        sheet.backed_text(&message, self.plot.centre(), Align::Centre, pen);
        sheet.frames.push(frame);
    }

    fn draw_x_axis(&self, frame: &Frame, sheet: &mut Sheet) {
        let (plot, axis, pen) = (self.plot, &self.panel.x, Pen::text(Ink::Muted));
        let edge = Pen::line(Ink::Muted, 1.0).faded(0.7);
        let mut free_from = f64::NEG_INFINITY;
        for (value, label) in frame.x.ticks(axis, plot.width() / TICK_ROOM[0]) {
            let (x, half) = (frame.across(value), pen.width_of(&label) / 2.0);
            if matches!(self.panel.y.scale, Scale::Rows(_)) {
                sheet.stroke(vec![[x, plot.top], [x, plot.bottom]], Pen::line(Ink::Rule, 1.0));
            }
            sheet.stroke(vec![[x, plot.bottom], [x, plot.bottom + 4.0]], edge);
            let centre = x.min(self.cell.right - half).max(self.cell.left + half);
            if centre - half >= free_from {
                sheet.text(&label, [centre, plot.bottom + 5.0 + LINE / 2.0], Align::Centre, pen);
                free_from = centre + half + TICK_GAP;
            }
        }
        if !axis.bare {
            sheet.stroke(vec![[plot.left, plot.bottom], [plot.right, plot.bottom]], edge);
        }
        let label = pen.shorten(&axis.label, self.cell.width());
        let half = pen.width_of(&label) / 2.0;
        let centre = plot.centre()[0].min(self.cell.right - half).max(self.cell.left + half);
        sheet.text(&label, [centre, self.cell.bottom - LINE / 2.0], Align::Centre, pen);
    }

    fn draw_y_axis(&self, frame: &Frame, sheet: &mut Sheet) {
        let plot = self.plot;
        let mut free_to = f64::INFINITY;
        for (value, label) in frame.y.ticks(&self.panel.y, plot.height() / TICK_ROOM[1]) {
            let y = frame.down(value);
            if y <= free_to {
                if y < plot.bottom - 1.0 || self.panel.x.bare {
                    sheet.stroke(vec![[plot.left, y], [plot.right, y]], Pen::line(Ink::Rule, 1.0));
                }
                let middle = y.min(plot.bottom - 3.0).max(plot.top + 4.0);
                sheet.text(&label, [plot.left - TICK_GAP, middle], Align::Right, Pen::text(Ink::Muted));
                free_to = middle - LINE - 4.0;
            }
        }
    }

    fn draw_row_names(&self, frame: &Frame, sheet: &mut Sheet) {
        let Scale::Rows(names) = &self.panel.y.scale else { return };
        let height = self.plot.height() / names.len() as f64;
        for (row, name) in names.iter().enumerate() {
            let (y, pen) = (frame.down(row as f64), Pen::text(Ink::Text));
            let mut lines = name.lines();
            let (words, symbol) = (lines.next().unwrap_or(""), lines.next().filter(|_| height > 2.0 * LINE));
            if self.names_above {
                let words = pen.shorten(words, self.cell.width() - 2.0);
                sheet.backed_text(&words, [self.plot.left, y - LINE / 2.0], Align::Left, pen);
                continue;
            }
            let (x, rise) = (self.plot.left - TICK_GAP, symbol.map_or(0.0, |_| LINE / 2.0));
            sheet.text(words, [x, y - rise], Align::Right, pen);
            sheet.text(symbol.unwrap_or(""), [x, y + rise], Align::Right, Pen::text(Ink::Muted));
        }
    }
}
