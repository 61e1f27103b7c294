//! What trials leave behind: mergeable moments, and the estimates that are made from them.

mod combined;
mod estimate;
mod format;
mod formatter;
pub mod histogram;
mod measured;
mod moments;
pub mod names;
mod order;
pub mod quantile;
mod quantity;
mod recorder;
mod slope;
mod statistic;
mod tails;
mod verdict;

pub use estimate::{Estimate, NEVER_SETTLES, NOISE_NEVER_SETTLES, SO_FAR, Z_95};
pub use format::{power_of_ten, significant, superscript};
pub use formatter::Formatter;
pub use measured::Measured;
pub use moments::Moments;
pub use order::{argmin, order_of, sort_by_number, sort_numbers};
pub(crate) use quantity::quantities;
pub use quantity::{Estimates, Family, Quantity};
pub use recorder::Recorder;
pub(crate) use recorder::record;
pub use slope::log_log_slope;
pub use statistic::{Statistic, mean_and_variance};
pub use verdict::{REACH, Side};

use serde::{Deserialize, Serialize};

/// Trials below this number also keep their raw values, for histograms and quantiles.
pub const KEPT_TRIALS: u64 = 20_000;

/// The summary of a range of trials. Its size does not grow with their number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// One for each [`record!`], or several. They are treated as independent, so a paired difference needs both
    /// its terms in one record.
    pub groups: Vec<Moments>,
    /// One row for each kept trial, laid end to end. The study decides the columns.
    pub rows: Vec<f64>,
}

impl Tally {
    /// The groups that one kind of record made, in the order in which they were given.
    pub fn groups_of(&self, record: &'static str) -> impl Iterator<Item = &Moments> {
        self.groups.iter().filter(move |group| group.record == record)
    }

    /// Adds the trials that come next. Rounding depends on the order, so callers keep to trial order.
    pub fn merge(&mut self, next: &Tally) {
        self.groups.resize_with(next.groups.len().max(self.groups.len()), Moments::default);
        for (group, other) in self.groups.iter_mut().zip(&next.groups) {
            group.merge(other);
        }
        self.rows.extend_from_slice(&next.rows);
    }
}
