//! The labels of stacked layers, and of points on them. A label stands inside its layer, or else above the stack.

use super::sheet::{Item, Pen};
use super::text::{LEADING, TYPE};
use super::{Frame, Rect, Sheet};
use crate::figure::chart::{Align, Mark, Panel, Shape, Xy};

/// Pixels between a label and anything else.
const CLEARANCE: f64 = 4.0;
/// Places across the plot at which a label is tried.
const PLACES: usize = 60;

/// A vertical slice of a layer, in pixels.
struct Slice {
    x: f64,
    top: f64,
    bottom: f64,
}

/// The first line of a label is its heading.
type Lines<'a> = [(&'a str, Pen)];

/// Call it once the panel's other text is on the sheet.
pub fn draw_labels(panel: &Panel, frame: &Frame, sheet: &mut Sheet) {
    let (plot, pixel) = (frame.plot, |point: &Xy| frame.plot.nearest(frame.pixel(*point)));
    let slices = |mark: &Mark| {
        let Shape::Layer([lower, upper]) = &mark.shape else { return None };
        let slice =
            |(lower, upper)| Slice { x: pixel(lower)[0], top: pixel(upper)[1], bottom: pixel(lower)[1] };
        Some(lower.iter().zip(upper).map(slice).collect::<Vec<_>>())
    };
    let Some(stack) = panel.marks.iter().rev().find_map(slices) else { return };
    for mark in panel.marks.iter().rev().filter(|mark| !mark.label.is_empty()) {
        let pens = [Pen { size: TYPE + 2.0, ..Pen::text(mark.ink).bold() }, Pen::text(mark.ink)];
        let lines: Vec<_> = mark.label.lines().zip(pens).collect();
        if let Shape::Callout(at) = &mark.shape {
            write_above(&stack, pixel(at), &lines, plot, sheet);
        } else if let Some(own) = slices(mark) {
            // At last the heading stands alone, and the blank above and below its letters may leave the layer.
            let attempts = [(lines.len(), CLEARANCE), (1, CLEARANCE), (1, -2.0 * CLEARANCE)];
            let is_inside = attempts
                .into_iter()
                .any(|(count, spare)| write_inside(&own, &lines[..count], spare, plot, sheet));
            let thickest = own.iter().max_by(|a, b| (a.bottom - a.top).total_cmp(&(b.bottom - b.top)));
            if let Some(slice) = thickest.filter(|_| !is_inside) {
                write_above(&stack, [slice.x, (slice.top + slice.bottom) / 2.0], &lines[..1], plot, sheet);
            }
        }
    }
}

/// Writes the lines in the free place that is nearest to x, and to y if that is given. `top_of` is given the slices that a place would cover
/// and its height, and says where its top would be, if it can stand there.
fn write_near(
    (x, y): (f64, Option<f64>),
    slices: &[Slice],
    lines: &Lines,
    plot: Rect,
    sheet: &mut Sheet,
    top_of: &dyn Fn(&[Slice], f64) -> Option<f64>,
) -> Option<Rect> {
    let width = lines.iter().map(|(text, pen)| pen.width_of(text)).fold(0.0, f64::max);
    let height: f64 = lines.iter().map(|line| LEADING * line.1.size).sum();
    let (start, slack) = (plot.left + 2.0 * CLEARANCE, plot.width() - width - 4.0 * CLEARANCE);
    let place = |step: usize| {
        let left = start + slack.max(0.0) * step as f64 / PLACES as f64;
        let [from, to] =
            [left - CLEARANCE, left + width + CLEARANCE].map(|x| slices.partition_point(|it| it.x < x));
        let top = top_of(&slices[from..to], height)?;
        let place = Rect { left, right: left + width, top, bottom: top + height };
        let covers =
            |item: &Item| matches!(item, Item::Text { extent, .. } if extent.meets(&place.grown(CLEARANCE)));
        sheet.items.iter().all(|item| !covers(&item.0)).then_some(place)
    };
    let distance =
        |place: &Rect| libm::hypot(place.centre()[0] - x, y.map_or(0.0, |y| 2.0 * (place.centre()[1] - y)));
    let place = (0..=PLACES).filter_map(place).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let mut top = place.top;
    for (text, pen) in lines {
        sheet.text(text, [place.centre()[0], top + 0.5 * LEADING * pen.size], Align::Centre, *pen);
        top += LEADING * pen.size;
    }
    Some(place)
}

/// As near to the layer's centre of area as the lines fit with `spare` pixels of height. False if they fit nowhere.
fn write_inside(layer: &[Slice], lines: &Lines, spare: f64, plot: Rect, sheet: &mut Sheet) -> bool {
    let sum = |of: fn(&Slice) -> f64| layer.iter().map(|it| (it.bottom - it.top) * of(it)).sum::<f64>();
    let centre = sum(|it| it.x) / sum(|_| 1.0);
    let top_of = |covered: &[Slice], height: f64| {
        let (top, bottom) = covered
            .iter()
            .fold((plot.top, plot.bottom), |ends, it| (ends.0.max(it.top), ends.1.min(it.bottom)));
        (bottom - top >= height + spare).then_some((top + bottom - height) / 2.0)
    };
    write_near((centre, None), layer, lines, plot, sheet, &top_of).is_some()
}

/// With a line that leads to `point`.
fn write_above(stack: &[Slice], point: Xy, lines: &Lines, plot: Rect, sheet: &mut Sheet) {
    let top_of = |covered: &[Slice], height: f64| {
        let bottom =
            covered.iter().map(|it| it.top - 3.0 * CLEARANCE).fold(point[1] - 8.0 * CLEARANCE, f64::min);
        Some(bottom - height).filter(|&top| top >= plot.top)
    };
    if let Some(place) = write_near((point[0], Some(point[1])), stack, lines, plot, sheet, &top_of) {
        let start = [place.grown(-2.0 * CLEARANCE).nearest(point)[0], place.bottom + 2.0];
        sheet.stroke(vec![start, point], Pen::line(lines[0].1.ink, 1.0));
    }
}
