//! The contenders in order, which of them cannot be told from the best, and what picking it is worth.

use super::Setup;
use super::score::{Score, WIDENING};
use crate::random::{Purpose, Stream};
use crate::study::compare::Statistic;
use crate::tally::{Estimate, sort_by_number};
use serde::Serialize;

const RESAMPLES: usize = 400;
const MOST_RESAMPLED_FOLDS: usize = 200;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placing {
    /// A learner's name, or a column of predictions.
    pub name: String,
    #[serde(skip)]
    pub contender: usize,
    pub estimate: Estimate,
    /// Of the corrected paired test against the best. Null for the best itself, and where the test says nothing.
    pub p_value: Option<f64>,
    /// Worse than the best by that test or, where every fold differs alike, because their intervals do not meet.
    pub beaten: bool,
    #[serde(skip)]
    pub score: Option<Score>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranking {
    pub metric: &'static str,
    /// The best first. Those that are still being fitted are left out.
    #[serde(rename = "ranking")]
    pub placings: Vec<Placing>,
    /// About how much the best score is flattered by having been picked.
    #[serde(rename = "flattery")]
    pub optimism: f64,
    #[serde(skip)]
    pub is_complete: bool,
}

impl Ranking {
    pub fn of(mut placings: Vec<Placing>, setup: &Setup) -> Ranking {
        let sign = if setup.metric.higher_is_better { -1.0 } else { 1.0 };
        // A tie goes to the baseline.
        sort_by_number(&mut placings, |placing| {
            f64::from(!setup.contenders[placing.contender].is_baseline())
        });
        sort_by_number(&mut placings, |placing| {
            placing.score.as_ref().map_or(f64::INFINITY, |score| sign * score.value)
        });
        if let Some((Placing { score: Some(best), .. }, others)) = placings.split_first_mut() {
            others.iter_mut().for_each(|other| {
                other.p_value = other.score.as_ref().and_then(|own| corrected_t(own, best, setup.k))
            });
        }
        let leading = placings.first().and_then(|best| best.estimate.interval());
        for placing in &mut placings {
            let apart = leading.zip(placing.estimate.interval()).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0);
            placing.beaten = placing.p_value.map_or(apart, |p| p < 1.0 - setup.level);
        }
        let scores: Vec<&Score> = placings.iter().filter_map(|placing| placing.score.as_ref()).collect();
        let optimism = optimism(&scores, sign, setup.k);
        Ranking {
            metric: setup.metric.name,
            is_complete: placings.len() == setup.contenders.len(),
            placings,
            optimism,
        }
    }

    pub fn placing_of(&self, contender: usize) -> Option<&Placing> {
        self.placings.iter().find(|placing| placing.contender == contender)
    }
}

/// Nadeau and Bengio's test on the folds' differences.
fn corrected_t(a: &Score, b: &Score, k: usize) -> Option<f64> {
    let gaps: Vec<f64> =
        a.folds.iter().zip(&b.folds).map(|(a, b)| a - b).filter(|gap| !gap.is_nan()).collect();
    (gaps.len() > 1).then(|| Statistic::corrected(&gaps, k).p_value(gaps.len() - 1))?
}

/// Each resample disturbs all the scores as their folds suggest, picks the best, and notes how lucky that one was.
fn optimism(scores: &[&Score], sign: f64, k: usize) -> f64 {
    let Some(best) = scores.first() else { return 0.0 };
    let is_shared = |&fold: &usize| scores.iter().all(|score| !score.folds[fold].is_nan());
    let folds: Vec<usize> = (0..best.folds.len()).filter(is_shared).take(MOST_RESAMPLED_FOLDS).collect();
    let count = folds.len() as f64;
    let deviations = |score: &&Score| -> Vec<f64> {
        let mean = folds.iter().map(|&fold| score.folds[fold]).sum::<f64>() / count;
        folds
            .iter()
            .map(|&fold| (score.folds[fold] - mean) * WIDENING / (k as f64 * (count - 1.0).max(1.0)).sqrt())
            .collect()
    };
    let deviations: Vec<Vec<f64>> = scores.iter().map(deviations).collect();
    let (mut stream, mut total) = (Stream::new(0, 0, Purpose::Splitting), 0.0);
    for _ in 0..RESAMPLES {
        // Three uniforms on (−1, 1) add up to a bell of variance 1.
        let weights: Vec<f64> = folds.iter().map(|_| (0..3).map(|_| stream.signed_pair().0).sum()).collect();
        let luck: Vec<f64> = deviations.iter().map(|own| crate::sample::dot(own, &weights)).collect();
        let disturbed = |at: usize| sign * scores[at].value - luck[at];
        let picked = (0..scores.len())
            .fold(0, |picked, at| if disturbed(at) < disturbed(picked) { at } else { picked });
        // The best's own luck averages to nothing, and taking it away leaves less noise.
        total += luck[picked] - luck[0];
    }
    total / RESAMPLES as f64
}
