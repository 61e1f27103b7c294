//! CART: midpoint splits by Gini impurity or squared error. Each input is sorted once for all of a sample's trees.

use super::trees::{Node, Trees};
use crate::learner::sorted::Sorter;
use crate::random::Stream;
use crate::sample::{Sample, zeroed};
use std::ops::Range;

/// Gains and positions closer than this, relatively, differ only by rounding.
pub const ROUNDING: f64 = 1e-9;

/// A row exactly midway goes to the lower side, however the midpoint rounds.
pub fn threshold_between(low: f64, high: f64) -> f64 {
    let midpoint = low + (high - low) * (0.5 + ROUNDING);
    if midpoint < high { midpoint } else { low }
}

fn column(sample: &Sample, input: usize) -> impl Fn(u32) -> f64 {
    move |row| sample.x[row as usize * sample.width + input]
}

/// A node that is yet to be split or made a leaf.
struct OpenNode {
    node: usize,
    /// Which stretch of each input's order holds its rows.
    rows: Range<usize>,
    /// An input whose order is sure to hold them: one that is constant here is not kept up.
    listed_by: usize,
    depth_left: usize,
}

struct Cut {
    input: usize,
    /// How many distinct rows lie below it.
    below: usize,
}

#[derive(Default)]
pub struct Grower {
    count: usize,
    classes: usize,
    column: Vec<f64>,
    /// All the sample's rows in order of each input in turn.
    sorted: Vec<u32>,
    sorter: Sorter,
    /// Each row's number of copies, and its target.
    examples: Vec<[f64; 2]>,
    /// The `distinct` training rows in order of each input, node by node.
    orders: Vec<u32>,
    distinct: usize,
    inputs: Vec<u32>,
    is_upper: Vec<bool>,
    upper: Vec<u32>,
    totals: Vec<f64>,
    lower_totals: Vec<f64>,
    buds: Vec<OpenNode>,
}

impl Grower {
    /// A tree with no splits needs only one of the inputs.
    pub fn prepare(&mut self, sample: &Sample, inputs: usize) {
        (self.count, self.classes) = (sample.len(), sample.classes);
        self.sorted.clear();
        self.sorted.reserve_exact(inputs * self.count);
        for input in 0..inputs {
            self.column.clear();
            self.column.extend(sample.inputs().column(input));
            self.sorter.order(&self.column, &mut self.sorted);
        }
        self.examples.clear();
        self.examples.extend(sample.y.iter().map(|&y| [0.0, y]));
        self.is_upper.resize(self.count, false);
        self.upper.resize(self.count, 0);
    }

    /// Adds a tree on so many copies of each prepared row. Given `choice`, each split is among so many random inputs.
    pub fn grow(
        &mut self,
        sample: &Sample,
        copies: &[u32],
        depth: usize,
        mut choice: Option<(usize, &mut Stream)>,
        trees: &mut Trees,
    ) {
        self.examples.iter_mut().zip(copies).for_each(|(example, &copies)| example[0] = f64::from(copies));
        self.orders.resize(self.sorted.len(), 0);
        let (mut kept, inputs) = (0, self.sorted.len() / self.count);
        for &row in &self.sorted {
            self.orders[kept] = row;
            kept += usize::from(copies[row as usize] > 0);
        }
        self.distinct = kept / inputs;
        self.inputs.clear();
        self.inputs.extend(0..inputs as u32);
        self.buds.push(OpenNode {
            node: trees.plant(),
            rows: 0..self.distinct,
            listed_by: 0,
            depth_left: depth,
        });
        while let Some(bud) = self.buds.pop() {
            let (weight, span) = self.add_up(&bud);
            let cut = (bud.depth_left > 0 && span > 0.0)
                .then(|| self.best_cut(sample, &bud, weight, span, &mut choice));
            match cut.flatten() {
                Some(cut) => self.split(sample, bud, cut, trees),
                None => trees.make_leaf(bud.node, &self.totals, weight),
            }
        }
    }

    fn order(&self, input: usize, rows: &Range<usize>) -> &[u32] {
        &self.orders[input * self.distinct..][rows.clone()]
    }

    fn varies(&self, sample: &Sample, input: usize, rows: &Range<usize>) -> bool {
        let (column, order) = (column(sample, input), self.order(input, rows));
        column(order[0]) < column(order[order.len() - 1])
    }

    /// Totals each class, or the targets. Gives the node's weight and the range of its targets.
    fn add_up(&mut self, bud: &OpenNode) -> (f64, f64) {
        let mut totals = std::mem::take(&mut self.totals);
        zeroed(&mut totals, self.classes.max(1));
        let (mut weight, mut sum, mut low, mut high) = (0.0, 0.0, f64::MAX, f64::MIN);
        for &row in self.order(bud.listed_by, &bud.rows) {
            let [copies, y] = self.examples[row as usize];
            (weight, sum) = (weight + copies, sum + copies * y);
            (low, high) = (if y < low { y } else { low }, if y > high { y } else { high });
            if self.classes > 2 {
                totals[y as usize] += copies;
            }
        }
        match self.classes {
            0 => totals[0] = sum,
            1 => totals[0] = weight,
            2 => (totals[0], totals[1]) = (weight - sum, sum),
            _ => {}
        }
        self.totals = totals;
        (weight, high - low)
    }

    /// Ties go to the first input tried and the lowest threshold. Past the inputs wanted, it goes on until one varies.
    fn best_cut(
        &mut self,
        sample: &Sample,
        bud: &OpenNode,
        weight: f64,
        span: f64,
        choice: &mut Option<(usize, &mut Stream)>,
    ) -> Option<Cut> {
        let (mut best, mut to_beat, mut lower_totals) = (None, -1.0, std::mem::take(&mut self.lower_totals));
        let least_gain = ROUNDING * ROUNDING * span * span;
        for tried in 0..self.inputs.len() {
            if let Some((wanted, stream)) = choice {
                if tried >= *wanted && best.is_some() {
                    break;
                }
                stream.shuffle(&mut self.inputs[tried..], 1);
            }
            let input = self.inputs[tried] as usize;
            if !self.varies(sample, input, &bud.rows) {
                continue;
            }
            let (column, order) = (column(sample, input), self.order(input, &bud.rows));
            let mut offer = |place: usize, gain: f64, sides: f64| {
                if gain > to_beat * sides && column(order[place]) < column(order[place + 1]) {
                    (to_beat, best) =
                        (gain / sides * (1.0 + ROUNDING) + least_gain, Some(Cut { input, below: place + 1 }));
                }
            };
            let examples =
                order[..order.len() - 1].iter().map(|&row| self.examples[row as usize]).enumerate();
            let mut lower = 0.0;
            if self.classes <= 2 {
                // On labels of 0 and 1, Gini impurity is twice the squared error, so one criterion serves both.
                let (mean, mut surplus) = (self.totals[self.totals.len() - 1] / weight, 0.0);
                for (place, [copies, y]) in examples {
                    (lower, surplus) = (lower + copies, surplus + copies * (y - mean));
                    offer(place, surplus * surplus, lower * (weight - lower));
                }
            } else {
                // Impurity falls by most where Σ count²/weight over the two sides is greatest.
                zeroed(&mut lower_totals, self.classes);
                let (mut lower_squares, mut upper_squares) =
                    (0.0, self.totals.iter().map(|it| it * it).sum::<f64>());
                for (place, [copies, y]) in examples {
                    let below = &mut lower_totals[y as usize];
                    lower_squares += copies * (2.0 * *below + copies);
                    upper_squares -= copies * (2.0 * (self.totals[y as usize] - *below) - copies);
                    (*below, lower) = (*below + copies, lower + copies);
                    offer(
                        place,
                        lower_squares * (weight - lower) + upper_squares * lower,
                        lower * (weight - lower),
                    );
                }
            }
        }
        self.lower_totals = lower_totals;
        best
    }

    fn split(&mut self, sample: &Sample, bud: OpenNode, Cut { input, below }: Cut, trees: &mut Trees) {
        let (column, order) = (column(sample, input), self.order(input, &bud.rows));
        let (low, high) = (column(order[below - 1]), column(order[below]));
        let lower = trees.fork(bud.node, Node::fork(input, threshold_between(low, high)));
        if bud.depth_left > 1 && self.inputs.len() > 1 && bud.rows.len() > 2 {
            self.partition(sample, &bud.rows, input, below);
        }
        let (middle, depth_left) = (bud.rows.start + below, bud.depth_left - 1);
        for (node, rows) in [(lower + 1, middle..bud.rows.end), (lower, bud.rows.start..middle)] {
            self.buds.push(OpenNode { node, rows, listed_by: input, depth_left });
        }
    }

    /// Moves the lower child's rows to the front of the node's stretch, keeping every order.
    fn partition(&mut self, sample: &Sample, rows: &Range<usize>, by: usize, below: usize) {
        for (place, &row) in self.orders[by * self.distinct..][rows.clone()].iter().enumerate() {
            self.is_upper[row as usize] = place >= below;
        }
        for input in (0..self.inputs.len()).filter(|&input| input != by) {
            if self.varies(sample, input, rows) {
                let (order, mut raised) = (&mut self.orders[input * self.distinct..][rows.clone()], 0);
                for place in 0..order.len() {
                    let row = order[place];
                    (order[place - raised], self.upper[raised]) = (row, row);
                    raised += usize::from(self.is_upper[row as usize]);
                }
                order[below..].copy_from_slice(&self.upper[..raised]);
            }
        }
    }
}
