//! One trial: score every candidate, pick one, and make the whole choice again inside each fold.

use super::criteria::Criteria;
use super::{Tuning, bias_variance};
use crate::learner::Fallible;
use crate::metric::Loss;
use crate::problem::table::Rows;
use crate::problem::{Class, Hypothesis, Stage, TrueError};
use crate::random::{Purpose, Stream};
use crate::resample::Splits;
use crate::sample::{Sample, mean};
use crate::study::example_fits::{ExampleFit, MOST_EXAMPLES};
use crate::study::table_error::TableError;
use crate::study::{Rounding, SHOWN_EXAMPLES};
use crate::validate::{HeldOut, Scores, Tuned, cross_predict, split_in_folds};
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
    pub criteria: Criteria,
    fit: Hypothesis,
    held_out: HeldOut,
    predictions: Vec<f64>,
    losses: Vec<f64>,
}

/// One candidate in one trial.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fit {
    pub training: f64,
    pub score: f64,
    pub truth: f64,
    pub sketch: Vec<[f64; 2]>,
    /// Empty unless the learner is linear.
    pub weights: Vec<f64>,
}

/// The choice that is made without one fold, and how it does on that fold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OuterFold {
    /// Empty if the training part is too small to be scored. The simplest candidate is then chosen.
    pub inner_scores: Vec<f64>,
    pub pick: usize,
    pub score: f64,
}

/// What only a picture needs of a trial.
#[derive(Default)]
pub struct Drawn {
    fits: Vec<Fit>,
    outer: Vec<OuterFold>,
    outer_fits: Vec<ExampleFit>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TuningScene {
    pub stage: Stage,
    pub classes: Vec<Class>,
    pub examples: Vec<[f64; 2]>,
    pub fits: Vec<Fit>,
    /// On a table, the column of each input.
    pub columns: Vec<String>,
    pub pick: usize,
    /// For AIC and for BIC: each candidate's value, and the one that is chosen.
    pub criteria: Option<[(Vec<f64>, usize); 2]>,
    pub outer: Vec<OuterFold>,
    /// Empty unless the sample is small and has no classes.
    pub outer_fits: Vec<ExampleFit>,
    pub nested: f64,
}

impl Tuning {
    pub(super) fn play(
        &mut self,
        seed: u64,
        trial: u64,
        mut table_error: Option<&mut TableError>,
        mut residuals: Option<&mut bias_variance::ResidualRecorder>,
        mut drawn: Option<&mut Drawn>,
    ) -> Fallible {
        let Self { problem, tuned, m, folding, .. } = self;
        let Trial {
            sample,
            splits,
            scores,
            training,
            truths,
            nested,
            criteria,
            fit,
            held_out,
            predictions,
            losses,
        } = &mut self.trial;
        let (mut fitting, loss) =
            (Stream::new(seed, trial, Purpose::Fitting), tuned.candidates.validators[0].loss);
        problem.draw(&mut Stream::new(seed, trial, Purpose::Examples), *m, sample);
        scores.floor = Rounding::on(&**problem).near(0.0);
        tuned.scores.floor = scores.floor;
        split_in_folds(
            &*folding.scheme(folding.k),
            sample,
            &mut Stream::new(seed, trial, Purpose::Splitting),
            splits,
        )?;
        tuned.candidates.score(sample, splits, &fitting, scores)?;

        training.clear();
        truths.clear();
        criteria.start(scores.floor);
        residuals.iter_mut().for_each(|it| it.start_trial(&**problem, trial));
        let is_squared = matches!(loss, Loss::Squared);
        let (undrawn, mut influences) = (problem.undrawn(sample), Vec::new());
        if let Some((table_error, undrawn)) = table_error.as_mut().zip(undrawn.as_ref()) {
            table_error.start_trial(undrawn);
        }
        for candidate in 0..tuned.candidates.len() {
            let freedom = tuned.candidates.fit_with_freedom(candidate, sample, &mut fitting.clone(), fit)?;
            fit.predict(sample.inputs(), predictions);
            let mut training_error = |loss: Loss| {
                loss.of_each(predictions, &sample.y, losses);
                Some(mean(losses)).filter(|&it| it > scores.floor).unwrap_or(0.0)
            };
            training.push(training_error(loss));
            if let Some(freedom) = freedom.filter(|_| sample.classes == 0) {
                let mse = if is_squared { training[candidate] } else { training_error(Loss::Squared) };
                criteria.push(mse, freedom, *m as f64);
            }
            if let Some(undrawn) = &undrawn {
                let losses = fit.losses(undrawn, loss);
                truths.push(TrueError::of_losses(&losses).rate);
                influences.extend(table_error.as_ref().map(|it| it.influence(undrawn, &losses)));
            } else {
                truths.push(problem.true_error(fit, loss, sample).rate);
            }
            if let Some(residuals) = &mut residuals {
                let squared =
                    if is_squared { truths[candidate] } else { problem.error_rate(fit, Loss::Squared) };
                residuals.push(&**problem, candidate, fit, squared);
            }
            if let Some(drawn) = &mut drawn {
                let (training, score, truth) =
                    (training[candidate], scores.means[candidate], truths[candidate]);
                drawn.fits.push(Fit {
                    training,
                    score,
                    truth,
                    sketch: problem.sketch(fit),
                    weights: fit.weights().unwrap_or_default().to_vec(),
                });
            }
        }

        let (mut outer, mut curves) = (Vec::new(), Vec::new());
        let is_sketched = *m <= MOST_EXAMPLES && problem.classes() == 0;
        cross_predict(
            tuned,
            sample,
            splits.iter(),
            &mut fitting,
            fit,
            held_out,
            &mut |tuned: &Tuned, fit| {
                if drawn.is_some() && outer.len() < SHOWN_FOLDS {
                    let scores =
                        Some(&tuned.scores.means).filter(|means| means.iter().all(|it| it.is_finite()));
                    outer.push((scores.cloned().unwrap_or_default(), tuned.scores.pick()));
                    curves.extend(is_sketched.then(|| problem.sketch(fit)));
                }
            },
        )?;
        held_out.losses(loss, losses);
        *nested = mean(losses);
        if let Some(drawn) = drawn {
            let fold = |((inner_scores, pick), score)| OuterFold { inner_scores, pick, score };
            drawn.outer = outer.into_iter().zip(held_out.fold_means(losses)).map(fold).collect();
            drawn.outer_fits = ExampleFit::of_folds(&**problem, sample, held_out, losses, curves);
        }

        if let Some(table_error) = table_error {
            // What each candidate gains over the pick, what the one-standard-error rule gains, and the nested optimism.
            let (pick, others) =
                (influences[scores.pick()], influences.iter().chain([&influences[scores.one_se_pick()]]));
            let optimism = table_error.optimism(pick, *nested);
            table_error.push(others.map(|&other| pick - other).chain([optimism]));
        }
        Ok(())
    }

    pub(super) fn scene(&mut self, seed: u64, trial: u64) -> Fallible<TuningScene> {
        let mut drawn = Drawn::default();
        self.play(seed, trial, None, None, Some(&mut drawn))?;
        let (Trial { sample, scores, criteria, nested, .. }, problem) = (&self.trial, &self.problem);
        let shown = || (0..self.m).step_by(self.m.div_ceil(SHOWN_EXAMPLES));
        Ok(TuningScene {
            stage: problem.stage(),
            classes: problem.by_class(sample, &mut shown()),
            examples: shown().map(|index| problem.place(sample, index)).collect(),
            columns: problem.as_kind::<Rows>().filter(|_| self.has_weights()).map_or(Vec::new(), |rows| {
                rows.population()
                    .sources
                    .iter()
                    .map(|source| rows.table.columns[source.0].name.clone())
                    .collect()
            }),
            fits: drawn.fits,
            criteria: criteria
                .picks(scores.means.len())
                .map(|picks| [0, 1].map(|it| (criteria.0[it].means.clone(), picks[it]))),
            pick: scores.pick(),
            outer: drawn.outer,
            outer_fits: drawn.outer_fits,
            nested: *nested,
        })
    }
}
