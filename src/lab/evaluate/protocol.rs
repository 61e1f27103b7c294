//! What is cross-validated, and how: everything that the scenario says, checked against its table.

use super::model::Model;
use crate::metric::Metric;
use crate::problem::table::Rows;
use crate::resample::Forward;
use crate::sample::Task;
use crate::scenario::{Param, Query, Scenario, params};
use crate::table::Table;
use std::rc::Rc;
use std::sync::Arc;

/// A class is rare if it has less than this share of what an even split would give it.
const RARE: f64 = 0.4;

/// Columns are given by their places in the table.
#[derive(Clone)]
pub struct Protocol {
    pub source: Rc<Rows>,
    pub table: Arc<Table>,
    /// How many rows have a target, in one repeat.
    pub rows: usize,
    pub target: usize,
    /// Empty for numbers.
    pub classes: Vec<String>,
    /// A place in `classes`. None for numbers, and for macro averages.
    pub positive: Option<usize>,
    /// Of two classes, the positive one is predicted where its probability is above this.
    pub threshold: f64,
    /// The learners are fitted to the logarithm of the target.
    pub fits_logarithm: bool,
    pub features: Vec<usize>,
    pub group: Option<usize>,
    pub order: Option<usize>,
    pub folds: Option<usize>,
    /// In a file that holds each row once for each repeat, the column that numbers the repeats.
    pub repeat: Option<usize>,
    pub k: usize,
    pub repeats: usize,
    /// The folds that a tuned model makes of its training set.
    pub inner: usize,
    /// The one that ranks them.
    pub metric: &'static Metric,
    pub level: f64,
    /// The first is the one whose scores are the estimates. One is the baseline.
    pub models: Vec<Rc<Model>>,
    /// The learners that would be ranked by default, if they were not too slow on this table.
    pub left_out: Vec<Rc<Model>>,
    /// The model that is described in detail, unless that is the winner.
    pub detail: Option<usize>,
}

impl Protocol {
    /// Downloaded predictions hold each row once for each repeat. Those are not more rows.
    pub(super) fn find_repeats(&mut self) {
        let found = |name| self.table.find(name).filter(|&at| at != self.target);
        let Some((repeat, row)) = found("repeat").zip(found("row")) else { return };
        let [repeats, rows] = [repeat, row].map(|at| self.table.columns[at].distinct);
        let is_even = self.table.columns[repeat].largest_counts.first() == Some(&rows);
        if repeats > 1 && is_even && repeats * rows == self.rows {
            (self.repeat, self.repeats, self.rows) = (Some(repeat), repeats, rows);
        }
    }

    pub(super) fn most_folds_by(&self, group: usize) -> usize {
        let column = &self.table.columns[group];
        (column.distinct + column.missing()).min(self.rows)
    }

    /// Each fold is a block of time, and is predicted from all that came before it.
    pub fn is_forward(&self) -> bool {
        self.order.is_some() && self.group.is_none()
    }

    /// Each fold is the later rows of some groups, and is predicted from the earlier rows of the other groups.
    pub fn is_panel(&self) -> bool {
        self.order.is_some() && self.group.is_some()
    }

    /// The rarest class, if the error rate would hardly notice a model that never predicts it. Among many classes
    /// of which none dominates, a stray few rows do not count.
    pub fn rare_class(&self) -> Option<usize> {
        let counts = &self.table.columns[self.target].counts[..self.classes.len()];
        let rows: usize = counts.iter().sum();
        let fewest = if counts.iter().any(|&count| 2 * count > rows) { 0 } else { 10 };
        let rarest =
            (0..counts.len()).filter(|&class| counts[class] >= fewest).min_by_key(|&class| counts[class]);
        rarest.filter(|&class| ((counts[class] * counts.len()) as f64) < RARE * rows as f64)
    }

    pub fn has_positive_target(&self) -> bool {
        self.classes.is_empty() && self.table.columns[self.target].range.0 > 0.0
    }

    pub fn tunes(&self) -> bool {
        self.models.iter().any(|model| !model.grids.is_empty())
    }

    pub fn metrics(&self) -> impl Iterator<Item = &'static Metric> + use<> {
        Metric::suiting(Task::of(self.classes.len()))
    }

    pub fn fits(&self) -> u64 {
        (self.k * self.repeats) as u64
    }

    /// About the smallest training set.
    pub fn training(&self) -> usize {
        if self.is_forward() {
            Forward::first_past(self.rows, self.k)
        } else if self.is_panel() {
            (self.rows - self.rows.div_ceil(self.k)) / 2
        } else {
            self.rows - self.rows.div_ceil(self.k)
        }
        .max(1)
    }

    /// The user's own predictions came from folds that we were not told of, so ours say nothing about their fits.
    pub fn has_foreign_folds(&self, model: &Model) -> bool {
        model.is_given() && self.folds.is_none()
    }

    /// All that decides one model's predictions, and nothing that is about another model.
    pub fn key_of(&self, model: &Model, scenario: &Scenario) -> String {
        use params::{INNER, LEARNER, LEARNERS, LEVEL, METRIC, THRESHOLD, TUNE, UNTUNED, VALUES};
        let is_shared = |key: &str| {
            self.models.iter().all(|it| it.keys().get(key).is_none())
                && [LEARNER, LEARNERS, METRIC, TUNE, VALUES, INNER, UNTUNED, THRESHOLD, LEVEL]
                    .iter()
                    .all(|it| it.key != key)
        };
        let shared = scenario.query_of(|entry| !entry.param.outside_run && is_shared(&entry.param.key));
        let tuning =
            model.grids.iter().map(|it| (&it.param.key, &it.values, self.inner, model.criterion.name));
        format!("{shared} {:?}", (self.classes.len(), &model.name, model.keys(), Vec::from_iter(tuning)))
    }

    /// The keys that make a column decide the folds, as `group` or `order`, in the place of the user's own folds.
    pub fn split_by(&self, role: Param, column: usize) -> Query {
        let keys = Query::from_pairs([(role.key, self.table.columns[column].name.as_str())]);
        let Some(folds) = self.folds else { return keys };
        keys.with(params::FOLDS.key, "none").with(params::OMIT.key, &self.omitting(&[folds]))
    }

    /// The value of `omit` with more columns.
    pub fn omitting(&self, columns: &[usize]) -> String {
        self.table.listed(&[&self.source.selection.usage.omitted[..], columns].concat())
    }

    pub fn grouped_by(&self, column: usize, query: Query) -> Query {
        let k = if self.folds.is_some() { params::K.default as usize } else { self.k };
        query
            .with_all(&self.split_by(params::GROUP, column))
            .with(params::K.key, &k.min(self.most_folds_by(column)).to_string())
    }
}
