//! Which rows each fit trains on and is tested on: the outer folds, and the inner ones that tuning uses.

use super::Setup;
use crate::random::{Purpose, Stream};
use crate::resample::{Forward, Grouped, KFold, Scheme, Splits, Stratified};
use crate::sample::Sample;
use crate::tally::order_of;

fn scheme(setup: &Setup, k: usize) -> Box<dyn Scheme> {
    match (setup.group, setup.order) {
        (Some(_), _) => Box::new(Grouped { k, balanced: true }),
        (_, Some(_)) => Box::new(Forward { k, gap: 0 }),
        _ if setup.classes.is_empty() => Box::new(KFold { k }),
        _ => Box::new(Stratified { k }),
    }
}

/// The splits of one repeat. There are fewer than k where a fold, a group or a time has only rows with no target.
pub fn outer(setup: &Setup, sample: &Sample, seed: u64, repeat: u64) -> Splits {
    let mut splits = Splits::default();
    if let Some(names) = setup.folds.map(|at| &setup.table.columns[at].values) {
        let name = |at: usize| names[sample.origin[at] as usize];
        let order: Vec<usize> = order_of((0..sample.len()).map(name)).collect();
        let mut folds = vec![0; sample.len()];
        for (rows, fold) in order.chunk_by(|&a, &b| name(a) == name(b)).zip(0..) {
            rows.iter().for_each(|&at| folds[at] = fold);
        }
        splits.assign(&folds);
    } else {
        scheme(setup, setup.k).split(sample, &mut Stream::new(seed, repeat, Purpose::Splitting), &mut splits);
    }
    trainable(splits, sample)
}

/// `k` splits of the training set of fit number `fit`, of the same kind as the outer ones.
pub fn inner(setup: &Setup, k: usize, training: &Sample, seed: u64, fit: u64) -> Splits {
    let (mut splits, stream) = (Splits::default(), Stream::new(seed, fit, Purpose::Splitting));
    scheme(setup, k.min(training.len())).split(training, &mut stream.named("inner"), &mut splits);
    trainable(splits, training)
}

/// None of the splits, if one fold holds every row.
fn trainable(splits: Splits, sample: &Sample) -> Splits {
    if splits.iter().any(|split| split.test.len() == sample.len()) { Splits::default() } else { splits }
}
