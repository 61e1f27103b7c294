//! Choosing each axis's range, and holding it still while results stream.

use super::frame::Span;
use crate::figure::chart::{Axis, Panel, Scale, Shape};
use crate::tally::{Estimate, sort_numbers};

/// A range is kept while the data fill at least this share of it.
const FULL_ENOUGH: f64 = 0.72;
/// An unreliable point this many times its curve's median may run off the top.
const SPIKE: f64 = 1e4;

/// The ranges last drawn, for each panel.
#[derive(Default)]
pub struct Steadiness(Vec<[Option<(String, Span)>; 2]>);

impl Steadiness {
    pub(super) fn ranges(&mut self, index: usize, panel: &Panel) -> [Span; 2] {
        self.0.resize(self.0.len().max(index + 1), [None, None]);
        let values = extents(panel);
        [0, 1].map(|side| {
            let (axis, memory) = ([&panel.x, &panel.y][side], &mut self.0[index][side]);
            let last = memory.as_ref().filter(|last| last.0 == axis.label).map(|last| last.1);
            let span = fitted(axis, &values[side], last);
            *memory = Some((axis.label.clone(), span));
            span
        })
    }
}

fn fitted(axis: &Axis, values: &[f64], last: Option<Span>) -> Span {
    let log = axis.scale == Scale::Log;
    let at = |value: f64| Span::transformed(value, log);
    if let Scale::Rows(names) = &axis.scale {
        return Span { low: names.len().max(1) as f64 - 0.5, high: -0.5, log };
    }
    if let Some((low, high)) = axis.range.filter(|&(low, high)| (at(high) - at(low)).is_normal()) {
        return Span { low: at(low), high: at(high), log };
    }
    let shown =
        values.iter().chain(&axis.includes).map(|&value| at(value)).filter(|value| value.abs() < 1e300);
    let (low, high) =
        shown.fold((f64::INFINITY, f64::NEG_INFINITY), |ends, v| (ends.0.min(v), ends.1.max(v)));
    let last = last.filter(|last| last.log == log);
    if low > high {
        return last.unwrap_or(Span { low: 0.0, high: 1.0, log });
    }
    let least = if log { 0.1 } else { 1e-3 * low.abs().max(high.abs()) };
    let length = Some((high - low).max(least)).filter(|length| length.is_normal()).unwrap_or(1.0);
    // An axis of given ticks, such as a sweep's, does not change as results come.
    let given = !axis.ticks.is_empty();
    let holds =
        |last: &Span| last.low <= low && high <= last.high && length >= FULL_ENOUGH * (last.high - last.low);
    last.filter(|last| !given && holds(last)).unwrap_or_else(|| {
        let margin = (length - (high - low)) / 2.0 + length * if given { 0.025 } else { 0.07 };
        let rests_on_zero = !log && low == 0.0 && !given;
        Span { low: if rests_on_zero { 0.0 } else { low - margin }, high: high + margin, log }
    })
}

/// The value, and its interval unless that is too wide to be worth the room.
fn reach(estimate: &Estimate, from: f64) -> impl Iterator<Item = f64> {
    let narrow = estimate.pair().is_some_and(|(value, se)| se < 0.2 * value.abs());
    let ends = estimate.interval().filter(|_| narrow).into_iter().flat_map(<[f64; 2]>::from);
    estimate.position().into_iter().chain(ends).map(move |value| from + value)
}

/// The values that x and y must hold.
fn extents(panel: &Panel) -> [Vec<f64>; 2] {
    let (mut xs, mut ys) = (Vec::new(), Vec::new());
    for mark in panel.marks.iter().filter(|mark| !mark.loose) {
        let points = match &mark.shape {
            Shape::Line(points) | Shape::Area(points) | Shape::Dots(points) | Shape::Rings(points) => {
                &points[..]
            }
            Shape::Block(points) | Shape::Card(points) | Shape::Arrow(points) => points,
            _ => &[],
        };
        xs.extend(points.iter().map(|point| point[0]));
        ys.extend(points.iter().map(|point| point[1]));
        match &mark.shape {
            Shape::Curve(points) => {
                xs.extend(points.iter().map(|point| point.0));
                let mut sizes: Vec<f64> = points.iter().filter_map(|point| point.1.position()).collect();
                sort_numbers(&mut sizes);
                let ceiling = SPIKE
                    * sizes.get(sizes.len() / 2).filter(|&&median| median > 0.0).unwrap_or(&f64::INFINITY);
                for (_, estimate) in points {
                    let limit = if estimate.remark().is_some() { ceiling } else { f64::INFINITY };
                    ys.extend(reach(estimate, 0.0).map(|y| y.min(limit)));
                }
            }
            Shape::Bar { from, estimate, .. } => xs.extend(reach(estimate, *from).chain([*from])),
            Shape::Point { estimate, .. } => xs.extend(reach(estimate, 0.0)),
            Shape::Level(y) => ys.push(*y),
            Shape::Upright(x) => xs.push(*x),
            _ => {}
        }
    }
    [xs, ys]
}
