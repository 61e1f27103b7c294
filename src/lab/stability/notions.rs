//! The three weak notions of stability: a change exceeds β in at most a share δ of replacements.

use crate::tally::{Estimate, Tally, Z_95, sort_numbers};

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

    /// The δ that goes with this β.
    pub fn delta_at(&self, beta: f64) -> Estimate {
        Estimate::share(self.0.partition_point(|&change| change > beta) as f64, self.0.len() as f64)
    }
}
