//! Which columns and rows of a table an experiment uses. Only `cells` needs the table's values.

use super::column::MOST_CLASSES;
use super::{Column, Kind, Table, loose, quoted};
use crate::sample::{Sample, Task};
use crate::scenario::grouped;
use crate::tally::{order_of, sort_by_number};

/// A classifier takes numbers for the codes of classes, unasked, if there are no more different ones than this.
const MOST_CODES: usize = 10;
/// Once each text value has an input of its own.
const MOST_INPUTS: usize = 1_000;
pub const MOST_CELLS: usize = 20_000_000;
const IDENTIFIER: &str = "likely identifier";

/// What is to be made of a table's columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    /// What the learners can predict, and what the scenario says that the target holds.
    pub predicts: Task,
    pub task: Task,
    /// Columns of text are features, and likely identifiers are not unless `admitted`.
    pub text: bool,
    /// Otherwise a row with a gap in a feature is dropped.
    pub fills_gaps: bool,
    pub omitted: Vec<usize>,
    pub admitted: Vec<usize>,
    pub group: Option<usize>,
    pub order: Option<usize>,
    pub folds: Option<usize>,
    /// Models fitted elsewhere: each one's name, with its column or with one for each class.
    pub predictions: Vec<(String, Vec<usize>)>,
}

impl Usage {
    /// Complete rows of numbers.
    pub fn plain(predicts: Task) -> Self {
        let (omitted, admitted, group, order, folds, predictions) = Default::default();
        Self {
            predicts,
            task: Task::Either,
            text: false,
            fills_gaps: false,
            omitted,
            admitted,
            group,
            order,
            folds,
            predictions,
        }
    }

    /// What a column is set aside for, if it is.
    pub fn duty(&self, at: usize) -> Option<&'static str> {
        let named = [(self.group, "group"), (self.order, "time order"), (self.folds, "folds")];
        let predicts = self.predictions.iter().any(|given| given.1.contains(&at));
        named
            .into_iter()
            .find(|duty| duty.0 == Some(at))
            .map(|duty| duty.1)
            .or(predicts.then_some("predictions"))
    }

    pub fn withholds_identifier(&self, table: &Table, at: usize) -> bool {
        self.exclusion(table, at) == Some(IDENTIFIER)
    }

    /// Why a column is no feature, whatever the target.
    pub fn exclusion(&self, table: &Table, at: usize) -> Option<&'static str> {
        let column = &table.columns[at];
        match column.unfit_feature(self.text) {
            _ if self.duty(at).is_some() => self.duty(at),
            None if self.omitted.contains(&at) => Some("omitted"),
            None if self.text && column.identifier && !self.admitted.contains(&at) => Some(IDENTIFIER),
            why => why,
        }
    }
}

impl Column {
    pub fn is_text(&self) -> bool {
        self.kind == Kind::Labels
    }

    /// Why this column cannot be a feature.
    pub fn unfit_feature(&self, text: bool) -> Option<&'static str> {
        match self.kind {
            Kind::Numbers => None,
            Kind::Labels | Kind::FreeText if !text => Some("text"),
            Kind::Labels => None,
            Kind::FreeText => Some("text with too many values"),
            Kind::Dates => Some("dates"),
            Kind::Constant => Some("constant"),
            Kind::Empty => Some("empty"),
            Kind::RowNumbers => Some("row numbers"),
        }
    }

    /// How many classes it has as the target, 0 for numbers; or why it cannot be, as the end of a sentence.
    pub fn as_target(&self, usage: &Usage) -> Result<usize, String> {
        let classes = match (self.kind, usage.task) {
            (Kind::Labels, Task::Numbers) => return Err("holds text, and task is numbers".into()),
            (Kind::Numbers, Task::Numbers) => 0,
            (Kind::Numbers, Task::Classes) if self.distinct <= MOST_CLASSES => self.distinct,
            (Kind::Numbers, Task::Either)
                if usage.predicts == Task::Classes && self.distinct <= MOST_CODES =>
            {
                self.distinct
            }
            (Kind::Labels, _) | (Kind::Numbers, Task::Either) => self.classes.len(),
            (Kind::Numbers | Kind::FreeText, _) => {
                return Err(format!("has more than {MOST_CLASSES} different values, the limit for classes"));
            }
            (Kind::Dates | Kind::RowNumbers, _) => {
                return Err(format!("holds {}", self.unfit_feature(false).unwrap_or_default()));
            }
            (Kind::Constant | Kind::Empty, _) => {
                return Err(format!("is {}", self.unfit_feature(false).unwrap_or_default()));
            }
        };
        match (usage.predicts, classes) {
            (Task::Classes, 0) => Err("holds numbers, and this learner predicts classes".into()),
            (Task::Numbers, 1..) => Err("holds classes, and this learner predicts numbers".into()),
            _ => Ok(classes),
        }
    }

    pub fn missing(&self) -> usize {
        self.gaps.iter().map(|bits| bits.count_ones() as usize).sum()
    }
}

impl Table {
    /// The columns that could be the target and still leave a feature.
    pub fn targets(&self, usage: &Usage) -> Vec<usize> {
        let is_fit = |at: usize| self.columns[at].unfit_feature(usage.text).is_none();
        let fit = (0..self.columns.len()).filter(|&at| is_fit(at)).count();
        let is_free = |at: usize| usage.duty(at).is_none();
        let suits = |&at: &usize| {
            is_free(at) && self.columns[at].as_target(usage).is_ok() && fit > usize::from(is_fit(at))
        };
        (0..self.columns.len()).filter(suits).collect()
    }

    /// The first of the preferred names among `targets`, else the one that is most likely meant.
    pub fn likeliest(&self, targets: &[usize], preferred: &[&str]) -> Option<usize> {
        let named =
            |name: &&str| targets.iter().copied().find(|&at| loose(&self.columns[at].name) == loose(name));
        preferred.iter().find_map(named).or_else(|| self.usual_target(targets))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub usage: Usage,
    pub target: usize,
    /// Zero for numbers.
    pub classes: usize,
    /// In the order of the columns.
    pub features: Vec<usize>,
    /// At most so many, once each text value has its own.
    pub inputs: usize,
    /// How many rows are kept.
    pub rows: usize,
    dropped: Vec<u32>,
}

impl Selection {
    pub fn new(table: &Table, target: usize, usage: Usage) -> Result<Selection, String> {
        let is_feature = |&at: &usize| at != target && usage.exclusion(table, at).is_none();
        let features: Vec<usize> = (0..table.columns.len()).filter(is_feature).collect();
        if features.is_empty() && usage.predictions.is_empty() {
            return Err(format!(
                "no column {}is left to be a feature",
                if usage.text { "" } else { "of numbers " }
            ));
        }
        table
            .check_legible(features.iter().copied().chain([target]).chain(usage.group).chain(usage.folds))?;
        let needed =
            || features.iter().filter(|_| !usage.fills_gaps).chain([&target]).map(|&at| &table.columns[at]);
        let mut dropped = vec![0u32; table.rows.div_ceil(32)];
        for column in needed() {
            dropped.iter_mut().zip(&column.gaps).for_each(|(all, own)| *all |= own);
        }
        let rows = table.rows - dropped.iter().map(|bits| bits.count_ones() as usize).sum::<usize>();
        if let Some(emptiest) = needed().filter(|_| rows < 2).max_by_key(|column| column.missing()) {
            let (name, cells) = (quoted(&emptiest.name), emptiest.missing());
            return Err(format!("fewer than two rows are complete; column {name} lacks {cells} cells"));
        }
        let inputs_of = |column: &Column| {
            if column.is_text() { column.distinct + usize::from(column.missing() > 0) } else { 1 }
        };
        let inputs: usize = features.iter().map(|&at| inputs_of(&table.columns[at])).sum();
        let most = MOST_INPUTS.min(MOST_CELLS / rows);
        if inputs > most {
            let [inputs, most] = [inputs, most].map(|count| grouped(count as u64));
            return Err(format!(
                "its text values make {inputs} inputs, and the limit at this many rows is {most}: omit some columns"
            ));
        }
        let classes = table.columns[target].as_target(&usage).map_err(|why| format!("the target {why}"))?;
        Ok(Selection { usage, target, classes, features, inputs, rows, dropped })
    }

    pub fn keeps(&self, row: usize) -> bool {
        self.dropped[row / 32] >> (row % 32) & 1 == 0
    }

    /// An order that follows from the values makes the digits independent of the file's column order.
    pub fn ordered_features(&self, table: &Table) -> Vec<usize> {
        let mut columns = self.features.clone();
        sort_by_number(&mut columns, |&at| super::digest(&table.columns[at].values) as f64);
        columns
    }

    /// The rows kept, in time order if there is one, with their cells as they are; and each cell's column.
    /// A row whose group is missing is a group of its own.
    pub fn cells(&self, table: &Table) -> (Sample, Vec<usize>) {
        let mut rows: Vec<usize> = (0..table.rows).filter(|&row| self.keeps(row)).collect();
        let mut times = Vec::new();
        if let Some(when) = self.usage.order.map(|at| &table.columns[at].values) {
            rows = order_of(rows.iter().map(|&row| when[row])).map(|place| rows[place]).collect();
            for (tied, time) in rows.chunk_by(|&a, &b| when[a] == when[b]).zip(0..) {
                times.extend(tied.iter().map(|_| time));
            }
        }
        let columns = self.ordered_features(table);
        let x = rows
            .iter()
            .flat_map(|&row| columns.iter().map(move |&at| table.columns[at].values[row]))
            .collect();
        let target = &table.columns[self.target];
        let targets = if self.classes == 0 { target.values.clone() } else { target.class_codes() };
        let codes = self.usage.group.map(|at| table.columns[at].class_codes()).unwrap_or_default();
        let (mut numbers, mut count) = (vec![None; 2 * codes.len()], 0..);
        let number = |&row: &usize| {
            let slot = if codes.get(row)?.is_nan() { codes.len() + row } else { codes[row] as usize };
            numbers[slot] = numbers[slot].or_else(|| count.next());
            numbers[slot]
        };
        let sample = Sample {
            width: columns.len(),
            x,
            y: rows.iter().map(|&row| targets[row]).collect(),
            classes: self.classes,
            groups: rows.iter().map_while(number).collect(),
            times,
            origin: rows.iter().map(|&row| row as u32).collect(),
        };
        (sample, columns)
    }
}
