//! Nearest neighbours on the threshold problem, with sixteen folds in the SIMD lanes.
//!
//! One walk along the sorted examples slides every fold's window of t labels at once, and scores each
//! example by the window to its left. A verdict seldom changes. Only where it does is there a cut to place,
//! an error rate to add to, and a score to mend.

use super::row::{Deal, PADDING, Row};
use super::{SimdTrials, Streams, replacement_seed};
use crate::problem::{Line, Steps, TrueError};
use crate::resample::EqualFolds;
use crate::sample::Sample;
use crate::validate::Folds;
use std::ops::Range;
use wide::i8x16;

const FOLD_LANES: usize = 16;
/// A window's labels are the bits of one byte.
const MOST_NEIGHBOURS: usize = PADDING;
/// With more, refitting only the stretches that each fold touches is as fast.
const MOST_FOLDS: usize = 128;
/// A byte can count the half errors of this many examples.
const CHUNK: usize = 127;

pub fn threshold_votes(t: usize, noise: f64, sizes: EqualFolds) -> Option<Box<dyn SimdTrials>> {
    let (row, changes, fits, trials, replacements) = Default::default();
    let votes = Votes { t, noise, sizes, row, changes, fits, trials, replacements };
    (t <= MOST_NEIGHBOURS && sizes.k <= MOST_FOLDS).then(|| Box::new(votes) as _)
}

/// An example at which some verdicts change. A verdict is twice the chance of saying 1.
#[derive(Clone, Copy, Default)]
struct Change {
    rises: i8x16,
    index: u32,
    lanes: u32,
}

/// One fit's verdict rises by `rise` at `x`.
struct Cut {
    lane: usize,
    x: f64,
    rise: f64,
}

struct Votes {
    t: usize,
    noise: f64,
    sizes: EqualFolds,
    row: Row,
    changes: Vec<Change>,
    fits: [Steps; 2],
    trials: Streams,
    replacements: Streams,
}

/// Lists the changes of the fits without folds `first` to `first + 15`. Returns how many there are, and
/// each fold's half errors.
#[inline(never)]
fn walk(row: &Row, t: usize, first: usize, changes: &mut [Change]) -> (usize, [i32; FOLD_LANES]) {
    let own = i8x16::from_array(std::array::from_fn(|lane| (first + lane) as i8));
    let oldest = i8x16::splat((1u8 << (t - 1)) as i8);
    let [below_half, half] = [t - 1, t].map(|votes| i8x16::splat((votes / 2) as i8));
    // A comparison gives −1 where it holds, so verdicts are kept negated.
    let (mut window, mut votes, mut negated) = (i8x16::ZERO, i8x16::ZERO, i8x16::ZERO);
    let (mut listed, mut index, mut half_errors) = (0, PADDING as u32, [0; FOLD_LANES]);
    for (folds, labels) in row.folds[PADDING..].chunks(CHUNK).zip(row.labels[PADDING..].chunks(CHUNK)) {
        let mut missed = i8x16::ZERO;
        for (&fold, &label) in folds.iter().zip(labels) {
            let (held_out, label) = (i8x16::splat(fold as i8).simd_eq(own), i8x16::splat(label as i8));
            missed += held_out & (negated + label + label).abs();
            votes += !held_out & (label + (window & oldest).simd_eq(oldest));
            window += !held_out & (window + label);
            let next = votes.simd_gt(below_half) + votes.simd_gt(half);
            let lanes = next.simd_eq(negated).to_bitmask() ^ 0xffff;
            // Writing at every example and advancing past only some needs no branch.
            changes[listed] = Change { rises: negated - next, index, lanes };
            (listed, index, negated) = (listed + usize::from(lanes != 0), index + 1, next);
        }
        half_errors
            .iter_mut()
            .zip(missed.to_array())
            .for_each(|(total, missed)| *total += i32::from(missed as u8));
    }
    (listed, half_errors)
}

/// Calls `visit` for each cut of the fits without each of up to 16 `folds`, from left to right.
/// Returns each fold's half errors.
#[inline]
fn cuts(
    row: &Row,
    t: usize,
    folds: Range<usize>,
    changes: &mut Vec<Change>,
    mut visit: impl FnMut(Cut),
) -> [i32; FOLD_LANES] {
    changes.resize(row.folds.len(), Change::default());
    let (first, wanted) = (folds.start, (1 << folds.len()) - 1);
    let (listed, mut half_errors) = walk(row, t, first, changes);
    let scale = 1.0 / row.length;
    for change in &changes[..listed] {
        let (joining, mut lanes) = (change.index as usize, change.lanes & wanted);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % FOLD_LANES;
            lanes &= lanes - 1;
            let (fold, rise) = ((first + lane) as u8, change.rises.as_array()[lane]);
            let (mut leaving, mut kept) = (joining, 0);
            while kept < t {
                leaving -= 1;
                kept += usize::from(row.folds[leaving] != fold);
            }
            let place = (0.5 * (row.places[leaving] + row.places[joining])).max(0.0);
            if joining - leaving > t {
                let passed = (leaving..joining).map(|index| {
                    let beyond = (row.folds[index] == fold) & (row.places[index] > place);
                    i32::from(beyond) * (1 - 2 * i32::from(row.labels[index]))
                });
                half_errors[lane] += i32::from(rise) * passed.sum::<i32>();
            }
            visit(Cut { lane, x: place * scale, rise: f64::from(rise) });
        }
    }
    half_errors
}

impl Votes {
    fn draw_trial(&mut self, seed: u64, trial: u64) {
        let deal = Deal { count: self.sizes.total(), folds: self.sizes.k, size: self.sizes.n };
        self.row.draw(self.trials.of(seed, trial), self.noise, deal);
    }

    fn draw_replacement(&mut self, seed: u64, index: u64) {
        let deal = Deal { count: self.sizes.training() + 1, folds: 2, size: 1 };
        self.row.draw(self.replacements.of(replacement_seed(seed), index), self.noise, deal);
    }
}

impl SimdTrials for Votes {
    fn cost(&self) -> f64 {
        let (fits, examples) = ((self.sizes.k + 1) as f64, self.sizes.total() as f64);
        let changes = 2.0 * self.noise * (1.0 - self.noise) / (self.t as f64).sqrt();
        60.0 + examples * (3.0 + 3.0 * (fits / 16.0).ceil() + 3.0 * fits * changes)
    }

    fn cross_validate(&mut self, seed: u64, trial: u64, folds: &mut Folds) {
        self.draw_trial(seed, trial);
        let (line, k) = (Line::Threshold { noise: self.noise }, self.sizes.k);
        folds.resize(k);
        // No example is in fold k, so that lane holds the fit to them all.
        for first in (0..=k).step_by(FOLD_LANES) {
            let mut error_rates = [line.constant(0.0); FOLD_LANES];
            let lanes = (k + 1 - first).min(FOLD_LANES);
            let add = |cut: Cut| error_rates[cut.lane] += line.crossing(cut.x, 0.0, 0.5 * cut.rise);
            let half_errors = cuts(&self.row, self.t, first..first + lanes, &mut self.changes, add);
            for (fold, lane) in (first..k).zip(0..FOLD_LANES) {
                folds.scores[fold] = f64::from(half_errors[lane]) / (2 * self.sizes.n) as f64;
                folds.truths[fold] = TrueError::exactly(error_rates[lane]);
            }
            folds.refit = TrueError::exactly(error_rates[lanes - 1]);
        }
    }

    fn examples(&mut self, seed: u64, trial: u64, sample: &mut Sample) {
        self.draw_trial(seed, trial);
        self.row.write(sample);
    }

    fn stabilities(&mut self, seed: u64, index: u64) -> [f64; 2] {
        self.draw_replacement(seed, index);
        let fits = &mut self.fits;
        fits.iter_mut().for_each(|fit| fit.start(0.0));
        cuts(&self.row, self.t, 0..2, &mut self.changes, |cut| {
            let fit = &mut fits[cut.lane];
            fit.step(cut.x, fit.values[fit.cuts.len()] + 0.5 * cut.rise);
        });
        // Whatever the label, the losses differ by as much as the predictions.
        let mut beta = 0.0;
        fits[0].differences(&fits[1], (0.0, 1.0), |from, to, a, b| beta += (to - from) * (a - b) * (a - b));
        let [a, b] = fits.each_ref().map(|fit| Line::Threshold { noise: self.noise }.error_rate(fit));
        [beta, (beta - (a - b) * (a - b)).max(0.0)]
    }

    #[cfg(test)]
    fn replacement_examples(&mut self, seed: u64, index: u64, sample: &mut Sample) {
        self.draw_replacement(seed, index);
        self.row.write(sample);
    }
}
