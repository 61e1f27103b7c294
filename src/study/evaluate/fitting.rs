//! What a worker does: it fits the chosen contender without one fold, and predicts that fold.

use super::Setup;
use super::contenders::{Model, Tuning, build};
use super::held_out::HeldOut;
use super::interval::Score;
use crate::learner::{Learner, Prepared, Trait};
use crate::problem::Hypothesis;
use crate::random::{Purpose, Stream};
use crate::resample::{Forward, Grouped, KFold, Scheme, Split, Splits, Stratified};
use crate::sample::Sample;
use crate::table::{Prediction, Selection};
use crate::tally::order_of;

/// Neighbours in time are alike, so held-out rows count as this many stretches, and not one by one.
const STRETCHES: usize = 20;
/// Scores that differ by less than this share are tied.
const ROUNDING: f64 = 1e-9;

pub struct Fitter {
    sample: Sample,
    is_text: Vec<bool>,
    splits: Splits,
    /// The one that `splits` belongs to.
    repeat: Option<u64>,
}

fn scheme(setup: &Setup, k: usize) -> Box<dyn Scheme> {
    match (setup.group, setup.order) {
        (Some(_), _) => Box::new(Grouped { k, balanced: true }),
        (_, Some(_)) => Box::new(Forward { k, gap: 0 }),
        _ if setup.classes.is_empty() => Box::new(KFold { k }),
        _ => Box::new(Stratified { k }),
    }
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

    fn split(&mut self, setup: &Setup, seed: u64, repeat: u64) {
        let Some(names) = setup.folds.map(|at| &setup.table.columns[at].values) else {
            let stream = &mut Stream::new(seed, repeat, Purpose::Splitting);
            return scheme(setup, setup.k).split(&self.sample, stream, &mut self.splits);
        };
        let name = |at: usize| names[self.sample.origin[at] as usize];
        let (order, mut folds): (Vec<usize>, _) =
            (order_of((0..self.sample.len()).map(name)).collect(), vec![0; self.sample.len()]);
        for (rows, fold) in order.chunk_by(|&a, &b| name(a) == name(b)).zip(0..) {
            rows.iter().for_each(|&at| folds[at] = fold);
        }
        self.splits.assign(&folds);
    }

    pub fn fit(&mut self, setup: &Setup, seed: u64, fit: u64) -> HeldOut {
        let (repeat, fold) = (fit / setup.k as u64, fit as usize % setup.k);
        if self.repeat.replace(repeat) != Some(repeat) {
            self.split(setup, seed, repeat);
        }
        // A fold or a group may have had only rows with no target.
        if fold >= self.splits.len() || self.splits.len() < 2 {
            return HeldOut::default();
        }
        let (split, sample, chosen) = (self.splits.get(fold), &self.sample, setup.chosen());
        let mut held = HeldOut::default();
        match &chosen.model {
            Model::Given(given) => {
                name_rows(sample, split, setup, &mut held);
                held.said = given.said(&held.rows, setup);
            }
            Model::Learner(..) => {
                let stream = &mut Stream::new(seed, fit, Purpose::Fitting);
                let picked =
                    chosen.tuning.as_ref().map_or(0.0, |tuning| self.pick(tuning, split, setup, stream));
                self.predict(sample, split, setup, picked, stream, &mut held);
                held.remarks.picked.extend(chosen.tuning.as_ref().map(|_| picked));
            }
        }
        if fit == 0 && chosen.is_baseline() {
            let Setup { ref table, target, ref features, group, order, folds, .. } = *setup;
            let has_classes = sample.classes > 0;
            held.remarks.findings =
                Prediction { table, target, has_classes, features, group, order, folds }.findings();
        }
        held
    }

    /// Adds one fold to `held`. `tuned` is the value of the tuned key, if there is one.
    fn predict(
        &self,
        sample: &Sample,
        split: Split,
        setup: &Setup,
        tuned: f64,
        stream: &mut Stream,
        held: &mut HeldOut,
    ) {
        let (mut learner, mut hypothesis, mut test) =
            (learner(setup, tuned, self.is_text.clone()), Hypothesis::default(), Sample::default());
        learner.fit(sample.subset(split.train), stream, &mut hypothesis);
        test.gather(sample, split.test);
        name_rows(sample, split, setup, held);
        held.said.extend(hypothesis.predictions(test.inputs()));
        held.remarks.unconverged |= !learner.has_converged();
    }

    /// The value that scores best within the training rows. A tie goes to the simplest.
    fn pick(&self, tuning: &Tuning, outer: Split, setup: &Setup, stream: &mut Stream) -> f64 {
        let (mut part, mut splits) = (Sample::default(), Splits::default());
        part.gather(&self.sample, &self.sample.subset(outer.train).rows());
        let k = tuning.inner.min(part.len() - usize::from(setup.order.is_some()));
        if k > 1 {
            scheme(setup, k).split(&part, stream, &mut splits);
        }
        let (mut least, mut picked) = (f64::MAX, tuning.values[0]);
        for &value in tuning.values.iter().filter(|_| splits.len() > 1) {
            let mut held = HeldOut::default();
            splits
                .iter()
                .for_each(|split| self.predict(&part, split, setup, value, &mut stream.clone(), &mut held));
            let Some(score) = Score::of(setup.metric, &held, setup.positive, false) else { continue };
            let loss = if setup.metric.higher_is_better { -score.value } else { score.value };
            if loss < least - ROUNDING * loss.abs() {
                (least, picked) = (loss, value);
            }
        }
        picked
    }
}

/// The chosen learner, inside its preparation.
pub fn learner(setup: &Setup, tuned: f64, is_text: Vec<bool>) -> Prepared {
    let Model::Learner(kind, scope) = setup.chosen().model else {
        unreachable!("her own predictions are not fitted")
    };
    Prepared::new(
        build(kind, scope, &setup.chosen().keys_at(tuned)),
        is_text,
        kind.has(Trait::NeedsStandardTarget),
    )
}

fn name_rows(sample: &Sample, split: Split, setup: &Setup, held: &mut HeldOut) {
    let past = Forward::first_past(sample.len(), setup.k);
    held.folds.push(held.y.len()..held.y.len() + split.test.len());
    for at in split.test.iter().map(|&at| at as usize) {
        let stretch = || at.saturating_sub(past) * STRETCHES / (sample.len() - past).max(1);
        let unit = sample
            .groups
            .get(at)
            .map_or_else(|| if setup.order.is_some() { stretch() } else { at }, |&group| group as usize);
        held.rows.push(f64::from(sample.origin[at]));
        held.units.push(unit as f64);
        held.y.push(sample.y[at]);
    }
}
