//! Empirical risk minimisation over thresholds: says 1 for x > θ, with the fewest training errors.

use super::counting::{FromCounts, Grid, counting};
use super::sorting::{FromSorted, sorting};
use super::{LearnerKind, Sizes, Theory};
use crate::problem::{Hypothesis, Loss, Steps};
use crate::scenario::params;

pub static KIND: LearnerKind = LearnerKind {
    name: "erm",
    title: "Best threshold (ERM)",
    does: "Takes the threshold with the fewest training errors, from a grid or from the whole line.",
    theory: "Without noise, Lemma 5 expects β to vanish exponentially and the folds to act as independent. \
             On a grid β does vanish so. On the whole line we measure only 1/N², and a ratio that stays above 1.",
    problems: &[("threshold", |reader, problem, _| match reader.count(params::GRID) {
        0 => sorting(AnyThreshold, problem),
        size => counting(GridThreshold(Grid { size })),
    })],
};

fn say_one_beyond(threshold: f64, steps: &mut Steps) {
    steps.start(0.0);
    steps.step(threshold, 1.0);
}

/// The midpoint of the leftmost best gap, with 0 and 1 as the ends.
struct AnyThreshold;

impl FromSorted for AnyThreshold {
    fn fit(&mut self, x: &[f64], y: &[f64], steps: &mut Steps) {
        let (mut errors, mut fewest, mut best) = (0.0, 0.0, 0);
        for (passed, label) in y.iter().enumerate() {
            errors += 2.0 * label - 1.0;
            if errors < fewest {
                (fewest, best) = (errors, passed + 1);
            }
        }
        let left = if best == 0 { 0.0 } else { x[best - 1] };
        say_one_beyond(0.5 * (left + x.get(best).unwrap_or(&1.0)), steps);
    }

    fn example_cost(&self) -> f64 {
        2.0
    }
}

/// The lowest best threshold of a grid.
struct GridThreshold(Grid);

impl FromCounts for GridThreshold {
    fn cells(&self) -> usize {
        self.0.cells()
    }

    fn cell(&self, x: f64, y: f64) -> usize {
        self.0.cell(x, y)
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        let best =
            Grid::errors(counts).enumerate().min_by_key(|&(_, errors)| errors).map_or(0, |best| best.0);
        say_one_beyond(self.0.threshold(best), hypothesis.steps(Loss::ZeroOne));
    }

    fn theory(&self, _: Sizes) -> Theory {
        Theory::bounded(1.0)
    }
}
