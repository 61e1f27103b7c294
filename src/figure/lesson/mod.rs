//! What the figures of the lessons share.

pub mod sketchbook;
pub mod turns;

use super::chart::{Figure, Panel};
use super::{Action, Context};

pub const AGAIN: Action = Action { name: "next", label: "Play again" };

fn is_wide(context: &Context) -> bool {
    context.width > 1.15 * context.height
}

/// Two panels side by side, or on a phone one above the other.
pub fn pair(context: &Context, panels: [(f64, Panel); 2], summary: String) -> Figure {
    (if is_wide(context) { Figure::beside } else { Figure::stacked })(panels.into(), summary)
}

/// Whose turn it is of `count`, and how far through it. At rest the last has just finished.
pub fn turn(phase: f64, count: usize) -> (usize, f64) {
    let position = (phase / 0.9).min(1.0) * count as f64;
    let index = (position as usize).min(count - 1);
    (index, position - index as f64)
}
