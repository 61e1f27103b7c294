use crate::learner::{Cost, Fallible, Learner, LearnerKind, Sklearn, cost};
use crate::problem::{Domain, Hypothesis};
use crate::random::Stream;
use crate::sample::{Subset, Task};

pub static KIND: LearnerKind = LearnerKind {
    name: "median",
    title: "Median",
    does: "Ignores the features, and always predicts the median of the training values.",
    theory: "One changed example moves the median very little, so it is stable.",
    domains: &[Domain::Curve, Domain::Table],
    predicts: Task::Numbers,
    python: Sklearn::new("DummyRegressor(strategy='median')"),
    traits: &[],
    keys: |_, _| (),
    build: |_, _| Box::new(Median),
};

struct Median;

impl Learner for Median {
    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        let mut y: Vec<f64> = train.rows().iter().map(|&row| train.sample.y[row as usize]).collect();
        crate::tally::sort_numbers(&mut y);
        hypothesis.steps().start(0.5 * (y[(y.len() - 1) / 2] + y[y.len() / 2]));
        Ok(())
    }

    fn cost(&self, examples: f64, _: f64) -> Cost {
        Cost { fitting: 2.0 * cost::SORT * examples, ..Cost::default() }
    }
}
