//! Columns that say which rows belong together.

use super::{Prediction, chance_of_a_match, is_scattered, repeats_among};
use crate::table::{Column, Kind};

/// Rows are alike within groups if the groups explain more than this share of a column's variance.
const ALIKE: f64 = 0.5;
/// With so many groups, it is enough that they explain this share of one column.
const NEARLY_CONSTANT: (usize, f64) = (20, 0.95);

impl Column {
    /// By its name and its counts alone, which the page's main thread has.
    pub fn suggests_groups(&self, rows: usize) -> bool {
        self.has_repeats(rows) && self.is_named_as_group()
    }

    fn has_repeats(&self, rows: usize) -> bool {
        self.distinct >= 5 && self.distinct * 10 < (rows - self.missing()) * 9
    }
}

impl Prediction<'_> {
    pub(super) fn split_groups(&self, group: usize) -> Option<usize> {
        let ((groups, sizes), folds) = (self.column(group).coded(), &self.column(self.folds?).values);
        let mut seen = vec![(None, false); sizes.len()];
        for (group, fold) in groups.iter().zip(folds).filter(|row| !(row.0 + row.1).is_nan()) {
            let (first, is_split) = &mut seen[*group as usize];
            *is_split |= *first.get_or_insert(fold) != fold;
        }
        Some(seen.iter().filter(|group| group.1).count()).filter(|&count| count > 0)
    }

    /// The candidate with the most groups: patients rather than hospitals.
    pub(super) fn likely_group(&self) -> Option<usize> {
        let times = self.possible_times();
        let could_be = |&at: &usize| {
            let column = self.column(at);
            let is_name = matches!(column.kind, Kind::Labels | Kind::FreeText)
                || (column.kind == Kind::Numbers && column.is_whole());
            // Downloaded predictions have a column of this name beside their folds.
            let is_named = column.is_named_as_group() || (self.folds.is_some() && column.name == "group");
            ![Some(self.target), self.folds, self.order].contains(&Some(at))
                && column.has_repeats(self.table.rows)
                && is_name
                && (is_named
                    || self.holds_alike_rows(at)
                    || (!column.suggests_times() && self.panel_time(at, &times).is_some()))
        };
        // A shop's floor area divides the rows as its name does, but it is a real feature.
        let rank =
            |column: &Column| (column.distinct, column.is_named_as_group(), column.kind != Kind::Numbers);
        (0..self.table.columns.len()).filter(could_be).max_by_key(|&at| rank(self.column(at)))
    }

    /// A column of times in which each of these groups is seen once, as each firm is in each year.
    pub(super) fn panel_time(&self, group: usize, times: &[usize]) -> Option<usize> {
        let (groups, rows) = (self.column(group), self.table.rows);
        let is_key = |&at: &usize| {
            let times = self.column(at);
            let by_chance =
                chance_of_a_match(groups) * chance_of_a_match(times) * rows as f64 * rows as f64 / 2.0;
            let repeats = || repeats_among(&[groups, times], &Vec::from_iter(0..rows));
            by_chance >= 10.0 && 10.0 * (repeats() as f64) < by_chance.min(rows as f64 / 5.0)
        };
        times.iter().copied().filter(|&at| at != group).find(is_key)
    }

    fn holds_alike_rows(&self, at: usize) -> bool {
        let column = self.column(at);
        // An age or a year also repeats, and rows that share it are also alike.
        if column.distinct < 8
            || column.suggests_times()
            || (column.kind == Kind::Numbers && is_scattered(column))
        {
            return false;
        }
        let is_measure = |other: &&usize| {
            let other = self.column(**other);
            !std::ptr::eq(other, column) && (other.kind == Kind::Numbers || other.distinct == 2)
        };
        let (codes, sizes) = column.coded();
        let measures = self.features.iter().chain([&self.target]).filter(is_measure);
        let shares: Vec<f64> =
            measures.map(|&other| explained(&codes, sizes.len(), &self.column(other).values)).collect();
        let alike = shares.iter().filter(|&&share| share > ALIKE).count();
        let needed = if column.kind == Kind::Numbers {
            shares.len().div_ceil(2).max(2)
        } else {
            shares.len().div_ceil(3)
        };
        let has_constant = column.kind != Kind::Numbers
            && column.distinct >= NEARLY_CONSTANT.0
            && shares.iter().any(|&share| share > NEARLY_CONSTANT.1);
        alike >= needed.max(1) || has_constant
    }
}

pub(super) fn first_of_each(group: &Column, rows: &[usize]) -> Vec<usize> {
    let (codes, sizes) = group.coded();
    let mut seen = vec![false; sizes.len()];
    let is_first =
        |&row: &usize| codes[row].is_nan() || !std::mem::replace(&mut seen[codes[row] as usize], true);
    rows.iter().copied().filter(is_first).collect()
}

/// The share of variance between groups, less three standard errors of what chance gives.
fn explained(codes: &[f64], groups: usize, values: &[f64]) -> f64 {
    let rows = || {
        codes.iter().zip(values).filter(|row| !(row.0 + row.1).is_nan()).map(|row| (*row.0 as usize, *row.1))
    };
    let mut sums = vec![(0.0, 0.0); groups];
    rows().for_each(|(group, value)| sums[group] = (sums[group].0 + 1.0, sums[group].1 + value));
    let (count, sum) = sums.iter().fold((0.0, 0.0), |all, own| (all.0 + own.0, all.1 + own.1));
    let squares = |centre: &dyn Fn(usize) -> f64| {
        rows().map(|(group, value)| (value - centre(group)) * (value - centre(group))).sum::<f64>()
    };
    let freedom = count - sums.iter().filter(|own| own.0 > 0.0).count() as f64;
    let within = squares(&|group| sums[group].1 / sums[group].0) / freedom;
    1.0 - within * (1.0 + 3.0 * (2.0 / freedom).sqrt()) / (squares(&|_| sum / count) / (count - 1.0))
}
