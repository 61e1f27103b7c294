//! The learners as they work on tables, where an input has many features and may be drawn twice.

mod linear;
mod logistic;
mod minimise;
mod neighbours;
mod predictor;
mod tree;

pub use linear::{read_ridge, read_svr};
pub use logistic::KIND as LOGISTIC;
pub use neighbours::read as read_knn;
pub use tree::{read as read_tree, read_majority};

use super::{Folds, Learner, Sizes, Theory};
use crate::problem::table::Rows;
use crate::problem::{Hypothesis, Loss, Problem, Sample};
use predictor::{Drawn, Predictor};

fn rows_of(problem: &dyn Problem) -> &Rows {
    problem.as_kind().expect("the registry pairs these learners with tables alone")
}

/// The size of a table, as costs need it.
#[derive(Clone, Copy)]
struct Extent {
    rows: f64,
    dim: f64,
    classes: f64,
}

struct OnTable {
    predictor: Box<dyn Predictor>,
    drawn: Drawn,
    extent: Extent,
}

fn on_table(predictor: impl Predictor + 'static, problem: &dyn Problem) -> Box<dyn Learner> {
    let table = rows_of(problem);
    let sizes = [table.selection.rows, table.selection.features.len(), table.target().classes.len()];
    let [rows, dim, classes] = sizes.map(|size| size as f64);
    Box::new(OnTable {
        predictor: Box::new(predictor),
        drawn: Drawn::default(),
        extent: Extent { rows, dim, classes },
    })
}

impl Learner for OnTable {
    fn fit(&mut self, problem: &dyn Problem, train: &Sample, hypothesis: &mut Hypothesis) {
        let population = rows_of(problem).population();
        self.drawn.fill(population.rows, &train.x);
        self.predictor.fit(population, &self.drawn);
        let loss = if population.classes > 0 { Loss::ZeroOne } else { self.predictor.regression_loss() };
        self.predictor.predict_rows(population, &self.drawn, hypothesis.lookup(loss));
    }

    fn sketch(&mut self, problem: &dyn Problem, train: &Sample, _: &Hypothesis) -> Vec<[f64; 2]> {
        let (rows, population) = (rows_of(problem), rows_of(problem).population());
        self.drawn.fill(population.rows, &train.x);
        self.predictor.fit(population, &self.drawn);
        rows.plane().sketch(population, |x, prediction| {
            self.predictor.predict(population, &self.drawn, x, prediction)
        })
    }

    fn fit_cost(&self, size: usize) -> f64 {
        3.0 * self.extent.rows + 2.0 * size as f64 + self.predictor.cost(self.extent, size as f64)
    }

    fn cross_validate(&mut self, problem: &dyn Problem, sample: &Sample, folds: &mut Folds) {
        let population = rows_of(problem).population();
        match self.predictor.shortcut() {
            Some(shortcut) => {
                self.drawn.fill(population.rows, &sample.x);
                shortcut.cross_validate(population, &self.drawn, &sample.x, folds);
            }
            None => super::refit_each_fold(self, problem, sample, folds),
        }
    }

    fn cross_validation_cost(&self, sizes: Sizes) -> f64 {
        self.predictor.fits_per_trial(sizes) * self.fit_cost(sizes.training())
    }

    fn theory(&self, _: Sizes) -> Theory {
        if self.extent.classes > 0.0 { Theory::bounded(1.0) } else { Theory::default() }
    }
}
