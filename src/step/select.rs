//! Keeps the inputs that are most correlated with the target, as scikit-learn's `SelectKBest` does.

use super::{Step, Transform};
use crate::sample::{Matrix, Sample, Subset, add_scaled, mean};

pub struct Select {
    pub keep: usize,
    /// How many inputs there are to choose from.
    pub inputs: usize,
}

/// The inputs that were kept.
struct Kept(Vec<usize>);

impl Step for Select {
    fn fit(&self, train: Subset, transformed: &mut Sample) -> Box<dyn Transform> {
        let (rows, sample) = (train.rows(), train.sample);
        let inputs = || rows.iter().map(|&row| sample.input(row as usize));
        transformed.gather_targets(sample, &rows);
        let centre = mean(&transformed.y);
        let [mut sums, mut squares, mut products] = [(); 3].map(|()| vec![0.0; sample.width]);
        for (x, y) in inputs().zip(&transformed.y) {
            add_scaled(&mut sums, 1.0, x);
            add_scaled(&mut products, y - centre, x);
            squares.iter_mut().zip(x).for_each(|(sum, x)| *sum += x * x);
        }
        // The squared correlation, times a constant.
        let merit = |at: usize| {
            products[at] * products[at] / (squares[at] - sums[at] * sums[at] / rows.len() as f64).max(1e-12)
        };
        let merits: Vec<f64> = (0..sample.width).map(merit).collect();
        let is_better = |a: &usize, b: &usize| merits[*b].total_cmp(&merits[*a]).then(a.cmp(b));
        let mut kept: Vec<usize> = (0..sample.width).collect();
        kept.select_nth_unstable_by(self.keep - 1, is_better);
        kept.truncate(self.keep);
        // In a fixed order, sums over the inputs do not depend on how the library selects.
        kept.sort_unstable();
        let kept = Kept(kept);
        kept.write(inputs(), &mut transformed.x);
        transformed.width = self.keep;
        Box::new(kept)
    }

    fn cost(&self) -> f64 {
        1.5 * self.inputs as f64
    }
}

impl Kept {
    fn write<'a>(&self, rows: impl Iterator<Item = &'a [f64]>, cells: &mut Vec<f64>) {
        cells.clear();
        rows.for_each(|x| cells.extend(self.0.iter().map(|&at| x[at])));
    }
}

impl Transform for Kept {
    fn inputs<'a>(&self, inputs: Matrix<'a>, buffer: &'a mut Vec<f64>) -> Matrix<'a> {
        self.write(inputs.rows(), buffer);
        Matrix { cells: buffer, width: self.0.len() }
    }
}
