//! What a trial records, and the estimates that follow.

use super::{Tuning, bias_variance, names};
use crate::study::Rounding;
use crate::study::table_error::TableError;
use crate::tally::{Estimate, Estimates, Measured, NEVER_SETTLES, Tally, argmin, record};
use crate::validate::Validator;
use std::ops::Range;

const WILD: &str = "with λ = 0 and so few examples for each feature, the loss has infinite variance, so the standard \
                    error cannot be trusted";
const NO_CRITERIA: &str =
    "undefined: it needs ridge, lasso, forward selection or nearest neighbours, predicting a number";

record! { pub Chosen { score, error, nested, one_se, oracle } }
record! {
    /// One for each candidate.
    pub Candidate {
        training,
        cv,
        truth,
        picked,
        picked_one_se,
        /// The pick's true error minus this one's.
        gain,
        optimism_so_far,
    }
}

record! {
    /// The true errors of what AIC and BIC choose.
    pub CriterionError { aic, bic }
}
record! {
    /// One for each candidate.
    pub CriterionPick { aic, bic }
}

impl Tuning {
    /// The candidate with the lowest mean true error.
    pub fn best_fixed(tally: &Tally) -> usize {
        argmin(Candidate::each(tally).map(|candidate| candidate.truth.value))
    }

    fn outer_training(&self) -> usize {
        self.m - self.m.div_ceil(self.folding.k)
    }

    /// A mean loss of any of these fits, with theory's caution about its tails if it has one.
    fn mean_loss(&self, mean: &Measured, validators: &[Validator], training: Range<usize>) -> Estimate {
        let is_wild = |validator: &Validator, size: usize| {
            validator.theory(&*self.problem, size).heavy_tails == Some(NEVER_SETTLES)
        };
        let wild = validators.iter().any(|it| is_wild(it, training.start) || is_wild(it, training.end));
        if wild { mean.estimate().cautioned(WILD) } else { mean.estimate() }
    }

    /// Cautions each estimate that has not varied, except those that `is_fixed` knows to be constant.
    fn caution_constants(&self, mut list: Estimates, is_fixed: impl Fn(&str) -> bool) -> Estimates {
        let of_truths = [
            names::ERROR_PICKED,
            names::ERROR_ONE_SE,
            names::ERROR_FIXED,
            names::ERROR_ORACLE,
            names::GAIN_ONE_SE,
            names::GAIN_FIXED,
            names::TRUE,
        ];
        let is_half =
            |name: &str| self.problem.is_coin_flips() && of_truths.iter().any(|it| it.name() == name);
        for named in list.0.iter_mut().filter(|named| !is_half(&named.name) && !is_fixed(&named.name)) {
            named.estimate = named.estimate.clone().cautioned_if_constant();
        }
        list
    }

    pub(super) fn estimates_of_choice(&self, tally: &Tally) -> Estimates {
        let Chosen { score, error, nested, one_se, oracle } = Chosen::means(tally);
        let (best, all) = (Self::best_fixed(tally), &self.tuned.candidates.validators[..]);
        let fixed = Candidate::each(tally).nth(best).expect("one record for each candidate");
        let refitted = |mean: &Measured| self.mean_loss(mean, all, self.m..self.m);
        let in_folds = |mean: &Measured| self.mean_loss(mean, all, self.outer_training()..self.m);
        let mut list = Estimates::default();
        let with_table_error = |optimism| TableError::added_to_optimism(optimism, tally, all.len() + 1);
        // With one candidate nothing is chosen, so its score is the nested score.
        let optimism = refitted(&(&error - &score));
        list.add(names::OPTIMISM, if all.len() == 1 { with_table_error(optimism) } else { optimism });
        list.add(names::SCORE_PICKED, score.estimate());
        list.add(names::ERROR_PICKED, refitted(&error));
        list.add(names::SCORE_NESTED, in_folds(&nested));
        list.add(names::OPTIMISM_NESTED, with_table_error(in_folds(&(&error - &nested))));
        let share = refitted(&((&error - &score) / &error));
        let errs = error.value > Rounding::on(&*self.problem).near(0.0);
        list.add(
            names::OPTIMISM_SHARE,
            if errs { share } else { Estimate::undefined("undefined: no chosen model has made an error") },
        );
        list.add(names::ERROR_ONE_SE, refitted(&one_se));
        let CriterionError { aic, bic } = CriterionError::means(tally);
        for (name, error) in [(names::ERROR_AIC, aic), (names::ERROR_BIC, bic)] {
            list.add(
                name,
                if error.trials() > 0 { refitted(&error) } else { Estimate::undefined(NO_CRITERIA) },
            );
        }
        let label = format!("{}, {}", names::ERROR_FIXED.label(), self.name_of(best));
        list.add_labelled(
            names::ERROR_FIXED,
            label,
            self.mean_loss(&fixed.truth, &all[best..=best], self.m..self.m),
        );
        list.add(names::ERROR_ORACLE, oracle.estimate());
        list.add(names::GAIN_ONE_SE, TableError::added_to(refitted(&(&error - &one_se)), tally, all.len()));
        list.add(
            names::GAIN_FIXED,
            TableError::added_to_largest(refitted(&fixed.gain), tally, best, all.len()),
        );
        let is_gain = |name: &str| [names::GAIN_ONE_SE, names::GAIN_FIXED].iter().any(|it| it.name() == name);
        let mut list = self.caution_constants(list, |name| all.len() == 1 && is_gain(name));
        if let Some(floor) = self.problem.noise_floor() {
            list.add(names::NOISE_FLOOR, Estimate::exact(floor));
        }
        list
    }

    pub(super) fn estimates_of_candidates(&self, tally: &Tally) -> Vec<(f64, Estimates)> {
        let (all, part) = (&self.tuned.candidates.validators, self.outer_training());
        let estimates = |(at, (means, picked)): (usize, (Candidate<Measured>, CriterionPick<Measured>))| {
            let mut list = Estimates::default();
            list.add(names::TRAINING, means.training.estimate());
            list.add(names::CV, self.mean_loss(&means.cv, &all[at..=at], part..part));
            list.add(names::TRUE, self.mean_loss(&means.truth, &all[at..=at], self.m..self.m));
            if self.problem.noise_floor().is_some() {
                let is_sampled = !self.is_on_curve() && all[at].algorithm.built_in().is_none();
                let [bias2, variance] =
                    bias_variance::estimates(&*self.problem, tally, at, list.get(names::TRUE), is_sampled);
                list.add(names::BIAS2, bias2);
                list.add(names::VARIANCE, variance);
            }
            list.add(names::PICKED, means.picked.share());
            list.add(names::PICKED_ONE_SE, means.picked_one_se.share());
            if picked.aic.trials() > 0 {
                list.add(names::PICKED_AIC, picked.aic.share());
                list.add(names::PICKED_BIC, picked.bic.share());
            }
            list.add(
                names::OPTIMISM_SO_FAR,
                self.mean_loss(&means.optimism_so_far, &all[at..=at], self.m..self.m),
            );
            let interpolates = all[at].theory(&*self.problem, self.m).interpolates;
            let list = self.caution_constants(list, |name| interpolates && name == names::TRAINING.name());
            (self.grid.values[at], list)
        };
        Candidate::each(tally).zip(CriterionPick::each(tally)).enumerate().map(estimates).collect()
    }
}
