//! The numbers that learners see: a table's complete rows, with the features standardised.

use super::{Selection, Table, Task};
use crate::tally::sort_by_number;
use std::sync::OnceLock;

/// The mean and standard deviation that a column was standardised by.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub mean: f64,
    pub deviation: f64,
}

impl Scale {
    pub fn of(values: &[f64]) -> Scale {
        let count = values.len() as f64;
        let mean = values[0] + values.iter().map(|value| value - values[0]).sum::<f64>() / count;
        // Dividing by the widest deviation first keeps the squares of tiny numbers from vanishing.
        let widest = values.iter().fold(0.0, |widest: f64, value| widest.max((value - mean).abs()));
        let squares: f64 = values.iter().map(|value| (value - mean) / widest).map(|unit| unit * unit).sum();
        let deviation = widest * (squares / count).sqrt();
        Scale { mean, deviation: if deviation > 0.0 { deviation } else { 1.0 } }
    }

    pub fn standardise(self, value: f64) -> f64 {
        (value - self.mean) / self.deviation
    }

    pub fn restore(self, standardised: f64) -> f64 {
        self.mean + self.deviation * standardised
    }
}

#[derive(Debug)]
pub struct Population {
    pub rows: usize,
    pub dim: usize,
    /// Row after row, standardised.
    pub features: Vec<f64>,
    /// Each feature's column in the table, and its scale.
    pub sources: Vec<(usize, Scale)>,
    /// The number to predict, or the class's place in the target column's list.
    pub targets: Vec<f64>,
    /// Zero for regression.
    pub classes: usize,
    /// What trees and nearest neighbours work out once for all their fits.
    pub orders: OnceLock<Vec<u32>>,
    pub neighbours: OnceLock<Vec<Vec<u64>>>,
}

impl Population {
    pub fn new(table: &Table, selection: &Selection, task: Task) -> Population {
        let kept = |column: usize| -> Vec<f64> {
            let values = table.columns[column].values.iter().enumerate();
            values.filter(|(row, _)| selection.keeps(*row)).map(|(_, &value)| value).collect()
        };
        // An order that follows from the values makes the digits independent of the file's column order.
        let mut order = selection.features.clone();
        sort_by_number(&mut order, |&column| super::digest(&table.columns[column].values) as f64);

        let (rows, dim) = (selection.rows, order.len());
        let mut features = vec![0.0; rows * dim];
        let mut sources = Vec::new();
        for (feature, column) in order.into_iter().enumerate() {
            let values = kept(column);
            let scale = Scale::of(&values);
            for (row, &value) in values.iter().enumerate() {
                features[row * dim + feature] = scale.standardise(value);
            }
            sources.push((column, scale));
        }

        let target = &table.columns[selection.target];
        let mut targets = kept(selection.target);
        if target.kind == super::Kind::Numbers && !target.classes.is_empty() {
            let first = target.values.iter().copied().find(|value| !value.is_nan());
            targets.iter_mut().for_each(|value| *value = f64::from(u8::from(Some(*value) != first)));
        }
        if task == Task::StandardisedNumbers {
            let scale = Scale::of(&targets);
            targets.iter_mut().for_each(|value| *value = scale.standardise(*value));
        }
        let (orders, neighbours) = Default::default();
        Population {
            rows,
            dim,
            features,
            sources,
            targets,
            classes: target.classes.len(),
            orders,
            neighbours,
        }
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.features[row * self.dim..][..self.dim]
    }

    /// What a perfect hypothesis says: the target, or a chance of 1 of naming the right class.
    pub fn y(&self, row: usize) -> f64 {
        if self.classes == 0 { self.targets[row] } else { 1.0 }
    }

    pub fn class(&self, row: usize) -> usize {
        self.targets[row] as usize
    }
}
