//! The experiment behind every notion of stability: fit N examples, replace one, and fit again.

use super::CrossValidation;
use crate::learner::Fallible;
use crate::problem::{Gap, Hypothesis, TrueError};
use crate::random::{Purpose, Stream};
use crate::sample::{Indices, Sample};

/// Where the two examples that take each other's place stand among the N + 1. Learners are symmetric, so any would do.
pub const ADDED: usize = 0;
pub const REMOVED: usize = 1;

#[derive(Default)]
pub struct Replacement {
    pub examples: Sample,
    /// The fit with the example that is removed. The validator holds the other.
    pub before: Hypothesis,
    /// The fresh test examples, if the two fits had to be compared on any.
    pub probes: Sample,
}

pub struct Change {
    pub gap: Gap,
    /// The true error rates before and after.
    pub error_rates: [f64; 2],
    /// Where those are means over undrawn rows: the sampling variance of their difference, and the sample variance of
    /// the first fit's losses.
    pub move_variance: f64,
    pub loss_variance: Option<f64>,
}

impl Change {
    /// This trial's terms of β and γ. Centring on an estimated mean takes that mean's variance out of γ, so it is put back.
    pub fn stabilities(&self) -> [f64; 2] {
        let centred = self.gap.mean_square_about(self.error_rates[0] - self.error_rates[1]);
        [self.gap.mean_square, centred + self.move_variance]
    }
}

impl Replacement {
    /// Draws a trial's examples, and returns the stream for what follows.
    pub fn draw(&mut self, model: &CrossValidation, seed: u64, trial: u64) -> Stream {
        let mut stream = Stream::new(seed, trial, Purpose::Replacement);
        model.problem.draw(&mut stream, model.sizes.training() + 1, &mut self.examples);
        stream
    }

    /// Fits before and after the swap. Where the problem cannot compare the two fits exactly, they are
    /// compared on `probes` fresh examples.
    pub fn measure(
        &mut self,
        model: &mut CrossValidation,
        stream: &mut Stream,
        probes: usize,
    ) -> Fallible<Change> {
        let (loss, CrossValidation { validator, problem, .. }) = (model.validator.loss, model);
        validator.prepare(&self.examples, stream.clone().bits(), 0);
        validator.fit(self.examples.subset(Indices::AllBut(&[ADDED as u32])))?;
        std::mem::swap(&mut self.before, &mut validator.hypothesis);
        let after = validator.fit(self.examples.subset(Indices::AllBut(&[REMOVED as u32])))?;
        if let Some(undrawn) = problem.undrawn(&self.examples) {
            let losses = [&self.before, after].map(|fit| fit.losses(&undrawn, loss));
            let truths = losses.each_ref().map(|losses| TrueError::of_losses(losses));
            return Ok(Change {
                gap: Gap::between(&losses[0], &losses[1]),
                error_rates: truths.map(|truth| truth.rate),
                move_variance: TrueError::of_difference(&losses[0], &losses[1]).variance,
                loss_variance: Some(truths[0].variance * undrawn.len() as f64),
            });
        }
        let gap = problem.gap(&self.before, after, loss).unwrap_or_else(|| {
            problem.draw(stream, probes, &mut self.probes);
            Gap::between(&self.before.losses(&self.probes, loss), &after.losses(&self.probes, loss))
        });
        let error_rates = [&self.before, after].map(|fit| problem.error_rate(fit, loss));
        Ok(Change { gap, error_rates, move_variance: 0.0, loss_variance: None })
    }

    /// Nominal nanoseconds to draw and measure.
    pub fn cost(model: &CrossValidation, probes: usize) -> f64 {
        (model.sizes.training() + probes) as f64 * model.problem.draw_cost() + 2.0 * model.fit_cost()
    }
}
