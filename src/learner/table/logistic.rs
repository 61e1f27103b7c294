//! Minimises mean log loss + λ‖w‖² with unpenalised intercepts; softmax past two classes.

use super::minimise::Minimiser;
use super::predictor::{Drawn, Predictor, share_among_best};
use super::{Extent, on_table};
use crate::learner::LearnerKind;
use crate::learner::linear::add_scaled;
use crate::problem::dot;
use crate::scenario::params;
use crate::table::Population;

pub static KIND: LearnerKind = LearnerKind {
    name: "logistic",
    title: "Logistic regression",
    does: "Separates the classes by flat boundaries, with a penalty λ on the size of the weights.",
    theory: "The penalty keeps its weights stable, but it is scored by the 0-1 loss, which jumps: a row beside \
             the boundary flips however little the weights move. So the paper's Lemma 3 does not cover it.",
    problems: &[("table", |reader, problem, _| {
        let lambda =
            params::LAMBDA.min(1e-6).because("without a penalty, separable classes have no best fit");
        on_table(Logistic { lambda: reader.number(lambda), ..Logistic::default() }, problem)
    })],
};

/// The weights end within about this distance of the best ones.
const ACCURACY: f64 = 1e-6;

#[derive(Default)]
struct Logistic {
    lambda: f64,
    /// The classes in the training set. The best intercept for any other is −∞.
    seen: Vec<usize>,
    /// For each class seen, its weights and then its intercept.
    weights: Vec<f64>,
    minimiser: Minimiser,
    /// The distinct training rows, a feature at a time, so that the sums over them vectorise.
    columns: Vec<f64>,
    /// Each distinct row's share of the training set.
    shares: Vec<f64>,
    labels: Vec<usize>,
    scores: Vec<f64>,
}

impl Predictor for Logistic {
    fn fit(&mut self, population: &Population, drawn: &Drawn) {
        let Logistic { lambda, seen, weights, minimiser, columns, shares, labels, scores } = self;
        let (rows, width) = (drawn.rows.len(), population.dim + 1);
        seen.clear();
        seen.extend(
            (0..population.classes)
                .filter(|&class| drawn.weighted().any(|(row, _)| population.class(row) == class)),
        );
        labels.clear();
        labels.extend(
            drawn.weighted().map(|(row, _)| seen.partition_point(|&class| class < population.class(row))),
        );
        shares.clear();
        shares.extend(drawn.weighted().map(|(_, count)| count / f64::from(drawn.total)));
        columns.clear();
        for feature in 0..population.dim {
            columns.extend(drawn.weighted().map(|(row, _)| population.row(row)[feature]));
        }
        columns.resize(rows * width, 1.0);
        scores.resize(rows * seen.len(), 0.0);
        weights.clear();
        weights.resize(seen.len() * width, 0.0);

        // Two classes have one weight vector w, which a softmax holds as ±w/2 at half the squared norm.
        let penalty = if population.classes == 2 { 2.0 * *lambda } else { *lambda };
        minimiser.minimise(weights, ACCURACY * penalty.min(0.1), |weights, gradient| {
            scores.fill(0.0);
            for (scores, weights) in scores.chunks_mut(rows).zip(weights.chunks(width)) {
                for (column, &weight) in columns.chunks(rows).zip(weights) {
                    add_scaled(scores, weight, column);
                }
            }
            for row in 0..rows {
                let own = || (0..seen.len()).map(|class| class * rows + row);
                let top = own().fold(scores[row], |top, at| if scores[at] > top { scores[at] } else { top });
                let mut sum = 0.0;
                for at in own() {
                    scores[at] = if scores[at] == top { 1.0 } else { libm::exp(scores[at] - top) };
                    sum += scores[at];
                }
                own().for_each(|at| scores[at] *= shares[row] / sum);
                scores[labels[row] * rows + row] -= shares[row];
            }
            let classes = gradient.chunks_mut(width).zip(weights.chunks(width)).zip(scores.chunks(rows));
            for ((gradient, weights), residuals) in classes {
                for (at, column) in columns.chunks(rows).enumerate() {
                    let shrinkage = if at < population.dim { 2.0 * penalty * weights[at] } else { 0.0 };
                    gradient[at] = dot(residuals, column) + shrinkage;
                }
            }
        });
    }

    fn predict(&mut self, _: &Population, _: &Drawn, x: &[f64], prediction: &mut [f64]) {
        prediction.fill(f64::NEG_INFINITY);
        for (&class, weights) in self.seen.iter().zip(self.weights.chunks(x.len() + 1)) {
            prediction[class] = dot(x, weights) + weights[x.len()];
        }
        share_among_best(prediction);
    }

    fn cost(&self, extent: Extent, size: f64) -> f64 {
        let steps = 14.0 * (0.1 / self.lambda).max(1.0).sqrt().sqrt();
        extent.classes * (steps * (size.min(extent.rows) + 30.0) + extent.rows) * (10.0 + 0.7 * extent.dim)
    }
}
