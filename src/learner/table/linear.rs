//! Ridge and SVM regression on a table. Ridge has an unpenalised intercept; SVM regression has none.

use super::predictor::{Drawn, Predictor};
use super::{Extent, on_table, rows_of};
use crate::learner::linear::{Basis, KernelFeatures, Matrix, RidgeSolver, TubeSolver, add_scaled, zeroed};
use crate::learner::{Learner, Sizes, ridge, svr};
use crate::problem::{Expansion, Loss, Problem, dot};
use crate::scenario::Reader;
use crate::table::Population;

pub fn read_ridge(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes) -> Box<dyn Learner> {
    let features = Features::read(reader, problem, sizes);
    let lambda = ridge::read_lambda(reader, features.basis);
    let (solver, centred, mean) = Default::default();
    on_table(Ridge { lambda, features, solver, centred, mean, intercept: 0.0 }, problem)
}

pub fn read_svr(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes) -> Box<dyn Learner> {
    let features = Features::read(reader, problem, sizes);
    let (lambda, epsilon) = svr::read_penalties(reader);
    on_table(Svr { lambda, epsilon, features, solver: TubeSolver::default() }, problem)
}

/// Some rows' own features or a kernel's, with their targets, and then a function of those features.
struct Features {
    basis: Basis,
    inputs: Vec<f64>,
    y: Vec<f64>,
    dim: usize,
    kernel: KernelFeatures,
    kernel_cells: Vec<f64>,
    width: usize,
    weights: Vec<f64>,
    expansion: Expansion,
}

impl Features {
    fn read(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes) -> Self {
        let dim = rows_of(problem).selection.features.len();
        let basis = Basis::read_many_inputs(reader, dim, sizes, None);
        let (inputs, y, kernel, kernel_cells, weights, expansion) = Default::default();
        Self { basis, inputs, y, dim, kernel, kernel_cells, width: dim, weights, expansion }
    }

    fn fill(&mut self, population: &Population, rows: impl Iterator<Item = usize>) {
        self.inputs.clear();
        self.y.clear();
        for row in rows {
            self.inputs.extend_from_slice(population.row(row));
            self.y.push(population.targets[row]);
        }
        if let Basis::Kernel { bandwidth, .. } = self.basis {
            let inputs = Matrix { cells: &self.inputs, width: self.dim };
            self.width = self.kernel.factor(inputs, self.y.len(), bandwidth, &mut self.kernel_cells);
        }
    }

    fn matrix(&self) -> Matrix<'_> {
        let cells = if matches!(self.basis, Basis::Own(_)) { &self.inputs } else { &self.kernel_cells };
        Matrix { cells, width: self.width }
    }

    fn set_weights(&mut self, weights: &[f64]) {
        weights.clone_into(&mut self.weights);
        if let Basis::Kernel { .. } = self.basis {
            let inputs = Matrix { cells: &self.inputs, width: self.dim };
            let features = Matrix { cells: &self.kernel_cells, width: self.width };
            self.kernel.expand(inputs, features, weights, &mut self.expansion);
        }
    }

    #[inline]
    fn at(&self, x: &[f64]) -> f64 {
        if matches!(self.basis, Basis::Own(_)) { dot(&self.weights, x) } else { self.expansion.at(x) }
    }

    /// The width, and nominal nanoseconds to make the features of `size` rows and predict for every row.
    fn cost(&self, extent: Extent, size: f64) -> (f64, f64) {
        let rank = size.min(extent.rows);
        match self.basis {
            Basis::Own(_) => (extent.dim, (size + extent.rows) * (2.0 + 0.5 * extent.dim)),
            Basis::Kernel { .. } => {
                (rank, rank * ((size + extent.rows) * (12.0 + extent.dim) + 0.2 * size * rank))
            }
        }
    }
}

struct Ridge {
    lambda: f64,
    features: Features,
    solver: RidgeSolver,
    centred: Vec<f64>,
    mean: Vec<f64>,
    intercept: f64,
}

impl Predictor for Ridge {
    /// Centring frees the intercept, and a row drawn c times is scaled by √c.
    fn fit(&mut self, population: &Population, drawn: &Drawn) {
        let Ridge { features, centred, mean, .. } = self;
        features.fill(population, drawn.weighted().map(|(row, _)| row));
        let (width, total) = (features.width, f64::from(drawn.total));
        // Measuring from the first row keeps a feature that did not vary at exactly zero.
        let (origin, origin_y) = (features.matrix().row(0), features.y[0]);
        features.matrix().cells.clone_into(centred);
        zeroed(mean, width);
        let mut mean_y = 0.0;
        for ((row, y), (_, count)) in centred.chunks_exact_mut(width).zip(&features.y).zip(drawn.weighted()) {
            add_scaled(row, -1.0, origin);
            add_scaled(mean, count / total, row);
            mean_y += count / total * (y - origin_y);
        }
        for ((row, y), (_, count)) in
            centred.chunks_exact_mut(width).zip(&mut features.y).zip(drawn.weighted())
        {
            let scale = count.sqrt();
            row.iter_mut().zip(&*mean).for_each(|(cell, mean)| *cell = scale * (*cell - mean));
            *y = scale * (*y - origin_y - mean_y);
        }
        let (matrix, lambda) =
            (Matrix { cells: centred, width }, self.lambda * total / drawn.rows.len() as f64);
        self.solver.load(matrix, &features.y);
        let weights = self.solver.solve(matrix, &features.y, 0..0, lambda);
        self.intercept = origin_y + mean_y - dot(weights, mean) - dot(weights, features.matrix().row(0));
        features.set_weights(weights);
    }

    fn predict(&mut self, _: &Population, _: &Drawn, x: &[f64], prediction: &mut [f64]) {
        prediction[0] = self.intercept + self.features.at(x);
    }

    fn cost(&self, extent: Extent, size: f64) -> f64 {
        let (width, features) = self.features.cost(extent, size);
        features + size.min(extent.rows) * width * (8.0 + 0.2 * width) + width * width * (4.0 + 0.1 * width)
    }
}

struct Svr {
    lambda: f64,
    epsilon: f64,
    features: Features,
    solver: TubeSolver,
}

impl Predictor for Svr {
    fn fit(&mut self, population: &Population, drawn: &Drawn) {
        let copies = drawn.weighted().flat_map(|(row, count)| std::iter::repeat_n(row, count as usize));
        self.features.fill(population, copies);
        let weights =
            self.solver.solve_all(self.features.matrix(), &self.features.y, self.lambda, self.epsilon);
        self.features.set_weights(weights);
    }

    fn predict(&mut self, _: &Population, _: &Drawn, x: &[f64], prediction: &mut [f64]) {
        prediction[0] = self.features.at(x);
    }

    fn regression_loss(&self) -> Loss {
        Loss::Insensitive(self.epsilon)
    }

    fn cost(&self, extent: Extent, size: f64) -> f64 {
        let (width, features) = self.features.cost(extent, size);
        let (rounds, free) = (10.0 * (0.1 / self.lambda).max(1.0).sqrt().sqrt(), width.min(30.0));
        features + rounds * (size * (8.0 + width) + free * free * (20.0 + width))
    }
}
