//! The errors of the posterior mean and of tuned maximum likelihood, which compete with C when the distribution is
//! uncertain. They cost a hundred times as much as the rest of a trial, so they run on a fixed share of the trials.

use super::bayes::Posterior;
use super::contest::{Bayesian, Contest};
use super::names;
use super::simulator::Simulator;
use super::tails::judged;
use super::tuning::cross_validate_degrees;
use crate::random::lanes::{groups_of, trials_of};
use crate::tally::{Estimate, Estimates, Moments, Tally, record};
use std::ops::Range;

record! { LikelihoodErrors { bayes, tuned, capped_bayes, capped_tuned, capped_c, capped_a } }

/// One group of trials in this many is measured.
fn spacing(bayesian: Bayesian) -> u64 {
    match bayesian {
        Bayesian::Mix { .. } => 8,
        Bayesian::Student { .. } => 32,
    }
}

/// Nominal nanoseconds, spread over all the trials.
pub fn cost(contest: &Contest, bayesian: Bayesian) -> f64 {
    let model = 900.0 + 25.0 * (contest.n + contest.k()) as f64;
    let models = if let Bayesian::Mix { .. } = bayesian { 1.0 } else { 8.0 };
    models * model / spacing(bayesian) as f64
}

pub fn measure(
    contest: &Contest,
    bayesian: Bayesian,
    simulator: &mut Simulator,
    trials: Range<u64>,
) -> Moments {
    let posterior = Posterior::new(bayesian, contest.n + contest.k());
    let tunes = contest.tunes_degrees();
    let (mut recorder, mut points) = (LikelihoodErrors::recorder(), Vec::new());
    let (groups, spacing) = (groups_of(&trials), spacing(bayesian));
    for group in (groups.start.next_multiple_of(spacing)..groups.end).step_by(spacing as usize) {
        let decisions = simulator.run(group);
        for (lane, _) in trials_of(group).enumerate().filter(|(_, trial)| trials.contains(trial)) {
            simulator.copy_points(lane, &mut points);
            let (sample, validation) = points.split_at_mut(contest.n);
            let tuned = if tunes { cross_validate_degrees(sample, validation, contest.score) } else { 0.0 };
            let decision = decisions.lane(lane);
            let errors = [posterior.mean(&mut points), tuned, decision.c(), decision.a];
            let [bayes, tuned, c, a] = errors.map(|error| error * error);
            let [capped_bayes, capped_tuned, capped_c, capped_a] =
                [bayes, tuned, c, a].map(|square| square.min(1.0));
            recorder.push(LikelihoodErrors { bayes, tuned, capped_bayes, capped_tuned, capped_c, capped_a });
        }
    }
    recorder.finish()
}

/// `median_index` is the tail index of the sample's median, which these estimators' tails are no worse than.
pub fn add_estimates(estimates: &mut Estimates, contest: &Contest, tally: &Tally, median_index: f64) {
    let LikelihoodErrors { bayes, tuned, capped_bayes, capped_tuned, capped_c, capped_a } =
        LikelihoodErrors::means(tally);
    let infinite = || Estimate::undefined("undefined: with so few points this error may be infinite");
    let uncapped = |estimate: Estimate| judged(estimate, median_index, infinite());
    estimates.add(names::BAYES.squared, uncapped(bayes.estimate()));
    estimates.add(names::BAYES.capped, capped_bayes.estimate());
    estimates.add(names::CAPPED_C_MINUS_BAYES, (capped_c - &capped_bayes).estimate());
    if contest.tunes_degrees() {
        estimates.add(names::TUNED.squared, uncapped(tuned.estimate()));
        estimates.add(names::TUNED.capped, capped_tuned.estimate());
        estimates.add(names::CAPPED_TUNED_MINUS_A, (&capped_tuned - capped_a).estimate());
        estimates.add(names::CAPPED_TUNED_MINUS_BAYES, (capped_tuned - capped_bayes).estimate());
    }
}
