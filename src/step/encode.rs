//! Turns a table's cells into a learner's inputs, by what some rows show.
//!
//! A cell is a number or the code of a text value, and a gap is NaN.

use super::{Step, Transform};
use crate::sample::{Matrix, Sample, Scale, Subset, zeroed};

/// Fills gaps with the median, standardises numbers, and gives each text value a 0/1 input.
pub struct Encode {
    /// A flag for each column.
    pub is_text: Vec<bool>,
}

impl Step for Encode {
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        let (rows, sample) = (train.rows(), train.sample);
        let encoder = Encoder::learn(sample.inputs(), &rows, &self.is_text);
        transformed.gather_targets(sample, &rows);
        encoder.encode(rows.iter().map(|&row| sample.input(row as usize)), &mut transformed.x);
        transformed.width = encoder.width();
        Box::new(encoder)
    }

    fn cost(&self) -> f64 {
        self.is_text.len() as f64 * 16.0
    }
}

impl Transform for Encoder {
    fn inputs<'a>(&self, cells: Matrix<'a>, buffer: &'a mut Vec<f64>) -> Matrix<'a> {
        self.encode(cells.rows(), buffer);
        Matrix { cells: buffer, width: self.width() }
    }
}

#[derive(Clone, Debug)]
enum Encoding {
    /// A gap takes the median. With no scale the column was constant, and becomes 0.
    Number { input: usize, median: f64, scale: Option<Scale> },
    /// For a gap and then each code, its 0/1 input if it was seen.
    Text(Vec<Option<usize>>),
}

#[derive(Clone, Debug, Default)]
pub struct Encoder {
    encodings: Vec<Encoding>,
    /// Each input's column, and how to get back to its units.
    pub sources: Vec<(usize, Scale)>,
}

fn slot(code: f64) -> usize {
    if code.is_nan() { 0 } else { code as usize + 1 }
}

/// Of those that are not gaps.
fn median(values: &[f64]) -> f64 {
    let mut present: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    let count = present.len();
    if count == 0 {
        return 0.0;
    }
    let (below, &mut upper, _) = present.select_nth_unstable_by(count / 2, f64::total_cmp);
    let lower = below.iter().copied().reduce(f64::max).filter(|_| count.is_multiple_of(2));
    0.5 * (lower.unwrap_or(upper) + upper)
}

impl Encoder {
    pub fn learn(cells: Matrix, rows: &[u32], is_text: &[bool]) -> Encoder {
        let (mut encoder, mut values) = (Encoder::default(), Vec::new());
        for (column, &is_text) in is_text.iter().enumerate() {
            values.clear();
            values.extend(rows.iter().map(|&row| cells.row(row as usize)[column]));
            let encoding =
                if is_text { encoder.text(column, &values) } else { encoder.number(column, &mut values) };
            encoder.encodings.push(encoding);
        }
        encoder
    }

    fn add_input(&mut self, column: usize, scale: Scale) -> usize {
        self.sources.push((column, scale));
        self.sources.len() - 1
    }

    fn text(&mut self, column: usize, codes: &[f64]) -> Encoding {
        let mut seen = vec![false; codes.iter().map(|&code| slot(code) + 1).max().unwrap_or(0)];
        codes.iter().for_each(|&code| seen[slot(code)] = true);
        Encoding::Text(seen.iter().map(|seen| seen.then(|| self.add_input(column, Scale::UNIT))).collect())
    }

    fn number(&mut self, column: usize, values: &mut [f64]) -> Encoding {
        let median = median(values);
        values.iter_mut().filter(|value| value.is_nan()).for_each(|gap| *gap = median);
        let scale = Scale::of(values);
        let varies = values.iter().any(|&value| value != values[0]);
        Encoding::Number { input: self.add_input(column, scale), median, scale: varies.then_some(scale) }
    }

    pub fn width(&self) -> usize {
        self.sources.len()
    }

    pub fn encode<'a>(&self, rows: impl ExactSizeIterator<Item = &'a [f64]>, inputs: &mut Vec<f64>) {
        zeroed(inputs, rows.len() * self.width());
        for (cells, inputs) in rows.zip(inputs.chunks_exact_mut(self.width())) {
            for (&cell, encoding) in cells.iter().zip(&self.encodings) {
                match *encoding {
                    Encoding::Number { input, median, scale: Some(scale) } => {
                        inputs[input] = scale.standardise(if cell.is_nan() { median } else { cell });
                    }
                    Encoding::Number { .. } => {}
                    Encoding::Text(ref seen) => {
                        seen.get(slot(cell)).into_iter().flatten().for_each(|&at| inputs[at] = 1.0)
                    }
                }
            }
        }
    }
}
