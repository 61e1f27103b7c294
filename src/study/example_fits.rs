//! One small data set on a curve, and fits to parts of it. The lessons' figures draw these.

use super::Experiment;
use crate::problem::{Domain, Hypothesis, Problem, Sampling, Stage};
use crate::random::{Purpose, Stream};
use crate::resample::{Scheme, Split, Splits};
use crate::sample::{Indices, Sample, mean};
use crate::scenario::{Form, Query};
use crate::study::{Role, SimulationSetup};
use crate::supplied::Supplied;
use crate::validate::{HeldOut, Validator};
use serde::{Deserialize, Serialize};

type Xy = [f64; 2];

pub const MOST_EXAMPLES: usize = 200;
/// Nominal nanoseconds. These fits are made on the page's own thread, in every frame.
const SLOWEST_FIT: f64 = 2e5;

pub struct ExampleFits {
    problem: Box<dyn Problem>,
    validator: Validator,
    pub sample: Sample,
    /// Goes on from the sample's examples.
    stream: Stream,
    seed: u64,
}

/// The examples as they are drawn.
pub struct DataSet {
    pub stage: Stage,
    pub examples: Vec<Xy>,
    /// The examples of each group.
    pub groups: Vec<Vec<Xy>>,
}

/// A fit, and how it does on some examples.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExampleFit {
    pub curve: Vec<Xy>,
    /// The places of those examples in the data set.
    pub rows: Vec<u32>,
    /// Each example with its prediction.
    pub tested: Vec<(Xy, f64)>,
    pub score: f64,
}

impl ExampleFit {
    /// One for each fold that has a curve.
    pub fn of_folds(
        problem: &dyn Problem,
        sample: &Sample,
        held_out: &HeldOut,
        losses: &[f64],
        curves: Vec<Vec<Xy>>,
    ) -> Vec<Self> {
        let tested =
            |at: usize| (problem.place(sample, held_out.rows[at] as usize), held_out.predictions[at]);
        let fit = |(curve, fold): (_, std::ops::Range<usize>)| Self {
            curve,
            rows: held_out.rows[fold.clone()].into(),
            score: mean(&losses[fold.clone()]),
            tested: fold.map(tested).collect(),
        };
        curves.into_iter().zip(held_out.folds.iter().cloned()).map(fit).collect()
    }
}

impl ExampleFits {
    /// The first data set of the scenario's seed, so that every step of a lesson has the same one.
    pub fn first(experiment: &Experiment) -> Option<Self> {
        Self::open(
            &experiment.scenario.run_query(),
            experiment.scenario.number("m")? as usize,
            experiment.seed,
            0,
        )
    }

    pub fn open(query: &Query, size: usize, seed: u64, trial: u64) -> Option<Self> {
        let supplied = Supplied::default();
        let mut form = Form::new(query, &supplied);
        let (setup, problem) = SimulationSetup::keys(&mut form, &[Role::ONLY], Sampling::Distinct);
        if setup.problem_kind.domain != Domain::Curve || !(4..=MOST_EXAMPLES).contains(&size) {
            return None;
        }
        let scope = setup.scope(&mut form, &*problem, size, size / 4);
        let mut validator =
            setup.scoring_keys(&mut form, &*problem, scope, super::Metrics::Means).build(&*problem).remove(0);
        if validator.split_cost(size, 0) + validator.truth_cost(&*problem, size) > SLOWEST_FIT {
            return None;
        }
        let (mut sample, mut stream) = (Sample::default(), Stream::new(seed, trial, Purpose::Examples));
        problem.draw(&mut stream, size, &mut sample);
        validator.prepare(&sample, seed, trial);
        form.scenario().mistakes.is_empty().then_some(Self { problem, validator, sample, stream, seed })
    }

    fn fresh(&mut self, count: usize) -> Sample {
        let mut fresh = Sample::default();
        self.problem.draw(&mut self.stream, count, &mut fresh);
        fresh
    }

    /// Puts fresh examples in these rows.
    pub fn redraw(&mut self, rows: &[u32]) {
        let fresh = self.fresh(rows.len());
        rows.iter().enumerate().for_each(|(from, &row)| self.sample.set(row as usize, &fresh, from));
        self.validator.prepare(&self.sample, self.seed, 0);
    }

    pub fn splits(&self, scheme: &dyn Scheme, round: u64) -> Splits {
        let mut splits = Splits::default();
        scheme.split(&self.sample, &mut Stream::new(self.seed, round, Purpose::Splitting), &mut splits);
        splits
    }

    pub fn data_set(&self) -> DataSet {
        let examples: Vec<Xy> =
            (0..self.sample.len()).map(|row| self.problem.place(&self.sample, row)).collect();
        let members: Vec<_> = self.sample.groups.iter().zip(&examples).collect();
        let points = |group: &[(_, &Xy)]| group.iter().map(|it| *it.1).collect();
        let groups = members.chunk_by(|a, b| a.0 == b.0).map(points).collect();
        DataSet { stage: self.problem.stage(), examples, groups }
    }

    /// Each split's fit, and the mean of all their held-out losses.
    pub fn cross_validate<'a>(
        &mut self,
        splits: impl IntoIterator<Item = Split<'a>>,
    ) -> Option<(Vec<ExampleFit>, f64)> {
        let (Self { problem, validator, sample, .. }, mut curves) = (self, Vec::new());
        let splits: Vec<Split> = splits.into_iter().collect();
        let sketch = &mut |fit: &Hypothesis| curves.push(problem.sketch(fit));
        let score = mean(validator.score_visiting(sample, &mut splits.into_iter(), sketch).ok()?);
        Some((
            ExampleFit::of_folds(&**problem, sample, &validator.held_out, &validator.losses, curves),
            score,
        ))
    }

    /// One split's fit, and its true error.
    pub fn fit(&mut self, train: Indices, test: &[u32]) -> Option<(ExampleFit, f64)> {
        let fit = self.cross_validate([Split { train, test }])?.0.pop()?;
        Some((fit, self.problem.error_rate(&self.validator.hypothesis, self.validator.loss)))
    }

    /// The same for a fit to every example, which is scored on those very examples.
    pub fn refit(&mut self) -> Option<(ExampleFit, f64)> {
        self.fit(Indices::AllBut(&[]), &(0..self.sample.len() as u32).collect::<Vec<_>>())
    }

    /// As many new examples as the data set has, each with the latest fit's prediction.
    pub fn new_examples(&mut self) -> Vec<(Xy, f64)> {
        let fresh = self.fresh(self.sample.len());
        self.validator.losses_on(&fresh);
        (0..fresh.len())
            .map(|row| (self.problem.place(&fresh, row), self.validator.predictions[row]))
            .collect()
    }
}
