//! Fast paths that fit all the candidates for one parameter at little more than the cost of one.

mod depths;
mod neighbours;
mod pipeline;
mod ridge;
mod staged;

use super::Validator;
use crate::learner::{Learner, Scope};
use crate::resample::Split;
use crate::sample::Sample;

pub trait Path {
    fn prepare(&mut self, sample: &Sample);

    /// Appends each candidate's predictions for the test rows. Gives how many of the first candidates it could fit.
    fn predict(&mut self, sample: &Sample, split: Split, predictions: &mut [Vec<f64>]) -> usize;
}

/// The candidates are one learner, the simplest first.
pub fn pick(candidates: &[Validator], scope: Scope) -> Option<Box<dyn Path>> {
    pick_among(&candidates.iter().map(|candidate| &*candidate.learner).collect::<Vec<_>>(), scope)
}

fn pick_among(candidates: &[&dyn Learner], scope: Scope) -> Option<Box<dyn Path>> {
    ridge::pick(candidates, scope)
        .or_else(|| staged::pick(candidates, scope))
        .or_else(|| pipeline::pick(candidates, scope))
        .or_else(|| neighbours::pick(candidates))
        .or_else(|| depths::pick(candidates, scope))
}

/// One setting of each candidate, if they are of this type.
fn settings<L: Learner, T>(candidates: &[&dyn Learner], of: fn(&L) -> T) -> Option<Vec<T>> {
    candidates.iter().map(|candidate| candidate.as_kind().map(of)).collect()
}
