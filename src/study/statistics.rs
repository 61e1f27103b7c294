//! Statistics that follow from one run's estimates, and that a Result does not list.

use super::Experiment;
use crate::resample::EqualFolds;
use crate::tally::{Estimate, Estimates, names};

/// The first term of var(gen_cv) = var(gen_1)/k + (1 − 1/k)·cov(gen_1, gen_2): the variance of independent folds.
pub fn ideal(estimates: &Estimates, k: f64) -> Estimate {
    estimates.get(names::VAR_GEN_1).scaled(1.0 / k)
}

/// The second term.
pub fn covariance_term(estimates: &Estimates, k: f64) -> Estimate {
    estimates.get(names::COV_12).scaled(1.0 - 1.0 / k)
}

/// Of gen_1 and gen_2. It is a linear function of the ratio, so its error is exact.
pub fn correlation(estimates: &Estimates, k: f64) -> Estimate {
    excess(estimates.get(names::RATIO)).scaled(1.0 / (k - 1.0))
}

fn excess(ratio: &Estimate) -> Estimate {
    ratio.minus(&Estimate::exact(1.0))
}

/// Lemma 1's bound on β: the square of the learner's proven uniform stability.
pub fn lemma_1_bound(experiment: &Experiment) -> Option<Estimate> {
    let subject = experiment.study.subject()?;
    let sizes = EqualFolds { k: 2, n: subject.training };
    let bound = subject.validators.first()?.learner.theory(subject.problem, sizes).uniform_stability?;
    Some(Estimate::exact(bound * bound))
}

/// One of the `estimates` by its name in a Result, or one of these statistics.
pub fn named(name: &str, experiment: &Experiment, estimates: &Estimates) -> Option<Estimate> {
    let k = || experiment.scenario.number("k");
    Some(match name {
        "ideal" => ideal(estimates, k()?),
        "covariance_term" => covariance_term(estimates, k()?),
        "correlation" => correlation(estimates, k()?),
        "sd_gen_1" => estimates.get(names::VAR_GEN_1).sqrt(),
        "sd_gen_cv" => estimates.get(names::VAR_GEN_CV).sqrt(),
        "excess" => excess(estimates.get(names::RATIO)),
        "excess_theorem_2" => excess(estimates.get(names::RATIO_THEOREM_2)),
        "lemma_1_bound" => lemma_1_bound(experiment)?,
        _ => estimates.0.iter().find(|named| named.name == name)?.estimate.clone(),
    })
}
