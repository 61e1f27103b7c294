//! Friedman's gradient boosting: each tree is fitted to the residuals of the trees before it. For classes it boosts
//! log loss, with one Newton step in each leaf.

mod bins;
mod growth;

use super::class_scores::find_chances;
use super::cost::{BRANCH, CALL, EXPONENTIAL, SORT, STEP};
use super::tree::{Trees, threshold_between};
use super::{ClassScores, Cost, Fallible, Learner, LearnerKind, Scope, Sklearn, Staged, Theory, Trait};
use crate::problem::{Domain, Hypothesis, Predictor, Problem, Steps};
use crate::random::Stream;
use crate::resample::EqualFolds;
use crate::sample::{Matrix, Subset, Task, mean};
use crate::scenario::Param;
use crate::scenario::params::{DEPTH, LEAVES, RATE, TREES};
use bins::{Bins, MOST_BINS};
pub use growth::Size;
use growth::{HistogramGrower, LEAF_ROWS};

pub static KIND: LearnerKind = LearnerKind {
    name: "boost",
    title: "Gradient boosting",
    does: "Adds up many small decision trees. Each new tree is fitted to the errors that the earlier trees left, \
           and is multiplied by the learning rate before it is added.",
    theory: "Kale, Kumar and Vassilvitskii prove nothing about boosting. With few trees it changes little when one \
             example changes. With many trees it follows single examples, and becomes less stable.",
    domains: &[Domain::Curve, Domain::Threshold, Domain::Table],
    predicts: Task::Either,
    python: Sklearn {
        by_leaves: Some(
            "GradientBoosting«Task»(n_estimators=«trees», max_leaf_nodes=«leaves», max_depth=None, min_samples_leaf=10, learning_rate=«rate», random_state=0)",
        ),
        differs: "does not bin its inputs, and settles ties and small leaves in another way",
        ..Sklearn::new(
            "GradientBoosting«Task»(n_estimators=«trees», max_depth=«depth», learning_rate=«rate», random_state=0)",
        )
    },
    traits: &[Trait::Slow],
    keys: |form, scope| {
        form.count(ROUNDS);
        if scope.domain != Domain::Table || form.count(LEAVES) == 0 {
            // With one input there are no interactions for a deeper tree to find.
            form.count(DEPTH.min(1.0).default(if scope.domain == Domain::Table { 3.0 } else { 1.0 }));
        }
        form.number(RATE);
    },
    build: |values, scope| {
        let size = match values.count(LEAVES.key) {
            0 => Size::Depth(values.count(DEPTH.key)),
            leaves => Size::Leaves(leaves),
        };
        Box::new(Boost::new(values.count(TREES.key), size, values.number(RATE.key), scope))
    },
};

const ROUNDS: Param = TREES
    .described("Trees", "How many trees are added up. Too few underfit, and too many overfit.")
    .stops(&[1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 200.0, 300.0, 500.0, 1000.0])
    .sweep(&[1.0, 3.0, 10.0, 20.0, 30.0, 50.0, 100.0, 300.0]);
/// A leaf whose rows are all predicted with certainty takes no Newton step.
const LEAST_CURVATURE: f64 = 1e-150;

/// The fitted model on a table.
#[derive(Default)]
struct Boosted {
    /// Zero for numbers.
    classes: usize,
    seen: Vec<usize>,
    /// Each score before the first tree. The trees add to the scores in turn.
    start: Vec<f64>,
    trees: Trees,
}

impl Predictor for Boosted {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        /// So many rows go through all the trees together, and stay in the cache.
        const BATCH: usize = 128;
        let (mut scores, mut chances) = (Vec::new(), Vec::new());
        for batch in inputs.cells.chunks(BATCH * inputs.width).map(|cells| Matrix { cells, ..inputs }) {
            let count = batch.rows().len();
            scores.clear();
            self.start.iter().for_each(|&score| scores.resize(scores.len() + count, score));
            for (tree, vector) in (0..self.trees.count()).zip((0..self.start.len()).cycle()) {
                self.trees.add_values(tree, batch, &mut scores[vector * count..]);
            }
            if self.classes == 0 {
                predictions.extend_from_slice(&scores);
                continue;
            }
            find_chances(&scores, count, &mut chances);
            for row in 0..count {
                let first = predictions.len();
                predictions.resize(first + self.classes, 0.0);
                for (place, class) in self.seen.iter().enumerate() {
                    predictions[first + class] = match (self.seen.len(), place) {
                        (1, _) => 1.0,
                        (2, 0) => 1.0 - chances[row],
                        (2, _) => chances[row],
                        _ => chances[place * count + row],
                    };
                }
            }
        }
    }
}

pub struct Boost {
    pub trees: usize,
    pub size: Size,
    pub rate: f64,
    scope: Scope,
    grower: HistogramGrower,
    rounds: usize,
    /// The training rows. For numbers only the residuals are used.
    rows: ClassScores,
    targets: Vec<f64>,
    /// On a line the fit is turned into steps, and its trees are kept here.
    on_line: Boosted,
}

impl Boost {
    pub fn new(trees: usize, size: Size, rate: f64, scope: Scope) -> Self {
        let (grower, rounds, rows, targets, on_line) = Default::default();
        Self { trees, size, rate, scope, grower, rounds, rows, targets, on_line }
    }

    /// With one input, the fit is constant across each bin, so one training row gives its value there.
    fn write_steps(&self, steps: &mut Steps) {
        let (Bins { by_row, edges, .. }, rows) = (&self.grower.bins, &self.rows);
        let mut values = [0.0; MOST_BINS];
        for (row, &bin) in by_row.iter().enumerate() {
            values[usize::from(bin)] = match rows.seen[..] {
                [] => self.targets[row] - rows.residuals[row],
                [only] => only as f64,
                // Even odds are a coin.
                _ if rows.scores[row].abs() < 1e-12 => 0.5,
                _ => f64::from(rows.scores[row] > 0.0),
            };
        }
        steps.start(values[0]);
        for (pair, &value) in edges[0].windows(2).zip(&values[1..]) {
            steps.step(threshold_between(pair[0][1], pair[1][0]), value);
        }
    }
}

impl Staged for Boost {
    fn start(&mut self, train: Subset, hypothesis: &mut Hypothesis) {
        let (rows, sample) = (train.rows(), train.sample);
        let fit = if self.scope.domain == Domain::Table { hypothesis.other() } else { &mut self.on_line };
        self.grower.bins.fill(sample, &rows);
        if sample.classes == 0 {
            Matrix { cells: &sample.y, width: 1 }.gather(&rows, &mut self.targets);
            fit.start = vec![mean(&self.targets)];
            self.rows.residuals.clear();
            self.rows.residuals.extend(self.targets.iter().map(|y| y - fit.start[0]));
        } else {
            fit.start = self.rows.start(sample, &rows);
            fit.seen.clone_from(&self.rows.seen);
        }
        fit.trees.clear(0);
        (fit.classes, self.rounds) = (sample.classes, 0);
    }

    fn advance(&mut self, train: Subset, trees: f64, hypothesis: &mut Hypothesis) {
        let (is_on_table, count) = (self.scope.domain == Domain::Table, train.len());
        let fit = if is_on_table { hypothesis.other() } else { &mut self.on_line };
        let (vectors, rows) = (fit.start.len() as f64, &mut self.rows);
        // Friedman's step for many classes allows for their scores all moving at once.
        let rate = self.rate * if vectors > 1.0 { (vectors - 1.0) / vectors } else { 1.0 };
        for _ in self.rounds..trees as usize {
            if fit.classes == 0 {
                self.grower.pack(&rows.residuals);
                self.grower.grow(self.size, &mut fit.trees, &mut |leaf| {
                    let sum: f64 = leaf.iter().map(|&row| rows.residuals[row as usize]).sum();
                    let value = rate * sum / leaf.len() as f64;
                    leaf.iter().for_each(|&row| rows.residuals[row as usize] -= value);
                    value
                });
                continue;
            }
            rows.find_residuals();
            for (residuals, scores) in
                rows.residuals.chunks_exact(count).zip(rows.scores.chunks_exact_mut(count))
            {
                self.grower.pack(residuals);
                self.grower.grow(self.size, &mut fit.trees, &mut |leaf| {
                    let own = leaf.iter().map(|&row| residuals[row as usize]);
                    let (slope, curvature) =
                        own.fold((0.0, 0.0), |sums, it| (sums.0 + it, sums.1 + it.abs() * (1.0 - it.abs())));
                    let value = if curvature > LEAST_CURVATURE { rate * slope / curvature } else { 0.0 };
                    leaf.iter().for_each(|&row| scores[row as usize] += value);
                    value
                });
            }
        }
        self.rounds = trees as usize;
        if !is_on_table {
            self.write_steps(hypothesis.steps());
        }
    }
}

impl Learner for Boost {
    fn fit(&mut self, train: Subset, _: &mut Stream, hypothesis: &mut Hypothesis) -> Fallible {
        self.fit_to(train, self.trees as f64, hypothesis)
    }

    fn cost(&self, examples: f64, left_out: f64) -> Cost {
        let (size, Scope { width, classes, domain, .. }) = (examples - left_out, self.scope);
        let trees = (self.trees * ClassScores::vectors(classes).max(1)) as f64;
        let bins = if size > MOST_BINS as f64 { Bins::wanted(size as usize, width) as f64 } else { size };
        let (leaves, levels) = match self.size {
            Size::Depth(depth) => (libm::exp2(depth as f64).min(0.25 * size + 2.0), depth as f64),
            Size::Leaves(leaves) => {
                let leaves = (leaves as f64).min(0.7 * size / LEAF_ROWS as f64 + 1.0);
                (leaves, 1.3 * libm::log2(leaves))
            }
        };
        let (forks, levels, width) = (leaves - 1.0, levels.min(libm::log2(size) + 2.0), width as f64);
        let row = width * (0.4 + 0.15 * levels)
            + STEP * (2.0 + levels)
            + if classes > 0 { 0.5 * EXPONENTIAL } else { 0.0 };
        let fitting =
            3.0 * SORT * size * width + trees * (size * row + forks * (2.0 * CALL + width * bins * STEP));
        let predicting = if domain == Domain::Table { trees * STEP * (1.0 + levels) } else { 3.0 * BRANCH };
        Cost { preparing: 0.0, fitting, predicting, integrating: CALL + 4.0 * STEP * bins }
    }

    /// A sum of trees can predict beyond the range of y.
    fn theory(&self, problem: &dyn Problem, _: EqualFolds) -> Theory {
        if problem.classes() > 0 { Theory::bounded(1.0) } else { Theory::default() }
    }
}
