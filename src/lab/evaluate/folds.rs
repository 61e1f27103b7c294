//! Which rows each fit trains on and is tested on: the outer folds, and the inner ones that tuning uses.

use super::Protocol;
use crate::random::{Purpose, Stream};
use crate::resample::{Forward, Grouped, KFold, PanelFolds, Scheme, Splits, Stratified};
use crate::sample::Sample;
use crate::tally::order_of;

impl Protocol {
    /// The rows of one repeat with their cells as they are, and whether each column holds text.
    pub fn sample(&self, repeat: usize) -> (Sample, Vec<bool>) {
        let (mut sample, columns) = self.source.selection.cells(&self.table);
        let mut is_text: Vec<bool> = columns.iter().map(|&at| self.table.columns[at].is_text()).collect();
        if columns.is_empty() {
            // The baseline still needs an input to ignore.
            sample.resize(sample.len(), 1);
            is_text.push(false);
        }
        if let Some(repeats) = self.repeat.map(|at| self.table.columns[at].class_codes()) {
            let all = std::mem::take(&mut sample);
            let is_own = |&at: &u32| repeats[all.origin[at as usize] as usize] == repeat as f64;
            sample.gather(&all, &(0..all.len() as u32).filter(is_own).collect::<Vec<_>>());
        }
        (sample, is_text)
    }
}

fn scheme(protocol: &Protocol, k: usize) -> Box<dyn Scheme> {
    match (protocol.group, protocol.order) {
        (Some(_), Some(_)) => Box::new(PanelFolds { k }),
        (Some(_), _) => Box::new(Grouped { k, balanced: true }),
        (_, Some(_)) => Box::new(Forward { k, gap: 0 }),
        _ if protocol.classes.is_empty() => Box::new(KFold { k }),
        _ => Box::new(Stratified { k }),
    }
}

/// The splits of one repeat. There are fewer than k where a fold, a group or a time has only rows with no target,
/// and none if one fold holds every row.
pub fn outer(protocol: &Protocol, sample: &Sample, seed: u64, repeat: usize) -> Splits {
    let mut splits = Splits::default();
    if let Some(names) = protocol.folds.map(|at| &protocol.table.columns[at].values) {
        let name = |at: usize| names[sample.origin[at] as usize];
        let order: Vec<usize> = order_of((0..sample.len()).map(name)).collect();
        let mut folds = vec![0; sample.len()];
        for (rows, fold) in order.chunk_by(|&a, &b| name(a) == name(b)).zip(0..) {
            rows.iter().for_each(|&at| folds[at] = fold);
        }
        splits.assign(&folds);
    } else {
        let stream = &mut Stream::new(seed, repeat as u64, Purpose::Splitting);
        scheme(protocol, protocol.k).split(sample, stream, &mut splits);
    }
    if splits.iter().any(|split| split.test.len() == sample.len()) { Splits::default() } else { splits }
}

/// Splits a training set of so many rows, in the same way as the table.
pub fn inner_scheme(protocol: &Protocol, training: usize) -> Box<dyn Scheme> {
    scheme(protocol, protocol.inner.min(training))
}

/// What the fit for one fold draws from. A tuned model draws its inner folds first, so all tuned models share them.
pub fn stream(protocol: &Protocol, seed: u64, repeat: usize, fold: usize) -> Stream {
    Stream::new(seed, (repeat * protocol.k + fold) as u64, Purpose::Fitting)
}
