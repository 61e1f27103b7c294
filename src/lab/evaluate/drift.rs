//! Whether forward predictions miss in a way that changes over time, so that the past says little about the next rows.

use super::out_of_fold::OutOfFold;
use crate::sample::dot;
use crate::tally::Statistic;

/// Together, the three tests raise a false alarm on about one table in twenty.
const FALSE_ALARMS: f64 = 0.03;
const CLEAR_BETWEEN: f64 = 2.7;
const CLEAR_LAG: f64 = 2.3;
/// A squared bias below this many times 1/√rows of the squared error is lost in the interval.
const LEAST_BIAS: f64 = 0.3;
/// The interval allows for stretches that share up to this much of the squared error.
const MOST_SHARED: f64 = 0.25;
/// In rows.
const SHORT_STRETCH: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drift {
    /// The predictions stay too low, or too high, as they do when the target keeps moving one way.
    Trend,
    /// The residuals keep their sign for whole stretches of time.
    Wandering,
}

impl Drift {
    /// The units of `held` are stretches of time.
    pub fn of(held: &OutOfFold) -> Option<Drift> {
        let (sizes, rows) = (held.by_unit(held.y.iter().map(|_| 1.0)), held.y.len() as f64);
        let (stretches, outputs) = (sizes.len() as f64, if held.outputs() == 2 { 1 } else { held.outputs() });
        let (mut total, mut lagged, mut between, mut has_trend) = (0.0, 0.0, 0.0, false);
        for output in (0..outputs).filter(|_| stretches > 1.0) {
            let residuals = held.residuals(output);
            let sums = held.by_unit(residuals.iter().copied());
            let means: Vec<f64> = sums.iter().zip(&sizes).map(|(sum, size)| sum / size).collect();
            total += dot(&residuals, &residuals);
            lagged += dot(&residuals[1..], &residuals[..residuals.len() - 1]);
            between += dot(&sums, &means);
            // Harvey and Collier's test, on the stretches.
            let (bias, squares) = (Statistic::plain(&means), dot(&residuals, &residuals) / rows);
            let is_clear = bias.p_value(means.len() - 1).is_some_and(|p| p < FALSE_ALARMS / outputs as f64);
            has_trend |= is_clear && bias.centre * bias.centre > LEAST_BIAS * squares / rows.sqrt();
        }
        // The share of the squared residuals that whole stretches have in common, beyond what chance gives.
        let by_chance = (total - between) / (rows - stretches).max(1.0) * stretches;
        let is_clear = between > by_chance * (1.0 + CLEAR_BETWEEN * (2.0 / stretches).sqrt());
        let wanders = rows > stretches && is_clear && between - by_chance > MOST_SHARED * total;
        // Short stretches cannot contain a dependence between neighbours, nor measure it.
        let spills = rows < SHORT_STRETCH * stretches && lagged > CLEAR_LAG * total / rows.sqrt();
        has_trend.then_some(Drift::Trend).or((wanders || spills).then_some(Drift::Wandering))
    }
}
