//! Each kind of mark as items, clipped to its plot.

use super::sheet::Pen;
use super::text::{LEADING, LINE};
use super::{Frame, Rect, Sheet};
use crate::figure::chart::{Align, Axis, Ink, Mark, Panel, Scale, Shape, Xy};
use crate::scenario::grouped;
use crate::tally::{Estimate, Formatter, significant};

const BAND_OPACITY: f64 = 0.18;

struct Easel<'a> {
    panel: &'a Panel,
    frame: &'a Frame,
    sheet: &'a mut Sheet,
    /// Rows leave their upper half to their names.
    names_above: bool,
    /// Where the label of the last upright line ends.
    tags: Vec<(f64, f64)>,
}

pub fn draw(panel: &Panel, frame: &Frame, names_above: bool, sheet: &mut Sheet) {
    let mut easel = Easel { panel, frame, sheet, names_above, tags: Vec::new() };
    panel.marks.iter().for_each(|mark| easel.mark(mark));
    super::layer::draw_labels(panel, frame, sheet);
}

/// The value that is printed beside a bar or a point.
#[inline(never)]
pub fn printed(mark: &Mark, panel: &Panel) -> Option<String> {
    Some(panel.x.say(&Formatter::default(), mark.printed()?))
}

fn tip_text(name: &str, estimate: &Estimate, axis: &Axis) -> String {
    let missing = estimate.remark().filter(|_| estimate.position().is_none());
    Formatter::noted(|formatter| {
        format!("{name}\n{}", missing.unwrap_or_else(|| axis.say(formatter, estimate)))
    })
}

impl Easel<'_> {
    fn stroke(&mut self, pixels: &[Xy], pen: Pen) {
        self.frame.plot.clip(pixels).into_iter().for_each(|piece| self.sheet.stroke(piece, pen));
    }

    fn pixels(&self, points: &[Xy]) -> Vec<Xy> {
        points.iter().map(|&point| self.frame.pixel(point)).collect()
    }

    fn inside(&self, point: Xy) -> Xy {
        self.frame.plot.nearest(self.frame.pixel(point))
    }

    fn mark(&mut self, mark: &Mark) {
        let (frame, plot, pen) = (self.frame, self.frame.plot, Pen::of(mark));
        match &mark.shape {
            Shape::Curve(points) => self.curve(mark, points),
            Shape::Line(points) => self.stroke(&self.pixels(points), pen),
            Shape::Area(points) => {
                self.sheet.fill(points.iter().map(|&point| self.inside(point)).collect(), pen)
            }
            Shape::Layer([lower, upper]) => {
                let outline: Vec<Xy> = lower.iter().chain(upper.iter().rev()).copied().collect();
                self.sheet.fill(plot.confine(&self.pixels(&outline)), pen)
            }
            Shape::Dots(points) | Shape::Rings(points) => {
                let draw = if matches!(mark.shape, Shape::Dots(_)) { Sheet::dot } else { Sheet::ring };
                for pixel @ [x, y] in self.pixels(points) {
                    let [_, edge] = plot.nearest(pixel);
                    if plot.holds(pixel) {
                        draw(self.sheet, pixel, mark.size, pen);
                    } else if self.panel.shows_dots_beyond && plot.holds([x, edge]) {
                        let base = edge + 7.0 * (edge - y).signum();
                        self.sheet.fill(vec![[x, edge], [x - 4.0, base], [x + 4.0, base]], pen);
                    }
                }
            }
            Shape::Bar { row, from, estimate } => self.row(mark, *row, Some(*from), estimate),
            Shape::Point { row, estimate } => self.row(mark, *row, None, estimate),
            Shape::Block([a, b]) => {
                self.sheet.fill(Rect::between(self.inside(*a), self.inside(*b)).corners(), pen)
            }
            Shape::Card([a, b]) => self.card(mark, Rect::between(self.inside(*a), self.inside(*b))),
            Shape::Level(y) => self.stroke(&[plot.left, plot.right].map(|x| [x, frame.down(*y)]), pen),
            Shape::Upright(x) => self.upright(mark, frame.across(*x)),
            Shape::Arrow([from, to]) => self.arrow(self.inside(*from), self.inside(*to), pen),
            Shape::Text { at, align, offset } => {
                let [x, y] = self.inside(*at);
                self.sheet.text(&mark.label, [x + offset[0], y + offset[1]], *align, pen);
            }
            Shape::Callout(_) => {}
            Shape::Tip(at) => self.sheet.tip(self.inside(*at), mark.label.clone()),
        }
    }

    fn curve(&mut self, mark: &Mark, points: &[(f64, Estimate)]) {
        let (frame, pen) = (self.frame, Pen::of(mark));
        let pixel =
            |(x, estimate): &(f64, Estimate)| frame.pixel([*x, estimate.position().unwrap_or(f64::NAN)]);
        for stretch in points.split(|point| !pixel(point).iter().all(|at| at.is_finite())) {
            let ends = |(x, estimate): &(f64, Estimate)| {
                estimate.interval().map(|(low, high)| [low, high].map(|y| frame.pixel([*x, y])))
            };
            // A band that covers the whole plot would look like a dip, so a point far outside it gets none.
            let is_seen = |point: &&(f64, Estimate)| {
                let covers = |[low, high]: [Xy; 2]| {
                    high[1] < frame.plot.top && low[1].min(f64::MAX) > frame.plot.bottom
                };
                frame.plot.holds(pixel(point)) || !ends(point).is_some_and(covers)
            };
            for part in stretch.split(|point| !is_seen(&point)) {
                self.band(&part.iter().filter_map(ends).collect::<Vec<_>>(), pen);
            }
            self.stroke(&stretch.iter().map(pixel).collect::<Vec<_>>(), pen);
            for point in stretch.iter().filter(|point| frame.plot.holds(pixel(point))) {
                if mark.bold || stretch.len() == 1 {
                    self.marker(pixel(point), mark.size + 1.3, &point.1, pen);
                }
                if !mark.label.is_empty() {
                    let x = if point.0 >= 1e3 { grouped(point.0 as u64) } else { significant(point.0, 4) };
                    let x = self.panel.x.names.get(point.0 as usize).unwrap_or(&x);
                    let name = format!("{}\n{}: {x}", mark.name(), self.panel.x.label);
                    self.sheet.tip(pixel(point), tip_text(&name, &point.1, &self.panel.y));
                }
            }
        }
    }

    /// Between the ends of each interval, or a whisker if there is only one.
    fn band(&mut self, ends: &[[Xy; 2]], pen: Pen) {
        let plot = self.frame.plot;
        if let [whisker] = ends {
            self.sheet
                .stroke(whisker.map(|end| plot.nearest(end)).to_vec(), Pen { size: 1.5, ..pen.solid() });
        } else if !ends.is_empty() {
            let outline = ends.iter().map(|end| end[0]).chain(ends.iter().rev().map(|end| end[1]));
            self.sheet.fill(plot.confine(&outline.collect::<Vec<_>>()), pen.faded(BAND_OPACITY));
        }
    }

    /// Hollow where the standard error is not to be trusted.
    fn marker(&mut self, at: Xy, radius: f64, estimate: &Estimate, pen: Pen) {
        self.sheet.dot(at, radius, pen);
        if estimate.remark().is_some() {
            self.sheet.dot(at, radius - 1.4, Pen::text(Ink::Paper));
        }
    }

    fn row(&mut self, mark: &Mark, row: f64, from: Option<f64>, estimate: &Estimate) {
        let (frame, pen) = (self.frame, Pen::of(mark));
        let height = (frame.down(1.0) - frame.down(0.0)).abs();
        let half = if self.names_above {
            (0.5 * (height - LINE) - 1.0).clamp(2.0, 7.0)
        } else {
            (0.3 * height).min(12.0)
        };
        let y = frame.down(row) + if self.names_above { half + 1.0 } else { 0.0 };
        let across = |value: f64| self.inside([from.unwrap_or(0.0) + value, row])[0];
        let (start, end) = (across(0.0), across(estimate.position().unwrap_or(0.0)));
        let whisker = estimate.interval().map(|(low, high)| vec![[across(low), y], [across(high), y]]);
        let reach = whisker.as_ref().map_or(end, |whisker| whisker[1][0]).max(from.map_or(end, |_| start));
        if from.is_some() {
            self.sheet.fill(Rect::between([start, y - half], [end, y + half]).corners(), pen);
        } else if estimate.position().is_some() {
            self.marker([end, y], 5.0, estimate, pen);
        }
        if let Some(whisker) = whisker {
            self.sheet.stroke(whisker, Pen::line(if from.is_some() { Ink::Text } else { mark.ink }, 1.5));
        }
        let value = printed(mark, self.panel).unwrap_or_default();
        let text = Pen { bold: mark.bold, ..Pen::text(Ink::Text) };
        let mut left = reach + if from.is_some() { 6.0 } else { 10.0 };
        // The value steps past an upright line that would run through it.
        for other in &self.panel.marks {
            if let Shape::Upright(x) = other.shape
                && (left - 3.0..left + text.width_of(&value) + 3.0).contains(&frame.across(x))
            {
                left = frame.across(x) + 7.0;
            }
        }
        self.sheet.backed_text(&value, [left, y], Align::Left, text);
        if let Scale::Rows(names) = &self.panel.y.scale {
            let name = names[row.round() as usize].replace('\n', ", ");
            self.sheet.tip([end, y], tip_text(&name, estimate, &self.panel.x));
        }
    }

    fn upright(&mut self, mark: &Mark, x: f64) {
        let plot = self.frame.plot;
        self.stroke(&[[x, plot.top], [x, plot.bottom]], Pen::of(mark));
        let pen = Pen::text(if mark.ink == Ink::Rule { Ink::Muted } else { mark.ink });
        let half = pen.width_of(&mark.label) / 2.0;
        if half == 0.0 || !plot.holds([x, plot.top]) {
            return;
        }
        // A label steps aside for an earlier one, and gives way if that is not enough.
        let bounds = self.sheet.bounds;
        let places = [x, x + half, x - half].map(|at| at.min(bounds.right - half).max(bounds.left + half));
        let is_free = |at: &f64| self.tags.iter().all(|tag| (tag.0 - at).abs() > tag.1 + half + 6.0);
        if let Some(at) = places.into_iter().find(is_free) {
            self.tags.push((at, half));
            self.sheet.text(&mark.label, [at, plot.top - 0.5 * LINE - 1.0], Align::Centre, pen);
        }
    }

    fn arrow(&mut self, from: Xy, to: Xy, pen: Pen) {
        let length = libm::hypot(to[0] - from[0], to[1] - from[1]);
        if length > 4.0 {
            let [dx, dy] = [0, 1].map(|i| (to[i] - from[i]) / length);
            let back = |by: f64, aside: f64| [to[0] - by * dx + aside * dy, to[1] - by * dy - aside * dx];
            self.sheet.stroke(vec![from, back(6.0, 0.0)], pen);
            self.sheet.fill(vec![to, back(9.0, 4.0), back(9.0, -4.0)], pen);
        }
    }

    fn card(&mut self, mark: &Mark, extent: Rect) {
        let pen = Pen::of(mark);
        self.sheet.fill(extent.corners(), pen.faded(0.1));
        let outline = extent.corners().into_iter().cycle().take(5);
        self.sheet.stroke(outline.collect(), Pen { size: 1.2, ..pen });
        let (title, body) = mark.label.split_once('\n').unwrap_or((&mark.label, ""));
        let set = |size: f64| -> Vec<(String, Pen)> {
            let pens = [Pen { size, ..pen }.bold(), Pen { size, ink: Ink::Text, bold: false, ..pen }];
            let lines = |(text, pen): (&str, Pen)| {
                pen.wrap(text, extent.width() - 10.0).into_iter().map(move |line| (line, pen))
            };
            [title, body].into_iter().zip(pens).flat_map(lines).collect()
        };
        let fits = |size: &f64| LEADING * size * set(*size).len() as f64 <= extent.height() - 4.0;
        let size = [mark.size, mark.size - 1.0].into_iter().find(fits).unwrap_or(mark.size - 2.0);
        let (lines, [x, y]) = (set(size), extent.centre());
        for (index, (line, pen)) in lines.iter().enumerate() {
            let down = LEADING * size * (index as f64 - (lines.len() - 1) as f64 / 2.0);
            self.sheet.text(line, [x, y + down], Align::Centre, *pen);
        }
    }
}
