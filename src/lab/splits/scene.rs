//! One trial in full: each scheme's first splits, with their fits and scores.

use super::Splitting;
use super::trial::TrialStreams;
use crate::learner::Fallible;
use crate::problem::{Class, Hypothesis, Stage};
use crate::resample::{Part, RowLabels, Splits};
use crate::sample::{Sample, mean};
use crate::tally::order_of;
use serde::{Deserialize, Serialize};

/// The most splits of one scheme, and the most examples, that a picture shows.
const SHOWN_SPLITS: usize = 10;
const SHOWN_COLUMNS: usize = 120;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    /// One for each of the view's examples.
    pub parts: Vec<Part>,
    pub fit: Vec<[f64; 2]>,
    /// None if it held nothing out.
    pub score: Option<f64>,
}

/// One scheme's view of the trial.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SchemeView {
    /// The examples that are shown, on the stage, in the order of the diagram's columns.
    pub examples: Vec<[f64; 2]>,
    pub classes: Vec<Class>,
    pub labels: RowLabels,
    pub turns: Vec<Turn>,
    pub score: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SplitsScene {
    pub stage: Stage,
    pub truth: f64,
    /// One for each method.
    pub views: Vec<SchemeView>,
}

/// Rows keep their order in time, or their groups'. Other rows have no order of their own, so they line up by
/// class, and then as the first round holds them out.
fn columns(sample: &Sample, first_round: &Splits, is_ordered: bool) -> Vec<u32> {
    let count = sample.len();
    let mut places: Vec<f64> = (0..count).map(|row| row as f64).collect();
    let is_one_by_one = first_round.len() > count / 2;
    if !is_ordered && sample.groups.is_empty() && !is_one_by_one {
        places.fill(count as f64);
        for (split, place) in first_round.iter().zip(0..) {
            split.test.iter().for_each(|&row| places[row as usize] = f64::from(place));
        }
        if sample.classes > 0 {
            places.iter_mut().zip(&sample.y).for_each(|(place, class)| *place += class * (count + 1) as f64);
        }
    }
    let order: Vec<usize> = order_of(places.into_iter()).collect();
    // An even choice of many examples would break groups up, and pass over small folds.
    let keeps_neighbours = first_round.len() > SHOWN_COLUMNS / 2 || !sample.groups.is_empty() && !is_ordered;
    let shown = count.min(SHOWN_COLUMNS);
    (0..shown).map(|at| order[if keeps_neighbours { at } else { at * count / shown }] as u32).collect()
}

impl Splitting {
    pub(super) fn scene(&mut self, seed: u64, trial: u64) -> Fallible<SplitsScene> {
        let mut scores = Vec::new();
        let (truth, streams) = (self.trial(seed, trial, &mut scores)?.rate, TrialStreams::new(seed, trial));
        let Self { problem, validator, methods, workspace, scope, .. } = self;
        let (sample, splits, mut views) = (&workspace.sample, &mut workspace.splits, Vec::new());
        for (plan, score) in methods.iter().map(|method| &method.plan).zip(scores) {
            let mut stream = streams.start(plan.source, validator);
            let (mut rows, mut turns) = (Vec::new(), Vec::new());
            for round in 0..plan.rounds.min(SHOWN_SPLITS.div_ceil(plan.splits)) {
                plan.scheme.split(sample, &mut stream, splits);
                if round == 0 {
                    rows = columns(sample, splits, scope.is_ordered);
                }
                for split in splits.iter().take(SHOWN_SPLITS - turns.len()) {
                    let mut fit = Vec::new();
                    let sketch = &mut |model: &Hypothesis| fit = problem.sketch(model);
                    let score = mean(validator.score_visiting(sample, &mut [split].into_iter(), sketch)?);
                    let score = Some(score).filter(|score| !score.is_nan());
                    turns.push(Turn { parts: split.parts(sample, &rows), fit, score });
                }
            }
            let shown = || rows.iter().map(|&row| row as usize);
            views.push(SchemeView {
                examples: shown().map(|row| problem.place(sample, row)).collect(),
                classes: problem.by_class(sample, &mut shown()),
                labels: RowLabels::of(sample, &rows, scope.is_ordered),
                turns,
                score: Some(score).filter(|score| !score.is_nan()),
            });
        }
        Ok(SplitsScene { stage: problem.stage(), truth, views })
    }
}
