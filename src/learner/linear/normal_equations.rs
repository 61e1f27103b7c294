//! Minimises (1/N)Σ(w·φ + b − y)² + λ‖w‖². All examples are summed once; those left out are then subtracted.

use super::cholesky::{Cholesky, row_start};
use super::few_unknowns::{self, MOST_UNKNOWNS, Products};
use super::least_norm::LeastNorm;
use crate::sample::{Indices, Matrix, Subset, add_scaled, dot, zeroed};
use wide::f64x4;

/// A squared pivot below this share of the largest diagonal entry would cost too many digits.
const SMALLEST_PIVOT: f64 = 1e-6;
/// Examples are turned into columns this many at a time, which stay in the cache.
const CHUNK: usize = 64;
/// Fewer than this are not worth turning.
const FEW: usize = 4;

#[derive(Default)]
pub struct RidgeSolver {
    has_intercept: bool,
    /// Taken from every y where there is an intercept, so that a large mean costs no digits.
    pub offset: f64,
    /// The lower triangle of products of the features, a 1 if there is an intercept, and y.
    total: Vec<f64>,
    training: Vec<f64>,
    /// The least squared pivot that is trusted.
    floor: f64,
    products: Products,
    columns: Vec<f64>,
    rows: Vec<u32>,
    cholesky: Cholesky,
    careful: LeastNorm,
    weights: Vec<f64>,
}

impl RidgeSolver {
    pub fn new(has_intercept: bool) -> Self {
        Self { has_intercept, ..Self::default() }
    }

    /// Adds the examples' products to `training`, or takes them away. Along columns, each sum stays in a register.
    fn accumulate(&mut self, features: Matrix, y: &[f64], examples: &[u32], sign: f64) {
        if self.products.is_loaded() {
            return self.products.add(examples, sign, &mut self.training);
        }
        let (unknowns, sums, columns) =
            (features.width + usize::from(self.has_intercept), &mut self.training, &mut self.columns);
        for examples in examples.chunks(if examples.len() < FEW { 1 } else { CHUNK }) {
            let height = if examples.len() == 1 { 1 } else { examples.len().next_multiple_of(4) };
            zeroed(columns, (unknowns + 1) * height);
            for (place, example) in examples.iter().map(|&example| example as usize).enumerate() {
                features
                    .row(example)
                    .iter()
                    .enumerate()
                    .for_each(|(i, &feature)| columns[i * height + place] = feature);
                columns[features.width * height + place] = 1.0;
                columns[unknowns * height + place] = y[example] - self.offset;
            }
            for (i, column) in columns.chunks_exact(height).enumerate() {
                let sums = &mut sums[row_start(i)..=row_start(i) + i];
                if height == 1 {
                    add_scaled(sums, sign * column[0], columns);
                    continue;
                }
                for (sum, other) in sums.iter_mut().zip(columns.chunks_exact(height)) {
                    let mut parts = f64x4::ZERO;
                    for (&a, &b) in column.as_chunks().0.iter().zip(other.as_chunks().0) {
                        parts += f64x4::from_array(a) * f64x4::from_array(b);
                    }
                    let [p, q, r, s] = parts.to_array();
                    *sum += sign * ((p + r) + (q + s));
                }
            }
        }
    }

    pub fn load(&mut self, features: Matrix, y: &[f64]) {
        self.offset = if self.has_intercept { y.iter().sum::<f64>() / y.len() as f64 } else { 0.0 };
        let unknowns = features.width + usize::from(self.has_intercept);
        let length =
            self.products.load(features, unknowns, y, self.offset).unwrap_or(row_start(unknowns + 1));
        zeroed(&mut self.training, length);
        let mut all = std::mem::take(&mut self.rows);
        all.clear();
        all.extend(0..y.len() as u32);
        self.accumulate(features, y, &all, 1.0);
        self.rows = all;
        self.total.clone_from(&self.training);
        self.floor = SMALLEST_PIVOT * (0..unknowns).map(|i| self.total[row_start(i) + i]).fold(0.0, f64::max);
    }

    /// The weights and the intercept, for some of the loaded examples.
    pub fn solve(&mut self, features: Matrix, train: Subset, lambda: f64) -> (&[f64], f64) {
        self.select(features, train);
        self.solve_selected(features, train, lambda)
    }

    /// Sums one training set, for any number of penalties.
    #[inline]
    pub fn select(&mut self, features: Matrix, train: Subset) {
        let y = &train.sample.y;
        match train.indices {
            Indices::AllBut(left_out) => {
                self.training.copy_from_slice(&self.total);
                self.accumulate(features, y, left_out, -1.0);
            }
            Indices::Listed(rows) => {
                self.training.fill(0.0);
                self.accumulate(features, y, rows, 1.0);
            }
        }
    }

    /// One of the selected sums. After the features come a 1, if there is an intercept, and y less the offset.
    pub fn product(&self, i: usize, j: usize) -> f64 {
        self.training[row_start(i.max(j)) + i.min(j)]
    }

    /// The trace of the hat matrix of the selected examples. The least penalty makes it their rank.
    pub fn hat_trace(&mut self, width: usize, penalty: f64) -> f64 {
        let (unknowns, least) = (width + usize::from(self.has_intercept), penalty.max(1e-6 * self.floor));
        self.cholesky.truncate(0);
        for i in 0..unknowns {
            let row = &self.training[row_start(i)..=row_start(i) + i];
            self.cholesky.push(
                row[..i].iter().copied(),
                row[i] + if i < width { least } else { 0.0 },
                1e-6 * self.floor,
            );
        }
        let mut trace = unknowns as f64;
        for i in 0..width {
            trace -= least * self.cholesky.inverse_diagonal(i, &mut self.columns);
        }
        if penalty == 0.0 { trace.round() } else { trace }
    }

    #[inline]
    pub fn solve_selected(&mut self, features: Matrix, train: Subset, lambda: f64) -> (&[f64], f64) {
        let (width, penalty) = (features.width, lambda * train.len() as f64);
        let unknowns = width + usize::from(self.has_intercept);
        let may_be_regular = train.len() >= unknowns || penalty > self.floor;
        if !(may_be_regular && self.solve_sums(width, unknowns, penalty)) {
            return self.solve_carefully(features, train, penalty);
        }
        (&self.weights[..width], self.offset + self.weights.get(width).unwrap_or(&0.0))
    }

    /// False if the equations are too near singular.
    fn solve_sums(&mut self, width: usize, unknowns: usize, penalty: f64) -> bool {
        let (floor, penalty) = (self.floor, |i: usize| if i < width { penalty } else { 0.0 });
        if unknowns <= MOST_UNKNOWNS {
            let penalties: [f64; MOST_UNKNOWNS] = std::array::from_fn(penalty);
            self.weights.resize(unknowns, 0.0);
            return few_unknowns::solve(&self.training, &penalties, floor, &mut self.weights);
        }
        let well_conditioned = self.factor(unknowns, penalty) == unknowns;
        if well_conditioned {
            self.training[row_start(unknowns)..][..unknowns].clone_into(&mut self.weights);
            self.cholesky.solve(&mut self.weights);
        }
        well_conditioned
    }

    /// Factors the first equations, and gives how many of them are well conditioned.
    fn factor(&mut self, most: usize, penalty: impl Fn(usize) -> f64) -> usize {
        self.cholesky.truncate(0);
        let is_sound = |&i: &usize| {
            let row = &self.training[row_start(i)..=row_start(i) + i];
            self.cholesky.push(row[..i].iter().copied(), row[i] + penalty(i), self.floor) > self.floor
        };
        (0..most).take_while(is_sound).count()
    }

    /// With no intercept: the selected factor L and the weights c in the features L⁻¹φ, as far as they are well
    /// conditioned. The fit to the first j features alone is the first j terms of c·L⁻¹φ.
    pub fn solve_nested(&mut self, width: usize, examples: usize, lambda: f64) -> (&Cholesky, &[f64]) {
        let penalty = lambda * examples as f64;
        let sound = self.factor(if penalty > self.floor { width } else { width.min(examples) }, |_| penalty);
        self.training[row_start(width)..][..sound].clone_into(&mut self.weights);
        self.cholesky.solve_lower(&mut self.weights);
        (&self.cholesky, &self.weights)
    }

    /// Centring frees the intercept. Measuring from the first row keeps a feature that did not vary at exactly zero.
    fn solve_carefully(&mut self, features: Matrix, train: Subset, penalty: f64) -> (&[f64], f64) {
        train.list(&mut self.rows);
        let (y, mut means) = (&train.sample.y, vec![0.0; features.width + 1]);
        let cell =
            |row: u32, column: usize| *features.row(row as usize).get(column).unwrap_or(&y[row as usize]);
        self.columns.clear();
        for (column, mean) in means.iter_mut().enumerate() {
            if self.has_intercept {
                let first = cell(self.rows[0], column);
                *mean = first
                    + self.rows.iter().map(|&row| cell(row, column) - first).sum::<f64>()
                        / train.len() as f64;
            }
            self.columns.extend(self.rows.iter().map(|&row| cell(row, column) - *mean));
            if penalty > 0.0 {
                self.columns
                    .extend((0..features.width).map(|i| if i == column { penalty.sqrt() } else { 0.0 }));
            }
        }
        self.careful.solve(&mut self.columns, features.width, &mut self.weights);
        (&self.weights, means[features.width] - dot(&self.weights, &means))
    }
}
