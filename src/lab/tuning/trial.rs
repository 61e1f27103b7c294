//! One trial: score every candidate, pick one, and make the whole choice again inside each fold.

use super::Tuning;
use crate::problem::{Class, Stage, TrueError};
use crate::random::{Purpose, Stream};
use crate::resample::{KFold, Scheme, Splits};
use crate::sample::Sample;
use crate::study::table_error::TableError;
use crate::study::{Rounding, SHOWN_EXAMPLES};
use crate::validate::Scores;
use serde::{Deserialize, Serialize};

/// The most outer folds that a picture shows.
const SHOWN_FOLDS: usize = 10;

/// The latest trial, in buffers that the next one reuses.
#[derive(Default)]
pub struct Trial {
    sample: Sample,
    splits: Splits,
    pub scores: Scores,
    /// Of each candidate, refitted on all m.
    pub training: Vec<f64>,
    pub truths: Vec<f64>,
    pub nested: f64,
    /// An outer fold's training part.
    rows: Vec<u32>,
    part: Sample,
    inner_splits: Splits,
    inner_scores: Scores,
}

/// One candidate in one trial.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fit {
    pub training: f64,
    pub score: f64,
    pub truth: f64,
    pub sketch: Vec<[f64; 2]>,
}

/// The choice that is made without one fold, and how it does on that fold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OuterFold {
    pub inner_scores: Vec<f64>,
    pub pick: usize,
    pub score: f64,
}

#[derive(Default)]
struct Drawn {
    sketches: Vec<Vec<[f64; 2]>>,
    outer: Vec<OuterFold>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TuningScene {
    pub stage: Stage,
    pub classes: Vec<Class>,
    pub examples: Vec<[f64; 2]>,
    pub fits: Vec<Fit>,
    pub pick: usize,
    pub outer: Vec<OuterFold>,
    pub nested: f64,
}

impl Tuning {
    pub(super) fn play(&mut self, seed: u64, trial: u64, table_error: Option<&mut TableError>) {
        self.play_and_draw(seed, trial, table_error, None);
    }

    fn play_and_draw(
        &mut self,
        seed: u64,
        trial: u64,
        mut table_error: Option<&mut TableError>,
        mut drawn: Option<&mut Drawn>,
    ) {
        let Self { problem, candidates, m, k, inner, .. } = self;
        let Trial {
            sample,
            splits,
            scores,
            training,
            truths,
            nested,
            rows,
            part,
            inner_splits,
            inner_scores,
        } = &mut self.trial;
        let (stream, loss) =
            (&mut Stream::new(seed, trial, Purpose::Splitting), candidates.validators[0].loss);
        problem.draw(&mut Stream::new(seed, trial, Purpose::Examples), *m, sample);
        scores.floor = Rounding::on(&**problem).near(0.0);
        inner_scores.floor = scores.floor;
        KFold { k: *k }.split(sample, stream, splits);
        candidates.score(sample, splits, [seed, trial], scores);

        training.clear();
        truths.clear();
        let (undrawn, mut influences) = (problem.undrawn(sample), Vec::new());
        if let Some((table_error, undrawn)) = table_error.as_mut().zip(undrawn.as_ref()) {
            table_error.start_trial(undrawn);
        }
        candidates.refit(sample, [seed, trial], &mut |fit, on_own_examples| {
            training.push(if on_own_examples > scores.floor { on_own_examples } else { 0.0 });
            if let Some(undrawn) = &undrawn {
                let losses = fit.losses(undrawn, loss);
                truths.push(TrueError::of_losses(&losses).rate);
                influences.extend(table_error.as_ref().map(|it| it.influence(undrawn, &losses)));
            } else {
                truths.push(problem.error_rate(fit, loss));
            }
            if let Some(drawn) = &mut drawn {
                drawn.sketches.push(problem.sketch(fit));
            }
        });

        *nested = 0.0;
        for (fold, split) in splits.iter().enumerate() {
            sample.subset(split.train).list(rows);
            part.gather(sample, rows);
            KFold { k: *inner }.split(part, stream, inner_splits);
            candidates.score(part, inner_splits, [seed, trial], inner_scores);
            // The winner has already been fitted to this training part, and scored on this fold.
            let pick = inner_scores.pick();
            let total = scores.total(fold, pick);
            *nested += total / *m as f64;
            if let Some(drawn) = drawn.as_mut().filter(|_| fold < SHOWN_FOLDS) {
                let score = total / split.test.len() as f64;
                drawn.outer.push(OuterFold { inner_scores: inner_scores.means.clone(), pick, score });
            }
        }

        if let Some(table_error) = table_error {
            // What each candidate gains over the pick, what the one-standard-error rule gains, and the nested optimism.
            let (pick, others) =
                (influences[scores.pick()], influences.iter().chain([&influences[scores.one_se_pick()]]));
            let optimism = table_error.optimism(pick, *nested);
            table_error.push(others.map(|&other| pick - other).chain([optimism]));
        }
    }

    pub(super) fn scene(&mut self, seed: u64, trial: u64) -> TuningScene {
        let mut drawn = Drawn::default();
        self.play_and_draw(seed, trial, None, Some(&mut drawn));
        let (Trial { sample, scores, training, truths, nested, .. }, problem) = (&self.trial, &self.problem);
        let fit = |(at, sketch): (usize, _)| Fit {
            training: training[at],
            score: scores.means[at],
            truth: truths[at],
            sketch,
        };
        let shown = || (0..self.m).step_by(self.m.div_ceil(SHOWN_EXAMPLES));
        TuningScene {
            stage: problem.stage(),
            classes: problem.by_class(sample, &mut shown()),
            examples: shown().map(|index| problem.place(sample, index)).collect(),
            fits: drawn.sketches.into_iter().enumerate().map(fit).collect(),
            pick: scores.pick(),
            outer: drawn.outer,
            nested: *nested,
        }
    }
}
