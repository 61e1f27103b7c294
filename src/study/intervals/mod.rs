//! How often does the error bar on a cross-validation score hold the true error rate?

mod methods;
pub mod quantile;

pub use methods::{Interval, Method, Reach, Truth};

use super::misses::{self, Misses, Varying, if_varied};
use super::variance::Variance;
use super::{Family, Lab, Replay, Scene, Study};
use crate::learner::{Folds, Model, Sizes};
use crate::scenario::{Reader, params};
use crate::tally::{Estimate, Estimates, Recorder, Tally};
use std::ops::Range;

pub static LAB: Lab = Lab {
    name: "intervals",
    title: "Error bars",
    question: "Does the ± hold?",
    section: super::Section::Practice,
    default_trials: 2e4,
    family: Family::CrossValidation,
    axis: Some("k"),
    read,
};

/// This many trials keep their intervals, to be drawn.
pub const DRAWN_TRIALS: u64 = 100;
/// A kept row is each method's centre, half-width and two truths.
const ROW: usize = 16;
const TRUTHS: [Truth; 2] = [Truth::Folds, Truth::Refit];
const NEEDS_PAIRS: &str = "undefined: a variance within a fold needs n of at least 2";

pub struct Intervals {
    /// Without the variance lab's shortcuts, which skip the single losses.
    trials: Variance,
    pub level: f64,
    /// The method and the target that figures show.
    pub method: Method,
    pub truth: Truth,
}

fn read(reader: &mut Reader) -> Box<dyn Study> {
    let trials = Variance::new(Model::read(reader));
    let level = reader.number(params::LEVEL);
    let methods = Method::ALL.map(|method| (method.name(), method.title()));
    let method = Method::ALL[reader.choice(params::METHOD, &methods)];
    let truth =
        TRUTHS[reader.choice(params::TRUTH, &[("folds", "Fold models"), ("refit", "Refitted model")])];
    Box::new(Intervals { trials, level, method, truth })
}

pub fn coverage_name(method: Method, truth: Truth) -> String {
    format!("cover_{}{}", method.name(), if truth == Truth::Refit { "_refit" } else { "" })
}

pub fn width_name(method: Method) -> String {
    format!("width_{}", method.name())
}

impl Intervals {
    pub fn sizes(&self) -> Sizes {
        self.trials.model.sizes
    }

    /// How often a method holds the chosen target.
    pub fn coverage<'a>(&self, estimates: &'a Estimates, method: Method) -> &'a Estimate {
        estimates.get(&coverage_name(method, self.truth))
    }

    pub fn reach(&self) -> Reach {
        Reach::new(self.level, self.trials.model.sizes)
    }

    /// Differences this small are rounding.
    pub fn rounding(&self) -> f64 {
        misses::rounding(&self.trials.model)
    }

    /// The chosen method's interval in each of the first trials.
    pub fn kept(&self, tally: &Tally) -> Vec<Interval> {
        let rows = tally.rows.chunks_exact(ROW).map(|row| &row[4 * self.method as usize..]);
        rows.map(|row| Interval { centre: row[0], half_width: row[1], truths: [row[2], row[3]] }).collect()
    }
}

impl Study for Intervals {
    fn cost(&self) -> f64 {
        self.trials.model.cross_validation_cost() + 4.0 * self.trials.model.sizes.total() as f64 + 100.0
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Tally {
        let (mut folds, reach, rounding) =
            (Folds::new(self.trials.model.sizes), self.reach(), self.rounding());
        let (mut each, mut widths, mut rows) = (Recorder::default(), Recorder::default(), Vec::new());
        let mut hits = TRUTHS.map(|_| Recorder::default());
        for trial in trials {
            self.trials.cross_validate(seed, trial, &mut folds);
            let intervals = reach.intervals(&folds);
            for (hits, truth) in hits.iter_mut().zip(TRUTHS) {
                hits.push(intervals.map(|interval| f64::from(interval.holds(truth, rounding))));
            }
            widths.push(intervals.map(|interval| 2.0 * interval.half_width));
            let Interval { centre, half_width, truths: [error_rate, refit] } = intervals[0];
            let Misses { gen_cv, mean_square, shared } = Misses::of(&folds, rounding);
            let (miss, flat) = (centre - refit, f64::from(half_width <= rounding));
            each.push([mean_square, gen_cv * gen_cv, error_rate, refit, miss * miss, flat, shared]);
            if trial < DRAWN_TRIALS {
                rows.extend(
                    intervals.iter().flat_map(|it| [it.centre, it.half_width, it.truths[0], it.truths[1]]),
                );
            }
        }
        Tally { groups: vec![hits[0].finish(), hits[1].finish(), widths.finish(), each.finish()], rows }
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let (model, trials) = (&self.trials.model, tally.groups[0].count as f64);
        let share = |mean: f64| Estimate::share((mean * trials).round(), trials);
        let if_it_exists = |method: Method, estimate: Estimate| {
            if method.exists_at(model.sizes) { estimate } else { Estimate::undefined(NEEDS_PAIRS) }
        };
        let [holdout, cv, error_rate, refit, mse, flat, shared] = tally.groups[3].all();

        let mut coverages = Estimates::default();
        for (truth, whose) in TRUTHS.into_iter().zip(["fold models", "refitted model"]) {
            for method in Method::ALL {
                let label =
                    format!("How often {} interval holds the error of the {whose}", method.in_words());
                let covered = share(tally.groups[truth as usize].mean[method as usize]);
                coverages.add(&coverage_name(method, truth), &label, if_it_exists(method, covered));
            }
        }
        coverages.add(
            "zero_width",
            "How often all folds score alike, so that the usual ± is 0",
            share(flat.value),
        );

        let mut list = Varying::new(model);
        for method in Method::ALL {
            let width = if_varied(&holdout, model, &tally.groups[2].measured(method as usize));
            let label = format!("Mean width of {} interval", method.in_words());
            list.estimates.add(&width_name(method), &label, if_it_exists(method, width));
        }
        list.add_variances(&holdout, &cv);
        list.add_error_rate(&error_rate);
        list.add("error_rate_refit", "True error rate of the model refitted on all m", &refit, &refit);
        list.add("mse_refit", "Mean squared error of the CV score for that model", &holdout, &mse);
        // The coverages stay out of the list's doubts: a share's error is sound however heavy the tails are.
        coverages.0.extend(list.doubting_rare_pairs(shared.value * trials).finish().0);
        coverages
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Scene {
        self.trials.replay(seed, request)
    }

    fn model(&self) -> Option<&Model> {
        Some(&self.trials.model)
    }

    fn about(&self) -> Vec<(&'static str, &'static str)> {
        let mut about = vec![
            (
                "What is measured",
                "A trial cross-validates once on fresh examples and builds an interval from that alone, as you would. \
                 The simulation knows the true error rate, and counts how often the interval holds it. Every ± on \
                 those counts is one standard error, and every band is a 95% interval.",
            ),
            (
                "The four intervals",
                "The usual ± is Student’s t interval on the k fold scores. All-pairs takes the variance of all m losses \
                 together, and within-fold takes it inside each fold; both are from Bayle, Bayle, Janson and Mackey \
                 (2020). All three assume that the folds are independent. One holdout scores the first fold alone.",
            ),
        ];
        about.extend(self.trials.model.about());
        about
    }
}
