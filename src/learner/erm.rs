//! Empirical risk minimisation over thresholds: predicts 1 for x > θ, with the fewest training errors.

use super::cost::{BRANCH, CALL, SORT, STEP};
use super::counting::{FromCounts, ThresholdGrid, counting};
use super::sorted::SortedSample;
use super::{Cost, Fallible, Learner, LearnerKind, Sklearn, Trait};
use crate::problem::{Domain, Hypothesis, Steps};
use crate::random::Stream;
use crate::sample::{Indices, Sample, Subset, Task};
use crate::scenario::params;

pub static KIND: LearnerKind = LearnerKind {
    name: "erm",
    title: "Best threshold",
    does: "Chooses the threshold on x that makes the fewest errors on the training set. This is called \
           empirical risk minimisation (ERM).",
    theory: "Without noise, Lemma 5 of Kale, Kumar and Vassilvitskii predicts that the effect of one changed example shrinks \
             exponentially as the training set grows, so that the folds are almost independent. The \
             simulation agrees when the thresholds lie on a grid. When any threshold is allowed, the effect \
             shrinks more slowly and the folds stay correlated.",
    domains: &[Domain::Threshold],
    predicts: Task::Classes,
    python: Sklearn::NONE,
    traits: &[Trait::ForPapers],
    keys: |form, _| _ = form.count(params::GRID),
    build: |values, _| match values.count(params::GRID.key) {
        0 => Box::new(AnyThreshold::default()),
        size => counting(GridThreshold(ThresholdGrid { size })),
    },
};

fn predict_one_beyond(threshold: f64, steps: &mut Steps) {
    steps.start(0.0);
    steps.step(threshold, 1.0);
}

/// The midpoint of the leftmost best gap, with 0 and 1 as the ends.
#[derive(Default)]
struct AnyThreshold {
    sorted: SortedSample,
    /// What each place adds to the errors of the gaps past it.
    signs: Vec<i32>,
    copies: Vec<u32>,
    /// For each example: its place, and the best gap up to it and past it, each as its errors and its number.
    around: Vec<(usize, [(i32, usize); 2])>,
}

fn leftmost_best(left: (i32, usize), right: (i32, usize)) -> (i32, usize) {
    if right.0 < left.0 { right } else { left }
}

impl AnyThreshold {
    /// The places on either side of the best gap.
    fn best_of(&mut self, train: Subset) -> [Option<usize>; 2] {
        train.count(&mut self.copies);
        let (mut errors, mut fewest, mut gap) = (0, 0, 0_usize);
        for (place, (&row, &sign)) in self.sorted.origin.iter().zip(&self.signs).enumerate() {
            errors += sign * self.copies[row as usize] as i32;
            (fewest, gap) = if errors < fewest { (errors, place + 1) } else { (fewest, gap) };
        }
        let skipped = self.sorted.origin[gap..].iter().position(|&row| self.copies[row as usize] > 0);
        [gap.checked_sub(1), skipped.map(|skipped| gap + skipped)]
    }

    /// The same for all but one. Leaving an example out changes every gap past it alike.
    fn best_without(&mut self, row: usize) -> [Option<usize>; 2] {
        let (signs, origin) = (&self.signs, &self.sorted.origin);
        if self.around.is_empty() {
            self.around.resize(signs.len(), Default::default());
            let (mut before, mut gap) = ((0, 0), (0, 0));
            for (place, sign) in signs.iter().enumerate() {
                gap = (gap.0 + sign, place + 1);
                self.around[origin[place] as usize] = (place, [before, gap]);
                before = leftmost_best(before, gap);
            }
            let mut after = (i32::MAX, 0);
            for &row in origin.iter().rev() {
                after = leftmost_best(self.around[row as usize].1[1], after);
                self.around[row as usize].1[1] = after;
            }
        }
        let (place, [before, after]) = self.around[row];
        let gap = leftmost_best(before, (after.0 - signs[place], after.1)).1;
        [gap.checked_sub(1 + usize::from(gap == place + 1)), Some(gap + usize::from(gap == place))]
    }
}

impl Learner for AnyThreshold {
    fn prepare(&mut self, sample: &Sample) {
        self.sorted.sort(sample);
        self.signs.clear();
        self.signs.extend(self.sorted.all.y.iter().map(|&y| 2 * i32::from(y > 0.5) - 1));
        self.around.clear();
    }

    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let places = if let Indices::AllBut(&[row]) = train.indices {
            self.best_without(row as usize)
        } else {
            self.best_of(train)
        };
        let [left, right] = places.map(|place| self.sorted.all.x.get(place?));
        predict_one_beyond(0.5 * (left.unwrap_or(&0.0) + right.unwrap_or(&1.0)), hypothesis.steps());
        Ok(())
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        // On the high side: with cheaper folds, β would be measured on fewer trials.
        let fitting = CALL + if left_out == 1.0 { 0.0 } else { 2.0 * STEP * examples };
        Cost { preparing: 2.0 * SORT * examples, fitting, predicting: BRANCH, integrating: STEP }
    }
}

/// The lowest best threshold of a grid.
struct GridThreshold(ThresholdGrid);

impl FromCounts for GridThreshold {
    fn cells(&self) -> usize {
        self.0.cells()
    }

    fn cell(&self, x: f64, y: f64) -> usize {
        self.0.cell(x, y)
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        let best = ThresholdGrid::errors(counts)
            .enumerate()
            .min_by_key(|&(_, errors)| errors)
            .map_or(0, |best| best.0);
        predict_one_beyond(self.0.threshold(best), hypothesis.steps());
    }
}
