//! Turns a table's cells into a learner's inputs, by what some rows show.
//!
//! A cell is a number or the code of a text value, and a gap is NaN.

use super::{Matrix, zeroed};

/// The mean and standard deviation that a column is standardised by.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub mean: f64,
    pub deviation: f64,
}

impl Scale {
    pub const UNIT: Scale = Scale { mean: 0.0, deviation: 1.0 };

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

#[derive(Clone, Debug)]
enum Rule {
    /// A gap takes the median. With no scale the column was constant, and becomes 0.
    Number { input: usize, median: f64, scale: Option<Scale> },
    /// For a gap and then each code, its 0/1 input if it was seen.
    Text(Vec<Option<usize>>),
}

#[derive(Clone, Debug, Default)]
pub struct Encoder {
    rules: Vec<Rule>,
    /// Each input's column, and how to get back to its units.
    pub sources: Vec<(usize, Scale)>,
}

fn slot(code: f64) -> usize {
    if code.is_nan() { 0 } else { code as usize + 1 }
}

/// Of those that are not gaps.
fn median(values: &[f64]) -> f64 {
    // As these whole numbers they keep their order, and the page needs only one copy of the library's selection.
    let flipped = |bits: u64, is_negative: bool| if is_negative { !bits } else { bits ^ 1 << 63 };
    let present = values.iter().filter(|value| !value.is_nan());
    let mut keys: Vec<_> = present.map(|value| flipped(value.to_bits(), value.is_sign_negative())).collect();
    let (count, number) = (keys.len(), |key: u64| f64::from_bits(flipped(key, key >> 63 == 0)));
    if count == 0 {
        return 0.0;
    }
    let (below, &mut upper, _) = keys.select_nth_unstable(count / 2);
    let lower = below.iter().max().filter(|_| count % 2 == 0).unwrap_or(&upper);
    0.5 * (number(*lower) + number(upper))
}

impl Encoder {
    pub fn learn(cells: Matrix, rows: &[u32], is_text: &[bool]) -> Encoder {
        let (mut encoder, mut values) = (Encoder::default(), Vec::new());
        for (column, &is_text) in is_text.iter().enumerate() {
            values.clear();
            values.extend(rows.iter().map(|&row| cells.row(row as usize)[column]));
            let rule =
                if is_text { encoder.text(column, &values) } else { encoder.number(column, &mut values) };
            encoder.rules.push(rule);
        }
        encoder
    }

    fn add_input(&mut self, column: usize, scale: Scale) -> usize {
        self.sources.push((column, scale));
        self.sources.len() - 1
    }

    fn text(&mut self, column: usize, codes: &[f64]) -> Rule {
        let mut seen = vec![false; codes.iter().map(|&code| slot(code) + 1).max().unwrap_or(0)];
        codes.iter().for_each(|&code| seen[slot(code)] = true);
        Rule::Text(seen.iter().map(|seen| seen.then(|| self.add_input(column, Scale::UNIT))).collect())
    }

    fn number(&mut self, column: usize, values: &mut [f64]) -> Rule {
        let median = median(values);
        values.iter_mut().filter(|value| value.is_nan()).for_each(|gap| *gap = median);
        let scale = Scale::of(values);
        let varies = values.iter().any(|&value| value != values[0]);
        Rule::Number { input: self.add_input(column, scale), median, scale: varies.then_some(scale) }
    }

    pub fn width(&self) -> usize {
        self.sources.len()
    }

    pub fn encode<'a>(&self, rows: impl ExactSizeIterator<Item = &'a [f64]>, inputs: &mut Vec<f64>) {
        zeroed(inputs, rows.len() * self.width());
        for (cells, inputs) in rows.zip(inputs.chunks_exact_mut(self.width())) {
            for (&cell, rule) in cells.iter().zip(&self.rules) {
                match *rule {
                    Rule::Number { input, median, scale: Some(scale) } => {
                        inputs[input] = scale.standardise(if cell.is_nan() { median } else { cell });
                    }
                    Rule::Number { .. } => {}
                    Rule::Text(ref seen) => {
                        seen.get(slot(cell)).into_iter().flatten().for_each(|&at| inputs[at] = 1.0)
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_passes_over_gaps_and_keeps_signs() {
        assert_eq!(super::median(&[f64::NAN]), 0.0);
        assert_eq!(super::median(&[-1.0, f64::NAN, -7.0, 3.0]), -1.0);
        assert_eq!(super::median(&[9.0, -4.0, 1.0, -2.0]), -0.5);
    }
}
