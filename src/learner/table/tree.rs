//! CART on many features: midpoint splits by Gini impurity or squared error.
//! With no splits allowed, it is the majority vote.

use super::predictor::{Drawn, Predictor, decide, vote};
use super::{Extent, on_table};
use crate::learner::{Learner, Sizes};
use crate::problem::Problem;
use crate::scenario::{Reader, params};
use crate::table::Population;
use crate::tally::order_of;

/// Gains and positions closer than this, relatively, differ only by rounding.
const ROUNDING: f64 = 1e-9;

pub fn read(reader: &mut Reader, problem: &dyn Problem, _: Sizes) -> Box<dyn Learner> {
    on_table(Tree { depth: reader.count(params::DEPTH), ..Tree::default() }, problem)
}

pub fn read_majority(_: &mut Reader, problem: &dyn Problem, _: Sizes) -> Box<dyn Learner> {
    on_table(Tree::default(), problem)
}

/// All the rows in order of each feature in turn.
fn sort_rows(population: &Population) -> Vec<u32> {
    let mut sorted = Vec::with_capacity(population.rows * population.dim);
    for feature in 0..population.dim {
        let values = (0..population.rows).map(|row| population.row(row)[feature]);
        sorted.extend(order_of(values).map(|row| row as u32));
    }
    sorted
}

#[derive(Clone, Copy)]
struct Split {
    feature: usize,
    threshold: f64,
    /// The lower child; the upper one follows it.
    lower: usize,
}

struct Node {
    /// Which stretch of each feature's order holds the node's rows.
    rows: std::ops::Range<usize>,
    depth: usize,
    split: Option<Split>,
}

#[derive(Default)]
struct Tree {
    depth: usize,
    nodes: Vec<Node>,
    /// One prediction for each node.
    predictions: Vec<f64>,
    /// The drawn rows in order of each feature, node by node.
    orders: Vec<u32>,
    upper: Vec<u32>,
    totals: Vec<f64>,
    below: Vec<f64>,
}

impl Tree {
    /// Both impurities fall by most where Σ sum²/weight over the two sides is greatest, the sums
    /// being of class indicators or of targets. Ties go to the first feature and the lowest threshold.
    fn best_split(
        &mut self,
        population: &Population,
        drawn: &Drawn,
        node: usize,
        weight: f64,
    ) -> Option<(Split, usize)> {
        let mean = if population.classes == 0 { self.totals[0] / weight } else { 0.0 };
        if population.classes == 0 {
            // Centred targets keep the small differences between large sums.
            self.totals[0] = 0.0;
        }
        let total_squares: f64 = self.totals.iter().map(|sum| sum * sum).sum();
        let (mut best, mut to_beat) = (None, -1.0);
        for (feature, order) in self.orders.chunks(drawn.rows.len()).enumerate() {
            let rows = &order[self.nodes[node].rows.clone()];
            self.below.fill(0.0);
            let (mut lower_weight, mut lower_squares, mut upper_squares) = (0.0, 0.0, total_squares);
            for (at, pair) in rows.windows(2).enumerate() {
                let row = pair[0] as usize;
                let count = f64::from(drawn.counts[row]);
                let (slot, step) = match population.classes {
                    0 => (0, count * (population.targets[row] - mean)),
                    _ => (population.class(row), count),
                };
                lower_squares += step * (2.0 * self.below[slot] + step);
                upper_squares -= step * (2.0 * (self.totals[slot] - self.below[slot]) - step);
                self.below[slot] += step;
                lower_weight += count;
                let (low, high) = (population.row(row)[feature], population.row(pair[1] as usize)[feature]);
                let upper_weight = weight - lower_weight;
                let scaled_gain = lower_squares * upper_weight + upper_squares * lower_weight;
                if low < high && scaled_gain > to_beat * lower_weight * upper_weight {
                    to_beat = scaled_gain / (lower_weight * upper_weight) * (1.0 + ROUNDING);
                    // A row exactly midway goes to the lower side, however the midpoint rounds.
                    let midpoint = low + (high - low) * (0.5 + ROUNDING);
                    let threshold = if midpoint < high { midpoint } else { low };
                    best = Some((Split { feature, threshold, lower: self.nodes.len() }, at + 1));
                }
            }
        }
        best
    }

    /// Moves the lower child's rows to the front of the node's stretch, keeping every order.
    fn partition(&mut self, population: &Population, drawn: &Drawn, node: usize, split: Split) {
        for order in self.orders.chunks_mut(drawn.rows.len()) {
            let rows = &mut order[self.nodes[node].rows.clone()];
            self.upper.clear();
            let mut kept = 0;
            for at in 0..rows.len() {
                if population.row(rows[at] as usize)[split.feature] <= split.threshold {
                    rows[kept] = rows[at];
                    kept += 1;
                } else {
                    self.upper.push(rows[at]);
                }
            }
            rows[kept..].copy_from_slice(&self.upper);
        }
    }
}

impl Predictor for Tree {
    fn fit(&mut self, population: &Population, drawn: &Drawn) {
        self.orders.clear();
        let sorted = if self.depth == 0 {
            &drawn.rows
        } else {
            population.orders.get_or_init(|| sort_rows(population))
        };
        self.orders.extend(sorted.iter().filter(|&&row| drawn.counts[row as usize] > 0));
        self.totals.resize(population.classes.max(1), 0.0);
        self.below.resize(self.totals.len(), 0.0);
        self.predictions.clear();
        self.nodes.clear();
        self.nodes.push(Node { rows: 0..drawn.rows.len(), depth: 0, split: None });
        let mut node = 0;
        while let Some(Node { rows, depth, .. }) = self.nodes.get(node) {
            let (rows, depth) = (rows.clone(), *depth);
            self.totals.fill(0.0);
            let (mut weight, mut pure) = (0.0, true);
            for &row in &self.orders[rows.clone()] {
                let count = f64::from(drawn.counts[row as usize]);
                vote(population, row as usize, count, &mut self.totals);
                weight += count;
                pure &=
                    population.targets[row as usize] == population.targets[self.orders[rows.start] as usize];
            }
            self.predictions.extend(&self.totals);
            decide(population, weight, &mut self.predictions[node * self.totals.len()..]);
            if depth < self.depth
                && !pure
                && let Some((split, lower_rows)) = self.best_split(population, drawn, node, weight)
            {
                self.partition(population, drawn, node, split);
                self.nodes[node].split = Some(split);
                let middle = rows.start + lower_rows;
                self.nodes.extend([rows.start..middle, middle..rows.end].map(|rows| Node {
                    rows,
                    depth: depth + 1,
                    split: None,
                }));
            }
            node += 1;
        }
    }

    fn predict(&mut self, _: &Population, _: &Drawn, x: &[f64], prediction: &mut [f64]) {
        let mut node = 0;
        while let Some(split) = self.nodes[node].split {
            node = split.lower + usize::from(x[split.feature] > split.threshold);
        }
        prediction.copy_from_slice(&self.predictions[node * prediction.len()..][..prediction.len()]);
    }

    fn cost(&self, extent: Extent, size: f64) -> f64 {
        let levels = self.depth.min(10) as f64;
        let search =
            extent.dim * (2.0 * levels.min(1.0) * extent.rows + 8.0 * levels * size.min(extent.rows));
        search + extent.rows * (5.0 + 3.0 * levels)
    }
}
