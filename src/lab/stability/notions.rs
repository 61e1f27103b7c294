//! The three weak notions of stability: a change exceeds β in at most a share δ of replacements.

use crate::tally::{Estimate, Side, Tally, Z_95, sort_numbers};

/// The values of δ that are tried.
pub const DELTAS: [f64; 12] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9];

/// A bound this many times what it bounds says nothing of it.
pub const VACUOUS: f64 = 1000.0;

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

    /// The smallest β that this δ allows, with an error from the order statistics that bound its 95% interval.
    /// None until ten trials lie beyond it.
    pub fn beta_at(&self, delta: f64) -> Option<Estimate> {
        let beyond = delta * self.0.len() as f64;
        let reach = Z_95 * (beyond * (1.0 - delta)).sqrt();
        let at = |rank: f64| self.0[(rank as usize).min(self.0.len() - 1)];
        (beyond >= 10.0).then(|| {
            Estimate::new(at(beyond), (at(beyond - reach) - at((beyond + reach).ceil())) / (2.0 * Z_95))
        })
    }

    /// The δ that gives Lemma 1's best bound on mean-square stability, its β, and that bound. No loss is above `largest`.
    pub fn best_bound(&self, notion: Notion, largest: f64) -> Option<(f64, Estimate, Estimate)> {
        let implied = |delta: f64| {
            let beta = self.beta_at(delta)?;
            let term = |[b]: [f64; 1]| {
                if notion == Notion::L1 { (largest * b, [largest]) } else { (b * b, [2.0 * b]) }
            };
            let bound = Estimate::combined([&beta], term).plus(&Estimate::exact(largest * largest * delta));
            Some((delta, beta, bound))
        };
        DELTAS
            .into_iter()
            .filter_map(implied)
            .reduce(|best, next| if next.2.position() < best.2.position() { next } else { best })
    }

    /// The change that Lemma 2 allows a share `delta` of replacements to exceed, and the share that does.
    pub fn chebyshev(&self, mean_square: f64, delta: f64) -> (f64, Estimate) {
        let threshold = (mean_square / delta).sqrt();
        (threshold, self.delta_at(threshold))
    }

    /// The δ that goes with this β.
    pub fn delta_at(&self, beta: f64) -> Estimate {
        Estimate::share(self.0.partition_point(|&change| change > beta) as f64, self.0.len() as f64)
    }
}

/// Whether a bound says nothing of `beta`, for a loss of at most `largest`.
pub fn is_vacuous(bound: &Estimate, beta: &Estimate, largest: f64) -> bool {
    bound.against(largest * largest) == Side::Above
        || bound.against_other(&beta.scaled(VACUOUS)) == Side::Above
}
