//! One trial: the examples, the refit with its true error, and every scheme's score.

use super::Splitting;
use crate::learner::Fallible;
use crate::problem::TrueError;
use crate::random::{Purpose, Stream};
use crate::resample::{Losses, Plan, Splits, TRAINING};
use crate::sample::{Sample, mean, zeroed};
use crate::validate::Validator;

#[derive(Default)]
pub struct Workspace {
    pub sample: Sample,
    pub splits: Splits,
    /// The refit's, on its own examples.
    predictions: Vec<f64>,
    /// For each example: the sum of its held-out losses, and how many there were.
    sums: Vec<f64>,
    counts: Vec<f64>,
    /// The sources that this trial has run, each with its two means.
    done: Vec<(&'static str, [f64; 2])>,
}

/// The streams that a trial's splits and fits branch from.
pub struct TrialStreams([Stream; 2]);

impl TrialStreams {
    pub fn new(seed: u64, trial: u64) -> Self {
        Self([Purpose::Splitting, Purpose::Fitting].map(|purpose| Stream::new(seed, trial, purpose)))
    }

    /// Gives the validator the source's stream for fitting, and returns its stream for splitting.
    pub fn start(&self, source: &str, validator: &mut Validator) -> Stream {
        validator.stream = self.0[1].named(source);
        self.0[0].named(source)
    }
}

impl Workspace {
    /// The mean of all a plan's held-out losses, and their mean by example. NaN if it held nothing out.
    fn held_out(
        &mut self,
        plan: &Plan,
        streams: &TrialStreams,
        validator: &mut Validator,
    ) -> Fallible<[f64; 2]> {
        if let Some(done) = self.done.iter().find(|done| done.0 == plan.source) {
            return Ok(done.1);
        }
        let Self { sample, splits, sums, counts, .. } = self;
        zeroed(sums, sample.len());
        zeroed(counts, sample.len());
        let mut stream = streams.start(plan.source, validator);
        for _ in 0..plan.rounds {
            plan.scheme.split(sample, &mut stream, splits);
            validator.score(sample, splits.iter())?;
            for (&row, loss) in validator.held_out.rows.iter().zip(&validator.losses) {
                sums[row as usize] += loss;
                counts[row as usize] += 1.0;
            }
        }
        let add = |[total, examples]: [f64; 2], (sum, count): (&f64, &f64)| {
            [total + sum / count.max(1.0), examples + count.min(1.0)]
        };
        let [total, examples] = sums.iter().zip(&*counts).fold([0.0; 2], add);
        let means = [sums.iter().sum::<f64>() / counts.iter().sum::<f64>(), total / examples];
        self.done.push((plan.source, means));
        Ok(means)
    }
}

impl Splitting {
    /// Writes each method's score, and returns the truth.
    pub(super) fn trial(&mut self, seed: u64, trial: u64, scores: &mut Vec<f64>) -> Fallible<TrueError> {
        let Self { problem, validator, methods, workspace, scope, .. } = self;
        problem.draw(&mut Stream::new(seed, trial, Purpose::Examples), scope.examples, &mut workspace.sample);
        validator.prepare(&workspace.sample, seed, trial);

        // The training error's one fit is the refit.
        let (streams, loss) = (TrialStreams::new(seed, trial), validator.loss);
        streams.start(TRAINING.name, validator);
        validator.fit(workspace.sample.all())?;
        let training = mean(validator.losses_on(&workspace.sample));
        let truth = problem.true_error(&validator.hypothesis, loss, &workspace.sample);
        workspace.predictions.clone_from(&validator.predictions);
        workspace.done.clear();
        workspace.done.push((TRAINING.name, [training; 2]));

        scores.clear();
        for plan in methods.iter().map(|method| &method.plan) {
            let [held_out, by_example] = workspace.held_out(plan, &streams, validator)?;
            let no_information = &|| loss.without_information(&workspace.predictions, &workspace.sample);
            scores.push((plan.score)(&Losses { held_out, by_example, training, no_information }));
        }
        // On a table, the error on the undrawn rows is the true error by definition.
        Ok(if problem.rows().is_some() { TrueError::exactly(truth.rate) } else { truth })
    }
}
