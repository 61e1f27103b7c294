//! Minimises (1/N)Σ(w·φ + b − y)² + λ‖w‖². All examples are summed once; those left out are then subtracted.

use super::cholesky::{Cholesky, row_start};
use super::few_unknowns::{self, MOST_UNKNOWNS, Products};
use super::least_norm::LeastNorm;
use crate::sample::{Indices, Matrix, Subset, dot, zeroed};
use wide::f64x2;

/// A squared pivot below this share of the largest diagonal entry would cost too many digits.
const SMALLEST_PIVOT: f64 = 1e-6;
/// So many examples are added in each pass over the sums.
const GROUP: usize = 4;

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

    /// Adds the examples' products to `training`, or takes them away.
    fn accumulate(&mut self, features: Matrix, y: &[f64], examples: &[u32], sign: f64) {
        if self.products.is_loaded() {
            return self.products.add(examples, sign, &mut self.training);
        }
        let unknowns = features.width + usize::from(self.has_intercept);
        let length = (unknowns + 1).next_multiple_of(2);
        self.columns.resize(GROUP * length, 0.0);
        for group in examples.chunks(GROUP) {
            for (row, &example) in self.columns.chunks_exact_mut(length).zip(group) {
                let inputs = features.row(example as usize).iter();
                row.iter_mut().zip(inputs).for_each(|(cell, &input)| *cell = input);
                row[features.width] = 1.0;
                row[unknowns] = y[example as usize] - self.offset;
            }
            if group.len() < GROUP {
                self.columns[group.len() * length..].fill(0.0);
            }
            let rows: [&[f64]; GROUP] = std::array::from_fn(|at| &self.columns[at * length..][..length]);
            let [a, b, c, d] = rows.map(|row| row.as_chunks::<2>().0);
            let mut rest = &mut self.training[..];
            for i in 0..unknowns + 1 {
                let sums;
                (sums, rest) = rest.split_at_mut(i + 1);
                let [p, q, r, s] = rows.map(|row| f64x2::splat(sign * row[i]));
                let products = |j: usize| {
                    let [a, b, c, d] = [a[j], b[j], c[j], d[j]].map(f64x2::from_array);
                    (p * a + q * b) + (r * c + s * d)
                };
                let (pairs, last) = sums.as_chunks_mut::<2>();
                for (j, pair) in pairs.iter_mut().enumerate() {
                    *pair = (f64x2::from_array(*pair) + products(j)).to_array();
                }
                if let [last] = last {
                    *last += products(i / 2).to_array()[0];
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
