//! The posterior mean of the centre, when the distribution is uncertain.
//!
//! The scale is known and the prior on the centre is flat, so an error does not depend on the true centre.

use super::contest::Bayesian;
use crate::tally::sort_numbers;
use libm::{exp, lgamma, log};
use std::f64::consts::PI;

/// The degrees of freedom that cross-validation chooses among, and that the Bayesian's prior covers.
pub const DEGREES: [f64; 6] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

/// The prior over `DEGREES`: from 32, halve five times, each with probability `belief`.
pub fn degree_prior(belief: f64) -> [f64; 6] {
    let mut prior = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    for _ in 1..prior.len() {
        prior =
            std::array::from_fn(|i| prior[i] * (1.0 - belief) + prior.get(i + 1).unwrap_or(&0.0) * belief);
    }
    prior
}

/// Reorders the points.
pub fn median(points: &mut [f64]) -> f64 {
    sort_numbers(points);
    (points[points.len() / 2] + points[(points.len() - 1) / 2]) / 2.0
}

const NODES: usize = 48;

/// For one model, the logarithm of prior × evidence, and the posterior mean.
struct ModelPosterior {
    log_weight: f64,
    mean: f64,
}

/// The posterior mean for samples of one size.
pub struct Posterior {
    /// Quadrature nodes as offsets from the median: sinh-spaced, dense at the peak and reaching the tails.
    offsets: [f64; NODES],
    widths: [f64; NODES],
    /// Each t model's df and ln(prior × normalising constant).
    students: Vec<(f64, f64)>,
    gaussian: Option<f64>,
}

impl Posterior {
    pub fn new(bayesian: Bayesian, size: usize) -> Self {
        const STEP: f64 = 0.15;
        let size = size as f64;
        let scale = 2.0 / size.sqrt();
        let place = |node: usize| (node as f64 - (NODES - 1) as f64 / 2.0) * STEP;
        let (students, gaussian) = match bayesian {
            Bayesian::Mix { prior } => (vec![(1.0, prior)], 1.0 - prior),
            Bayesian::Student { belief } => (DEGREES.into_iter().zip(degree_prior(belief)).collect(), 0.0),
        };
        let constant = |df: f64| lgamma((df + 1.0) / 2.0) - lgamma(df / 2.0) - log(df * PI) / 2.0;
        Self {
            offsets: std::array::from_fn(|node| scale * libm::sinh(place(node))),
            widths: std::array::from_fn(|node| scale * STEP * libm::cosh(place(node))),
            students: (students.into_iter().filter(|&(_, prior)| prior > 0.0))
                .map(|(df, prior)| (df, log(prior) + size * constant(df)))
                .collect(),
            gaussian: (gaussian > 0.0)
                .then(|| log(gaussian) - (size - 1.0) / 2.0 * log(2.0 * PI) - log(size) / 2.0),
        }
    }

    /// Reorders the points.
    pub fn mean(&self, points: &mut [f64]) -> f64 {
        let centre = median(points);
        let students = self.students.iter().map(|&(df, constant)| self.student(points, centre, df, constant));
        let gaussian = self.gaussian.map(|constant| {
            let mean = points.iter().sum::<f64>() / points.len() as f64;
            let spread: f64 = points.iter().map(|x| (x - mean) * (x - mean)).sum();
            ModelPosterior { log_weight: constant - spread / 2.0, mean }
        });
        students.chain(gaussian).reduce(pool).map_or(centre, |pooled| pooled.mean)
    }

    fn student(&self, points: &[f64], centre: f64, df: f64, constant: f64) -> ModelPosterior {
        let mut log_products = [0.0; NODES];
        let mut products = [1.0; NODES];
        let per_df = 1.0 / df;
        for (index, x) in points.iter().enumerate() {
            for (product, offset) in products.iter_mut().zip(&self.offsets) {
                let gap = x - centre - offset;
                *product *= 1.0 + gap * gap * per_df;
            }
            // Logarithms are slow, so they wait until a product could overflow. The end nodes' are largest.
            if index + 1 == points.len() || products[0].max(products[NODES - 1]) > 1e150 {
                for (total, product) in log_products.iter_mut().zip(&mut products) {
                    *total += log(std::mem::replace(product, 1.0));
                }
            }
        }
        let power = (df + 1.0) / 2.0;
        let least = log_products.into_iter().fold(f64::INFINITY, f64::min);
        let (mut mass, mut moment) = (0.0, 0.0);
        for ((log_product, width), offset) in log_products.iter().zip(&self.widths).zip(&self.offsets) {
            let weight = width * exp(power * (least - log_product));
            mass += weight;
            moment += weight * offset;
        }
        ModelPosterior { log_weight: constant - power * least + log(mass), mean: centre + moment / mass }
    }
}

fn pool(one: ModelPosterior, other: ModelPosterior) -> ModelPosterior {
    let (major, minor) = if one.log_weight >= other.log_weight { (one, other) } else { (other, one) };
    let odds = exp(minor.log_weight - major.log_weight);
    ModelPosterior {
        log_weight: major.log_weight + libm::log1p(odds),
        mean: (major.mean + odds * minor.mean) / (1.0 + odds),
    }
}
