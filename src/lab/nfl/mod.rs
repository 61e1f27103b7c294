//! Does choosing by cross-validation beat not choosing? (Zhu and Rohwer.)

pub mod analysis;
pub mod bayes;
mod choice;
pub mod contest;
mod estimates;
pub mod estimator;
pub mod figures;
mod likelihood;
pub mod measure;
pub mod names;
pub mod points;
mod presets;
pub mod printed;
mod settings;
pub mod simulator;
mod sums;
mod tails;
pub mod theorem;
pub mod tuning;

use crate::learner::Fallible;
use crate::random::lanes::{groups_of, trials_of};
use crate::study::{Lab, Replay, SHOWN_EXAMPLES, Scene, Simulation};
use crate::tally::{Estimates, KEPT_TRIALS, Tally};
use contest::Contest;
use serde::{Deserialize, Serialize};
use simulator::{Decision, Simulator, TrialPoints};
use std::cell::OnceCell;
use std::ops::Range;
use tails::TailIndices;

pub static LAB: Lab = Lab {
    name: "nfl",
    title: "No free lunch",
    question: "Can choosing by validation hurt?",
    figures: figures::figures,
    headline: figures::headline,
    presets: presets::PRESETS,
    script: None,
    section: crate::study::Section::Papers,
    default_trials: 1e6,
    axis: None,
    keys: settings::keys,
};

/// This many first trials keep their decisions, each as a row of three.
const KEPT: u64 = KEPT_TRIALS / 2;
/// A search for a kind of trial gives up after this many nominal nanoseconds.
const SEARCH_NANOS: f64 = 1e7;

pub struct Nfl {
    pub contest: Contest,
    tails: OnceCell<TailIndices>,
}

impl Nfl {
    fn tails(&self) -> TailIndices {
        *self.tails.get_or_init(|| TailIndices::of(&self.contest))
    }

    /// Whether A's or B's mean squared error is infinite, or has no standard error.
    #[inline(never)]
    pub fn has_heavy_tails(&self) -> bool {
        self.tails().either() <= tails::NO_ERROR
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChoiceScene {
    /// With only as many points as a picture shows.
    pub points: TrialPoints,
    /// Of all the validation points. It alone decides a squared score.
    pub validation_mean: f64,
    /// How many trials a search looked at in vain, if it did.
    pub searched_in_vain: Option<u64>,
}

/// The decisions of a run's first trials.
pub fn kept_decisions(tally: &Tally) -> impl ExactSizeIterator<Item = Decision> + Clone {
    tally.rows.as_chunks().0.iter().map(|&[a, b, takes_b]| Decision { a, b, takes_b: takes_b == 1.0 })
}

fn decisions(simulator: &mut Simulator, trials: Range<u64>) -> impl Iterator<Item = (u64, Decision)> {
    let all = groups_of(&trials).flat_map(move |group| {
        let decisions = simulator.run(group);
        trials_of(group).enumerate().map(move |(lane, trial)| (trial, decisions.lane(lane)))
    });
    all.filter(move |(trial, _)| trials.contains(trial))
}

impl Simulation for Nfl {
    fn cost(&self) -> f64 {
        let likelihood =
            self.contest.bayesian.map_or(0.0, |bayesian| likelihood::cost(&self.contest, bayesian));
        Simulator::cost(&self.contest) + likelihood
    }

    fn run(&mut self, seed: u64, trials: Range<u64>) -> Fallible<Tally> {
        let mut simulator = Simulator::new(&self.contest, seed);
        let mut groups = sums::sum_trials(&mut simulator, trials.clone());
        if let Some(bayesian) = self.contest.bayesian {
            groups.push(likelihood::measure(&self.contest, bayesian, &mut simulator, trials.clone()));
        }
        let kept = decisions(&mut simulator, trials.start..trials.end.min(KEPT));
        let rows = kept.flat_map(|(_, Decision { a, b, takes_b })| [a, b, f64::from(takes_b)]).collect();
        Ok(Tally { groups, rows })
    }

    fn estimates(&self, tally: &Tally) -> Estimates {
        let contest = &self.contest;
        let mut estimates = estimates::of(contest, self.tails(), tally);
        if contest.bayesian.is_some() {
            let median_index = contest.distribution.tail_index() * contest.n.div_ceil(2) as f64;
            likelihood::add_estimates(&mut estimates, contest, tally, median_index);
        }
        estimates
    }

    fn replay(&mut self, seed: u64, request: &mut Replay) -> Fallible<Scene> {
        let mut simulator = Simulator::new(&self.contest, seed);
        let mut searched_in_vain = None;
        if let Some(end) = request.seek.take() {
            let reach = (SEARCH_NANOS / Simulator::cost(&self.contest)).clamp(20.0, 1e5) as u64;
            let reach = reach.min(end - request.trial);
            match decisions(&mut simulator, request.trial..request.trial + reach)
                .find(|found| found.1.is_wrong())
            {
                Some((trial, _)) => request.trial = trial,
                None => searched_in_vain = Some(reach),
            }
        }
        let mut points = simulator.replay(request.trial);
        let validation_mean = points.validation.iter().sum::<f64>() / self.contest.k().max(1) as f64;
        points.sample.truncate(SHOWN_EXAMPLES);
        points.validation.truncate(SHOWN_EXAMPLES);
        Ok(Scene::new(ChoiceScene { points, validation_mean, searched_in_vain }))
    }

    fn about(&self) -> Vec<(&str, &str)> {
        vec![
            (
                "What is measured",
                "A ⟦trial⟧ draws n points whose true centre is 0. Two estimators, A and B, each estimate that centre. \
                 ⟦Cross-validation⟧ (C) scores both on k extra points, and chooses B only if B has the better score. In \
                 this lab k is the number of validation points, not a number of ⟦folds⟧. The number after ± is one \
                 ⟦standard error⟧, and every band is a ⟦95% interval|interval⟧.",
            ),
            (
                "Why choosing can hurt",
                "The validation points are noisy too, so they sometimes favour the worse estimator. Each wrong choice \
                 adds a large error. Choosing helps only if each estimator is often the better one, or if there are \
                 many validation points.",
            ),
            (
                "Data with outliers",
                "On ⟦Cauchy⟧ data the ⟦mean squared error⟧ of the mean is infinite. The figures then show the \
                 ⟦capped error⟧, which counts any squared error above 1 as 1.",
            ),
        ]
    }
}
