//! Ridge regression of low degree on the curve, with four trials in the SIMD lanes.
//!
//! Single precision is enough because nothing large is ever subtracted. Fits are measured from h°, the
//! fit to infinitely many examples, and sums from their expectations. The penalty λ‖w‖² equals λ·E[h²],
//! so it acts as λN further examples, spread evenly.

use super::chebyshev::{MAX_WIDTH, Sums};
use super::residuals::{Residuals, lane_of};
use super::{SimdTrials, Streams, replacement_seed};
use crate::problem::TrueError;
use crate::problem::curve::Curve;
use crate::random::lanes::{LANES, LaneStream};
use crate::resample::EqualFolds;
use crate::sample::Sample;
use crate::validate::Folds;
use std::array::from_fn;
use wide::f32x4;

/// Sums restart after this many examples, so that rounding does not grow with n.
const CHUNK: usize = 64;
/// With more folds, their sums would take megabytes.
const MOST_FOLDS: usize = 4096;
/// Each λ with the examples, in units of the squared width, that keep every system well conditioned.
const WELL_CONDITIONED: [(f64, usize); 3] = [(0.01, 0), (0.001, 2), (0.0, 8)];

pub fn polynomial_ridge(
    width: usize,
    lambda: f64,
    curve: &Curve,
    sizes: EqualFolds,
) -> Option<Box<dyn SimdTrials>> {
    let well_conditioned = WELL_CONDITIONED
        .iter()
        .any(|&(least, examples)| lambda >= least && sizes.training() >= examples * width * width);
    // Without either, the error rate is a tiny truncation error, which deserves every digit.
    let has_losses = curve.noise.deviation.max(lambda * curve.truth.bound()) >= 1e-3 * curve.truth.bound();
    if !well_conditioned || !has_losses || sizes.k > MOST_FOLDS || width > MAX_WIDTH {
        return None;
    }
    let residuals = Residuals::new(width, lambda, curve)?;
    macro_rules! widths {
        ($($width:literal)*) => {
            match width {
                $($width => Some(Box::new(LaneRidge::<$width, { 2 * $width - 1 }>::new(residuals, lambda, sizes))),)*
                _ => None,
            }
        };
    }
    widths!(1 2 3 4 5 6 7 8 9)
}

/// Remembers which group of four has its results at hand.
#[derive(Default)]
struct Cursor {
    streams: Streams,
    at_hand: Option<(u64, u64)>,
}

impl Cursor {
    /// The stream of a trial's group, unless that is the group at hand.
    #[inline]
    fn enter(&mut self, seed: u64, trial: u64) -> Option<LaneStream> {
        let group = trial / LANES as u64;
        (self.at_hand.replace((seed, group)) != Some((seed, group))).then(|| self.streams.of(seed, group))
    }
}

struct LaneRidge<const W: usize, const L: usize> {
    residuals: Residuals,
    lambda: f64,
    sizes: EqualFolds,
    /// The sums that one example gives on average.
    expected: Sums<W, L>,
    chunk: [[f32x4; 2]; CHUNK],
    fold_sums: Vec<Sums<W, L>>,
    trials: Cursor,
    /// For each fold, n·gen_i and the error rate beyond that of h°.
    fold_results: Vec<[f32x4; 2]>,
    refit_excess: f32x4,
    replacements: Cursor,
    stabilities: [f32x4; 2],
}

impl<const W: usize, const L: usize> LaneRidge<W, L> {
    fn new(residuals: Residuals, lambda: f64, sizes: EqualFolds) -> Self {
        let expected = Sums {
            plain: from_fn(|l| residuals.expectations(l)[0]),
            weighted: from_fn(|j| residuals.expectations(j)[1]),
            squares: f32x4::splat(residuals.error_rate as f32),
        };
        let (fold_sums, trials, fold_results, refit_excess, replacements, stabilities) = Default::default();
        let chunk = [[f32x4::ZERO; 2]; CHUNK];
        Self {
            residuals,
            lambda,
            sizes,
            expected,
            chunk,
            fold_sums,
            trials,
            fold_results,
            refit_excess,
            replacements,
            stabilities,
        }
    }

    /// Draws examples, and returns their sums less what was expected.
    #[inline(never)]
    fn surplus(&mut self, stream: &mut LaneStream, count: usize) -> Sums<W, L> {
        let examples = &mut self.chunk[..count.min(CHUNK)];
        self.residuals.draw(stream, examples);
        let drawn = f32x4::splat(examples.len() as f32);
        Sums::of(examples).zip(&self.expected, |sum, mean| sum - drawn * mean)
    }

    #[inline(always)]
    fn surplus_of_many(&mut self, stream: &mut LaneStream, count: usize) -> Sums<W, L> {
        let mut sums = self.surplus(stream, count);
        for drawn in (CHUNK..count).step_by(CHUNK) {
            sums = sums.zip(&self.surplus(stream, count - drawn), |a, b| a + b);
        }
        sums
    }

    /// Turns the surplus of `size` examples into their penalised normal equations. The expected part of
    /// the right side is just what the penalty on h° takes away.
    #[inline(always)]
    fn penalised(&self, surplus: &Sums<W, L>, size: usize) -> Sums<W, L> {
        let weight = f32x4::splat((size as f64 * (1.0 + self.lambda)) as f32);
        Sums { plain: from_fn(|l| surplus.plain[l] + weight * self.expected.plain[l]), ..*surplus }
    }

    fn cross_validate_group(&mut self, mut stream: LaneStream) {
        let mut total = Sums::ZERO;
        self.fold_sums.clear();
        for _ in 0..self.sizes.k {
            let sums = self.surplus_of_many(&mut stream, self.sizes.n);
            total = total.zip(&sums, |a, b| a + b);
            self.fold_sums.push(sums);
        }
        self.refit_excess = self.expected.excess_loss(&self.penalised(&total, self.sizes.total()).solve());
        let total = self.penalised(&total, self.sizes.training());
        self.fold_results.clear();
        for sums in &self.fold_sums {
            let weights = total.zip(sums, |all, own| all - own).solve();
            self.fold_results
                .push([sums.excess_loss(&weights) + sums.squares, self.expected.excess_loss(&weights)]);
        }
    }

    fn replace_group(&mut self, mut stream: LaneStream) {
        let size = self.sizes.training();
        let singles = [(); 2].map(|()| self.surplus(&mut stream, 1));
        let shared = self.surplus_of_many(&mut stream, size - 1);
        let shared = self.penalised(&shared, size);
        let [a, b] = singles.map(|single| shared.zip(&single, |a, b| a + b).solve());
        self.stabilities = self.residuals.stabilities(&a, &b);
    }
}

impl<const W: usize, const L: usize> SimdTrials for LaneRidge<W, L> {
    fn cost(&self) -> f64 {
        50.0 + (self.sizes.total() * (W + 3)) as f64 * 0.4 + (self.sizes.k * (W * W + 10)) as f64
    }

    fn cross_validate(&mut self, seed: u64, trial: u64, folds: &mut Folds) {
        if let Some(stream) = self.trials.enter(seed, trial) {
            self.cross_validate_group(stream);
        }
        let (base, share) = (self.residuals.error_rate, 1.0 / self.sizes.n as f64);
        folds.refit = TrueError::exactly(base + lane_of(&self.refit_excess, trial));
        folds.resize(self.sizes.k);
        for ((score, truth), [surplus, excess]) in
            folds.scores.iter_mut().zip(&mut folds.truths).zip(&self.fold_results)
        {
            *truth = TrueError::exactly(base + lane_of(excess, trial));
            *score = truth.rate + share * lane_of(surplus, trial);
        }
    }

    fn examples(&mut self, seed: u64, trial: u64, sample: &mut Sample) {
        self.residuals.examples(seed, trial, self.sizes.total(), sample);
    }

    fn stabilities(&mut self, seed: u64, index: u64) -> [f64; 2] {
        if let Some(stream) = self.replacements.enter(replacement_seed(seed), index) {
            self.replace_group(stream);
        }
        self.stabilities.map(|lanes| lane_of(&lanes, index).max(0.0))
    }

    #[cfg(test)]
    fn replacement_examples(&mut self, seed: u64, index: u64, sample: &mut Sample) {
        self.residuals.examples(replacement_seed(seed), index, self.sizes.training() + 1, sample);
    }
}
