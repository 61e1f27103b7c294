//! Looks a formula over on [−1, 1]: whether it is finite, where it jumps or has a kink, and how far it reaches.

use super::piecewise::{GRID_STEPS, Piecewise, grid_point};
use crate::problem::formula::{Formula, Scratch};
use crate::tally::sort_numbers;

const LARGEST: f64 = 1e9;
const MOST_BREAKS: usize = 500;
/// Breaks that are closer than this are one.
const SAME_PLACE: f64 = 1e-13;
const TOO_QUICK: &str =
    "changes too quickly for its true error to be computed exactly. Use fewer waves or jumps";

pub struct Survey {
    pub pieces: Piecewise,
    /// The x at which it may jump or have a kink.
    pub breaks: Vec<f64>,
    /// The points (x, value) with the lowest and the highest value.
    pub extremes: [(f64, f64); 2],
}

/// Evaluates a formula, and remembers what it has met.
struct Scanner<'a> {
    formula: &'a Formula,
    scratch: Scratch,
    extremes: [(f64, f64); 2],
    undefined_at: Option<f64>,
}

impl Scanner<'_> {
    fn at(&mut self, x: f64) -> f64 {
        let value = self.formula.at(x, &mut self.scratch);
        if !value.is_finite() {
            self.undefined_at.get_or_insert(x);
            return 0.0;
        }
        let [lowest, highest] = &mut self.extremes;
        if value < lowest.1 {
            *lowest = (x, value);
        }
        if value > highest.1 {
            *highest = (x, value);
        }
        value
    }

    fn signs_at(&mut self, x: f64) -> Vec<bool> {
        self.at(x);
        self.scratch.switches.iter().map(|&switch| switch > 0.0).collect()
    }

    /// Where a switch changes its sign, by bisection.
    fn breaks(&mut self) -> Result<Vec<f64>, String> {
        let (mut breaks, mut left) = (Vec::new(), (-1.0, self.signs_at(-1.0)));
        for end in (1..=GRID_STEPS).map(grid_point) {
            let at_end = self.signs_at(end);
            while left.1 != at_end {
                let (mut low, mut high) = (left.0, end);
                // Enough halvings to reach two neighbouring numbers, except very near 0.
                for _ in 0..52 {
                    let middle = 0.5 * (low + high);
                    *if self.signs_at(middle) == left.1 { &mut low } else { &mut high } = middle;
                }
                breaks.push(if low == left.0 { low } else { high });
                left = (high, self.signs_at(high));
                if breaks.len() > MOST_BREAKS {
                    return self.check().and(Err(TOO_QUICK.into()));
                }
            }
            left.0 = end;
        }
        Ok(breaks)
    }

    /// A pole may lie between two neighbouring numbers. The formula then keeps growing on the way there.
    fn look_for_pole(&mut self, x: f64, scale: f64) {
        for side in [-1.0, 1.0].into_iter().filter(|side| (x + side * 1e-7).abs() <= 1.0) {
            let [far, near, nearest] = [1e-7, 1e-10, 1e-13].map(|step| self.at(x + side * step));
            if (nearest - near).abs() > (0.9 * (near - far).abs()).max(1e-6 * scale) {
                self.undefined_at.get_or_insert(x);
            }
        }
    }

    fn check(&self) -> Result<(), String> {
        if let Some(x) = self.undefined_at {
            return Err(format!(
                "must be a finite number for every x from −1 to 1, but at x = {} it is not",
                place(x)
            ));
        }
        match self.extremes.iter().find(|it| it.1.is_finite() && it.1.abs() > LARGEST) {
            Some(&(x, _)) => {
                Err(format!("must stay between −10⁹ and 10⁹, but at x = {} it does not", place(x)))
            }
            None => Ok(()),
        }
    }
}

/// An x, for a message.
pub fn place(x: f64) -> String {
    ((x * 1e4).round() / 1e4 + 0.0).to_string().replace('-', "−")
}

pub fn of(formula: &Formula) -> Result<Survey, String> {
    let extremes = [(0.0, f64::INFINITY), (0.0, f64::NEG_INFINITY)];
    let mut scanner = Scanner { formula, scratch: Scratch::default(), extremes, undefined_at: None };
    let mut grid: Vec<f64> = (0..=GRID_STEPS).map(|index| scanner.at(grid_point(index))).collect();
    scanner.check()?;
    sort_numbers(&mut grid);
    let typical = grid[GRID_STEPS * 3 / 4] - grid[GRID_STEPS / 4];
    let mut breaks = scanner.breaks()?;
    breaks.iter().chain(&[-1.0, 1.0]).for_each(|&x| scanner.look_for_pole(x, typical + 1e-4 * grid[0].abs()));
    scanner.check()?;

    breaks.retain(|x| x.abs() < 1.0 - SAME_PLACE);
    breaks.dedup_by(|next, last| *next - *last < SAME_PLACE);
    let mut edges = [&breaks[..], &formula.knots(), &[-1.0, 1.0]].concat();
    sort_numbers(&mut edges);
    edges.dedup_by(|next, last| *next - *last < SAME_PLACE);
    // The last terms leave room for the rounding of a formula that is far from 0, or that cancels to 0.
    let [(_, low), (_, high)] = scanner.extremes;
    let scale = high - low + 1e-3 * high.abs() + if high - low < 1e-14 { 1e-3 } else { 0.0 };
    let pieces = Piecewise::of(&mut |x| scanner.at(x), &edges, scale);
    scanner.check()?;
    Ok(Survey { pieces: pieces.ok_or(TOO_QUICK)?, breaks, extremes: scanner.extremes })
}
