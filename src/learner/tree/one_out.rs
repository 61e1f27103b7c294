//! A tree on a line without one example, in about logarithmic time, so that leave-one-out is not quadratic.
//!
//! A cut's gain is s²/(lower·upper), where s is the surplus of y below it over the node's mean. Taking an example
//! out moves s by a known amount, so the least and greatest s over a run of cuts bound all their gains.

use super::growth::{ROUNDING, threshold_between};
use crate::learner::consensus;
use crate::learner::sorted::SortedSample;
use crate::problem::Steps;
use crate::sample::Sample;
use std::collections::BTreeMap;
use std::ops::Range;

/// The cuts in the shortest run, which are tried one by one.
const RUN: usize = 8;
/// Past this many runs in all, the nodes met so far are forgotten.
const MOST_RUNS: usize = 1 << 21;

/// A stretch of the sorted sample, with all its examples.
struct LineNode {
    /// The least and greatest surplus in each run of cuts, as a binary heap.
    surpluses: Vec<[f64; 2]>,
    best: Option<usize>,
}

#[derive(Default)]
pub struct OneOut {
    classes: usize,
    sorted: SortedSample,
    places: Vec<usize>,
    /// Before each place: the sum of y, and how often y has changed.
    sums: Vec<f64>,
    changes: Vec<u32>,
    nodes: BTreeMap<(usize, usize), LineNode>,
    runs: usize,
}

/// The search for a stretch's best cut, perhaps without one place inside it.
struct CutSearch<'a> {
    x: &'a [f64],
    sums: &'a [f64],
    rows: Range<usize>,
    mean: f64,
    /// The place left out, and how far that takes the mean down.
    missing: Option<(usize, f64)>,
    /// Some cut is known to gain more than this.
    floor: f64,
    to_beat: f64,
    best: Option<usize>,
}

impl CutSearch<'_> {
    fn surplus(&self, cut: usize) -> f64 {
        self.sums[cut] - self.sums[self.rows.start] - (cut - self.rows.start) as f64 * self.mean
    }

    /// What the missing example adds to a cut's surplus, and the product of the sides' sizes.
    fn sides(&self, cut: usize) -> (f64, f64) {
        let (lower, upper) = ((cut - self.rows.start) as f64, (self.rows.end - cut) as f64);
        match self.missing {
            None => (0.0, lower * upper),
            Some((place, fall)) if place < cut => (-fall * upper, (lower - 1.0) * upper),
            Some((_, fall)) => (fall * lower, lower * (upper - 1.0)),
        }
    }

    /// The places on either side of a cut.
    fn beside(&self, cut: usize) -> [usize; 2] {
        let is_missing = |place: usize| usize::from(self.missing.is_some_and(|missing| missing.0 == place));
        [cut - 1 - is_missing(cut - 1), cut + is_missing(cut)]
    }

    fn gain(&self, cut: usize) -> f64 {
        let ((shift, sides), [low, high]) = (self.sides(cut), self.beside(cut));
        if self.x[low] < self.x[high] {
            (self.surplus(cut) + shift) * (self.surplus(cut) + shift) / sides
        } else {
            -1.0
        }
    }

    /// Tries the run of `span` cuts from `first`, from the left, as the plain search does.
    fn try_run(&mut self, surpluses: &[[f64; 2]], run: usize, first: usize, span: usize) {
        let cuts = first..self.rows.end.min(first + span);
        if cuts.is_empty() {
            return;
        }
        if self.missing.is_some_and(|(place, _)| place < cuts.start || place + 1 >= cuts.end) {
            // On one side of the missing place, the shift is linear in the cut and the product concave.
            let [(a, a_sides), (b, b_sides)] = [cuts.start, cuts.end - 1].map(|cut| self.sides(cut));
            let most = (surpluses[run][1] + a.max(b)).max(-surpluses[run][0] - a.min(b));
            if most * most < self.to_beat.max(self.floor) * a_sides.min(b_sides) {
                return;
            }
        }
        if span > RUN {
            self.try_run(surpluses, 2 * run, first, span / 2);
            return self.try_run(surpluses, 2 * run + 1, first + span / 2, span / 2);
        }
        for cut in cuts {
            let gain = self.gain(cut);
            if gain > self.to_beat {
                (self.to_beat, self.best) = (gain * (1.0 + ROUNDING) + ROUNDING * ROUNDING, Some(cut));
            }
        }
    }

    fn run(&mut self, surpluses: &[[f64; 2]]) -> Option<usize> {
        (self.to_beat, self.best) = (-1.0, None);
        self.try_run(surpluses, 1, self.rows.start + 1, RUN * surpluses.len() / 2);
        self.best
    }

    fn node(&mut self) -> LineNode {
        let leaves = (self.rows.len() - 1).div_ceil(RUN).next_power_of_two();
        let mut surpluses = vec![[f64::MAX, f64::MIN]; 2 * leaves];
        let widen = |[least, most]: [f64; 2], [low, high]: [f64; 2]| [least.min(low), most.max(high)];
        for (index, cut) in (self.rows.start + 1..self.rows.end).enumerate() {
            surpluses[leaves + index / RUN] = widen(surpluses[leaves + index / RUN], [self.surplus(cut); 2]);
        }
        (1..leaves).rev().for_each(|run| surpluses[run] = widen(surpluses[2 * run], surpluses[2 * run + 1]));
        LineNode { best: self.run(&surpluses), surpluses }
    }
}

impl OneOut {
    pub fn forget(&mut self) {
        self.places.clear();
    }

    fn prepare(&mut self, sample: &Sample) {
        self.sorted.sort(sample);
        self.places.resize(sample.len(), 0);
        self.sorted.origin.iter().enumerate().for_each(|(place, &row)| self.places[row as usize] = place);
        (self.classes, self.sums, self.changes, self.runs) = (sample.classes, vec![0.0], vec![0], usize::MAX);
        let y = &self.sorted.all.y;
        for place in 0..y.len() {
            self.sums.push(self.sums[place] + y[place]);
            self.changes.push(self.changes[place] + u32::from(y.get(place + 1) != Some(&y[place])));
        }
    }

    pub fn fit(&mut self, sample: &Sample, left_out: u32, depth: usize, steps: &mut Steps) {
        if self.places.is_empty() {
            self.prepare(sample);
        }
        if self.runs > MOST_RUNS {
            (self.nodes, self.runs) = Default::default();
        }
        self.grow(0..sample.len(), self.places[left_out as usize], depth, None, steps);
    }

    /// Appends the leaves of one node, whose left edge is `edge` unless it is the leftmost.
    fn grow(
        &mut self,
        mut rows: Range<usize>,
        place: usize,
        depth: usize,
        edge: Option<f64>,
        steps: &mut Steps,
    ) {
        rows = rows.start + usize::from(rows.start == place)..rows.end - usize::from(rows.end == place + 1);
        let (x, y, inside) = (&self.sorted.all.x, &self.sorted.all.y, rows.contains(&place));
        let is_even = |rows: Range<usize>| self.changes[rows.start] == self.changes[rows.end - 1];
        let is_pure = match inside {
            true => {
                is_even(rows.start..place) && is_even(place + 1..rows.end) && y[rows.start] == y[rows.end - 1]
            }
            false => is_even(rows.clone()),
        };
        let (sum, count) = (self.sums[rows.end] - self.sums[rows.start], rows.len() as f64);
        if depth > 0 && !is_pure {
            let mean = sum / count;
            let mut search = CutSearch {
                x,
                sums: &self.sums,
                rows: rows.clone(),
                mean,
                missing: None,
                floor: 0.0,
                to_beat: 0.0,
                best: None,
            };
            let node = self.nodes.entry((rows.start, rows.end)).or_insert_with(|| {
                self.runs += 1 + rows.len() / RUN;
                search.node()
            });
            let mut best = node.best;
            if inside {
                search.missing = Some((place, (y[place] - mean) / (count - 1.0)));
                search.floor =
                    best.map_or(0.0, |cut| search.gain(cut) * (1.0 - 4.0 * ROUNDING) - ROUNDING * ROUNDING);
                best = search.run(&node.surpluses);
            }
            if let Some(cut) = best {
                let [low, high] = search.beside(cut).map(|place| x[place]);
                self.grow(rows.start..cut, place, depth - 1, edge, steps);
                return self.grow(cut..rows.end, place, depth - 1, Some(threshold_between(low, high)), steps);
            }
        }
        let value = consensus(self.classes, sum - f64::from(inside) * y[place], count - f64::from(inside));
        match edge {
            Some(edge) => steps.step(edge, value),
            None => steps.start(value),
        }
    }
}
