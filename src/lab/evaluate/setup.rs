//! What is cross-validated, and how: everything that the scenario says, checked against its table.

use super::contenders::{self, Contender};
use super::given;
use crate::metric::Metric;
use crate::problem::table::{Rows, Source};
use crate::problem::{Needs, Sampling};
use crate::resample::Forward;
use crate::sample::Task;
use crate::scenario::{Group, Input, Param, Query, Reader, Scenario, params};
use crate::table::Table;
use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

/// The page keeps every held-out prediction, and three more numbers with each. This many for one contender.
const MOST_KEPT: usize = 5_000_000;
const MOST_REPEATS: usize = 100;

/// Columns are given by their places in the table.
pub struct Setup {
    pub source: Rc<Rows>,
    pub table: Arc<Table>,
    /// How many rows have a target, in one repeat.
    pub rows: usize,
    pub target: usize,
    /// Empty for numbers.
    pub classes: Vec<String>,
    /// A place in `classes`. None for numbers, and for macro averages.
    pub positive: Option<usize>,
    pub features: Vec<usize>,
    pub omitted: Vec<usize>,
    /// Likely identifiers: those that are left out, and those that are features all the same.
    pub identifiers: Vec<usize>,
    pub admitted: Vec<usize>,
    pub group: Option<usize>,
    pub order: Option<usize>,
    pub folds: Option<usize>,
    /// In a file that holds each row once for each repeat, the column that numbers the repeats.
    pub repeat: Option<usize>,
    pub k: usize,
    pub repeats: usize,
    /// The one that ranks them.
    pub metric: &'static Metric,
    pub level: f64,
    /// The first is the one whose scores are the estimates. One is the baseline.
    pub contenders: Vec<Contender>,
    /// The contender that is described in detail, unless that is the winner.
    pub detail: Option<usize>,
}

pub fn read(reader: &mut Reader) -> Setup {
    let learner = reader.typed(params::LEARNER.key).unwrap_or_default();
    let task = contenders::task_of(learner, reader.typed(params::PREDICTIONS.key).is_some());
    let asked_by = if learner.is_empty() { "lab=evaluate".to_owned() } else { format!("learner={learner}") };
    let needs = Needs { sampling: Sampling::Whole, task, standardised_target: false, asked_by };
    let rows = Rc::new(Rows::read(reader, &needs));
    let defaults = Query::default();
    if matches!(rows.source, Source::Awaited(_)) {
        // The keys cannot be checked until the file comes, and must not be lost meanwhile.
        let is_later = |key: &str| {
            [params::SEED, params::SWEEP, params::HOLD, params::TRIALS, params::PROBLEM]
                .iter()
                .any(|it| it.key == key)
        };
        for param in params::ALL.iter().filter(|param| !is_later(param.key)) {
            if let Some(typed) =
                reader.typed(param.key).filter(|_| reader.scenario.entry(param.key).is_none())
            {
                reader.record(param.group(Group::Hidden), typed.to_owned(), Input::Text(Vec::new()), false);
            }
        }
        Setup::read(&mut Reader::new(&defaults), &rows)
    } else if reader.scenario.mistakes.iter().any(|mistake| mistake.key == params::DATA.key) {
        reader.with_query(&defaults, |reader| Setup::read(reader, &rows))
    } else {
        Setup::read(reader, &rows)
    }
}

/// Rows that share a time stay together, so a link may ask for more folds than there are times to make.
fn read_folds_of_tied_times(reader: &mut Reader, k: Param, most: usize) -> usize {
    let k = k.default(k.default.min(most as f64));
    let mut ahead = reader.trial();
    let narrowed = k.max(most as f64).because("rows with the same time stay in one fold");
    if ahead.count(k) <= most || !ahead.scenario.mistakes.is_empty() {
        return reader.count(narrowed);
    }
    let notice = format!("Rows with the same time stay in one fold, so there can be only {most} folds.");
    reader.scenario.notices.push(notice);
    reader.with_query(&Query::default(), |reader| reader.count(narrowed.default(most as f64)))
}

impl Setup {
    fn read(reader: &mut Reader, rows: &Rc<Rows>) -> Setup {
        let (table, selection, usage) = (&rows.table, &rows.selection, &rows.selection.usage);
        let is_left_out = |&at: &usize| at != selection.target && usage.withholds_identifier(table, at);
        let metrics: Vec<&Metric> = Metric::suiting(Task::of(selection.classes)).collect();
        let mut setup = Setup {
            source: rows.clone(),
            table: table.clone(),
            rows: selection.rows,
            target: selection.target,
            classes: rows.target().class_names().into_iter().take(selection.classes).collect(),
            positive: None,
            features: selection.features.clone(),
            omitted: usage.omitted.clone(),
            identifiers: (0..table.columns.len()).filter(is_left_out).collect(),
            admitted: usage.admitted.clone(),
            group: usage.group,
            order: usage.order,
            folds: usage.folds,
            repeat: None,
            k: 0,
            repeats: 1,
            metric: metrics[0],
            level: 0.0,
            contenders: Vec::new(),
            detail: None,
        };
        let given = reader.within(params::TARGET, |reader| {
            let options: Vec<_> = metrics.iter().map(|metric| (metric.name, metric.title)).collect();
            let param = params::METRIC.described(
                "Rank by",
                "The score that ranks the models. The other scores are listed for the model in detail.",
            );
            setup.metric = metrics[reader.choice(param.group(Group::Main), &options)];
            let given = given::read(reader, &setup, &usage.predictions);
            setup.read_positive(reader, given.iter().find_map(|given| given.1.meant_class()));
            given
        });
        if !given.is_empty() {
            setup.find_repeats();
        }
        setup.read_folds(reader);
        setup.level = reader
            .number(params::LEVEL.described("Confidence level", "For the intervals and the paired test."));
        setup.contenders = contenders::read(reader, &setup, selection, given);
        setup.detail = contenders::read_detail(reader, &setup.contenders);
        setup
    }

    /// Of two classes, the one that the user's own probabilities are about, or else the rarer. Of more, none.
    fn read_positive(&mut self, reader: &mut Reader, meant: Option<usize>) {
        let counts = &self.table.columns[self.target].counts;
        let rarest =
            (0..self.classes.len()).min_by_key(|&class| (counts[class], Reverse(&self.classes[class])));
        self.positive = match self.classes.len() {
            0 => None,
            1 | 2 => self.read_class(reader, params::POSITIVE, None, meant.or(rarest)),
            _ => self.read_class(
                reader,
                params::POSITIVE,
                Some(("macro", "Each in turn (macro average)")),
                None,
            ),
        };
    }

    /// A key that names one of the classes, or else has the value `other`, which is given with its label.
    pub(super) fn read_class(
        &self,
        reader: &mut Reader,
        param: Param,
        other: Option<(&str, &str)>,
        default: Option<usize>,
    ) -> Option<usize> {
        let mut options: Vec<_> = self.classes.iter().map(|name| (name.as_str(), name.as_str())).collect();
        // A class may itself be called "macro".
        let is_class = |value: &str| self.classes.iter().any(|class| class.eq_ignore_ascii_case(value));
        options.extend(other.map(|(value, label)| (if is_class(value) { label } else { value }, label)));
        // The class 1 may have been written 1.0.
        let typed = reader.typed(param.key).map(|typed| match typed.parse::<f64>() {
            Ok(number) if !self.table.columns[self.target].is_text() => number.to_string(),
            _ => typed.to_owned(),
        });
        let query = Query::from_pairs(typed.as_deref().map(|typed| (param.key, typed)));
        let default = default.unwrap_or(self.classes.len());
        Some(reader.with_query(&query, |reader| reader.choice_or(param, &options, default)))
            .filter(|&class| class < self.classes.len())
    }

    /// Downloaded predictions hold each row once for each repeat. Those are not more rows.
    fn find_repeats(&mut self) {
        let found = |name| self.table.find(name).filter(|&at| at != self.target);
        let Some((repeat, row)) = found("repeat").zip(found("row")) else { return };
        let [repeats, rows] = [repeat, row].map(|at| self.table.columns[at].distinct);
        let is_even = self.table.columns[repeat].largest_counts.first() == Some(&rows);
        if repeats > 1 && is_even && repeats * rows == self.rows {
            (self.repeat, self.repeats, self.rows) = (Some(repeat), repeats, rows);
        }
    }

    fn read_folds(&mut self, reader: &mut Reader) {
        let column = |at: usize| &self.table.columns[at];
        let kept = self.rows * (3 + self.classes.len().max(1));
        if kept > MOST_KEPT {
            let most = MOST_KEPT / self.rows - 3;
            reader.refuse(
                params::TARGET,
                format!("target may have at most {most} classes in a table of this many rows."),
            );
        }
        if let Some(folds) = self.folds {
            self.k = column(folds).distinct;
            return;
        }
        let (most, because) = match (self.group, self.order) {
            (Some(group), _) => (self.most_folds_by(group), "each fold needs a group"),
            (_, Some(_)) => (self.rows - 1, "each fold needs a row, and a past"),
            _ => (self.rows, "each fold needs a row"),
        };
        let k = params::K.max(most.max(2) as f64).because(because).slider(2.0, 20.0, 1.0);
        let k =
            k.default(k.default.min(k.max)).described("Folds, k", "How many parts the rows are split into.");
        self.k = match self
            .order
            .map(|order| (column(order).distinct - 1).max(2))
            .filter(|&most| most < self.rows - 1)
        {
            Some(most) => read_folds_of_tied_times(reader, k, most),
            None => reader.count(k),
        };
        if self.order.is_none() && self.repeat.is_none() {
            let most = (MOST_KEPT / kept).clamp(1, MOST_REPEATS) as f64;
            let help = "Fresh folds steady the score, but add no rows, so its interval stays as wide.";
            let repeats = params::REPEATS.default(1.0).max(most).because("every held-out prediction is kept");
            self.repeats = reader.count(repeats.described("Repeats", help).group(Group::More));
        }
    }

    fn most_folds_by(&self, group: usize) -> usize {
        let column = &self.table.columns[group];
        (column.distinct + column.missing()).min(self.rows)
    }

    pub fn tunes(&self) -> bool {
        self.contenders.iter().any(|model| !model.grids().is_empty())
    }

    pub fn inner(&self) -> usize {
        self.contenders[0].tuning.as_ref().map_or(0, |tuning| tuning.inner)
    }

    pub fn metrics(&self) -> impl Iterator<Item = &'static Metric> + use<> {
        Metric::suiting(Task::of(self.classes.len()))
    }

    pub fn fits(&self) -> u64 {
        (self.k * self.repeats) as u64
    }

    /// About the smallest training set.
    pub fn training(&self) -> usize {
        if self.order.is_some() {
            Forward::first_past(self.rows, self.k)
        } else {
            self.rows - self.rows.div_ceil(self.k)
        }
        .max(1)
    }

    /// The user's own predictions came from folds that we were not told of, so ours say nothing about their fits.
    pub fn has_foreign_folds(&self, model: &Contender) -> bool {
        model.is_given() && self.folds.is_none()
    }

    /// All that decides one model's predictions and scores, and nothing that is about another model.
    pub fn key_of(&self, model: &Contender, scenario: &Scenario) -> String {
        use params::{INNER, LEARNER, LEARNERS, METRIC, TUNE, VALUES};
        let is_shared = |key: &str| {
            self.contenders.iter().all(|it| it.keys.get(key).is_none())
                && [LEARNER, LEARNERS, METRIC, TUNE, VALUES, INNER].iter().all(|it| it.key != key)
        };
        let shared = scenario.query_of(|entry| !entry.param.outside_run && is_shared(entry.param.key));
        let tuning =
            model.grids().iter().map(|it| (it.param.key, &it.values, self.inner(), self.metric.name));
        format!("{shared} {} {} {} {:?}", self.classes.len(), model.name, model.keys, Vec::from_iter(tuning))
    }

    /// The keys that make a column decide the folds, as `group` or `order`, in the place of the user's own folds.
    pub fn split_by(&self, role: Param, column: usize) -> Query {
        let keys = Query::from_pairs([(role.key, self.table.columns[column].name.as_str())]);
        let Some(folds) = self.folds else { return keys };
        let omitted = self.table.listed(&[&self.omitted[..], &[folds]].concat());
        keys.with(params::FOLDS.key, "none").with(params::OMIT.key, &omitted)
    }

    pub fn grouped_by(&self, column: usize, query: Query) -> Query {
        let k = if self.folds.is_some() { params::K.default as usize } else { self.k };
        query
            .with_all(&self.split_by(params::GROUP, column))
            .with(params::K.key, &k.min(self.most_folds_by(column)).to_string())
    }
}
