//! Nearest neighbours in the standardised features. Rows tied at the last distance share its votes.

use super::predictor::{Drawn, Predictor, Shortcut, decide, loss, vote};
use super::{Extent, on_table};
use crate::learner::{Folds, Learner, Sizes, knn};
use crate::problem::Problem;
use crate::scenario::Reader;
use crate::table::Population;

/// Up to this size, each row's nearest rows in the whole table are worth listing once for all fits.
const MOST_RANKED_ROWS: usize = 1200;
const RANKED: usize = 96;

pub fn read(reader: &mut Reader, problem: &dyn Problem, sizes: Sizes) -> Box<dyn Learner> {
    on_table(Neighbours { t: knn::read_neighbours(reader, sizes), nearest: Vec::new() }, problem)
}

/// A distance in the high half and a row in the low half, so that sorting needs no comparator.
type Neighbour = u64;

fn row_of(neighbour: Neighbour) -> usize {
    neighbour as u32 as usize
}

/// The `wanted` of `rows` that are nearest to x, in order, and any that tie with the last.
fn search(population: &Population, x: &[f64], rows: &[u32], wanted: usize, nearest: &mut Vec<Neighbour>) {
    nearest.clear();
    nearest.extend(rows.iter().map(|&row| {
        let squared: f64 = population.row(row as usize).iter().zip(x).map(|(a, b)| (a - b) * (a - b)).sum();
        // Single precision lets distances tie that differ only by the rounding of standardisation.
        u64::from((squared as f32).to_bits()) << 32 | u64::from(row)
    }));
    if nearest.len() > wanted {
        let last = *nearest.select_nth_unstable(wanted - 1).1;
        nearest.retain(|neighbour| neighbour >> 32 <= last >> 32);
    }
    nearest.sort_unstable();
}

/// A row's nearest rows in the whole table, if the table is small enough to list them.
fn ranked(population: &Population, row: usize) -> &[Neighbour] {
    let rank = || {
        let (all, mut nearest): (Vec<u32>, _) = ((0..population.rows as u32).collect(), Vec::new());
        let listed = if population.rows <= MOST_RANKED_ROWS { population.rows } else { 0 };
        let list = |row: usize| {
            search(population, population.row(row), &all, RANKED, &mut nearest);
            nearest.clone()
        };
        (0..listed).map(list).collect()
    };
    population.neighbours.get_or_init(rank).get(row).map_or(&[], Vec::as_slice)
}

struct Neighbours {
    t: usize,
    nearest: Vec<Neighbour>,
}

/// Shares `t` votes among the first of `nearest`, where a row has `copies`. Gives how many of the list that
/// took, or None if it is too short.
fn poll(
    population: &Population,
    t: usize,
    nearest: &[Neighbour],
    copies: impl Fn(usize) -> usize,
    prediction: &mut [f64],
) -> Option<usize> {
    prediction.fill(0.0);
    let (mut left, mut taken) = (t, 0);
    for tied in nearest.chunk_by(|a, b| a >> 32 == b >> 32) {
        taken += tied.len();
        let voters: usize = tied.iter().map(|&neighbour| copies(row_of(neighbour))).sum();
        if voters == 0 {
            continue;
        }
        let share = if voters > left { left as f64 / voters as f64 } else { 1.0 };
        for row in tied.iter().map(|&neighbour| row_of(neighbour)) {
            vote(population, row, share * copies(row) as f64, prediction);
        }
        left = left.saturating_sub(voters);
        if left == 0 {
            decide(population, t as f64, prediction);
            return Some(taken);
        }
    }
    None
}

impl Neighbours {
    /// Polls a row's listed neighbours, or else searches the drawn rows, which no fold of `spare` can exhaust.
    fn poll_row<'a>(
        &'a mut self,
        (population, drawn, row): (&'a Population, &Drawn, usize),
        spare: usize,
        copies: impl Fn(usize) -> usize,
        prediction: &mut [f64],
    ) -> &'a [Neighbour] {
        let listed = ranked(population, row);
        if let Some(taken) = poll(population, self.t, listed, &copies, prediction) {
            return &listed[..taken];
        }
        if self.nearest.is_empty() {
            search(population, population.row(row), &drawn.rows, self.t + spare, &mut self.nearest);
        }
        let taken = poll(population, self.t, &self.nearest, copies, prediction);
        &self.nearest[..taken.expect("t is at most the training size")]
    }
}

impl Predictor for Neighbours {
    fn fit(&mut self, _: &Population, _: &Drawn) {}

    fn predict(&mut self, population: &Population, drawn: &Drawn, x: &[f64], prediction: &mut [f64]) {
        search(population, x, &drawn.rows, self.t, &mut self.nearest);
        poll(population, self.t, &self.nearest, |row| drawn.counts[row] as usize, prediction);
    }

    fn predict_row(&mut self, population: &Population, drawn: &Drawn, row: usize, prediction: &mut [f64]) {
        self.nearest.clear();
        self.poll_row((population, drawn, row), 0, |row| drawn.counts[row] as usize, prediction);
    }

    fn cost(&self, extent: Extent, size: f64) -> f64 {
        let (t, distinct) = (self.t as f64, size.min(extent.rows));
        let reach = t * extent.rows / size + 1.0;
        let listed = extent.rows <= MOST_RANKED_ROWS as f64 && 2.0 * reach < RANKED as f64;
        extent.rows
            * (30.0
                + 10.0 * t.min(distinct)
                + if listed { 5.0 * reach } else { distinct * (6.0 + extent.dim) })
    }

    fn shortcut(&mut self) -> Option<&mut dyn Shortcut> {
        Some(self)
    }

    fn fits_per_trial(&self, sizes: Sizes) -> f64 {
        1.0 + sizes.k.min(self.t) as f64
    }
}

/// A row's prediction changes only for the few folds that hold one of its voters.
impl Shortcut for Neighbours {
    fn cross_validate(
        &mut self,
        population: &Population,
        drawn: &Drawn,
        examples: &[f64],
        folds: &mut Folds,
    ) {
        let sizes = folds.sizes;
        // The examples in order of their rows, and where each row's start.
        let mut starts = vec![0; population.rows + 1];
        (0..population.rows).for_each(|row| starts[row + 1] = starts[row] + drawn.counts[row] as usize);
        let (mut by_row, mut next) = (vec![0; examples.len()], starts.clone());
        for (example, &row) in examples.iter().enumerate() {
            by_row[next[row as usize]] = example;
            next[row as usize] += 1;
        }
        let copies = |row: usize| &by_row[starts[row]..starts[row + 1]];
        let copies_in = |row: usize, fold: usize| {
            let before = |end: usize| copies(row).partition_point(|&example| example < end);
            &copies(row)[before(fold * sizes.n)..before((fold + 1) * sizes.n)]
        };

        let (mut prediction, mut touched) = (vec![0.0; population.classes.max(1)], Vec::new());
        let (mut total, mut changes, mut last_seen) = (0.0, vec![0.0; sizes.k], vec![usize::MAX; sizes.k]);
        for row in 0..population.rows {
            self.nearest.clear();
            let place = (population, drawn, row);
            let voters = self.poll_row(place, sizes.n, |row| drawn.counts[row] as usize, &mut prediction);
            let with_all = loss(population, row, &prediction);
            total += with_all;
            for fold in
                voters.iter().flat_map(|&voter| copies(row_of(voter))).map(|example| example / sizes.n)
            {
                if std::mem::replace(&mut last_seen[fold], row) != row {
                    touched.push(fold);
                }
            }
            for fold in touched.drain(..) {
                let left = |row: usize| match drawn.counts[row] {
                    0 => 0,
                    count => count as usize - copies_in(row, fold).len(),
                };
                self.poll_row(place, sizes.n, left, &mut prediction);
                let without = loss(population, row, &prediction);
                changes[fold] += without - with_all;
                // A drawn row is its own nearest neighbour, so every example's loss is written here.
                copies_in(row, fold).iter().for_each(|&example| folds.losses[example] = without);
            }
        }
        folds.refit_error_rate = total / population.rows as f64;
        for (fold, change) in changes.into_iter().enumerate() {
            folds.close(fold, (total + change) / population.rows as f64);
        }
    }
}
