//! A tree on a line, grown over runs of equal targets. Within a run the gain is convex, so the best cut is at an end.

use super::growth::{ROUNDING, threshold_between};
use crate::learner::consensus;
use crate::learner::sorted::SortedSample;
use crate::problem::Steps;
use crate::sample::{Indices, Sample, Subset};

/// A place between two runs of a training set, or at an end of the line.
#[derive(Clone, Copy, Default)]
struct RunEdge {
    /// The number of training examples below it, and the sum of their targets.
    count: f64,
    sum: f64,
    /// The first of the sample's runs above it.
    run: usize,
}

#[derive(Default)]
pub struct Runs {
    classes: usize,
    sorted: SortedSample,
    /// The place at which each of the sample's runs starts, and its end.
    starts: Vec<u32>,
    run_of: Vec<u32>,
    /// How many training examples each run holds, and how many copies of each row.
    sizes: Vec<u32>,
    copies: Vec<u32>,
    edges: Vec<RunEdge>,
}

impl Runs {
    /// False if two inputs are equal: no cut can part them, though a run may end there.
    pub fn prepare(&mut self, sample: &Sample) -> bool {
        self.classes = sample.classes;
        self.sorted.sort(sample);
        self.starts.resize(sample.len() + 1, 0);
        self.run_of.resize(sample.len(), 0);
        let (mut last, mut runs) = (f64::NAN, 0);
        // Writing every start and keeping only some needs no branch.
        for (place, (&y, &row)) in self.sorted.all.y.iter().zip(&self.sorted.origin).enumerate() {
            self.starts[runs] = place as u32;
            runs += usize::from(y != last);
            (self.run_of[row as usize], last) = (runs as u32 - 1, y);
        }
        self.starts[runs] = sample.len() as u32;
        self.sizes.resize(runs, 0);
        self.edges.resize(sample.len() + 1, RunEdge::default());
        self.sorted.all.x.is_sorted_by(|low, high| low < high)
    }

    pub fn fit(&mut self, train: Subset, depth: usize, steps: &mut Steps) {
        train.count(&mut self.copies);
        let (rows, whole, change) = match train.indices {
            Indices::AllBut(left_out) => (left_out, 1, -1),
            Indices::Listed(rows) => (rows, 0, 1),
        };
        for (size, ends) in self.sizes.iter_mut().zip(self.starts.windows(2)) {
            *size = whole * (ends[1] - ends[0]);
        }
        for &row in rows {
            let size = &mut self.sizes[self.run_of[row as usize] as usize];
            *size = size.wrapping_add_signed(change);
        }
        // Two runs join where those between them are empty.
        let (mut edge, mut last, mut count) = (RunEdge::default(), f64::NAN, 0);
        for (run, (&size, &start)) in self.sizes.iter().zip(&self.starts).enumerate() {
            if size > 0 {
                let (y, size) = (self.sorted.all.y[start as usize], f64::from(size));
                self.edges[count] = RunEdge { run, ..edge };
                count += usize::from(y != last);
                (edge.count, edge.sum, last) = (edge.count + size, edge.sum + size * y, y);
            }
        }
        self.edges[count] = edge;
        self.grow(&self.edges[..=count], depth, steps);
    }

    /// Between the training examples on either side.
    fn threshold(&self, edge: &RunEdge) -> f64 {
        let SortedSample { all, origin, .. } = &self.sorted;
        let is_absent = |place: usize| self.copies[origin[place] as usize] == 0;
        let start = self.starts[edge.run] as usize;
        let (mut low, mut high) = (start - 1, start);
        while is_absent(low) {
            low -= 1;
        }
        while is_absent(high) {
            high += 1;
        }
        threshold_between(all.x[low], all.x[high])
    }

    /// Appends the leaves between the first and the last edge.
    fn grow(&self, edges: &[RunEdge], depth: usize, steps: &mut Steps) {
        let (first, last) = (&edges[0], &edges[edges.len() - 1]);
        let (count, sum) = (last.count - first.count, last.sum - first.sum);
        if depth == 0 || edges.len() == 2 {
            return match consensus(self.classes, sum, count) {
                value if first.count == 0.0 => steps.start(value),
                value => steps.step(self.threshold(first), value),
            };
        }
        let (mean, mut to_beat, mut best) = (sum / count, -1.0, 1);
        for (cut, edge) in edges.iter().enumerate().take(edges.len() - 1).skip(1) {
            let lower = edge.count - first.count;
            let (surplus, sides) = (edge.sum - first.sum - lower * mean, lower * (count - lower));
            if surplus * surplus > to_beat * sides {
                (to_beat, best) = (surplus * surplus / sides * (1.0 + ROUNDING) + ROUNDING * ROUNDING, cut);
            }
        }
        self.grow(&edges[..=best], depth - 1, steps);
        self.grow(&edges[best..], depth - 1, steps);
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Grower, Trees};
    use super::*;
    use crate::random::{Purpose, Stream};

    #[test]
    fn it_grows_the_tree_that_a_scan_of_every_cut_does() {
        let (mut runs, mut grower, mut trees) = (Runs::default(), Grower::default(), Trees::default());
        for case in 0..2000 {
            let (stream, classes, depth) =
                (&mut Stream::new(1, case as u64, Purpose::Examples), 2 * (case % 2), case % 7);
            let count = 1 + stream.below(60);
            let x: Vec<_> = (0..count).map(|_| stream.uniform()).collect();
            let y = x.iter().map(|x| x + stream.uniform()).map(|y| if classes == 0 { y } else { y.floor() });
            let sample = Sample { y: y.collect(), x, width: 1, classes, ..Sample::default() };
            let drawn = (0..count).map(|_| stream.below(count) as u32);
            let (drawn, some): (Vec<_>, Vec<_>) = (drawn.collect(), (1..count as u32).step_by(3).collect());
            let train =
                sample.subset(if case % 3 == 0 { Indices::Listed(&drawn) } else { Indices::AllBut(&some) });
            let mut copies = Vec::new();
            train.count(&mut copies);

            let (mut quick, mut plain) = (Steps::default(), Steps::default());
            assert!(runs.prepare(&sample));
            runs.fit(train, depth, &mut quick);
            trees.clear(classes);
            grower.prepare(&sample, 1);
            grower.grow(&sample, &copies, depth, None, &mut trees);
            trees.write_steps(&mut Vec::new(), &mut plain);
            assert_eq!(quick.cuts, plain.cuts, "case {case}");
            assert!(
                quick.values.iter().zip(&plain.values).all(|(a, b)| (a - b).abs() < 1e-12),
                "case {case}"
            );
        }
    }
}
