//! What in a table would make a cross-validated score mislead. Each test is set so that an ordinary table passes.

mod copies;
mod features;
mod formula;
mod groups;
mod times;

use super::column::Column;
use super::typed::{Table, digest};
use crate::tally::{order_of, sort_numbers};
use serde::{Deserialize, Serialize};

/// Columns are given by their places in the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The target can be computed from these features.
    Formula {
        columns: Vec<usize>,
        is_sum: bool,
    },
    /// This feature seems to number the rows, though its name does not say so.
    Identifier(usize),
    /// This feature seems to hold fold numbers, or sample weights.
    Folds(usize),
    Weights(usize),
    /// Many rows of this class were made from pairs of other rows.
    Interpolated(usize),
    /// This column holds the rows' times or, with none, the target drifts from row to row.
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

/// The tests that sort each column look at no more rows than this.
const MOST_ROWS: usize = 5_000;

impl Prediction<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        let target = &self.column(self.target).values;
        let all: Vec<usize> = (0..target.len()).filter(|&row| !target[row].is_nan()).collect();
        let likely_group = self.group.is_none().then(|| self.likely_group()).flatten();
        let are_whole = |&at: &usize| self.folds.is_some() && self.split_groups(at).is_none();
        let mut found = Vec::from_iter(
            likely_group.filter(are_whole).map(Finding::WholeGroups).or(likely_group.map(Finding::Groups)),
        );
        found.extend(self.group.and_then(|at| self.split_groups(at)).map(Finding::SplitGroups));
        let group = self.group.or(likely_group);
        if self.order.is_none() && self.folds.is_none_or(|at| is_scattered(self.column(at))) {
            let drift = || (group.is_none() && self.drifts(&all)).then_some(None);
            found.extend(self.likely_time(group, &all).map(Some).or_else(drift).map(Finding::TimeOrder));
        }
        // The rows of one group are bound to be alike, so one of them speaks for all.
        let rows = group.map_or(all.clone(), |group| groups::first_of_each(self.column(group), &all));
        found.extend(self.duplicates(&rows).map(Finding::Duplicates));
        found.extend(self.interpolated_class(&rows).map(Finding::Interpolated));
        let rows = thinned(&rows, MOST_ROWS);
        let truth = self.truth(&rows);
        let features = self.features.iter().filter(|&&feature| Some(feature) != likely_group);
        found.extend(features.filter_map(|&at| self.about_feature(at, &rows, &truth)));
        if !found.iter().any(|it| matches!(it, Finding::Giveaway(_))) {
            found.extend(self.formula(&all));
        }
        found
    }

    #[inline(never)]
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

    /// For these rows in the order of a column: the target's rank, or whether it is the commonest class.
    fn outcomes_along(&self, column: &Column, rows: &[usize]) -> Vec<f64> {
        let (truth, target) = (self.truth(rows), self.column(self.target));
        let commonest = order_of(target.counts.iter().map(|&count| -(count as f64))).next().unwrap_or(0);
        let commonest = target.codes.get(commonest).copied().unwrap_or(commonest as f64);
        let outcome =
            |at: usize| if self.has_classes { f64::from(truth[at] == commonest) } else { truth[at] };
        order_by(column, rows)
            .into_iter()
            .filter(|&at| !column.values[rows[at]].is_nan())
            .map(outcome)
            .collect()
    }
}

/// At most so many of the rows, evenly spaced.
fn thinned(rows: &[usize], most: usize) -> Vec<usize> {
    let count = rows.len().min(most);
    (0..count).map(|place| rows[place * rows.len() / count]).collect()
}

fn shuffled(count: usize) -> Vec<usize> {
    order_of((0..count).map(|at| digest(&[at as f64, 1.0]) as f64)).collect()
}

/// Places among `rows`, in the order of a column and with its gaps last. Ties are shuffled, so that a file that is
/// sorted by its target does not settle them.
fn order_by(column: &Column, rows: &[usize]) -> Vec<usize> {
    let shuffled = shuffled(rows.len());
    let value = |&at: &usize| Some(column.values[rows[at]]).filter(|it| !it.is_nan()).unwrap_or(f64::MAX);
    order_of(shuffled.iter().map(value)).map(|place| shuffled[place]).collect()
}

/// How many of the rows are the same as an earlier one in all these columns.
fn repeats_among(columns: &[&Column], rows: &[usize]) -> usize {
    let cells = |row: usize| columns.iter().map(|column| column.values[row]).collect::<Vec<_>>();
    let mut digests: Vec<f64> = rows.iter().map(|&row| (digest(&cells(row)) >> 11) as f64).collect();
    sort_numbers(&mut digests);
    digests.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

/// Whether the rows that share a value do not all stand together.
fn is_scattered(column: &Column) -> bool {
    column.values.windows(2).filter(|pair| pair[0] != pair[1]).count() >= column.distinct
}

/// The chance that two rows have the same value, a gap being one.
fn chance_of_a_match(column: &Column) -> f64 {
    let pairs = |count: usize| count as f64 * (count as f64 - 1.0);
    column.coded().1.into_iter().chain([column.missing()]).map(pairs).sum::<f64>()
        / pairs(column.values.len())
}
