//! Columns that say when each row was recorded.

use super::{Prediction, thinned};
use crate::sample::mean;
use crate::table::dates::is_sorted;
use crate::table::{Column, Kind};

/// A target drifts if its correlation with the row before is above this.
const DRIFTING: f64 = 0.8;
/// Standard errors by which rows that are next to each other in time must be alike.
const CLEAR: f64 = 4.0;
const FEWEST_TIMES: usize = 5;

impl Column {
    /// By its name and its range alone, which the page's main thread has.
    #[inline(never)]
    pub fn suggests_times(&self) -> bool {
        let is_time = self.kind == Kind::Numbers && (self.is_named_as_time() || self.holds_years());
        (is_time || self.kind == Kind::Dates) && self.distinct >= 3
    }

    fn holds_years(&self) -> bool {
        let (first, last) = self.range;
        first >= 1900.0 && last <= 2100.0 && self.distinct as f64 <= last - first + 1.0
    }
}

impl Prediction<'_> {
    /// The first few, since each is tried with every column that could name groups.
    pub(super) fn possible_times(&self) -> Vec<usize> {
        let others =
            (0..self.table.columns.len()).filter(|&at| at != self.target && self.column(at).suggests_times());
        self.order.into_iter().chain(others).take(4).collect()
    }

    /// `reaction_time` and `year_built` are ordinary features, so a name alone is not enough.
    pub(super) fn likely_time(&self, group: Option<usize>, rows: &[usize]) -> Option<usize> {
        let is_time = |&at: &usize| {
            let column = self.column(at);
            let is_year = column.holds_years() && column.is_named_as_time() && column.words().len() == 1;
            at != self.target
                && column.suggests_times()
                && column.distinct >= FEWEST_TIMES
                && (is_year
                    || is_sorted(&column.values)
                    || (column.kind == Kind::Dates && self.follows(column, rows)))
        };
        group
            .and_then(|group| self.panel_time(group, &self.possible_times()))
            .or_else(|| (0..self.table.columns.len()).find(is_time))
    }

    /// Whether rows that are close in time have similar targets.
    fn follows(&self, times: &Column, rows: &[usize]) -> bool {
        let rows = thinned(rows, super::MOST_ROWS);
        lag_correlation(&self.outcomes_along(times, &rows)) > CLEAR / (rows.len() as f64).sqrt()
    }

    /// A table that is sorted by its target, or by a feature, only seems to drift.
    pub(super) fn drifts(&self, rows: &[usize]) -> bool {
        let ranks = self.truth(rows);
        let moves = ranks.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let mut used = self.features.iter().chain([&self.target]).map(|&at| self.column(at));
        !self.has_classes
            && 2 * moves > ranks.len()
            && ranks.len() >= 30
            && lag_correlation(&ranks) > DRIFTING
            && !used.any(|column| is_sorted(&column.values))
    }
}

fn lag_correlation(values: &[f64]) -> f64 {
    let centre = mean(values);
    let lagged: f64 = values.windows(2).map(|pair| (pair[0] - centre) * (pair[1] - centre)).sum();
    lagged / values.iter().map(|value| (value - centre) * (value - centre)).sum::<f64>()
}
