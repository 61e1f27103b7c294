//! Nearest neighbours on a line: only the stretches that a fold touches are fitted again.
//!
//! A stretch with t kept examples at each end starts and ends with the same windows with or without the fold. So
//! refitting it alone changes its error rate by just as much as the whole hypothesis's.

use super::Incremental;
use crate::learner::Learner;
use crate::learner::cost::{BRANCH, SORT};
use crate::learner::knn::window::{Sliding, Window};
use crate::learner::sorted::{Sorted, SortedSample};
use crate::metric::Loss;
use crate::problem::{Line, Problem, Steps, TrueError};
use crate::resample::Splits;
use crate::sample::Sample;
use crate::validate::Folds;
use std::ops::Range;

pub fn pick(learner: &dyn Learner, problem: &dyn Problem, loss: Loss) -> Option<Box<dyn Incremental>> {
    let (rule, line) = (learner.as_kind::<Sliding>()?.window, problem.line()?);
    let (sorted, windows, fold_of, places, stretch, steps) = Default::default();
    Some(Box::new(Stretches { rule, line, loss, sorted, windows, fold_of, places, stretch, steps }))
}

struct Stretches {
    rule: Window,
    line: Line,
    loss: Loss,
    sorted: SortedSample,
    /// For each window of the whole sample, its value and the sum of the crossings before it.
    windows: Vec<(f64, f64)>,
    fold_of: Vec<u32>,
    /// Each fold's places in sorted order, ascending.
    places: Vec<Vec<usize>>,
    stretch: Sorted,
    steps: Steps,
}

impl Stretches {
    /// The error rate of the rule fitted on these places of the whole sample alone.
    fn error_rate(&self, places: &Range<usize>) -> f64 {
        let (first, last) = (self.windows[places.start], self.windows[places.end - self.rule.t]);
        self.line.constant(last.0) + last.1 - first.1
    }
}

impl Incremental for Stretches {
    fn cross_validate(
        &mut self,
        _: &dyn Problem,
        sample: &Sample,
        splits: &Splits,
        folds: &mut Folds,
    ) -> bool {
        if !splits.partition(&mut self.fold_of) {
            return false;
        }
        let (rule, line) = (self.rule, &self.line);
        self.sorted.sort(sample);
        self.windows.clear();
        rule.walk(&self.sorted.all, |cut, value| {
            let before =
                self.windows.last().map_or(0.0, |&(last, sum)| sum + line.crossing(cut, last, value));
            self.windows.push((value, before));
        });
        let SortedSample { all, origin, .. } = &self.sorted;
        let fold_at = |place: usize| self.fold_of[origin[place] as usize] as usize;
        self.places.resize_with(splits.len(), Vec::new);
        self.places.iter_mut().for_each(Vec::clear);
        (0..sample.len()).for_each(|place| self.places[fold_at(place)].push(place));

        folds.start(sample.len());
        folds.refit = TrueError::exactly(self.error_rate(&(0..sample.len())));
        for (fold, held_out) in self.places.iter().enumerate() {
            let mut error_rate = folds.refit.rate;
            for cluster in held_out.chunk_by(|a, b| b - a <= 2 * rule.t) {
                let places = cluster[0].saturating_sub(rule.t)
                    ..(cluster[cluster.len() - 1] + 1 + rule.t).min(sample.len());
                self.stretch.filter(all, places.clone(), places.len() - cluster.len(), |at| {
                    usize::from(fold_at(at) != fold)
                });
                rule.fit(&self.stretch, &mut self.steps);
                error_rate += line.error_rate(&self.steps) - self.error_rate(&places);
                for &place in cluster {
                    folds.losses[origin[place] as usize] =
                        self.loss.of(self.steps.at(all.x[place]), all.y[place]);
                }
            }
            folds.truths.push(TrueError::exactly(error_rate));
        }
        folds.score_losses(splits);
        true
    }

    fn cost(&self, _: &dyn Problem, examples: f64, k: f64) -> f64 {
        let touched = k.min(2.0 * self.rule.t as f64 + 1.0);
        examples * (SORT + BRANCH * (5.0 + touched))
    }
}
