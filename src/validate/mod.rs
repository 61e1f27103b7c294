//! The one loop over splits and, under it, the fast paths that it picks. Each is tested against the loop.

mod candidates;
mod folds;
mod grid;
mod held_out;
pub mod incremental;
pub mod path;
pub mod simd;
mod tuned;

pub use candidates::{Candidates, Scores};
pub use folds::Folds;
pub use grid::{Edge, Grid};
pub use held_out::{HeldOut, cross_predict, split_in_folds};
pub use tuned::Tuned;

use crate::learner::cost::{CALL, STEP};
use crate::learner::{Algorithm, Fallible, Learner, Theory};
use crate::metric::Loss;
use crate::problem::{Hypothesis, Problem, TrueError};
use crate::random::{Purpose, Stream};
use crate::resample::{EqualFolds, Split, Splits};
use crate::sample::{Sample, Subset, add_scaled};
use incremental::Incremental;

/// A learner with the loss that it is judged by.
pub struct Validator {
    pub algorithm: Algorithm,
    pub learner: Box<dyn Learner>,
    pub loss: Loss,
    /// The latest fit.
    pub hypothesis: Hypothesis,
    /// The predictions of the latest splits.
    pub held_out: HeldOut,
    /// Those of the latest `losses_on`.
    pub predictions: Vec<f64>,
    /// The losses of whichever of the two came last.
    pub losses: Vec<f64>,
    /// What a randomised learner draws from.
    pub stream: Stream,
    pub incremental: Option<Box<dyn Incremental>>,
}

impl Validator {
    pub fn new(algorithm: Algorithm, learner: Box<dyn Learner>, loss: Loss) -> Self {
        let (hypothesis, held_out, predictions, losses, incremental) = Default::default();
        let stream = Stream::new(0, 0, Purpose::Fitting);
        Self { algorithm, learner, loss, hypothesis, held_out, predictions, losses, stream, incremental }
    }

    /// Starts on a trial's sample. Call it again whenever the sample changes.
    pub fn prepare(&mut self, sample: &Sample, seed: u64, trial: u64) {
        self.stream = Stream::new(seed, trial, Purpose::Fitting);
        self.learner.prepare(sample);
    }

    /// Fits part of the prepared sample, or `all()` of it.
    pub fn fit(&mut self, train: Subset) -> Fallible<&Hypothesis> {
        self.learner.fit(train, &mut self.stream, &mut self.hypothesis)?;
        Ok(&self.hypothesis)
    }

    /// The latest fit's loss on each of any examples.
    pub fn losses_on(&mut self, examples: &Sample) -> &[f64] {
        self.hypothesis.predict_examples(examples, &mut self.predictions);
        self.loss.of_each(&self.predictions, &examples.y, &mut self.losses);
        &self.losses
    }

    /// Cross-validates the prepared sample, and gives the loss of each row of `held_out`.
    pub fn score<'a>(
        &mut self,
        sample: &'a Sample,
        splits: impl IntoIterator<Item = Split<'a>>,
    ) -> Fallible<&[f64]> {
        self.score_visiting(sample, &mut splits.into_iter(), &mut |_| ())
    }

    /// The same, with each fit shown to `visit`.
    #[inline(never)]
    pub fn score_visiting<'a>(
        &mut self,
        sample: &'a Sample,
        splits: &mut dyn Iterator<Item = Split<'a>>,
        visit: &mut dyn FnMut(&Hypothesis),
    ) -> Fallible<&[f64]> {
        let Self { learner, stream, hypothesis, held_out, .. } = self;
        cross_predict(&mut **learner, sample, splits, stream, hypothesis, held_out, &mut |_, fit| {
            visit(fit)
        })?;
        self.held_out.losses(self.loss, &mut self.losses);
        Ok(&self.losses)
    }

    /// Each fold's score and its fit's true error.
    pub fn validate(
        &mut self,
        problem: &dyn Problem,
        sample: &Sample,
        splits: &Splits,
        folds: &mut Folds,
    ) -> Fallible {
        folds.start(sample.len());
        let (undrawn, loss) = (problem.undrawn(sample), self.loss);
        self.learner.expect(&|| undrawn.clone().or_else(|| problem.integration_points()));
        // On each undrawn row, the mean loss of all the fits.
        let mut mean_losses = vec![0.0; undrawn.as_ref().map_or(0, Sample::len)];
        self.score_visiting(sample, &mut splits.iter(), &mut |fit| {
            let Some(undrawn) = &undrawn else {
                return folds.truths.push(problem.true_error(fit, loss, sample));
            };
            let losses = fit.losses(undrawn, loss);
            add_scaled(&mut mean_losses, 1.0 / splits.len() as f64, &losses);
            folds.truths.push(TrueError::of_losses(&losses));
        })?;
        self.held_out
            .rows
            .iter()
            .zip(&self.losses)
            .for_each(|(&row, &loss)| folds.losses[row as usize] = loss);
        folds.scores.extend(self.held_out.fold_means(&self.losses));
        if undrawn.is_some() {
            folds.mean_truth_variance = TrueError::of_losses(&mean_losses).variance;
        }
        Ok(())
    }

    /// The same for a new sample, with the refit's true error too, by a fast path if there is one.
    pub fn cross_validate(
        &mut self,
        problem: &dyn Problem,
        sample: &Sample,
        splits: &Splits,
        [seed, trial]: [u64; 2],
        folds: &mut Folds,
    ) -> Fallible {
        if !self.incremental.as_mut().is_some_and(|fast| fast.cross_validate(problem, sample, splits, folds))
        {
            self.prepare(sample, seed, trial);
            self.validate(problem, sample, splits, folds)?;
            self.fit(sample.all())?;
            folds.refit = problem.true_error(&self.hypothesis, self.loss, sample);
        }
        Ok(())
    }

    /// What theory says of a fit to so many examples.
    pub fn theory(&self, problem: &dyn Problem, training: usize) -> Theory {
        self.learner.theory(problem, EqualFolds { k: training.max(1) + 1, n: 1 })
    }

    /// Nominal nanoseconds to prepare `examples`.
    pub fn preparing_cost(&self, examples: usize) -> f64 {
        self.learner.cost(examples as f64, 0.0).preparing
    }

    /// The same to fit all but `held_out` of them, and score those.
    pub fn split_cost(&self, examples: usize, held_out: usize) -> f64 {
        let cost = self.learner.cost(examples as f64, held_out as f64);
        CALL + cost.fitting + held_out as f64 * (cost.predicting + 2.0 * STEP)
    }

    /// The same for k folds.
    pub fn round_cost(&self, examples: usize, k: usize) -> f64 {
        k as f64 * self.split_cost(examples, examples / k)
    }

    /// The same for one fit's true error.
    pub fn truth_cost(&self, problem: &dyn Problem, examples: usize) -> f64 {
        let cost = self.learner.cost(examples as f64, 0.0);
        problem.rows().map_or(cost.integrating, |rows| rows as f64 * (cost.predicting + 2.0 * STEP))
    }

    /// The same for `cross_validate` with k folds.
    pub fn cross_validation_cost(&self, problem: &dyn Problem, examples: usize, k: usize) -> f64 {
        let each = self.split_cost(examples, examples / k) + self.truth_cost(problem, examples);
        let plain = || self.preparing_cost(examples) + (k + 1) as f64 * each;
        self.incremental.as_ref().map_or_else(plain, |fast| fast.cost(problem, examples as f64, k as f64))
    }
}
