//! A tree on a line, grown over runs of equal targets. Within a run the gain is convex, so the best cut is at an end.

use super::growth::{ROUNDING, threshold_between};
use crate::learner::consensus;
use crate::learner::sorted::SortedSample;
use crate::problem::Steps;
use crate::sample::Sample;

/// A place between two runs, or at an end of the line.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The number of training examples below it, and the sum of their targets.
    count: f64,
    sum: f64,
    /// The inputs on either side.
    low: f64,
    high: f64,
}

#[derive(Default)]
pub struct Runs {
    classes: usize,
    sorted: SortedSample,
    edges: Vec<Edge>,
}

impl Runs {
    /// False if two inputs are equal: no cut can part them, though a run may end there.
    pub fn prepare(&mut self, sample: &Sample) -> bool {
        self.classes = sample.classes;
        self.sorted.sort(sample);
        self.edges.resize(sample.len() + 1, Edge::default());
        self.sorted.all.x.is_sorted_by(|low, high| low < high)
    }

    pub fn fit(&mut self, copies: &[u32], depth: usize, steps: &mut Steps) {
        let SortedSample { all, origin, .. } = &self.sorted;
        let (mut edge, mut last, mut runs) = (Edge::default(), f64::NAN, 0);
        for ((&x, &y), &row) in all.x.iter().zip(&all.y).zip(origin) {
            let copies = f64::from(copies[row as usize]);
            if copies > 0.0 {
                // Writing every edge and keeping only some needs no branch.
                self.edges[runs] = Edge { high: x, ..edge };
                runs += usize::from(y != last);
                (edge.count, edge.sum, edge.low, last) = (edge.count + copies, edge.sum + copies * y, x, y);
            }
        }
        self.edges[runs] = edge;
        grow(&self.edges[..=runs], depth, self.classes, steps);
    }
}

/// Appends the leaves between the first and the last edge.
fn grow(edges: &[Edge], depth: usize, classes: usize, steps: &mut Steps) {
    let (first, last) = (&edges[0], &edges[edges.len() - 1]);
    let (count, sum) = (last.count - first.count, last.sum - first.sum);
    if depth == 0 || edges.len() == 2 {
        return match consensus(classes, sum, count) {
            value if first.count == 0.0 => steps.start(value),
            value => steps.step(threshold_between(first.low, first.high), value),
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
    grow(&edges[..=best], depth - 1, classes, steps);
    grow(&edges[best..], depth - 1, classes, steps);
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
            let copies: Vec<_> = (0..count).map(|row| u32::from(row == 0) + stream.below(3) as u32).collect();

            let (mut quick, mut plain) = (Steps::default(), Steps::default());
            assert!(runs.prepare(&sample));
            runs.fit(&copies, depth, &mut quick);
            trees.clear(classes);
            grower.prepare(&sample, 1);
            grower.grow(&copies, depth, None, &mut trees);
            trees.write_steps(&mut Vec::new(), &mut plain);
            assert_eq!(quick.cuts, plain.cuts, "case {case}");
            assert!(
                quick.values.iter().zip(&plain.values).all(|(a, b)| (a - b).abs() < 1e-12),
                "case {case}"
            );
        }
    }
}
