//! The models in order, which of them are significantly worse than the best, and the best one's honest score.

use super::score::{Score, WIDENING};
use super::{Model, Protocol, winner};
use crate::tally::{Estimate, Formatter, Statistic, sort_by_number};
use serde::Serialize;
use std::rc::Rc;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placing {
    /// A learner's name, or a column of predictions.
    pub name: String,
    #[serde(skip)]
    pub model: Rc<Model>,
    pub estimate: Estimate,
    /// Of the corrected paired test against the best. Null for the best itself, and where the test says nothing.
    pub p_value: Option<f64>,
    /// Unlike `p_value`, it allows for the number of models, and for having picked the best.
    pub p_adjusted: Option<f64>,
    /// Worse than the best by the adjusted test or, where every fold differs alike, because their intervals do not meet.
    pub beaten: bool,
    #[serde(skip)]
    pub score: Option<Score>,
}

/// The top-ranked model, with its score after allowing for having picked it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Best {
    pub name: String,
    #[serde(flatten)]
    pub estimate: Estimate,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranking {
    pub metric: &'static str,
    /// The best first. Those that are still being fitted are left out.
    #[serde(rename = "ranking")]
    pub placings: Vec<Placing>,
    /// Null until a model has a score.
    pub best: Option<Best>,
    /// The distance from the top score to `best`.
    #[serde(rename = "flattery")]
    pub optimism: f64,
    #[serde(skip)]
    pub is_complete: bool,
}

impl Placing {
    pub fn new(model: &Rc<Model>, (score, estimate): (Option<Score>, Estimate)) -> Placing {
        let (name, model) = (model.name.clone(), model.clone());
        Placing { name, model, estimate, p_value: None, p_adjusted: None, beaten: false, score }
    }

    /// None if the two are tied, or either has no score.
    pub fn gap_to(&self, other: &Placing) -> Option<f64> {
        let (own, other) = self.estimate.position().zip(other.estimate.position())?;
        Some((own - other).abs()).filter(|gap| *gap > 1e-9 * own.abs())
    }
}

impl Ranking {
    pub fn of(mut placings: Vec<Placing>, protocol: &Protocol) -> Ranking {
        let sign = if protocol.metric.higher_is_better { -1.0 } else { 1.0 };
        // A tie goes to the baseline.
        sort_by_number(&mut placings, |placing| f64::from(!placing.model.is_baseline()));
        sort_by_number(&mut placings, |placing| {
            placing.score.as_ref().map_or(f64::INFINITY, |score| sign * score.value)
        });
        test_against_best(&mut placings, protocol);
        let gap = smallest_gap(&placings);
        placings.iter_mut().for_each(|placing| placing.estimate = placing.estimate.clone().resolving(gap));
        let scores: Vec<&Score> = placings.iter().filter_map(|placing| placing.score.as_ref()).collect();
        let best = placings.first().filter(|top| top.score.is_some()).map(|top| {
            let baseline = placings.iter().find(|placing| placing.model.is_baseline()).map(|it| &it.estimate);
            // The mean is not lucky when it wins: it wins because the others are worse.
            let estimate = if top.model.is_baseline() && protocol.classes.is_empty() {
                top.estimate.clone()
            } else {
                winner::corrected(protocol.metric, &scores, &top.estimate, baseline)
            };
            Best { name: top.name.clone(), estimate: estimate.resolving(gap) }
        });
        let corrected = best.as_ref().and_then(|best| best.estimate.position());
        Ranking {
            metric: protocol.metric.name,
            is_complete: placings.len() == protocol.models.len(),
            optimism: corrected.map_or(0.0, |corrected| (corrected - scores[0].value).abs()),
            placings,
            best,
        }
    }

    /// The winner's corrected score, once every model is in, if it reads differently from the winner's own.
    pub fn correction(&self, protocol: &Protocol) -> Option<&Estimate> {
        let say = |estimate| protocol.say(&Formatter::default(), estimate);
        let best = &self.best.as_ref()?.estimate;
        (self.is_complete && say(best) != say(&self.placings[0].estimate)).then_some(best)
    }

    /// Whether the best model is significantly better than ignoring the features.
    pub fn beats_baseline(&self) -> bool {
        self.placings.iter().any(|placing| placing.model.is_baseline() && placing.beaten)
    }

    pub fn placing_of(&self, name: &str) -> Option<&Placing> {
        self.placings.iter().find(|placing| placing.name == name)
    }
}

/// Between neighbours in the ranking that are not tied.
fn smallest_gap(placings: &[Placing]) -> f64 {
    let gaps = placings.windows(2).filter_map(|pair| pair[0].gap_to(&pair[1]));
    gaps.fold(f64::MAX.sqrt(), f64::min)
}

/// The best was picked from the same scores, so any pair could have been the one tested. As in the model confidence
/// set of Hansen, Lunde and Nason (2011), the clearest loser goes first, and each test allows for the pairs that remain.
/// So strict a test has little power on a few folds, so it is made on the units, and the test on the folds must agree.
fn test_against_best(placings: &mut [Placing], protocol: &Protocol) {
    let Some((Placing { score: Some(best), estimate, .. }, others)) = placings.split_first_mut() else {
        return;
    };
    let mut tested = Vec::new();
    for other in others {
        other.beaten =
            estimate.interval().zip(other.estimate.interval()).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0);
        let Some(own) = &other.score else { continue };
        other.p_value = corrected_t(own, best, protocol.k);
        let by_units = by_units(own, best);
        tested.extend(other.p_value.map(|by_folds| (by_units, by_folds, other)));
    }
    sort_by_number(&mut tested, |test| test.0);
    let mut adjusted: f64 = 0.0;
    for (others_left, (by_units, by_folds, other)) in (1..=tested.len()).rev().zip(tested) {
        adjusted = adjusted.max(by_units * (others_left * (others_left + 1) / 2) as f64).min(1.0);
        // Two or three folds can show nothing, even of models whose intervals are far apart.
        let p = if other.beaten { adjusted } else { adjusted.max(by_folds) };
        (other.p_adjusted, other.beaten) = (Some(p), p < 1.0 - protocol.level);
    }
}

/// The paired test on the units' differences, with the same widening as the scores' own errors.
fn by_units(a: &Score, b: &Score) -> f64 {
    let used = a.buckets.iter().zip(&b.buckets).filter(|sums| sums != &(&0.0, &0.0));
    let gaps: Vec<f64> = used.map(|(a, b)| a - b).collect();
    let se = WIDENING * gaps.iter().copied().fold(0.0, libm::hypot);
    Statistic { centre: a.value - b.value, se }.p_value(gaps.len().max(2) - 1).unwrap_or(0.0)
}

/// Nadeau and Bengio's test on the folds' differences.
fn corrected_t(a: &Score, b: &Score, k: usize) -> Option<f64> {
    let gaps: Vec<f64> =
        a.folds.iter().zip(&b.folds).map(|(a, b)| a - b).filter(|gap| !gap.is_nan()).collect();
    (gaps.len() > 1).then(|| Statistic::corrected(&gaps, k).p_value(gaps.len() - 1))?
}
