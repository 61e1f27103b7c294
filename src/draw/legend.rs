//! Saying which mark is which: beside each line's end if there is room, or else in a legend under the heading.

use super::sheet::Pen;
use super::text::LINE;
use super::{Frame, Rect, Sheet};
use crate::figure::chart::{Align, Ink, Mark, Panel, Shape};
use crate::tally::sort_by_number;

const ROW: f64 = LINE + 2.0;
const SWATCH: f64 = 22.0;
const LEADER: f64 = 12.0;
const GAP: f64 = 13.0;

enum LegendItem<'a> {
    Heading(&'a str),
    Swatch(&'a Mark),
    Note(&'a str),
}

pub struct Legend<'a> {
    /// Each with its distance from the left and its row.
    above: Vec<(LegendItem<'a>, f64, usize)>,
    beside: Vec<&'a Mark>,
}

fn is_line(mark: &Mark) -> bool {
    matches!(mark.shape, Shape::Curve(_) | Shape::Line(_) | Shape::Level(_))
}

fn words(mark: &Mark) -> &str {
    mark.label.lines().next().unwrap_or("")
}

fn label_width(mark: &Mark) -> f64 {
    Pen::text(mark.ink).bold().width_of(words(mark)).max(Pen::text(mark.ink).width_of(&mark.label))
}

impl<'a> Legend<'a> {
    pub fn new(panel: &'a Panel, width: f64) -> Self {
        let mut named: Vec<&Mark> = Vec::new();
        for mark in &panel.marks {
            let in_place = matches!(
                mark.shape,
                Shape::Text { .. }
                    | Shape::Tip(_)
                    | Shape::Card(_)
                    | Shape::Upright(_)
                    | Shape::Layer(_)
                    | Shape::Callout(_)
            );
            if !in_place && !mark.label.is_empty() && named.iter().all(|other| other.label != mark.label) {
                named.push(mark);
            }
        }
        let needed =
            named.iter().filter(|mark| is_line(mark)).map(|mark| label_width(mark)).fold(0.0, f64::max);
        let direct = !panel.legend && needed + LEADER < 0.3 * width;
        let (beside, listed): (Vec<_>, Vec<_>) = named.into_iter().partition(|mark| direct && is_line(mark));

        let pen = Pen::text(Ink::Text);
        let mut entries = vec![(LegendItem::Heading(&panel.y.label), pen.width_of(&panel.y.label))];
        entries.extend(
            listed.into_iter().map(|mark| (LegendItem::Swatch(mark), SWATCH + pen.width_of(words(mark)))),
        );
        entries.push((LegendItem::Note(&panel.note), pen.width_of(&panel.note)));
        let (mut above, mut x, mut row) = (Vec::new(), 0.0, 0);
        for (entry, length) in entries.into_iter().filter(|entry| entry.1 > 0.0) {
            if x > 0.0 && x + length > width {
                (x, row) = (0.0, row + 1);
            }
            above.push((entry, x, row));
            x += length + GAP;
        }
        Self { above, beside }
    }

    pub fn top_height(&self) -> f64 {
        self.above.last().map_or(0.0, |last| ROW * (last.2 + 1) as f64 + 2.0)
    }

    pub fn side_width(&self) -> f64 {
        self.beside.iter().map(|mark| label_width(mark) + LEADER + 2.0).fold(0.0, f64::max)
    }

    pub fn draw(&self, cell: Rect, frame: &Frame, sheet: &mut Sheet) {
        for (entry, x, row) in &self.above {
            let (x, y) = (cell.left + x, cell.top + ROW * (*row as f64 + 0.5));
            let (text, from, ink) = match entry {
                LegendItem::Heading(text) => (*text, x, Ink::Muted),
                LegendItem::Note(text) => (*text, x, Ink::Text),
                LegendItem::Swatch(mark) => {
                    swatch(mark, x, y, sheet);
                    (words(mark), x + SWATCH, Ink::Text)
                }
            };
            let is_note = matches!(entry, LegendItem::Note(_));
            let (at, align) = if is_note { (cell.right, Align::Right) } else { (from, Align::Left) };
            sheet.text(&Pen::text(ink).shorten(text, cell.right - from), [at, y], align, Pen::text(ink));
        }
        self.draw_beside(frame, sheet);
    }

    fn draw_beside(&self, frame: &Frame, sheet: &mut Sheet) {
        let plot = frame.plot;
        let mut ends: Vec<_> =
            self.beside.iter().filter_map(|&mark| Some((end_of(mark, frame)?, mark))).collect();
        sort_by_number(&mut ends, |end| end.0);
        let all_lines: usize = ends.iter().map(|end| end.1.label.lines().count()).sum();
        let most_lines = if all_lines as f64 * ROW > plot.height() { 1 } else { 2 };
        let heights: Vec<f64> =
            ends.iter().map(|end| LINE * end.1.label.lines().count().min(most_lines) as f64 + 3.0).collect();
        let wishes: Vec<f64> = ends.iter().zip(&heights).map(|(end, height)| end.0 - height / 2.0).collect();
        let tops = spread(&wishes, &heights, plot.top - 4.0, plot.bottom + 4.0);
        for (((end, mark), top), height) in ends.into_iter().zip(tops).zip(heights) {
            let (x, pen) = (plot.right + LEADER, Pen::text(mark.ink));
            let middle = top + height / 2.0;
            if (middle - end).abs() > 4.0 {
                let to = top + 1.5 + LINE / 2.0;
                sheet.stroke(
                    vec![[plot.right + 1.0, end], [x - 2.0, to]],
                    Pen::line(mark.ink, 1.0).faded(0.6),
                );
            }
            for (index, line) in mark.label.lines().take(most_lines).enumerate() {
                let at = [x, top + 1.5 + LINE * (index as f64 + 0.5)];
                sheet.text(line, at, Align::Left, if index == 0 { pen.bold() } else { pen });
            }
        }
    }
}

fn swatch(mark: &Mark, x: f64, y: f64, sheet: &mut Sheet) {
    let pen = Pen { opacity: mark.opacity.max(0.4), ..Pen::of(mark) };
    let centre = [x + SWATCH - 10.0, y];
    match mark.shape {
        Shape::Dots(_) | Shape::Point { .. } => sheet.dot(centre, 4.0, pen),
        Shape::Rings(_) => sheet.ring(centre, 4.0, pen),
        Shape::Area(_) | Shape::Block(_) | Shape::Bar { .. } => {
            sheet.fill(Rect::between([centre[0] - 5.0, y - 5.0], [centre[0] + 5.0, y + 5.0]).corners(), pen);
        }
        _ => sheet.stroke(vec![[x, y], [x + SWATCH - 4.0, y]], pen),
    }
}

/// The height at which a line is last seen.
fn end_of(mark: &Mark, frame: &Frame) -> Option<f64> {
    let last = |heights: &mut dyn DoubleEndedIterator<Item = f64>| {
        heights.map(|y| frame.down(y)).rfind(|y| y.is_finite())
    };
    let end = match &mark.shape {
        Shape::Curve(points) => last(&mut points.iter().filter_map(|point| point.1.position())),
        Shape::Line(points) => last(&mut points.iter().map(|point| point[1])),
        Shape::Level(y) => Some(frame.down(*y)).filter(|&y| frame.plot.holds([frame.plot.left, y])),
        _ => None,
    };
    end.map(|y| frame.plot.nearest([0.0, y])[1])
}

/// Tops for boxes in order, as near their wishes as they can be without overlapping.
fn spread(wishes: &[f64], heights: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    // Runs of touching boxes: the first's index, how many, and the sum of the tops that they wish the run had.
    let mut runs: Vec<(usize, usize, f64)> = Vec::new();
    let height = |run: &(usize, usize, f64)| heights[run.0..][..run.1].iter().sum::<f64>();
    let start = |run: &(usize, usize, f64)| (run.2 / run.1 as f64).min(bottom - height(run)).max(top);
    for (index, &wish) in wishes.iter().enumerate() {
        let mut run = (index, 1, wish);
        while let Some(above) = runs.pop_if(|above| start(above) + height(above) > start(&run)) {
            run = (above.0, above.1 + run.1, above.2 + run.2 - run.1 as f64 * height(&above));
        }
        runs.push(run);
    }
    let tops = |run: &(usize, usize, f64)| {
        (0..run.1).map(|count| start(run) + height(&(run.0, count, 0.0))).collect::<Vec<_>>()
    };
    runs.iter().flat_map(tops).collect()
}
