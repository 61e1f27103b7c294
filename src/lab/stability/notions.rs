//! The three weak notions of stability: a change exceeds b in at most a share δ of replacements.

use crate::tally::{Estimate, Tally, Z_95, sort_numbers};
use std::cmp::Ordering;

/// The values of δ that are tried.
pub const DELTAS: [f64; 12] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9];

/// In the order of a kept row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notion {
    /// The largest change in any test example's loss (Definition 3).
    Hypothesis,
    /// The mean size of the change (Definition 4).
    L1,
    /// The size of the change in the error rate (Definition 5).
    Error,
}

/// One notion's changes over the kept trials.
pub struct Tail(Vec<f64>);

impl Tail {
    pub fn of(tally: &Tally, notion: Notion) -> Self {
        let mut changes: Vec<f64> = tally.rows.iter().skip(notion as usize).step_by(3).copied().collect();
        sort_numbers(&mut changes);
        changes.reverse();
        Self(changes)
    }

    /// For each δ with at least ten trials beyond it, the smallest b that it allows. The error comes from the order
    /// statistics that bound b's 95% interval.
    pub fn curve(&self) -> Vec<(f64, Estimate)> {
        let at = |rank: f64| self.0[(rank as usize).min(self.0.len() - 1)];
        let point = |delta: f64| {
            let beyond = Some(delta * self.0.len() as f64).filter(|&beyond| beyond >= 10.0)?;
            let reach = Z_95 * (beyond * (1.0 - delta)).sqrt();
            Some((
                delta,
                Estimate::new(at(beyond), (at(beyond - reach) - at((beyond + reach).ceil())) / (2.0 * Z_95)),
            ))
        };
        DELTAS.into_iter().filter_map(point).collect()
    }

    /// Lemma 1's bound on mean-square stability, at its best δ. No loss is above `largest`.
    pub fn upper_bound(&self, notion: Notion, largest: f64) -> Estimate {
        let term =
            |[b]: [f64; 1]| if notion == Notion::L1 { (largest * b, [largest]) } else { (b * b, [2.0 * b]) };
        self.best(Ordering::Less, |delta, b| {
            Estimate::combined([b], term).plus(&Estimate::exact(largest * largest * delta))
        })
    }

    /// Lemma 2's: mean-square stability is at least δ·b².
    pub fn lower_bound(&self) -> Estimate {
        self.best(Ordering::Greater, |delta, b| {
            Estimate::combined([b], |[b]| (delta * b * b, [2.0 * delta * b]))
        })
    }

    fn best(&self, better: Ordering, bound: impl Fn(f64, &Estimate) -> Estimate) -> Estimate {
        let bounds = self.curve().into_iter().map(|(delta, b)| bound(delta, &b));
        let best =
            bounds.reduce(|a, b| if b.position().partial_cmp(&a.position()) == Some(better) { b } else { a });
        best.unwrap_or(Estimate::undefined("undefined: more trials are needed"))
    }

    /// The δ that goes with this b.
    pub fn delta_at(&self, b: f64) -> Estimate {
        Estimate::share(self.0.partition_point(|&change| change > b) as f64, self.0.len() as f64)
    }
}
