//! Grows a regression tree on binned inputs, from histograms of the residuals.
//!
//! A residual is rounded to a whole number with a count of 1 in its low bits. One addition then updates a bin's sum
//! and its count, and a node's histogram minus one child's is exactly the other child's, in any order of the rows.

use super::bins::Bins;
use crate::learner::tree::{Node, ROUNDING, Trees, threshold_between};
use std::ops::Range;

/// One input's bins. The spare cells keep the same bin of different inputs out of the same cache set.
type Histogram = [i64; 264];
/// So many inputs' histograms are filled together, and stay in the cache.
const BLOCK: usize = 24;

/// In a tree that is grown to a number of leaves, a split leaves at least so many rows on each side. An input with two
/// values is exempt: it offers no choice of cuts to overfit, and a rare value of a text column needs its own leaf.
pub const LEAF_ROWS: usize = 10;
/// With fewer rows than this, it is as quick to fill both children's histograms as to keep their parent's.
const FEWEST_KEPT: usize = 64;

/// How far a tree is grown.
#[derive(Clone, Copy)]
pub enum Size {
    /// Every node is split, down to this depth.
    Depth(usize),
    /// The split that gains most is made next, until there are so many leaves.
    Leaves(usize),
}

#[derive(Clone, Copy)]
struct BinSplit {
    input: usize,
    /// The nearest bins that have rows, on the lower side and on the upper.
    bins: [usize; 2],
    /// The fall in the sum of squares.
    gain: f64,
}

/// A node that is yet to be split.
struct OpenLeaf {
    node: usize,
    /// Its stretch of the rows.
    rows: Range<usize>,
    depth_left: usize,
    cut: BinSplit,
    /// Empty if they were not worth keeping.
    histograms: Vec<Histogram>,
}

#[derive(Default)]
pub struct HistogramGrower {
    pub bins: Bins,
    packed: Vec<i64>,
    count_bits: u32,
    /// The training examples, node by node.
    rows: Vec<u32>,
    upper: Vec<u32>,
    leaf_rows: usize,
    buds: Vec<OpenLeaf>,
    leaves: Vec<(usize, Range<usize>)>,
    spare: Vec<Vec<Histogram>>,
}

impl HistogramGrower {
    /// Adds a tree for the residuals that were last packed. `leaf` is given the examples in each leaf, and returns the leaf's value.
    pub fn grow(&mut self, size: Size, trees: &mut Trees, leaf: &mut dyn FnMut(&[u32]) -> f64) {
        let count = self.packed.len();
        self.rows.clear();
        self.rows.extend(0..count as u32);
        self.upper.resize(count, 0);
        let (depth, leaves, leaf_rows) = match size {
            Size::Depth(depth) => (depth, usize::MAX, 1),
            Size::Leaves(leaves) => (leaves - 1, leaves, LEAF_ROWS),
        };
        self.leaf_rows = leaf_rows;
        let histograms = self.histograms(0..count);
        self.add_node(trees.plant(), 0..count, depth, histograms);
        for forks_left in (0..leaves - 1).rev() {
            let Some(mut next) = self.buds.len().checked_sub(1) else { break };
            if let Size::Leaves(_) = size {
                for (place, bud) in self.buds.iter().enumerate() {
                    next = if bud.cut.gain > self.buds[next].cut.gain { place } else { next };
                }
            }
            let bud = self.buds.remove(next);
            self.split(OpenLeaf { depth_left: bud.depth_left.min(forks_left + 1), ..bud }, trees);
        }
        while let Some(bud) = self.buds.pop() {
            self.add_node(bud.node, bud.rows, 0, bud.histograms);
        }
        for (node, rows) in self.leaves.drain(..) {
            trees.set_leaf(node, leaf(&self.rows[rows]));
        }
    }

    fn may_split(&self, rows: &Range<usize>, depth_left: usize) -> bool {
        depth_left > 0 && rows.len() >= 2 * self.leaf_rows
    }

    /// Makes a node a bud or a leaf. Empty `histograms` are filled if they are needed.
    fn add_node(
        &mut self,
        node: usize,
        rows: Range<usize>,
        depth_left: usize,
        mut histograms: Vec<Histogram>,
    ) {
        let mut cut = None;
        if self.may_split(&rows, depth_left) {
            if histograms.is_empty() {
                histograms = self.histograms(rows.clone());
            }
            cut = self.best_cut(&histograms, rows.len());
        }
        if !histograms.is_empty() && (cut.is_none() || rows.len() < FEWEST_KEPT) {
            self.spare.push(std::mem::take(&mut histograms));
        }
        match cut {
            Some(cut) => self.buds.push(OpenLeaf { node, rows, depth_left, cut, histograms }),
            None => self.leaves.push((node, rows)),
        }
    }

    pub fn pack(&mut self, residuals: &[f64]) {
        let bits = usize::BITS - residuals.len().leading_zeros();
        let (fours, rest) = residuals.as_chunks::<4>();
        let size = |some: &[f64]| some.iter().map(|residual| residual.abs()).sum::<f64>();
        let total = fours.iter().map(|four| size(four)).sum::<f64>() + size(rest);
        // A power of two, with which no sum overflows. An infinite residual would, so then all count as zero.
        let exponent = (61 - bits as i32 - libm::frexp(total).1).min(1000);
        let scale = if total.is_finite() { libm::scalbn(1.0, exponent) } else { 0.0 };
        self.count_bits = bits;
        self.packed.clear();
        self.packed.extend(residuals.iter().map(|residual| (((residual * scale) as i64) << bits) + 1));
    }

    fn histograms(&mut self, rows: Range<usize>) -> Vec<Histogram> {
        let (mut all, width) = (self.spare.pop().unwrap_or_default(), self.bins.edges.len());
        all.resize(width, [0; _]);
        all.iter_mut().zip(&self.bins.edges).for_each(|(own, edges)| own[..edges.len()].fill(0));
        let block = width.div_ceil(width.div_ceil(BLOCK));
        for (first, some) in (0..).step_by(block).zip(all.chunks_mut(block)) {
            let (cells, inputs) = (&self.bins.by_row[first..], some.len());
            let example = |row: u32| (self.packed[row as usize], &cells[row as usize * width..][..inputs]);
            let (fours, rest) = self.rows[rows.clone()].as_chunks();
            for &[a, b, c, d] in fours {
                let four = [example(a), example(b), example(c), example(d)];
                for (input, own) in some.iter_mut().enumerate() {
                    for (packed, bins) in four {
                        let cell = &mut own[usize::from(bins[input])];
                        *cell = cell.wrapping_add(packed);
                    }
                }
            }
            for (packed, bins) in rest.iter().map(|&row| example(row)) {
                some.iter_mut().zip(bins).for_each(|(own, &bin)| own[usize::from(bin)] += packed);
            }
        }
        all
    }

    /// Ties go to the first input and the lowest threshold.
    fn best_cut(&self, histograms: &[Histogram], count: usize) -> Option<BinSplit> {
        let total: i64 = histograms[0][..self.bins.edges[0].len()].iter().sum();
        let bits = self.count_bits;
        let (weight, mask) = (count as f64, (1 << bits) - 1);
        let mean = (total >> bits) as f64 / weight;
        let least_gain = 1.0 + ROUNDING * ROUNDING * mean * mean;
        let (mut best, mut to_beat) = (None, -1.0);
        for (input, (own, edges)) in histograms.iter().zip(&self.bins.edges).enumerate() {
            let fewest = if edges.len() > 2 { self.leaf_rows as i64 } else { 1 };
            let (most, mut below) = (count as i64 - fewest, 0_i64);
            for (bin, &cell) in own[..edges.len()].iter().enumerate() {
                below = below.wrapping_add(cell);
                if below & mask > most {
                    break;
                }
                let lower = (below & mask) as f64;
                let (surplus, sides) = ((below >> bits) as f64 - lower * mean, lower * (weight - lower));
                if surplus * surplus > to_beat * sides && below & mask >= fewest {
                    to_beat = surplus * surplus / sides * (1.0 + ROUNDING) + least_gain;
                    best = Some((input, bin));
                }
            }
        }
        let (input, bin) = best?;
        let next = bin + 1 + histograms[input][bin + 1..].iter().take_while(|&&cell| cell == 0).count();
        Some(BinSplit { input, bins: [bin, next], gain: to_beat * weight })
    }

    fn split(
        &mut self,
        OpenLeaf { node, rows, depth_left, cut, mut histograms }: OpenLeaf,
        trees: &mut Trees,
    ) {
        let (BinSplit { input, bins: [bin, next], .. }, edges) = (cut, &self.bins.edges[cut.input]);
        let first = trees.fork(node, Node::fork(input, threshold_between(edges[bin][1], edges[next][0])));
        let middle = self.partition(rows.clone(), input, bin as u8);
        let (mut small, mut large) = ((first, rows.start..middle), (first + 1, middle..rows.end));
        if small.1.len() > large.1.len() {
            std::mem::swap(&mut small, &mut large);
        }
        let mut part = Vec::new();
        if !histograms.is_empty() && self.may_split(&large.1, depth_left - 1) {
            part = self.histograms(small.1.clone());
            for ((own, other), edges) in histograms.iter_mut().zip(&part).zip(&self.bins.edges) {
                own[..edges.len()]
                    .iter_mut()
                    .zip(other)
                    .for_each(|(cell, &part)| *cell = cell.wrapping_sub(part));
            }
        }
        // Splitting the smaller child first keeps few histograms waiting.
        self.add_node(large.0, large.1, depth_left - 1, histograms);
        self.add_node(small.0, small.1, depth_left - 1, part);
    }

    /// Moves the lower child's rows to the front of the stretch, and gives where they end.
    fn partition(&mut self, rows: Range<usize>, input: usize, last_bin: u8) -> usize {
        let (end, bins) = (rows.end, &self.bins.by_input[input * self.packed.len()..]);
        let (rows, upper, mut raised) = (&mut self.rows[rows], &mut self.upper[..], 0_usize);
        for place in 0..rows.len() {
            let row = rows[place];
            (rows[place.wrapping_sub(raised)], upper[raised]) = (row, row);
            raised = raised.wrapping_add(usize::from(bins[row as usize] > last_bin));
        }
        self.rows[end - raised..end].copy_from_slice(&self.upper[..raised]);
        end - raised
    }
}
