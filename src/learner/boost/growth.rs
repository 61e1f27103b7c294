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

/// A node that is yet to be split or made a leaf.
struct Bud {
    node: usize,
    /// Its stretch of the rows.
    rows: Range<usize>,
    depth_left: usize,
    /// Empty if the node is to be a leaf.
    histograms: Vec<Histogram>,
}

#[derive(Default)]
pub struct Grower {
    pub bins: Bins,
    packed: Vec<i64>,
    count_bits: u32,
    /// The training examples, node by node.
    rows: Vec<u32>,
    upper: Vec<u32>,
    buds: Vec<Bud>,
    spare: Vec<Vec<Histogram>>,
}

impl Grower {
    /// Adds a tree for the residuals that were last packed. `leaf` is given the examples in each leaf, and returns the leaf's value.
    pub fn grow(&mut self, depth: usize, trees: &mut Trees, leaf: &mut dyn FnMut(&[u32]) -> f64) {
        let count = self.packed.len();
        self.rows.clear();
        self.rows.extend(0..count as u32);
        self.upper.resize(count, 0);
        let histograms = if depth > 0 { self.histograms(0..count) } else { Vec::new() };
        self.buds.push(Bud { node: trees.plant(), rows: 0..count, depth_left: depth, histograms });
        while let Some(bud) = self.buds.pop() {
            match self.best_cut(&bud) {
                Some(cut) => self.split(bud, cut, trees),
                None => {
                    trees.set_leaf(bud.node, leaf(&self.rows[bud.rows]));
                    self.recycle(bud.histograms);
                }
            }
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

    fn recycle(&mut self, histograms: Vec<Histogram>) {
        if !histograms.is_empty() {
            self.spare.push(histograms);
        }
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

    /// The input, and the last bin on the lower side. Ties go to the first input and the lowest threshold.
    fn best_cut(&self, bud: &Bud) -> Option<(usize, usize)> {
        let (bits, count) = (self.count_bits, bud.rows.len() as i64);
        let total: i64 = bud.histograms.first()?[..self.bins.edges[0].len()].iter().sum();
        let (weight, mask) = (count as f64, (1 << bits) - 1);
        let mean = (total >> bits) as f64 / weight;
        let least_gain = 1.0 + ROUNDING * ROUNDING * mean * mean;
        let (mut best, mut to_beat) = (None, -1.0);
        for (input, (own, edges)) in bud.histograms.iter().zip(&self.bins.edges).enumerate() {
            let mut below = 0_i64;
            for (bin, &cell) in own[..edges.len()].iter().enumerate() {
                below = below.wrapping_add(cell);
                if below == total {
                    break;
                }
                let lower = (below & mask) as f64;
                let (surplus, sides) = ((below >> bits) as f64 - lower * mean, lower * (weight - lower));
                if surplus * surplus > to_beat * sides {
                    to_beat = surplus * surplus / sides * (1.0 + ROUNDING) + least_gain;
                    best = Some((input, bin));
                }
            }
        }
        best
    }

    fn split(&mut self, bud: Bud, (input, bin): (usize, usize), trees: &mut Trees) {
        let Bud { node, rows, depth_left, mut histograms } = bud;
        let edges = &self.bins.edges[input];
        let next = bin + 1 + histograms[input][bin + 1..].iter().take_while(|&&cell| cell == 0).count();
        let first = trees.fork(node, Node::fork(input, threshold_between(edges[bin][1], edges[next][0])));
        let middle = self.partition(rows.clone(), input, bin as u8);
        let child = |node, rows| Bud { node, rows, depth_left: depth_left - 1, histograms: Vec::new() };
        let (mut small, mut large) = (child(first, rows.start..middle), child(first + 1, middle..rows.end));
        if small.rows.len() > large.rows.len() {
            std::mem::swap(&mut small, &mut large);
        }
        if depth_left > 1 && large.rows.len() > 1 {
            small.histograms = self.histograms(small.rows.clone());
            for ((own, other), edges) in histograms.iter_mut().zip(&small.histograms).zip(&self.bins.edges) {
                own[..edges.len()]
                    .iter_mut()
                    .zip(other)
                    .for_each(|(cell, &part)| *cell = cell.wrapping_sub(part));
            }
            large.histograms = histograms;
        } else {
            self.recycle(histograms);
        }
        // Taking the smaller child first keeps few histograms waiting.
        self.buds.extend([large, small]);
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
