//! Polynomial features: appends the square, the cube and so on of each input, each of them standardised.

use super::{Step, Transform};
use crate::sample::{Matrix, Sample, Scale, Subset};

pub struct Powers {
    pub degree: usize,
    /// How many inputs there are.
    pub inputs: usize,
}

/// Each input that has powers, and the scale of each power from the square on.
struct Scales(Vec<(usize, Vec<Scale>)>);

impl Step for Powers {
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        let (rows, sample) = (train.rows(), train.sample);
        let examples = || rows.iter().map(|&row| sample.input(row as usize));
        let scales_of = |input: usize| {
            let mut power: Vec<f64> = examples().map(|x| x[input]).collect();
            // An input of zeros and ones stands for a text value, and equals its own powers.
            if power.iter().all(|&x| x == 0.0 || x == 1.0) {
                return None;
            }
            let next = |_| {
                power.iter_mut().zip(examples()).for_each(|(power, x)| *power *= x[input]);
                let scale = Scale::of(&power);
                // The even powers of ±1 vary only by rounding.
                if scale.deviation > 1e-12 * scale.mean.abs() {
                    scale
                } else {
                    Scale { deviation: 1.0, ..scale }
                }
            };
            Some((input, (1..self.degree).map(next).collect()))
        };
        let scales = Scales((0..sample.width).filter_map(scales_of).collect());
        transformed.gather_targets(sample, &rows);
        transformed.x.clear();
        examples().for_each(|x| scales.append(x, &mut transformed.x));
        transformed.width = transformed.x.len() / rows.len();
        Box::new(scales)
    }

    fn cost(&self) -> f64 {
        8.0 * (self.inputs * self.degree) as f64
    }

    fn hyperparameter(&self) -> usize {
        self.degree
    }
}

impl Scales {
    fn append(&self, x: &[f64], cells: &mut Vec<f64>) {
        cells.extend_from_slice(x);
        for &(input, ref scales) in &self.0 {
            let mut power = x[input];
            for scale in scales {
                power *= x[input];
                cells.push(scale.standardise(power));
            }
        }
    }
}

impl Transform for Scales {
    fn inputs<'a>(&self, inputs: Matrix<'a>, buffer: &'a mut Vec<f64>) -> Matrix<'a> {
        buffer.clear();
        inputs.rows().for_each(|x| self.append(x, buffer));
        Matrix { cells: buffer, width: inputs.width + self.0.iter().map(|it| it.1.len()).sum::<usize>() }
    }
}
