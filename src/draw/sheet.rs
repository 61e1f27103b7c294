//! A picture as a list of plain items in pixels, which can be painted, probed and tested.

use super::text::{LEADING, TYPE};
use super::{Frame, Rect};
use crate::figure::chart::{Align, Dash, Ink, Mark, Xy};

/// How near, in pixels, a pointer must be to a value that is not in the same plot.
const REACH: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    pub opacity: f64,
    /// A line's width, or the height of type.
    pub size: f64,
    pub dash: Dash,
    pub bold: bool,
}

impl Pen {
    pub fn line(ink: Ink, size: f64) -> Self {
        Self { ink, opacity: 1.0, size, dash: Dash::Solid, bold: false }
    }

    pub fn text(ink: Ink) -> Self {
        Self::line(ink, TYPE)
    }

    pub fn of(mark: &Mark) -> Self {
        Self { ink: mark.ink, opacity: mark.opacity, size: mark.size, dash: mark.dash, bold: mark.bold }
    }

    pub fn faded(self, share: f64) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }

    pub fn solid(self) -> Self {
        Self { dash: Dash::Solid, ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

#[derive(Debug, PartialEq)]
pub enum Item {
    Stroke(Vec<Xy>),
    Fill(Vec<Xy>),
    Circle {
        centre: Xy,
        radius: f64,
        filled: bool,
    },
    /// One line in its box. Should the font differ from ours, it stays true to `align`.
    Text {
        line: String,
        extent: Rect,
        align: Align,
    },
}

#[derive(Default)]
pub struct Sheet {
    pub bounds: Rect,
    pub items: Vec<(Item, Pen)>,
    pub frames: Vec<Frame>,
    tips: Vec<(Xy, String)>,
}

impl Sheet {
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, ..Self::default() }
    }

    /// The items whose opacity does not round to 0, for which plotters would not even set a colour.
    pub fn visible(&self) -> impl Iterator<Item = &(Item, Pen)> {
        self.items.iter().filter(|item| item.1.opacity >= 0.005)
    }

    #[inline(never)]
    pub fn stroke(&mut self, points: Vec<Xy>, pen: Pen) {
        self.items.push((Item::Stroke(points), pen));
    }

    #[inline(never)]
    pub fn fill(&mut self, points: Vec<Xy>, pen: Pen) {
        self.items.push((Item::Fill(points), pen));
    }

    pub fn dot(&mut self, centre: Xy, radius: f64, pen: Pen) {
        self.items.push((Item::Circle { centre, radius, filled: true }, pen));
    }

    pub fn ring(&mut self, centre: Xy, radius: f64, pen: Pen) {
        self.items.push((Item::Circle { centre, radius, filled: false }, Pen { size: 1.5, ..pen }));
    }

    /// Lines of text whose middle is at `at`, moved inside the sheet if need be.
    pub fn text(&mut self, text: &str, at: Xy, align: Align, pen: Pen) {
        let (step, bounds) = (LEADING * pen.size, self.bounds);
        let height = step * text.lines().count() as f64;
        let first = (at[1] - height / 2.0).min(bounds.bottom - height).max(bounds.top);
        for (index, line) in text.lines().enumerate().filter(|line| !line.1.is_empty()) {
            let line = pen.shorten(line, bounds.width());
            let width = pen.width_of(&line);
            let left = at[0] - width * f64::from(align as u8) / 2.0;
            let (left, top) = (left.min(bounds.right - width).max(bounds.left), first + step * index as f64);
            let extent = Rect { left, top, right: left + width, bottom: top + step };
            self.items.push((Item::Text { line, extent, align }, pen));
        }
    }

    /// Text on a patch of paper, so that it can be read over lines.
    pub fn backed_text(&mut self, text: &str, at: Xy, align: Align, pen: Pen) {
        let start = self.items.len();
        self.text(text, at, align, pen);
        for index in start..self.items.len() {
            if let Item::Text { extent, .. } = self.items[start + 2 * (index - start)].0 {
                let patch = Rect { left: extent.left - 2.0, right: extent.right + 2.0, ..extent };
                let paper = Pen { ink: Ink::Paper, ..pen }.faded(0.85);
                self.items.insert(start, (Item::Fill(patch.corners()), paper));
            }
        }
    }

    pub fn tip(&mut self, at: Xy, text: String) {
        self.tips.push((at, text));
    }

    /// The value nearest to a pixel, and where it is.
    pub fn probe(&self, [x, y]: Xy) -> Option<&(Xy, String)> {
        let distance = |tip: &(Xy, String)| libm::hypot(tip.0[0] - x, tip.0[1] - y);
        let plot = self.frames.iter().map(|frame| frame.plot).find(|plot| plot.holds([x, y]));
        let beside = |tip: &(Xy, String)| plot.is_some_and(|plot| plot.holds(tip.0));
        let near = self.tips.iter().rev().filter(|tip| distance(tip) <= REACH || beside(tip));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
