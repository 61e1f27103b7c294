//! Nearest neighbours on the threshold problem, with sixteen folds in the SIMD lanes.
//!
//! One walk along the sorted examples slides every fold's window of t labels at once, and scores each
//! example by the window to its left. A verdict seldom changes. Only where it does is there a cut to place,
//! an error rate to add to, and a score to mend.

use super::sorted::{CodedSample, PADDING};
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
/// A byte holds a fold and a label. With more folds, refitting only the stretches that each touches is as fast.
const MOST_FOLDS: usize = 126;
/// A byte can count the half errors of this many examples.
const CHUNK: usize = 127;

pub fn threshold_votes(t: usize, noise: f64, sizes: EqualFolds) -> Option<Box<dyn SimdTrials>> {
    let (sorted, replaced, fits, trials, replacements) = Default::default();
    let votes = Votes { t, noise, sizes, sorted, replaced, fits, trials, replacements };
    (t <= MOST_NEIGHBOURS && sizes.k <= MOST_FOLDS).then(|| Box::new(votes) as _)
}

/// One fit's verdict, which is twice its chance of saying 1, rises by `rise` at `x`.
struct VoteChange {
    lane: usize,
    x: f64,
    rise: f64,
}

struct Votes {
    t: usize,
    noise: f64,
    sizes: EqualFolds,
    sorted: CodedSample,
    replaced: CodedSample,
    fits: [Steps; 2],
    trials: Streams,
    replacements: Streams,
}

/// For an example's code less that of the first fold: the lane that holds it out, and its label in every lane, as masks.
/// Loading them takes less work than making them.
static MASKS: [[i8x16; 2]; 256] = {
    let (mut masks, mut code) = ([[i8x16::ZERO; 2]; 256], 0);
    while code < masks.len() {
        let mut held_out = [0; FOLD_LANES];
        if code / 2 < FOLD_LANES {
            held_out[code / 2] = -1;
        }
        masks[code] = [i8x16::from_array(held_out), i8x16::from_array([-(code as i8 & 1); FOLD_LANES])];
        code += 1;
    }
    masks
};

/// Calls `visit` for each cut of the fits without each of up to 16 `folds`, from left to right.
/// Returns each fold's half errors.
#[inline(never)]
fn cuts(
    sorted: &CodedSample,
    t: usize,
    folds: Range<usize>,
    mut visit: impl FnMut(VoteChange),
) -> [i32; FOLD_LANES] {
    let (first, wanted) = (folds.start as u8, (1 << folds.len()) - 1);
    let oldest = i8x16::splat((1u8 << (t - 1)) as i8);
    let [below_half, half] = [t - 1, t].map(|votes| i8x16::splat((votes / 2) as i8));
    // A comparison gives −1 where it holds, so verdicts are kept negated.
    let (mut window, mut votes, mut negated) = (i8x16::ZERO, i8x16::ZERO, i8x16::ZERO);
    let mut half_errors = [0; FOLD_LANES];
    for start in (PADDING..sorted.codes.len()).step_by(CHUNK) {
        let end = sorted.codes.len().min(start + CHUNK);
        let (mut codes, mut missed) = (sorted.codes[start..end].iter(), i8x16::ZERO);
        while let Some(next) = codes.find_map(|code| {
            let [held_out, label] = MASKS[usize::from(code.wrapping_sub(2 * first))];
            // This adds the verdict where the label is 0, and 2 minus the verdict where it is 1.
            missed -= held_out & ((negated ^ label) + label);
            votes += !held_out & ((window & oldest).simd_eq(oldest) - label);
            window += !held_out & (window - label);
            let next = votes.simd_gt(below_half) + votes.simd_gt(half);
            (next != negated).then_some(next)
        }) {
            let rises = (negated - next).to_array();
            let mut lanes = !next.simd_eq(negated).to_bitmask() & wanted;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % FOLD_LANES;
                lanes &= lanes - 1;
                let (x, surplus) = place_cut(sorted, t, first + lane as u8, end - codes.len() - 1);
                half_errors[lane] += i32::from(rises[lane]) * surplus;
                visit(VoteChange { lane, x, rise: f64::from(rises[lane]) });
            }
            negated = next;
        }
        for (total, missed) in half_errors.iter_mut().zip(missed.to_array()) {
            *total += i32::from(missed as u8);
        }
    }
    half_errors
}

/// Where example `joining` enters the window of the fit without `fold`. The fold's examples from there to `joining`
/// were scored by the old verdict, so it also returns how many more of them have label 0 than label 1.
#[inline(always)]
fn place_cut(sorted: &CodedSample, t: usize, fold: u8, joining: usize) -> (f64, i32) {
    let (mut leaving, mut kept) = (joining, 0);
    while kept < t {
        leaving -= 1;
        kept += usize::from(sorted.codes[leaving] / 2 != fold);
    }
    let place = (0.5 * (sorted.places[leaving] + sorted.places[joining])).max(0.0);
    let mut surplus = 0;
    if joining - leaving > t {
        for index in leaving..joining {
            let beyond = (sorted.codes[index] / 2 == fold) & (sorted.places[index] > place);
            surplus += i32::from(beyond) * (1 - 2 * i32::from(sorted.codes[index] % 2));
        }
    }
    (place / sorted.length, surplus)
}

impl Votes {
    fn draw_trial(&mut self, seed: u64, trial: u64) {
        self.sorted.draw(self.trials.of(seed, trial), self.noise, self.sizes.total(), self.sizes);
    }

    fn draw_replacement(&mut self, seed: u64, index: u64) {
        let stream = self.replacements.of(replacement_seed(seed), index);
        self.replaced.draw(stream, self.noise, self.sizes.training() + 1, EqualFolds { k: 2, n: 1 });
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
            let add = |cut: VoteChange| error_rates[cut.lane] += line.crossing(cut.x, 0.0, 0.5 * cut.rise);
            let half_errors = cuts(&self.sorted, self.t, first..first + lanes, add);
            for (fold, lane) in (first..k).zip(0..FOLD_LANES) {
                folds.scores[fold] = f64::from(half_errors[lane]) / (2 * self.sizes.n) as f64;
                folds.truths[fold] = TrueError::exactly(error_rates[lane]);
            }
            folds.refit = TrueError::exactly(error_rates[lanes - 1]);
        }
    }

    fn examples(&mut self, seed: u64, trial: u64, sample: &mut Sample) {
        self.draw_trial(seed, trial);
        self.sorted.write(sample);
    }

    fn stabilities(&mut self, seed: u64, index: u64) -> [f64; 2] {
        self.draw_replacement(seed, index);
        let fits = &mut self.fits;
        fits.iter_mut().for_each(|fit| fit.start(0.0));
        cuts(&self.replaced, self.t, 0..2, |cut| {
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
        self.replaced.write(sample);
    }
}
