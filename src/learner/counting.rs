//! Learners that see only how many examples fall in each of some cells. Those left out are subtracted.

use super::cost::{CALL, STEP};
use super::{Cost, Fallible, Learner, Theory};
use crate::problem::{Hypothesis, Problem};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Indices, Sample, Subset};

pub trait FromCounts {
    fn cells(&self) -> usize;

    fn cell(&self, x: f64, y: f64) -> usize;

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis);

    /// Nominal nanoseconds that a fit spends on each cell.
    fn cell_cost(&self) -> f64 {
        STEP
    }

    fn theory(&self, _problem: &dyn Problem, _folds: EqualFolds) -> Theory {
        Theory::bounded(1.0)
    }
}

struct Counting {
    rule: Box<dyn FromCounts>,
    /// Each example's cell.
    cells: Vec<usize>,
    totals: Vec<i32>,
    counts: Vec<i32>,
}

pub fn counting(rule: impl FromCounts + 'static) -> Box<dyn Learner> {
    let (cells, totals, counts) = Default::default();
    Box::new(Counting { rule: Box::new(rule), cells, totals, counts })
}

impl Learner for Counting {
    fn prepare(&mut self, sample: &Sample) {
        self.cells.clear();
        self.cells.extend(sample.x.iter().zip(&sample.y).map(|(&x, &y)| self.rule.cell(x, y)));
        self.totals.clear();
        self.totals.resize(self.rule.cells(), 0);
        self.cells.iter().for_each(|&cell| self.totals[cell] += 1);
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.counts.clone_from(&self.totals);
        let (rows, change) = match train.indices {
            Indices::AllBut(left_out) => (left_out, -1),
            Indices::Listed(rows) => {
                self.counts.fill(0);
                (rows, 1)
            }
        };
        rows.iter().for_each(|&row| self.counts[self.cells[row as usize]] += change);
        self.rule.fit(&self.counts, hypothesis);
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let cells = self.rule.cells() as f64;
        let fitting = CALL + STEP * left_out + self.rule.cell_cost() * cells;
        Cost { preparing: 3.0 * STEP * examples, fitting, predicting: 3.0 * STEP, integrating: STEP * cells }
    }

    fn theory(&self, problem: &dyn Problem, folds: EqualFolds) -> Theory {
        self.rule.theory(problem, folds)
    }
}

/// The thresholds 0, 1/size, …, 1, each of which predicts 1 to its right.
#[derive(Clone, Copy)]
pub struct ThresholdGrid {
    pub size: usize,
}

impl ThresholdGrid {
    /// A cell is a label and the number of thresholds below x.
    pub fn cells(self) -> usize {
        2 * (self.size + 1)
    }

    pub fn cell(self, x: f64, y: f64) -> usize {
        let below = ((x * self.size as f64).ceil() as usize).min(self.size);
        2 * below + usize::from(y > 0.5)
    }

    pub fn threshold(self, index: usize) -> f64 {
        index as f64 / self.size as f64
    }

    /// The training errors of each threshold in turn, up to a constant that they all share.
    pub fn errors(counts: &[i32]) -> impl Iterator<Item = i32> {
        counts.as_chunks::<2>().0.iter().scan(0, |errors, [zeros, ones]| {
            *errors += ones - zeros;
            Some(*errors)
        })
    }
}
