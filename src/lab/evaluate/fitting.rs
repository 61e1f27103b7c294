//! What a worker does: it fits the chosen contender without one fold, and predicts that fold.

use super::contenders::{Model, Tuning, build};
use super::held_out::HeldOut;
use super::score::Score;
use super::{Setup, folds};
use crate::learner::{Learner, Pipeline, Trait};
use crate::metric::chance_of_naming;
use crate::problem::Hypothesis;
use crate::random::{Purpose, Stream};
use crate::resample::{Split, Splits};
use crate::sample::{Sample, Subset};
use crate::step::{Encode, ScaleTarget, Step};
use crate::table::{Finding, Prediction, Selection};

/// Neighbours in time are alike, so held-out rows count as this many stretches, and not one by one.
const STRETCHES: usize = 20;
/// So many fits of a repeat predict every row, to show how much they differ.
const COMPARED_FITS: usize = 20;
/// Up to this many rows, the first forward fits are so small that any learner is unsteady.
const SHORT_SERIES: usize = 2000;
/// Scores that differ by less than this share are tied.
const ROUNDING: f64 = 1e-9;

pub struct Fitter {
    sample: Sample,
    is_text: Vec<bool>,
    splits: Splits,
    /// The one that `splits` belongs to.
    repeat: Option<u64>,
}

/// A model, with the value of the tuned key that it was fitted at.
pub struct Fitted {
    pub hypothesis: Hypothesis,
    picked: Option<f64>,
    /// The next value scored just as well.
    is_tied: bool,
    has_converged: bool,
}

impl Fitter {
    pub fn new(setup: &Setup, selection: &Selection) -> Fitter {
        let (mut sample, columns) = selection.cells(&setup.table);
        let mut is_text: Vec<bool> = columns.iter().map(|&at| setup.table.columns[at].is_text()).collect();
        if columns.is_empty() {
            // The baseline still needs an input to ignore.
            sample.resize(sample.len(), 1);
            is_text.push(false);
        }
        Fitter { sample, is_text, splits: Splits::default(), repeat: None }
    }

    pub fn fit(&mut self, setup: &Setup, seed: u64, fit: u64) -> HeldOut {
        let (repeat, fold) = (fit / setup.k as u64, fit as usize % setup.k);
        let own_rows = setup.rows_of_repeat(&self.sample, repeat);
        let sample = own_rows.as_ref().unwrap_or(&self.sample);
        if self.repeat.replace(repeat) != Some(repeat) {
            self.splits = folds::outer(setup, sample, seed, repeat);
        }
        let mut held = HeldOut::default();
        if fold >= self.splits.len() {
            return held;
        }
        let (split, chosen) = (self.splits.get(fold), setup.chosen());
        add_fold(sample, &self.splits, split, &mut held);
        if let Model::Given(given) = &chosen.model {
            held.said = given.said(&held.rows, setup);
        } else {
            let fitted = Fitted::tuned(setup, sample.subset(split.train), &self.is_text, seed, fit);
            held.said = fitted.predictions(sample, split);
            held.remarks.picked.extend(fitted.picked);
            held.remarks.won.extend(fitted.picked.filter(|_| !fitted.is_tied));
            held.remarks.unconverged = !fitted.has_converged;
            let grows = setup.order.is_some() && sample.len() <= SHORT_SERIES;
            let is_compared =
                fold < COMPARED_FITS && (chosen.has(Trait::Unsteady) || chosen.tuning.is_some() || grows);
            let class = setup.positive.filter(|_| is_compared);
            held.remarks.positive_rates.extend(class.map(|class| fitted.rate_of(class, sample)));
        }
        if sample.classes > 0 {
            // Rounding can take a mean of probabilities just past 1.
            held.said.iter_mut().for_each(|probability| *probability = probability.clamp(0.0, 1.0));
        }
        if fit == 0 && chosen.is_baseline() {
            let Setup { ref table, target, ref features, group, order, folds, .. } = *setup;
            let has_classes = sample.classes > 0;
            held.remarks.findings =
                Prediction { table, target, has_classes, features, group, order, folds }.findings();
            if own_rows.is_some() {
                held.remarks.findings = held.remarks.findings.iter().filter_map(within_a_repeat).collect();
            }
        }
        held
    }
}

impl Fitted {
    /// The chosen learner, tuned within its training set if the scenario asks for that.
    pub fn tuned(setup: &Setup, train: Subset, is_text: &[bool], seed: u64, fit: u64) -> Fitted {
        let stream = Stream::new(seed, fit, Purpose::Fitting);
        let pick = |tuning: &Tuning| {
            let mut training = Sample::default();
            training.gather(train.sample, &train.rows());
            let splits = folds::inner(setup, tuning.inner, &training, seed, fit);
            best_value(&tuning.values, setup, |value| {
                let mut held = HeldOut::default();
                for split in splits.iter() {
                    let fitted =
                        Fitted::at(Some(value), setup, training.subset(split.train), is_text, &stream);
                    add_fold(&training, &splits, split, &mut held);
                    held.said.extend(fitted.predictions(&training, split));
                }
                held
            })
        };
        let (picked, is_tied) = setup.chosen().tuning.as_ref().map(pick).unzip();
        Fitted { is_tied: is_tied == Some(true), ..Fitted::at(picked, setup, train, is_text, &stream) }
    }

    fn at(picked: Option<f64>, setup: &Setup, train: Subset, is_text: &[bool], stream: &Stream) -> Fitted {
        let (mut learner, mut hypothesis) =
            (learner(setup, picked.unwrap_or_default(), is_text.to_vec()), Hypothesis::default());
        learner.fit(train, &mut stream.clone(), &mut hypothesis).expect("a built-in learner fits");
        Fitted { hypothesis, picked, is_tied: false, has_converged: learner.has_converged() }
    }

    fn rate_of(&self, class: usize, sample: &Sample) -> f64 {
        let predictions = self.hypothesis.predictions(sample.inputs());
        let chances = predictions.chunks_exact(sample.outputs()).map(|said| chance_of_naming(said, class));
        chances.sum::<f64>() / sample.len() as f64
    }

    fn predictions(&self, sample: &Sample, split: Split) -> Vec<f64> {
        let mut test = Sample::default();
        test.gather(sample, split.test);
        self.hypothesis.predictions(test.inputs())
    }
}

/// The value whose held-out predictions score best, and whether the next one ties with it. A tie goes to the simplest.
fn best_value(values: &[f64], setup: &Setup, held_out: impl Fn(f64) -> HeldOut) -> (f64, bool) {
    let sign = if setup.metric.higher_is_better { -1.0 } else { 1.0 };
    let loss = |&value: &f64| {
        Score::of(setup.metric, &held_out(value), setup.positive, false)
            .map_or(f64::MAX, |it| sign * it.value)
    };
    let losses: Vec<f64> = values.iter().map(loss).collect();
    let beats = |a: usize, b: usize| losses[a] < losses[b] - ROUNDING * losses[a].abs();
    let best = (0..values.len()).fold(0, |best, at| if beats(at, best) { at } else { best });
    (values[best], best + 1 < values.len() && !beats(best, best + 1))
}

/// The chosen learner, inside its preparation.
pub fn learner(setup: &Setup, tuned: f64, is_text: Vec<bool>) -> Box<dyn Learner> {
    let Model::Learner(kind, scope) = setup.chosen().model else {
        unreachable!("the user's own predictions are not fitted")
    };
    let mut steps: Vec<Box<dyn Step>> = vec![Box::new(Encode { is_text })];
    if kind.has(Trait::NeedsStandardTarget) {
        steps.insert(0, Box::new(ScaleTarget));
    }
    Pipeline::of(steps, build(kind, scope, &setup.chosen().keys_at(tuned)))
}

/// A file of several repeats holds each row several times, each time in another fold. That is no fault of its folds.
fn within_a_repeat(finding: &Finding) -> Option<Finding> {
    match *finding {
        Finding::Duplicates(_) | Finding::SplitGroups(_) => None,
        Finding::Groups(column) => Some(Finding::WholeGroups(column)),
        other => Some(other),
    }
}

/// Adds all of a fold but its predictions.
fn add_fold(sample: &Sample, splits: &Splits, split: Split, held: &mut HeldOut) {
    let stretch = |at: usize| {
        let (first, last) = (sample.times[splits.get(0).test[0] as usize], sample.times[sample.len() - 1]);
        (sample.times[at] - first) as usize * STRETCHES / (last - first + 1) as usize
    };
    held.folds.push(held.y.len()..held.y.len() + split.test.len());
    for at in split.test.iter().map(|&at| at as usize) {
        let ungrouped = || if sample.times.is_empty() { at } else { stretch(at) };
        held.units.push(sample.groups.get(at).map_or_else(ungrouped, |&group| group as usize) as f64);
        held.rows.push(sample.origin.get(at).map_or(0.0, |&row| f64::from(row)));
        held.y.push(sample.y[at]);
    }
}
