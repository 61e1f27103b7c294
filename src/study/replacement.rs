//! The experiment behind every notion of stability: fit N examples, replace one, and fit again.

use crate::learner::Model;
use crate::problem::{Gap, Hypothesis, Sample};
use crate::random::{Purpose, Stream};

/// The example that is replaced. Learners are symmetric, so any would do.
pub const REPLACED: usize = 0;

#[derive(Default)]
pub struct Replacement {
    pub train: Sample,
    /// One example: the one that is not in `train` at the moment.
    pub spare: Sample,
    pub before: Hypothesis,
    pub after: Hypothesis,
    /// Fresh test examples.
    pub probes: Sample,
}

pub struct Change {
    pub gap: Gap,
    /// The true error rates before and after.
    pub error_rates: [f64; 2],
}

impl Change {
    /// This trial's terms of β and γ.
    pub fn stabilities(&self) -> [f64; 2] {
        [self.gap.mean_square, self.gap.mean_square_about(self.error_rates[0] - self.error_rates[1])]
    }
}

impl Replacement {
    /// Draws a trial's training examples and the spare, and returns the stream for what follows.
    pub fn draw(&mut self, model: &Model, seed: u64, trial: u64) -> Stream {
        let mut stream = Stream::new(seed, trial, Purpose::Replacement);
        model.problem.draw(&mut stream, 1, &mut self.spare);
        model.problem.draw(&mut stream, model.sizes.training(), &mut self.train);
        stream
    }

    /// Fits before and after the swap. Where the problem cannot compare the two fits exactly, they are
    /// compared on `probes` fresh examples.
    pub fn measure(&mut self, model: &mut Model, stream: &mut Stream, probes: usize) -> Change {
        let Model { learner, problem, .. } = model;
        learner.fit(&**problem, &self.train, &mut self.before);
        let ((x, y), (spare_x, spare_y)) = (self.train.example_mut(REPLACED), self.spare.example_mut(0));
        x.swap_with_slice(spare_x);
        std::mem::swap(y, spare_y);
        learner.fit(&**problem, &self.train, &mut self.after);

        let gap = problem.gap(&self.before, &self.after).unwrap_or_else(|| {
            problem.draw(stream, probes, &mut self.probes);
            let mut gap = Gap::default();
            for (x, y) in self.probes.examples(0..probes) {
                gap.add(
                    1.0 / probes as f64,
                    problem.loss(&self.before, x, y) - problem.loss(&self.after, x, y),
                );
            }
            gap
        });
        Change { gap, error_rates: [&self.before, &self.after].map(|fit| problem.error_rate(fit)) }
    }

    /// Nominal nanoseconds to draw and measure.
    pub fn cost(model: &Model) -> f64 {
        let size = model.sizes.training();
        (size + 64) as f64 * model.problem.draw_cost() + 2.0 * model.learner.fit_cost(size) + 200.0
    }
}
