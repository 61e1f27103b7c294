//! Relative-entropy regularisation: a random threshold, weighted by exp(−training error rate / λ).

use super::cost::EXPONENTIAL;
use super::counting::{FromCounts, ThresholdGrid, counting};
use super::{LearnerKind, Sklearn, Theory, Trait};
use crate::problem::{Domain, Hypothesis, Problem};
use crate::resample::EqualFolds;
use crate::sample::Task;
use crate::scenario::params::{GRID, LAMBDA};

pub static KIND: LearnerKind = LearnerKind {
    name: "entropy",
    title: "Randomised threshold",
    does: "Chooses a threshold on x at random from a grid. A threshold with fewer training errors is more \
           likely to be chosen, and a larger λ makes the chances more equal. This is called entropy regularisation.",
    theory: "One changed example changes the chance of each threshold very little. With noisy labels, Lemma 3 of \
             Kale, Kumar and Vassilvitskii then predicts that the folds are almost independent once they are \
             large.",
    domains: &[Domain::Threshold],
    predicts: Task::Classes,
    python: Sklearn::NONE,
    traits: &[Trait::ForPapers],
    keys: |form, _| {
        form.count(
            GRID.described("Grid steps", "With 10 steps, the threshold must be a multiple of 1/10.")
                .default(16.0)
                .min(1.0),
        );
        form.number(LAMBDA.min(1e-6));
    },
    build: |values, _| {
        counting(Entropy {
            grid: ThresholdGrid { size: values.count(GRID.key) },
            lambda: values.number(LAMBDA.key),
        })
    },
};

struct Entropy {
    grid: ThresholdGrid,
    lambda: f64,
}

impl FromCounts for Entropy {
    fn cells(&self) -> usize {
        self.grid.cells()
    }

    fn cell(&self, x: f64, y: f64) -> usize {
        self.grid.cell(x, y)
    }

    fn fit(&mut self, counts: &[i32], hypothesis: &mut Hypothesis) {
        let temperature = self.lambda * f64::from(counts.iter().sum::<i32>());
        let fewest = ThresholdGrid::errors(counts).min().unwrap_or(0);
        // The chance of predicting 1 is the weight of the thresholds to the left.
        let steps = hypothesis.steps();
        steps.start(0.0);
        let mut total = 0.0;
        for (index, errors) in ThresholdGrid::errors(counts).enumerate() {
            total += libm::exp(f64::from(fewest - errors) / temperature);
            steps.step(self.grid.threshold(index), total);
        }
        steps.values.iter_mut().for_each(|value| *value /= total);
    }

    fn cell_cost(&self) -> f64 {
        EXPONENTIAL / 2.0
    }

    fn theory(&self, _: &dyn Problem, sizes: EqualFolds) -> Theory {
        // One example moves two log-weights apart by at most 2/(λN), and so any probability by a quarter of that.
        let uniform = 1.0 / (2.0 * self.lambda * sizes.training() as f64);
        Theory { uniform_stability: Some(uniform), ..Theory::bounded(1.0) }
    }
}
