//! CART on one input, with midpoint splits.

use super::sorting::{FromSorted, line_of, sorting};
use super::{Learner, LearnerKind, Sizes};
use crate::problem::{Line, Problem, Steps};
use crate::scenario::{Reader, params};

pub static KIND: LearnerKind = LearnerKind {
    name: "tree",
    title: "Decision tree",
    does: "Splits the examples greedily, again and again to a fixed depth, and predicts a constant in each part.",
    theory: "The paper has no lemma for it. One example can move a split and all the splits beneath, so β falls \
             slowly and Theorem 2 promises little.",
    problems: &[("threshold", read), ("curve", read), ("table", super::table::read_tree)],
};

fn read(reader: &mut Reader, problem: &dyn Problem, _: Sizes) -> Box<dyn Learner> {
    sorting(
        Tree { depth: reader.count(params::DEPTH), line: line_of(problem), reciprocals: vec![0.0] },
        problem,
    )
}

struct Tree {
    depth: usize,
    line: Line,
    /// 1/count, to keep divisions out of the search.
    reciprocals: Vec<f64>,
}

impl Tree {
    /// How many examples the best split sends left; the leftmost wins a tie. On labels of 0 and 1, Gini
    /// impurity is twice the squared error, so one criterion serves both.
    fn best_split(&self, x: &[f64], y: &[f64], total: f64) -> Option<usize> {
        if y.iter().all(|&label| label == y[0]) {
            return None;
        }
        let (mut left, mut to_beat, mut best) = (0.0, -1.0, None);
        for count in 1..y.len() {
            left += y[count - 1];
            let right = total - left;
            let explained =
                left * left * self.reciprocals[count] + right * right * self.reciprocals[y.len() - count];
            if explained > to_beat && x[count - 1] < x[count] {
                // The margin keeps rounding from breaking an exact tie.
                (to_beat, best) = (explained * (1.0 + 1e-14), Some(count));
            }
        }
        best
    }

    /// Appends the leaves of one node, whose left edge is `cut` unless it is the leftmost.
    fn grow(&self, x: &[f64], y: &[f64], depth: usize, cut: Option<f64>, steps: &mut Steps) {
        let total: f64 = y.iter().sum();
        if let Some(count) = (depth > 0).then(|| self.best_split(x, y, total)).flatten() {
            self.grow(&x[..count], &y[..count], depth - 1, cut, steps);
            self.grow(&x[count..], &y[count..], depth - 1, Some(0.5 * (x[count - 1] + x[count])), steps);
        } else {
            let value = self.line.consensus(total, y.len() as f64);
            match cut {
                Some(cut) => steps.step(cut, value),
                None => steps.start(value),
            }
        }
    }
}

impl FromSorted for Tree {
    fn fit(&mut self, x: &[f64], y: &[f64], steps: &mut Steps) {
        self.reciprocals.extend((self.reciprocals.len()..y.len()).map(|count| 1.0 / count as f64));
        self.grow(x, y, self.depth, None, steps);
    }

    fn example_cost(&self) -> f64 {
        1.0 + 3.0 * self.depth.min(20) as f64
    }
}
