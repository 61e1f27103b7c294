//! What trials leave behind: mergeable moments, and the estimates that are made from them.

mod combined;
mod estimate;
mod format;
mod measured;
mod moments;
mod order;
mod slope;

pub use estimate::{Estimate, Estimates, Z_95};
pub use format::{significant, superscript};
pub use measured::Measured;
pub use moments::{Moments, Recorder};
pub use order::{order_of, sort_by_number, sort_numbers};
pub use slope::log_log_slope;

use serde::{Deserialize, Serialize};

/// Trials below this number also keep their raw values, for histograms and quantiles.
pub const KEPT_TRIALS: u64 = 20_000;

/// The summary of a range of trials. Its size does not grow with their number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Groups of per-trial values. Different groups are treated as independent.
    pub groups: Vec<Moments>,
    /// One row for each kept trial, laid end to end. The study decides the columns.
    pub rows: Vec<f64>,
}

impl Tally {
    /// Adds the trials that come next. Rounding depends on the order, so callers keep to trial order.
    pub fn merge(&mut self, next: &Tally) {
        self.groups.resize_with(next.groups.len().max(self.groups.len()), Moments::default);
        for (group, other) in self.groups.iter_mut().zip(&next.groups) {
            group.merge(other);
        }
        self.rows.extend_from_slice(&next.rows);
    }
}
