//! One fitted tree, or several. As a predictor, it averages them.

use crate::learner::consensus;
use crate::problem::{Predictor, Steps};
use crate::sample::{Matrix, add_scaled};
use crate::tally::sort_numbers;

const LEAF: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub struct Node {
    input: u32,
    /// A fork's lower child, which the upper one follows, or where a leaf's shares of the classes start.
    next: u32,
    /// A fork's threshold, or a leaf's mean.
    value: f64,
}

impl Node {
    pub fn fork(input: usize, threshold: f64) -> Self {
        Self { input: input as u32, next: 0, value: threshold }
    }
}

#[derive(Default)]
pub struct Trees {
    classes: usize,
    roots: Vec<usize>,
    nodes: Vec<Node>,
    /// It starts with a 1 among zeros, which all pure leaves share.
    shares: Vec<f64>,
}

impl Trees {
    pub fn clear(&mut self, classes: usize) {
        self.classes = classes;
        self.roots.clear();
        self.nodes.clear();
        self.shares.clear();
        self.shares.extend((0..2 * classes).map(|place| f64::from(place == classes)));
    }

    pub fn plant(&mut self) -> usize {
        self.roots.push(self.nodes.len());
        self.nodes.push(Node::default());
        self.nodes.len() - 1
    }

    /// Gives the lower of its two new children.
    pub fn fork(&mut self, node: usize, fork: Node) -> usize {
        self.nodes[node] = Node { next: self.nodes.len() as u32, ..fork };
        self.nodes.extend([Node::default(); 2]);
        self.nodes.len() - 2
    }

    pub fn make_leaf(&mut self, node: usize, totals: &[f64], weight: f64) {
        let mut next = self.shares.len();
        match totals.iter().position(|&total| total == weight) {
            _ if self.classes == 0 => {}
            Some(only) => next = self.classes - only,
            None => self.shares.extend(totals.iter().map(|total| total / weight)),
        }
        self.nodes[node] = Node { input: LEAF, next: next as u32, value: totals[totals.len() - 1] / weight };
    }

    pub fn set_leaf(&mut self, node: usize, value: f64) {
        self.nodes[node] = Node { input: LEAF, next: 0, value };
    }

    pub fn count(&self) -> usize {
        self.roots.len()
    }

    /// Adds one tree's value at each input to that input's sum.
    pub fn add_values(&self, tree: usize, inputs: Matrix, sums: &mut [f64]) {
        let root = self.roots[tree];
        sums.iter_mut().zip(inputs.rows()).for_each(|(sum, x)| *sum += self.leaf(root, x).value);
    }

    #[inline]
    fn leaf(&self, root: usize, x: &[f64]) -> Node {
        let mut node = self.nodes[root];
        while node.input != LEAF {
            node = self.nodes[node.next as usize + usize::from(x[node.input as usize] > node.value)];
        }
        node
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The nodes that an input passes in the first tree, from its root to a leaf.
    pub fn descent<'a>(&'a self, x: &'a [f64]) -> impl Iterator<Item = usize> + 'a {
        std::iter::successors(Some(0), move |&at| {
            let Node { input, next, value } = self.nodes[at];
            (input != LEAF).then(|| next as usize + usize::from(x[input as usize] > value))
        })
    }

    /// The same function of one input, with at most two classes.
    pub fn write_steps(&self, cuts: &mut Vec<f64>, steps: &mut Steps) {
        let at = |x: f64| {
            let sum = self.roots.iter().map(|&root| self.leaf(root, &[x]).value).sum();
            consensus(self.classes, sum, self.roots.len() as f64)
        };
        cuts.clear();
        cuts.extend(self.nodes.iter().filter(|node| node.input != LEAF).map(|node| node.value));
        sort_numbers(cuts);
        cuts.dedup();
        steps.start(at(f64::NEG_INFINITY));
        cuts.iter().for_each(|&cut| steps.step(cut, at(cut.next_up())));
    }
}

impl Predictor for Trees {
    fn predict(&self, inputs: Matrix, predictions: &mut Vec<f64>) {
        let (start, outputs, share) = (predictions.len(), self.classes.max(1), 1.0 / self.roots.len() as f64);
        predictions.resize(start + inputs.rows().len() * outputs, 0.0);
        for &root in &self.roots {
            for (x, prediction) in inputs.rows().zip(predictions[start..].chunks_exact_mut(outputs)) {
                let leaf = self.leaf(root, x);
                match self.classes {
                    0 => prediction[0] += share * leaf.value,
                    _ => add_scaled(prediction, share, &self.shares[leaf.next as usize..]),
                }
            }
        }
    }
}
