//! What in a table would make a cross-validated score mislead. Each test is set so that an ordinary table passes.

use super::column::{Column, Kind};
use super::dates::is_sorted;
use super::typed::{Table, digest};
use crate::tally::{order_of, sort_numbers};
use serde::{Deserialize, Serialize};

/// Columns are given by their places in the table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    /// Its values repeat, as a patient's name does over several visits.
    Groups(usize),
    /// The same, where the named folds already keep each group whole.
    WholeGroups(usize),
    /// This many of the named groups have rows in more than one of the named folds.
    SplitGroups(usize),
    /// This many rows repeat an earlier one.
    Duplicates(usize),
    /// This feature alone predicts the target almost perfectly.
    Giveaway(usize),
    /// The rows are sorted by this column of times or, with none, the target drifts from row to row.
    TimeOrder(Option<usize>),
}

/// What is to be predicted from what.
pub struct Prediction<'a> {
    pub table: &'a Table,
    pub target: usize,
    pub has_classes: bool,
    pub features: &'a [usize],
    /// The columns that already decide the folds.
    pub group: Option<usize>,
    pub order: Option<usize>,
    pub folds: Option<usize>,
}

/// A feature gives the target away if rows that are next to each other in it differ in the target by less than
/// this share of what random pairs do: for classes, and for the ranks of numbers.
const GIVEAWAY: [f64; 2] = [0.04, 0.002];
/// Rows are alike within groups if the groups explain more than this share of a column's variance.
const ALIKE: f64 = 0.5;
/// A target drifts if its correlation with the row before is above this.
const DRIFTING: f64 = 0.8;

impl Prediction<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        let target = &self.column(self.target).values;
        let rows: Vec<usize> = (0..target.len()).filter(|&row| !target[row].is_nan()).collect();
        let takes_rows_singly = self.group.or(self.order).is_none();
        let groups = if takes_rows_singly { self.likely_group() } else { None };
        let are_whole = |&at: &usize| self.folds.is_some() && self.split_groups(at).is_none();
        let mut found = Vec::from_iter(
            groups.filter(are_whole).map(Finding::WholeGroups).or(groups.map(Finding::Groups)),
        );
        found.extend(self.group.and_then(|at| self.split_groups(at)).map(Finding::SplitGroups));
        // The rows of one group are bound to be alike, so one of them speaks for all.
        let rows =
            self.group.or(groups).map_or(rows.clone(), |group| first_of_each(self.column(group), &rows));
        found.extend(self.duplicates(&rows).map(Finding::Duplicates));
        let truth = self.truth(&rows);
        let features = self.features.iter().filter(|&&feature| Some(feature) != groups);
        found.extend(
            features
                .filter(|&&at| self.gives_away(self.column(at), &rows, &truth))
                .map(|&at| Finding::Giveaway(at)),
        );
        if takes_rows_singly && self.folds.is_none_or(|at| is_scattered(self.column(at))) {
            let drifts = groups.is_none() && self.drifts(&truth);
            found.extend(self.sorted_times().map(Some).or(drifts.then_some(None)).map(Finding::TimeOrder));
        }
        found
    }

    fn column(&self, at: usize) -> &Column {
        &self.table.columns[at]
    }

    /// These rows' classes, or the ranks of their numbers.
    fn truth(&self, rows: &[usize]) -> Vec<f64> {
        let values: Vec<f64> = rows.iter().map(|&row| self.column(self.target).values[row]).collect();
        if self.has_classes {
            return values;
        }
        let mut sorted = values.clone();
        sort_numbers(&mut sorted);
        values.iter().map(|value| sorted.partition_point(|other| other < value) as f64).collect()
    }

    fn split_groups(&self, group: usize) -> Option<usize> {
        let ((groups, sizes), folds) = (self.column(group).coded(), &self.column(self.folds?).values);
        let mut seen = vec![(None, false); sizes.len()];
        for (group, fold) in groups.iter().zip(folds).filter(|row| !(row.0 + row.1).is_nan()) {
            let (first, is_split) = &mut seen[*group as usize];
            *is_split |= *first.get_or_insert(fold) != fold;
        }
        Some(seen.iter().filter(|group| group.1).count()).filter(|&count| count > 0)
    }

    /// The candidate with the most groups: patients rather than hospitals.
    fn likely_group(&self) -> Option<usize> {
        let could_be = |&at: &usize| {
            let column = self.column(at);
            let repeats =
                column.distinct >= 5 && column.distinct * 10 < (self.table.rows - column.missing()) * 9;
            let is_name = matches!(column.kind, Kind::Labels | Kind::FreeText)
                || (column.kind == Kind::Numbers && column.is_whole());
            // Downloaded predictions have a column of this name beside their folds.
            let is_named = column.is_named_as_group() || (self.folds.is_some() && column.name == "group");
            at != self.target
                && Some(at) != self.folds
                && repeats
                && is_name
                && (is_named || self.holds_alike_rows(at))
        };
        (0..self.table.columns.len()).filter(could_be).max_by_key(|&at| self.column(at).distinct)
    }

    fn holds_alike_rows(&self, at: usize) -> bool {
        let column = self.column(at);
        // An age or a year also repeats, and rows that share it are also alike.
        if column.distinct < 8
            || column.is_named_as_time()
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
        alike >= needed.max(1)
    }

    /// Columns with few values repeat by chance, so copies must be far commoner than that.
    fn duplicates(&self, rows: &[usize]) -> Option<usize> {
        let used = self.features.iter().chain([&self.target]).map(|&at| self.column(at));
        let used: Vec<&Column> = used.filter(|column| !column.identifier).collect();
        let copies = |skipped: Option<usize>| {
            let cells = |row: usize| {
                (0..used.len())
                    .filter(|&at| Some(at) != skipped)
                    .map(|at| used[at].values[row])
                    .collect::<Vec<_>>()
            };
            let mut digests: Vec<f64> = rows.iter().map(|&row| (digest(&cells(row)) >> 11) as f64).collect();
            sort_numbers(&mut digests);
            digests.windows(2).filter(|pair| pair[0] == pair[1]).count()
        };
        let count = copies(None);
        if count < 2 || (count < 5 && count * 50 < rows.len()) {
            return None;
        }
        let chances: Vec<f64> = used.iter().map(|column| chance_of_a_match(column)).collect();
        let by_chance = chances.iter().product::<f64>() * (rows.len() as f64 * rows.len() as f64) / 2.0;
        // Correlated columns match more often than that, but then so do rows that differ in just one.
        let most_varied = order_of(chances.iter().copied()).next()?;
        let near_copies = copies(Some(most_varied)) as f64;
        let chance = chances[most_varied];
        let least_share = (10.0 * chance).max(0.25).min((1.0 + chance) / 2.0);
        (count as f64 > 8.0 * by_chance && count as f64 > near_copies * least_share).then_some(count)
    }

    fn gives_away(&self, feature: &Column, rows: &[usize], truth: &[f64]) -> bool {
        let differ = |a: usize, b: usize| match (truth[a] - truth[b]).abs() {
            gap if self.has_classes => f64::from(gap > 0.0),
            gap => (gap - 1.0).max(0.0) * (gap - 1.0).max(0.0),
        };
        // A file that is sorted by its target must not settle ties.
        let shuffled: Vec<usize> =
            order_of((0..rows.len()).map(|at| digest(&[at as f64, 1.0]) as f64)).collect();
        let value =
            |at: usize| Some(feature.values[rows[at]]).filter(|value| !value.is_nan()).unwrap_or(f64::MAX);
        let sorted: Vec<usize> =
            order_of(shuffled.iter().map(|&at| value(at))).map(|place| shuffled[place]).collect();
        let has_order = feature.kind == Kind::Numbers && feature.distinct * 4 > rows.len();
        let pairs = sorted.windows(2).filter(|pair| has_order || value(pair[0]) == value(pair[1]));
        let (count, near) =
            pairs.fold((0.0, 0.0), |(count, sum), pair| (count + 1.0, sum + differ(pair[0], pair[1])));
        let at_random =
            count * shuffled.windows(2).map(|pair| differ(pair[0], pair[1])).sum::<f64>() / rows.len() as f64;
        let boundaries =
            if has_order && self.has_classes { self.column(self.target).distinct as f64 - 1.0 } else { 0.0 };
        let is_enough = count >= 20.0 && 2.0 * count >= rows.len() as f64 && at_random >= 10.0 + boundaries;
        is_enough && near - boundaries <= GIVEAWAY[usize::from(!self.has_classes)] * at_random
    }

    fn sorted_times(&self) -> Option<usize> {
        (0..self.table.columns.len()).find(|&at| {
            let column = self.column(at);
            let is_time =
                column.kind == Kind::Dates || (column.kind == Kind::Numbers && column.is_named_as_time());
            at != self.target && is_time && column.distinct >= 5 && is_sorted(&column.values)
        })
    }

    /// A table that is sorted by its target, or by a feature, only seems to drift.
    fn drifts(&self, ranks: &[f64]) -> bool {
        let mean = ranks.iter().sum::<f64>() / ranks.len() as f64;
        let spread: f64 = ranks.iter().map(|rank| (rank - mean) * (rank - mean)).sum();
        let lagged: f64 = ranks.windows(2).map(|pair| (pair[0] - mean) * (pair[1] - mean)).sum();
        let moves = ranks.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let mut used = self.features.iter().chain([&self.target]).map(|&at| self.column(at));
        !self.has_classes
            && 2 * moves > ranks.len()
            && ranks.len() >= 30
            && lagged > DRIFTING * spread
            && !used.any(|column| is_sorted(&column.values))
    }
}

/// Whether the rows that share a value do not all stand together.
fn is_scattered(column: &Column) -> bool {
    column.values.windows(2).filter(|pair| pair[0] != pair[1]).count() >= column.distinct
}

fn first_of_each(group: &Column, rows: &[usize]) -> Vec<usize> {
    let (codes, sizes) = group.coded();
    let mut seen = vec![false; sizes.len()];
    let is_first =
        |&row: &usize| codes[row].is_nan() || !std::mem::replace(&mut seen[codes[row] as usize], true);
    rows.iter().copied().filter(is_first).collect()
}

/// The chance that two rows have the same value, a gap being one.
fn chance_of_a_match(column: &Column) -> f64 {
    let pairs = |count: usize| count as f64 * (count as f64 - 1.0);
    column.coded().1.into_iter().chain([column.missing()]).map(pairs).sum::<f64>()
        / pairs(column.values.len())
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
