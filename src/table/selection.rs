//! Which columns and rows of a table an experiment uses. Only `cells` needs the table's values.

use super::column::Column;
use super::text::quoted;
use super::typed::{Table, digest};
use super::usage::Usage;
use crate::sample::Sample;
use crate::scenario::grouped;
use crate::tally::{order_of, sort_by_number};

/// How many inputs may be added by giving each text value its own.
const MOST_ADDED_INPUTS: usize = 1_000;
pub const MOST_CELLS: usize = 20_000_000;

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
            return Err(format!(
                "fewer than two rows have no missing values. The column {name} has {cells} missing values"
            ));
        }
        let inputs_of = |column: &Column| {
            if column.is_text() { column.distinct + usize::from(column.missing() > 0) } else { 1 }
        };
        let inputs: usize = features.iter().map(|&at| inputs_of(&table.columns[at])).sum();
        let most = (features.len() + MOST_ADDED_INPUTS).min(MOST_CELLS / rows);
        if inputs > most {
            let [inputs, most] = [inputs, most].map(|count| grouped(count as u64));
            return Err(format!(
                "the table would have {inputs} inputs, one for each column of numbers and one for each different \
                 text value. The limit is {most}, so leave out some columns"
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
        sort_by_number(&mut columns, |&at| digest(&table.columns[at].values) as f64);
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
        let mut x = Vec::with_capacity(rows.len() * columns.len());
        rows.iter().for_each(|&row| x.extend(columns.iter().map(|&at| table.columns[at].values[row])));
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
