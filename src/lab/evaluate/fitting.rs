//! What a worker does: it fits one model without each of some folds, and predicts those folds.

use super::model::{Model, Origin};
use super::out_of_fold::{OutOfFold, Pick, THRESHOLD_STEPS};
use super::{Protocol, folds};
use crate::learner::{Fallible, Learner, LearnerSpec, Pipeline, Trait};
use crate::metric::chance_of_predicting;
use crate::problem::Hypothesis;
use crate::random::Stream;
use crate::resample::Split;
use crate::sample::Sample;
use crate::step::{Encode, LogTarget, ScaleTarget, Step};
use crate::table::{Finding, Prediction};
use crate::tally::sort_numbers;
use crate::validate::{Candidates, Tuned, Validator, cross_predict};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Neighbours in time are alike, so held-out rows count as this many stretches, and not one by one.
const STRETCHES: u32 = 20;
/// So many fits of a repeat predict every row, to show how much they differ.
const COMPARED_FITS: usize = 20;
/// Up to this many rows, the first forward fits are so small that any learner is unstable.
const SHORT_SERIES: usize = 2000;

/// Some folds of one repeat, for one model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    /// A place among the models of the job's scenario.
    pub model: usize,
    /// The same in every scenario that gives this model the same predictions.
    pub key: String,
    pub repeat: usize,
    pub folds: Range<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FittedBatch {
    pub batch: Batch,
    pub folds: Result<Vec<OutOfFold>, String>,
    /// Only a worker has the table's values. It inspects them with the baseline's first fit, which every ranking has.
    pub findings: Vec<Finding>,
}

impl Batch {
    pub fn fit(self, protocol: &Protocol, seed: u64) -> FittedBatch {
        let (model, (sample, is_text)) = (&protocol.models[self.model], protocol.sample(self.repeat));
        let splits = folds::outer(protocol, &sample, seed, self.repeat);
        let fold = |fold: usize| {
            // A fold may have only rows with no target.
            let Some(split) = (fold < splits.len()).then(|| splits.get(fold)) else {
                return Ok(OutOfFold::default());
            };
            let grows = protocol.is_forward() && sample.len() <= SHORT_SERIES;
            let is_unstable = model.has(Trait::Unstable) || !model.grids.is_empty() || grows;
            let (stream, mut fit) = (folds::stream(protocol, seed, self.repeat, fold), Hypothesis::default());
            let mut held = predict(model, protocol, (&sample, &is_text), split, stream, &mut fit)?;
            if is_unstable && fold < COMPARED_FITS && !model.is_given() {
                held.positive_rates.extend(protocol.positive.map(|class| rates_of(class, &fit, &sample)));
            }
            held.units = split.test.iter().map(|&at| unit(&sample, splits.get(0).test[0], at)).collect();
            held.held_out.rows.iter_mut().for_each(|row| *row = sample.origin[*row as usize]);
            Ok(held)
        };
        let folds = self.folds.clone().map(fold).collect::<Fallible<_>>().map_err(|error| error.0);
        let inspects = model.is_baseline() && (self.repeat, self.folds.start) == (0, 0);
        FittedBatch { batch: self, folds, findings: if inspects { findings(protocol) } else { Vec::new() } }
    }
}

/// One split's predictions. `fit` is left with the fitted model.
fn predict(
    model: &Model,
    protocol: &Protocol,
    (sample, is_text): (&Sample, &[bool]),
    split: Split,
    mut stream: Stream,
    fit: &mut Hypothesis,
) -> Fallible<OutOfFold> {
    let mut held = OutOfFold::default();
    if let Some(mut learner) = model.learner(protocol, is_text, sample.subset(split.train).len()) {
        learner.prepare(sample);
        cross_predict(&mut *learner, sample, [split], &mut stream, fit, &mut held.held_out, &mut |_, _| ())?;
        held.held_out.free_scratch();
        held.unconverged = !learner.has_converged();
        held.picks = Pipeline::last(&*learner).as_kind().map_or(Vec::new(), |tuned| model.picks(tuned));
    } else if let Origin::Given(given) = &model.origin {
        held.held_out.add_fold(sample, split.test);
        let rows = split.test.iter().map(|&at| sample.origin[at as usize] as usize);
        held.held_out.predictions = given.predictions(rows, protocol);
    }
    if sample.classes > 0 {
        // Rounding can take a mean of probabilities just past 1.
        held.held_out
            .predictions
            .iter_mut()
            .for_each(|probability| *probability = probability.clamp(0.0, 1.0));
    }
    Ok(held)
}

/// The share of all the rows that a fit predicts to be in this class: of two classes, at each step of the threshold.
fn rates_of(class: usize, fit: &Hypothesis, sample: &Sample) -> Vec<f64> {
    let (mut predictions, count) = (Vec::new(), sample.len() as f64);
    fit.predict_examples(sample, &mut predictions);
    let rows = predictions.chunks_exact(sample.outputs());
    if sample.classes > 2 {
        return vec![rows.map(|row| chance_of_predicting(row, class)).sum::<f64>() / count];
    }
    let mut steps: Vec<f64> = rows.map(|row| row[class] * THRESHOLD_STEPS as f64).collect();
    sort_numbers(&mut steps);
    // A row that is on the threshold counts half.
    let above = |step: f64| count - steps.partition_point(|&own| own < step) as f64;
    (0..=THRESHOLD_STEPS)
        .map(|step| (above(step as f64 - 1e-7) + above(step as f64 + 1e-7)) / 2.0 / count)
        .collect()
}

/// A row's group, or its stretch of the time since the first tested row, or else the row itself.
fn unit(sample: &Sample, first_tested: u32, row: u32) -> u32 {
    let time = |row: u32| sample.times[row as usize] - sample.times[first_tested as usize];
    match sample.groups.get(row as usize) {
        Some(&group) => group,
        None if sample.times.is_empty() => row,
        None => time(row) * STRETCHES / (time(sample.len() as u32 - 1) + 1),
    }
}

fn findings(protocol: &Protocol) -> Vec<Finding> {
    let Protocol { ref table, target, ref features, group, order, folds, .. } = *protocol;
    let has_classes = !protocol.classes.is_empty();
    let all = Prediction { table, target, has_classes, features, group, order, folds }.findings();
    // A file of several repeats holds each row several times, each time in another fold. That is no fault.
    let within_a_repeat = |finding| match finding {
        _ if protocol.repeat.is_none() => Some(finding),
        Finding::Duplicates(_) | Finding::SplitGroups(_) => None,
        Finding::Groups(column) => Some(Finding::WholeGroups(column)),
        other => Some(other),
    };
    all.into_iter().filter_map(within_a_repeat).collect()
}

/// A learner after the steps that prepare a table for it.
fn pipeline(spec: &LearnerSpec, is_text: &[bool]) -> Box<dyn Learner> {
    if spec.algorithm.has(Trait::ReadsTable) || spec.algorithm.has(Trait::Baseline) {
        return spec.build();
    }
    let mut steps: Vec<Box<dyn Step>> = vec![Box::new(Encode { is_text: is_text.to_vec() })];
    if spec.algorithm.has(Trait::NeedsStandardTarget) {
        steps.insert(0, Box::new(ScaleTarget));
    }
    Pipeline::of(steps, spec.build())
}

impl Model {
    /// What is fitted to a training set of so many rows. None for the user's own predictions.
    pub fn learner(
        &self,
        protocol: &Protocol,
        is_text: &[bool],
        training: usize,
    ) -> Option<Box<dyn Learner>> {
        let Origin::Learner(spec) = &self.origin else { return None };
        let learner = if self.grids.is_empty() {
            pipeline(spec, is_text)
        } else {
            self.tuned(spec, protocol, is_text, training)
        };
        let fits_logarithm = protocol.fits_logarithm && self.learns();
        Some(if fits_logarithm { Pipeline::of(vec![Box::new(LogTarget)], learner) } else { learner })
    }

    fn tuned(
        &self,
        spec: &LearnerSpec,
        protocol: &Protocol,
        is_text: &[bool],
        training: usize,
    ) -> Box<dyn Learner> {
        // Every combination of the tuned settings. The last one changes fastest.
        let specs = self.grids.iter().fold(vec![spec.clone()], |all, grid| {
            all.iter()
                .flat_map(|spec| grid.values.iter().map(|&value| spec.with(&grid.param.key, value)))
                .collect()
        });
        let (is_text, loss) = (is_text.to_vec(), self.criterion.loss(protocol.positive));
        let candidates = Candidates::new(specs.len(), spec.scope, move |index| {
            Validator::new(specs[index].algorithm.clone(), pipeline(&specs[index], &is_text), loss)
        });
        Box::new(Tuned::new(candidates, folds::inner_scheme(protocol, training), protocol.inner))
    }

    fn picks(&self, tuned: &Tuned) -> Vec<Pick> {
        let (pick, mut stride) = (tuned.scores.pick(), tuned.candidates.len());
        let of_grid = |(grid, values): (usize, &Vec<f64>)| {
            stride /= values.len();
            let place = pick / stride % values.len();
            let is_tied = place + 1 < values.len() && tuned.scores.ties_with_pick(pick + stride);
            Pick { grid, value: values[place], is_tied }
        };
        self.grids.iter().map(|grid| &grid.values).enumerate().map(of_grid).collect()
    }

    /// Nominal nanoseconds for one fold.
    pub fn cost(&self, protocol: &Protocol) -> f64 {
        use crate::learner::cost::{SORT, STEP};
        let (rows, columns) = (protocol.rows as f64, protocol.features.len().max(1));
        let (held_out, learner) =
            (rows / protocol.k as f64, self.learner(protocol, &vec![false; columns], protocol.training()));
        let cost = learner.map(|learner| learner.cost(rows, held_out));
        let gathering = rows * (columns as f64 * 4.0 * STEP + 4.0 * SORT);
        gathering + cost.map_or(0.0, |cost| cost.fitting + held_out * cost.predicting)
    }
}
