//! A figure's numbers: for reading, and as CSV.

use super::{Panel, Scale, Shape};
use crate::tally::{Estimate, Formatter, significant};
use std::iter::once;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    Estimate(Estimate),
}

impl From<&str> for Cell {
    #[inline(never)]
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or("".into(), Into::into)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&Estimate> for Cell {
    fn from(estimate: &Estimate) -> Self {
        Self::Estimate(estimate.clone())
    }
}

impl Cell {
    fn readable(&self, formatter: &Formatter) -> String {
        match self {
            Self::Text(text) => text.clone(),
            // A count is exact.
            Self::Number(number) => significant(*number, if number.fract() == 0.0 { 11 } else { 4 }),
            Self::Estimate(estimate) => formatter.say(estimate),
        }
    }

    /// The value and the standard error in full, unless they are withheld, and the caution.
    fn fields(&self) -> [String; 3] {
        let full = |number: Option<f64>| {
            number.filter(|n| n.is_finite()).map_or(String::new(), |n| format!("{n:?}"))
        };
        match self {
            Self::Text(text) => [text.clone(), String::new(), String::new()],
            Self::Number(number) => {
                [full(Some(*number)).trim_end_matches(".0").to_owned(), String::new(), String::new()]
            }
            Self::Estimate(estimate) => {
                let shown = Some(estimate).filter(|estimate| !estimate.is_withheld());
                let (value, se) =
                    (shown.and_then(Estimate::position), shown.and_then(Estimate::pair).map(|it| it.1));
                [full(value), full(se), estimate.remark().unwrap_or_default()]
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    #[inline(never)]
    pub fn new(columns: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self {
            columns: columns.iter().map(|&name| name.to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    pub fn of_numbers<const N: usize>(columns: [&str; N], rows: impl IntoIterator<Item = [f64; N]>) -> Self {
        Self::new(&columns, rows.into_iter().map(|row| row.map(Cell::Number).into()))
    }

    /// Each row is its first cell, and then the others.
    pub fn keyed<Row: IntoIterator<Item: Into<Cell>>>(
        columns: &[&str],
        rows: impl IntoIterator<Item = (impl Into<Cell>, Row)>,
    ) -> Self {
        let row = |(key, row): (_, Row)| {
            once(Into::<Cell>::into(key)).chain(row.into_iter().map(Into::into)).collect()
        };
        Self::new(columns, rows.into_iter().map(row))
    }

    /// A row for each x or named row, and a column for each label.
    pub fn of_marks<'a>(panels: impl Iterator<Item = &'a Panel>) -> Self {
        let (mut table, mut levels) = (Self::new(&["Quantity"], []), Vec::new());
        for panel in panels {
            for mark in &panel.marks {
                match (&mark.shape, &panel.y.scale) {
                    (Shape::Curve(points), _) if !mark.label.is_empty() => {
                        if !panel.x.label.is_empty() {
                            table.columns[0].clone_from(&panel.x.label);
                        }
                        points
                            .iter()
                            .for_each(|(x, estimate)| table.put((*x).into(), &mark.name(), estimate));
                    }
                    (
                        Shape::Bar { row, estimate, .. } | Shape::Point { row, estimate },
                        Scale::Rows(names),
                    ) => {
                        let column = if mark.label.is_empty() { panel.x.label.clone() } else { mark.name() };
                        let name = names[row.round() as usize].replace('\n', ", ");
                        table.put(Cell::Text(name), &column, estimate);
                    }
                    (Shape::Level(y), _) if !mark.label.is_empty() => levels.push((mark.name(), *y)),
                    _ => {}
                }
            }
        }
        for (name, y) in levels {
            table.columns.push(name);
            for row in &mut table.rows {
                row.resize(table.columns.len() - 1, "".into());
                row.push(y.into());
            }
        }
        table
    }

    fn put(&mut self, key: Cell, column: &str, estimate: &Estimate) {
        let column = self.columns.iter().skip(1).position(|name| name == column).unwrap_or_else(|| {
            self.columns.push(column.to_owned());
            self.columns.len() - 2
        });
        let row = self.rows.iter().position(|row| row[0] == key).unwrap_or_else(|| {
            self.rows.push(vec![key]);
            self.rows.len() - 1
        });
        self.rows.iter_mut().for_each(|row| row.resize(self.columns.len(), "".into()));
        self.rows[row][column + 1] = estimate.into();
    }

    /// Rows of text, and below them the notes on any estimates that are starred.
    pub fn readable(&self) -> Vec<Vec<String>> {
        let formatter = Formatter::default();
        let mut rows: Vec<Vec<_>> =
            self.rows.iter().map(|row| row.iter().map(|cell| cell.readable(&formatter)).collect()).collect();
        rows.extend(formatter.take_notes().into_iter().map(|note| vec![note]));
        rows
    }

    /// A column of estimates is followed by one of their standard errors, and one of cautions if they have any.
    pub fn csv(&self) -> String {
        let width = |cell: Option<&Cell>| match cell {
            Some(Cell::Estimate(estimate)) => 2 + usize::from(estimate.remark().is_some()),
            _ => 1,
        };
        let widest = |column: usize| self.rows.iter().map(|row| width(row.get(column))).max().unwrap_or(1);
        let widths: Vec<usize> = (0..self.columns.len()).map(widest).collect();
        let header = self
            .columns
            .iter()
            .map(|name| ["", " (standard error)", " (caution)"].map(|part| format!("{name}{part}")));
        let body = self.rows.iter().map(|row| row.iter().map(Cell::fields).collect());
        let line = |record: Vec<[String; 3]>| {
            record.into_iter().zip(&widths).flat_map(|(fields, &width)| fields.into_iter().take(width))
        };
        crate::table::csv([header.collect()].into_iter().chain(body).map(line))
    }
}
