//! How much less does the k-fold estimate vary than one holdout's? (Kale, Kumar and Vassilvitskii.)

pub mod figures;
mod presets;
mod settings;

use crate::learner::Fallible;
use crate::problem::{Class, Stage};
use crate::random::{Purpose, Stream};
use crate::resample::Splits;
use crate::sample::{Sample, mean};
use crate::study::gen_errors::{GenErrors, LossEstimates, Rounding, Undrawn};
use crate::study::replacement::Replacement;
use crate::study::{
    CrossValidation, DISJOINT_EVERY, Lab, Replay, SHOWN_EXAMPLES, Scene, Simulation, Subject,
};
use crate::tally::{Estimates, KEPT_TRIALS, Tally, names, record};
use crate::validate::Folds;
use crate::validate::simd::SimdTrials;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "variance",
    title: "Variance",
    question: "How much are k folds worth?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: None,
    section: crate::study::Section::Papers,
    default_trials: 1e5,
    axis: Some("k"),
    keys: settings::keys,
};

/// A kept row is gen_1, gen_2 and gen_cv.
pub const ROW: usize = 3;
const PROBES: usize = 64;
const SIMD_STABILITY_EVERY: u64 = 8;
/// The most folds whose fits a picture of one trial shows.
const SHOWN_FOLDS: usize = 20;

record! {
    FoldErrors {
        /// The mean of the gen_i².
        holdout,
        /// gen_cv².
        cv,
        error_rate,
        score,
        /// How much worse the folds' hypotheses are than the refitted one.
        pessimism,
        /// Of the score from the refitted hypothesis's error.
        squared_distance,
        shared,
    }
}
record! { Stabilities { beta, gamma } }
record! {
    DisjointScores {
        /// Half the squared difference between the scores of two samples that share no row.
        var_score,
    }
}

pub struct Variance {
    pub model: CrossValidation,
    /// β and γ are measured on one trial in this many.
    stability_every: u64,
    simd: Option<Box<dyn SimdTrials>>,
    pub(super) sample: Sample,
    splits: Splits,
    replacement: Replacement,
}

/// The factor that brings distances from an estimated true error down to those from the exact one. `variance` is
/// what is left of their mean square once `noise`, the estimate's sampling variance, has been taken out.
fn shrinkage(variance: f64, noise: f64) -> f64 {
    if variance > 0.0 && noise > 0.0 { (variance / (variance + noise)).sqrt() } else { 1.0 }
}

impl Variance {
    pub(super) fn new(model: CrossValidation) -> Self {
        // The smallest share that keeps their cost to about a sixth of the rest.
        let every =
            (6.0 * Replacement::cost(&model, PROBES) / model.cross_validation_cost()).clamp(1.0, 16.0) as u64;
        let (sample, splits, replacement) = Default::default();
        Self { model, stability_every: every.next_power_of_two(), simd: None, sample, splits, replacement }
    }

    pub(super) fn cross_validate(&mut self, seed: u64, trial: u64, folds: &mut Folds) -> Fallible {
        if let Some(simd) = &mut self.simd {
            simd.cross_validate(seed, trial, folds);
            return Ok(());
        }
        let CrossValidation { validator, problem, sizes, .. } = &mut self.model;
        if self.splits.len() == 0 {
            self.splits = sizes.splits();
        }
        problem.draw(&mut Stream::new(seed, trial, Purpose::Examples), sizes.total(), &mut self.sample);
        validator.cross_validate(&**problem, &self.sample, &self.splits, [seed, trial], folds)
    }

    /// Whether the trials' samples share rows of one table.
    fn draws_overlap(&self) -> bool {
        self.model.problem.estimates_truth() && self.model.problem.rows().is_some()
    }

    /// The score of m more rows of the table, none of which the trial drew.
    fn disjoint_score(&mut self, seed: u64, trial: u64) -> Fallible<f64> {
        let CrossValidation { validator, problem, sizes, .. } = &mut self.model;
        let (total, mut both) = (sizes.total(), Sample::default());
        problem.draw(&mut Stream::new(seed, trial, Purpose::Examples), 2 * total, &mut both);
        self.sample.gather(&both, &(total as u32..2 * total as u32).collect::<Vec<_>>());
        // A randomised learner must not repeat the trial's own random choices.
        validator.prepare(&self.sample, seed, !trial);
        validator.score(&self.sample, self.splits.iter()).map(mean)
    }

    /// gen_1, gen_2 and gen_cv of each kept trial. Where the true errors are estimates, gen_cv and each fold's distance
    /// from it are scaled down, so that a picture has the variances and the covariance that are reported.
    pub fn kept(tally: &Tally) -> Cow<'_, [[f64; ROW]]> {
        let (rows, means, noise) =
            (tally.rows.as_chunks().0, FoldErrors::means(tally), Undrawn::means(tally));
        let (holdout_noise, cv_noise) = (noise.holdout_noise.value, noise.cv_noise.value);
        if holdout_noise == 0.0 {
            return rows.into();
        }
        let of_mean = shrinkage(means.cv.value, cv_noise);
        let of_rest = shrinkage(means.holdout.value - means.cv.value, holdout_noise - cv_noise);
        rows.iter()
            .map(|row: &[f64; ROW]| row.map(|miss| of_mean * row[2] + of_rest * (miss - row[2])))
            .collect()
    }

    /// A stream of its own makes this independent of the folds, so that their errors simply add.
    fn stabilities(&mut self, seed: u64, trial: u64) -> Fallible<[f64; 2]> {
        if let Some(simd) = &mut self.simd {
            return Ok(simd.stabilities(seed, trial / SIMD_STABILITY_EVERY));
        }
        let mut stream = self.replacement.draw(&self.model, seed, trial);
        Ok(self.replacement.measure(&mut self.model, &mut stream, PROBES)?.stabilities())
    }
}

impl Simulation for Variance {
    fn cost(&self) -> f64 {
        let (trial, replacement) = match &self.simd {
            Some(simd) => (simd.cost(), simd.cost()),
            None => (self.model.cross_validation_cost(), Replacement::cost(&self.model, PROBES)),
        };
        let disjoint = if self.draws_overlap() { self.model.scoring_cost() } else { 0.0 };
        trial + replacement / self.stability_every as f64 + disjoint / DISJOINT_EVERY as f64
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let (mut folds, mut unseen) = (Folds::default(), Undrawn::recorder());
        let (mut each, mut stability, mut rows) =
            (FoldErrors::recorder(), Stabilities::recorder(), Vec::new());
        rows.reserve(ROW * trials.end.min(KEPT_TRIALS).saturating_sub(trials.start) as usize);
        let (share, rounding) = (1.0 / self.model.sizes.k as f64, Rounding::on(&*self.model.problem));
        let (mut disjoint, draws_overlap) = (DisjointScores::recorder(), self.draws_overlap());
        for trial in trials {
            self.cross_validate(seed, trial, &mut folds)?;
            let GenErrors { gen_cv, squared_gen_cv: cv, mean_square, shared } =
                GenErrors::of(&folds, rounding);
            let error_rate = share * folds.error_rates().sum::<f64>();
            let score = error_rate + gen_cv;
            let pessimism = error_rate - folds.refit.rate;
            let squared_distance = folds.refit.squared_distance(score);
            each.push(FoldErrors {
                holdout: mean_square,
                cv,
                error_rate,
                score,
                pessimism,
                squared_distance,
                shared,
            });
            if let Some(on_table) = Undrawn::of(&self.model, &folds) {
                unseen.push(on_table);
            }
            if trial < KEPT_TRIALS {
                rows.extend(folds.generalisation_errors().take(2).chain([gen_cv]));
            }
            if trial.is_multiple_of(self.stability_every) {
                let [beta, gamma] = self.stabilities(seed, trial)?;
                stability.push(Stabilities { beta, gamma });
            }
            if draws_overlap && trial.is_multiple_of(DISJOINT_EVERY) {
                let other = self.disjoint_score(seed, trial)?;
                disjoint.push(DisjointScores { var_score: 0.5 * (score - other) * (score - other) });
            }
        }
        Ok(Tally {
            groups: vec![each.finish(), stability.finish(), unseen.finish(), disjoint.finish()],
            rows,
        })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let k = self.model.sizes.k as f64;
        let FoldErrors { holdout, cv, error_rate, score, pessimism, squared_distance, shared } =
            FoldErrors::means(tally);
        let Stabilities { beta, gamma } = Stabilities::means(tally);
        let ideal = &holdout / k;
        let covariance_bounds = [beta.sqrt() * (&holdout / 2.0).sqrt(), &gamma / 2.0];
        let [theorem_2, loss_stability] = covariance_bounds.map(|bound| &ideal + bound * (1.0 - 1.0 / k));

        let both = if beta.value < holdout.value { &beta } else { &holdout };
        let covariance = (&cv * k - &holdout) / (k - 1.0);

        let mut list = LossEstimates::new(&self.model, &error_rate);
        list.add_variances(&holdout, &cv);
        list.add(names::COV_12, &holdout, covariance.estimate());
        list.add_fold_errors(&error_rate, tally);
        list.add(names::BETA, &beta, beta.estimate());
        list.add(names::GAMMA, &beta, gamma.estimate());
        list.add(names::BOUND_THEOREM_2, both, theorem_2.estimate());
        list.add(names::BOUND_LOSS_STABILITY, both, loss_stability.estimate());
        list.add(names::RATIO_THEOREM_2, both, (theorem_2 / &ideal).estimate());
        list.add(names::RATIO_LOSS_STABILITY, both, (loss_stability / &ideal).estimate());
        let var_score = match self.draws_overlap() {
            true => DisjointScores::means(tally).var_score.estimate(),
            false => score.variance(),
        };
        list.add(names::VAR_SCORE, &holdout, var_score);
        list.add(names::BIAS_REFIT, &holdout, pessimism.estimate());
        list.add_mse_refit(&squared_distance, &holdout);
        list.caution_rare_pairs(&shared);
        list.finish()
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        let (sizes, has_simd) = (self.model.sizes, self.simd.is_some());
        let mut folds = Folds::default();
        self.cross_validate(seed, request.trial, &mut folds)?;
        if let Some(simd) = &mut self.simd {
            simd.examples(seed, request.trial, &mut self.sample);
        }
        let (CrossValidation { validator, problem, .. }, sample, splits) =
            (&mut self.model, &self.sample, sizes.splits());
        let shown_folds = sizes.k.min(SHOWN_FOLDS);
        let per_fold = (SHOWN_EXAMPLES / sizes.k).clamp(1, sizes.n);
        let shown = |index: usize| sizes.fold(index).take(per_fold);
        validator.prepare(sample, seed, request.trial);
        let held_out = |index: usize| {
            let (fold, first) = (splits.get(index), sizes.fold(index).start);
            validator.score(sample, [fold])?;
            // A SIMD path keeps no single losses, so there they come from the same fit made in double precision.
            let losses = if has_simd { &validator.losses } else { &folds.losses[sizes.fold(index)] };
            let outputs = validator.held_out.predictions.len() / sizes.n;
            let tested = |example: usize| Tested {
                at: problem.place(sample, example),
                prediction: validator.held_out.predictions[(example - first + 1) * outputs - 1],
                loss: losses[example - first],
            };
            Ok(FoldFit {
                tested: shown(index).map(tested).collect(),
                fit: problem.sketch(&validator.hypothesis),
                score: folds.scores[index],
                error_rate: folds.truths[index].rate,
            })
        };
        let fitted = (0..shown_folds).map(held_out).collect::<Fallible<_>>()?;
        let others = (shown_folds..sizes.k)
            .flat_map(shown)
            .take(SHOWN_EXAMPLES)
            .map(|example| problem.place(sample, example));
        let gen_cv = folds.generalisation_errors().sum::<f64>() / sizes.k as f64;
        let classes = problem.by_class(sample, &mut (0..sizes.k).flat_map(shown).take(2 * SHOWN_EXAMPLES));
        Ok(Scene::new(FoldsScene {
            stage: problem.stage(),
            classes,
            fitted,
            others: others.collect(),
            gen_cv,
        }))
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.model.subject())
    }

    fn about(&self) -> Vec<(&str, &str)> {
        let mut about = vec![(
            "What is measured",
            "A ⟦trial⟧ draws k ⟦folds⟧ of n examples. ⟦gen_i⟧ is the score of fold i minus the ⟦true error⟧ of the model \
             that was trained without that fold, and ⟦gen_cv⟧ is the average of the k values. If the folds were \
             independent, ⟦var(gen_cv)⟧ would equal ⟦var(gen_1)/k⟧. The number after ± is one ⟦standard error⟧, and \
             every band is a ⟦95% interval|interval⟧.",
        )];
        about.extend(self.model.about());
        about
    }
}

/// A held-out example, with the loss that the trial scored on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tested {
    pub at: [f64; 2],
    /// A number, or the probability of the last class.
    pub prediction: f64,
    pub loss: f64,
}

/// One fold held out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FoldFit {
    pub tested: Vec<Tested>,
    pub fit: Vec<[f64; 2]>,
    pub score: f64,
    pub error_rate: f64,
}

impl FoldFit {
    pub fn gen_i(&self) -> f64 {
        self.score - self.error_rate
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FoldsScene {
    pub stage: Stage,
    pub classes: Vec<Class>,
    pub fitted: Vec<FoldFit>,
    /// Examples of the folds that the picture does not hold out.
    pub others: Vec<[f64; 2]>,
    pub gen_cv: f64,
}
