//! How often does the error bar on a cross-validation score hold the true error rate?

mod allowance;
pub mod diagnosis;
pub mod figures;
mod methods;
pub mod nested;
mod presets;
mod settings;

pub use methods::{CriticalValues, Interval, Method, Truth};

use crate::lab::variance::Variance;
use crate::learner::Fallible;
use crate::resample::EqualFolds;
use crate::study::gen_errors::{GenErrors, LossEstimates, Rounding, Undrawn};
use crate::study::{CrossValidation, Lab, Replay, Scene, Simulation, Subject};
use crate::tally::{Estimate, Estimates, Recorder, Tally, names, record};
use crate::validate::Folds;
use allowance::{Allowance, allowed};
use nested::Nested;
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "intervals",
    title: "Error bars",
    question: "Can you trust the ± on a score?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: None,
    section: crate::study::Section::Practice,
    default_trials: 2e4,
    axis: Some("k"),
    keys: settings::keys,
};

/// This many trials keep their intervals, to be drawn.
pub const DRAWN_TRIALS: u64 = 100;
/// A kept row is each method's centre, half-width and two truths.
const KEPT: usize = 4;
const NEEDS_PAIRS: &str = "undefined: a variance within a fold needs n of at least 2";

crate::tally::quantities! { Quantity: FITS_NESTED = "fits_nested", "Number of fits that the nested interval needs"; }

record! { ScoreErrors { holdout, cv, error_rate, refit, squared_distance, flat, shared } }
record! {
    /// One for each method.
    Reported { holds_folds, holds_refit, width }
}

pub struct Intervals {
    /// Without the variance lab's SIMD paths, which skip the single losses.
    trials: Variance,
    pub nested: Option<Nested>,
    pub level: f64,
    /// The method and the target that figures show.
    pub method: Method,
    pub truth: Truth,
}

impl Intervals {
    pub fn model(&self) -> &CrossValidation {
        &self.trials.model
    }

    pub fn sizes(&self) -> EqualFolds {
        self.trials.model.sizes
    }

    /// Those that are measured.
    pub fn methods(&self) -> &'static [Method] {
        &Method::ALL[..4 + usize::from(self.nested.is_some())]
    }

    /// How often a method holds the chosen target.
    pub fn coverage<'a>(&self, estimates: &'a Estimates, method: Method) -> &'a Estimate {
        estimates.get(method.coverage(self.truth))
    }

    pub fn critical_values(&self) -> CriticalValues {
        CriticalValues::new(self.level, self.trials.model.sizes)
    }

    pub fn rounding(&self) -> Rounding {
        Rounding::on(&*self.trials.model.problem)
    }

    /// The chosen method's interval in each of the first trials, against the true errors that its coverage is judged by.
    pub fn kept(&self, tally: &Tally) -> Vec<Interval> {
        let factor = Allowance::factor(tally, self.method, self.truth);
        let interval =
            |row: &[f64]| Interval { centre: row[0], half_width: row[1], truths: [row[2], row[3]] };
        let of_trial = |rows: &[f64]| {
            allowed(&rows.chunks_exact(KEPT).map(interval).collect::<Vec<_>>(), self.method, factor)
        };
        tally.rows.chunks_exact(KEPT * self.methods().len()).map(of_trial).collect()
    }
}

impl Simulation for Intervals {
    fn cost(&self) -> f64 {
        let model = self.model();
        let nested = self.nested.as_ref().map_or(0.0, |nested| nested.cost(&model.validator));
        model.cross_validation_cost() + 4.0 * model.sizes.total() as f64 + 100.0 + nested
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let (mut folds, critical, rounding) = (Folds::default(), self.critical_values(), self.rounding());
        let (mut each, mut reported, mut rows) =
            (ScoreErrors::recorder(), vec![Reported::recorder(); self.methods().len()], Vec::new());
        let (mut unseen, mut intervals) = (Undrawn::recorder(), Vec::new());
        let estimates_truth = self.model().problem.estimates_truth();
        let mut allowance = Allowance::new(if estimates_truth { self.methods().len() } else { 0 });
        for trial in trials {
            self.trials.cross_validate(seed, trial, &mut folds)?;
            critical.intervals(&folds)[..].clone_into(&mut intervals);
            if let Some(nested) = &mut self.nested {
                let Variance { model, sample, .. } = &mut self.trials;
                let measured = nested.measure(&mut model.validator, sample, seed, trial)?;
                intervals.push(critical.normal_about(measured, intervals[0]));
            }
            for (recorder, interval) in reported.iter_mut().zip(&intervals) {
                let [holds_folds, holds_refit] =
                    Truth::ALL.map(|truth| f64::from(interval.holds(truth, rounding)));
                recorder.push(Reported { holds_folds, holds_refit, width: 2.0 * interval.half_width });
            }
            let Interval { centre, half_width, truths: [error_rate, refit] } = intervals[0];
            let GenErrors { squared_gen_cv: cv, mean_square, shared, .. } = GenErrors::of(&folds, rounding);
            let flat = f64::from(half_width <= rounding.near(centre));
            let squared_distance = folds.refit.squared_distance(centre);
            each.push(ScoreErrors {
                holdout: mean_square,
                cv,
                error_rate,
                refit,
                squared_distance,
                flat,
                shared,
            });
            if let Some(on_table) = Undrawn::of(&self.trials.model, &folds) {
                unseen.push(on_table);
            }
            allowance.push(&intervals, &folds, rounding);
            if trial < DRAWN_TRIALS {
                rows.extend(
                    intervals.iter().flat_map(|it| [it.centre, it.half_width, it.truths[0], it.truths[1]]),
                );
            }
        }
        let groups = reported.iter().map(Recorder::finish).chain([each.finish(), unseen.finish()]);
        Ok(Tally { groups: groups.chain(allowance.finish()).collect(), rows })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let model = &self.trials.model;
        let if_it_exists = |method: Method, estimate: Estimate| {
            if method.exists_at(model.sizes) { estimate } else { Estimate::undefined(NEEDS_PAIRS) }
        };
        let ScoreErrors { holdout, cv, error_rate, refit, squared_distance, flat, shared } =
            ScoreErrors::means(tally);
        let reported = || Method::ALL.into_iter().zip(Reported::each(tally));

        // Where every loss is rounding, so is the sampling variance.
        let has_losses = error_rate.value > self.rounding().near(0.0);
        let mut coverages = Estimates::default();
        for truth in Truth::ALL {
            for (method, means) in reported() {
                let holds = if truth == Truth::Refit { means.holds_refit } else { means.holds_folds };
                let coverage = Allowance::coverage(tally, method, truth)
                    .filter(|_| has_losses)
                    .unwrap_or_else(|| holds.share());
                coverages.add(method.coverage(truth), if_it_exists(method, coverage));
            }
        }
        coverages.add(names::ZERO_WIDTH, flat.share());
        if let Some(nested) = &self.nested {
            coverages.add(FITS_NESTED, Estimate::exact(nested.fits() as f64));
        }

        let mut list = LossEstimates::new(model, &error_rate);
        for (method, means) in reported() {
            let width = list.if_varied(&holdout, means.width.estimate());
            list.estimates.add(method.width(), if_it_exists(method, width));
        }
        list.add_variances(&holdout, &cv);
        list.add_fold_errors(&error_rate, tally);
        list.add_error(names::ERROR_RATE_REFIT, &refit);
        list.add_mse_refit(&squared_distance, &holdout);
        list.caution_rare_pairs(&shared);
        // The coverages get none of the list's cautions: a share's error is sound however heavy the tails are.
        coverages.0.extend(list.finish().0);
        coverages
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        self.trials.replay(seed, request)
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.trials.model.subject())
    }

    fn has_slow_trials(&self) -> bool {
        self.nested.is_some() || self.model().problem.rows().is_some()
    }

    fn about(&self) -> Vec<(&str, &str)> {
        let mut about = vec![
            (
                "What is measured",
                "Each ⟦trial⟧ draws a new data set, cross-validates once, and makes an ⟦interval⟧ from that result alone, \
                 as you would. The simulation knows the ⟦true error⟧, and counts how often the interval contains it. That \
                 share is the ⟦coverage⟧. The number after ± on a coverage is one ⟦standard error⟧.",
            ),
            (
                "Four simple intervals",
                "The usual interval is Student’s t interval on the scores of the k ⟦folds⟧. The per-example \
                 interval uses the ⟦variance⟧ of the ⟦losses⟧ of all examples, and the within-fold interval uses \
                 their variance inside each fold (Bayle, Bayle, Janson and Mackey, 2020). These three assume that \
                 the folds are independent. The ⟦holdout⟧ interval uses only the first fold.",
            ),
            (
                "The nested interval",
                "The interval of Bates, Hastie and Tibshirani cross-validates again inside each training set. It measures \
                 how far that inner score is from the score of the ⟦held-out⟧ fold, and widens the interval to match. It \
                 also moves the interval towards the error of the ⟦final model|refit⟧. The method is repeated with \
                 new folds, and each repeat trains k(k + 1)/2 models.",
            ),
        ];
        about.extend(self.trials.model.about());
        about
    }
}
