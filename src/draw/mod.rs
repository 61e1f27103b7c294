//! A figure onto any plotters backend: first laid out as plain items in pixels, then painted.

#[cfg(any(target_arch = "wasm32", test))]
pub mod changes;
mod fit;
mod frame;
mod layer;
mod legend;
mod marks;
pub mod paint;
mod panel;
mod readouts;
mod sheet;
mod svg;
mod text;

pub use fit::Steadiness;
pub use frame::{Frame, Rect};
pub use sheet::Sheet;
pub use svg::svg;
#[cfg(any(target_arch = "wasm32", test))]
pub use {sheet::Item, svg::NOT_READY};

use crate::figure::chart::Figure;
use panel::PanelLayout;

const GAP_BESIDE: f64 = 22.0;
const GAP_STACKED: f64 = 6.0;

/// Lays a figure out in `room`.
pub fn lay_out(figure: &Figure, room: Rect, steadiness: &mut Steadiness, sheet: &mut Sheet) {
    let room = readouts::draw(&figure.readouts, room, sheet);
    let gaps = (figure.panels.len() - 1) as f64;
    let weights: f64 = figure.panels.iter().map(|panel| panel.0).sum();
    let mut plans = Vec::new();
    let mut left = room.left;
    for (index, (weight, panel)) in figure.panels.iter().enumerate() {
        let share = (room.width() - gaps * GAP_BESIDE) * weight / weights;
        let cell = if figure.beside { Rect { left, right: left + share, ..room } } else { room };
        left += share + GAP_BESIDE;
        plans.push(PanelLayout::new(panel, cell, steadiness.ranges(index, panel)));
    }

    if !figure.beside {
        // Stacked plots line up, and share out what their labels leave.
        let aligned = || plans.iter().filter(|plan| plan.lines_up());
        let left = aligned().map(|plan| plan.plot.left).fold(room.left, f64::max);
        let right = aligned().map(|plan| plan.plot.right).fold(room.right, f64::min);
        let labels: f64 = plans.iter().map(|plan| room.height() - plan.plot.height()).sum();
        let spare = (room.height() - labels - gaps * GAP_STACKED).max(10.0);
        let mut top = room.top;
        for (plan, (weight, _)) in plans.iter_mut().zip(&figure.panels) {
            if plan.lines_up() {
                (plan.plot.left, plan.plot.right) = (left, right);
            }
            top = plan.move_to(top, spare * weight / weights) + GAP_STACKED;
        }
    }
    plans.into_iter().for_each(|plan| plan.draw(sheet));
}
