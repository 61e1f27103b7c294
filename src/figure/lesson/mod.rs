//! Figures that only the lessons show. Each makes one point, and gives no later one away.

mod choices;
mod decay;
mod degrees;
mod new_points;
mod piles;
mod redraw;
mod rungs;
mod sketchbook;
mod turns;

use super::chart::{Figure, Panel};
use super::{Action, Context, FigureKind};

const AGAIN: Action = Action { name: "next", label: "Play again" };

pub fn of_splits() -> [FigureKind; 4] {
    [new_points::kind(), turns::holdouts(), turns::folds(), piles::kind()]
}

pub fn of_tuning() -> [FigureKind; 5] {
    [degrees::choice(), degrees::winner(), turns::nesting(), choices::winners(), choices::best_score()]
}

pub fn of_stability() -> impl Iterator<Item = FigureKind> {
    [redraw::kind(), decay::kind()].into_iter().chain(rungs::kinds())
}

fn is_wide(context: &Context) -> bool {
    context.width > 1.15 * context.height
}

/// Two panels side by side, or on a phone one above the other.
fn pair(context: &Context, panels: [(f64, Panel); 2], summary: String) -> Figure {
    (if is_wide(context) { Figure::beside } else { Figure::stacked })(panels.into(), summary)
}

/// Whose turn it is of `count`, and how far through it. At rest the last has just finished.
fn turn(phase: f64, count: usize) -> (usize, f64) {
    let position = (phase / 0.9).min(1.0) * count as f64;
    let index = (position as usize).min(count - 1);
    (index, position - index as f64)
}
