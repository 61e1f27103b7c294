//! A table as it was read, in the one plain form that any other program reads alike.

use super::column::{Column, Kind};
use super::typed::Table;
use super::{dates, write};

fn number(value: f64) -> String {
    if value.is_nan() { String::new() } else { format!("{value:?}").trim_end_matches(".0").to_owned() }
}

impl Column {
    /// Like `class_names`, but whole, and spelt as in the saved table.
    pub fn whole_class_names(&self) -> Vec<String> {
        if self.codes.is_empty() {
            self.labels.clone()
        } else {
            self.codes.iter().copied().map(number).collect()
        }
    }

    /// Gives the function that spells a row's cell.
    fn speller(&self) -> impl Fn(usize) -> String {
        let precision = (self.kind == Kind::Dates).then(|| dates::Precision::of(&self.values));
        move |row| match (self.values.get(row).copied().filter(|value| !value.is_nan()), precision) {
            (None, _) => String::new(),
            (Some(code), _) if !self.labels.is_empty() => self.labels[code as usize].clone(),
            (Some(seconds), Some(precision)) => dates::iso(seconds, precision),
            (Some(value), None) => number(value),
        }
    }
}

impl Table {
    /// Every row and column, and then `more` columns of numbers. It has commas, decimal points, ISO dates, one
    /// spelling for each class, and empty cells for gaps. Only a table with its values can be saved.
    pub fn csv(&self, more: &[(String, Vec<f64>)]) -> String {
        let names = self.columns.iter().map(|column| &column.name).chain(more.iter().map(|column| &column.0));
        let spellers: Vec<_> = self.columns.iter().map(Column::speller).collect();
        let cells = |row: usize| -> Vec<String> {
            spellers
                .iter()
                .map(|spell| spell(row))
                .chain(more.iter().map(|column| number(column.1[row])))
                .collect()
        };
        write::csv([names.cloned().collect()].into_iter().chain((0..self.rows).map(cells)))
    }
}
