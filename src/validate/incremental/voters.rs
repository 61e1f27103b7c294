//! Nearest neighbours on a table: a row's prediction changes only for the few folds that hold one of its voters.

use super::Incremental;
use crate::learner::Learner;
use crate::learner::cost::{BRANCH, CALL, PRODUCT};
use crate::learner::knn::index::{Index, Neighbour, row_of};
use crate::learner::knn::search::{Search, poll};
use crate::metric::Loss;
use crate::problem::table::{Population, Rows};
use crate::problem::{Problem, TrueError};
use crate::resample::Splits;
use crate::sample::{Matrix, Sample};
use crate::validate::Folds;
use std::cell::RefCell;
use std::sync::{Arc, Weak};

/// Up to this size, each row's nearest rows in the whole table are worth listing once for all trials.
const MOST_RANKED_ROWS: usize = 1200;
const RANKED: usize = 64;

thread_local! {
    /// Those lists for the last table. They outlive the job that made them.
    static RANKING: RefCell<(Weak<Population>, Vec<Vec<Neighbour>>)> = RefCell::default();
}

pub fn pick(learner: &dyn Learner, loss: Loss) -> Option<Box<dyn Incremental>> {
    let (index, fold_of, copies) = Default::default();
    Some(Box::new(Voters { t: learner.as_kind::<Search>()?.t, loss, index, fold_of, copies }))
}

struct Voters {
    t: usize,
    loss: Loss,
    index: Index,
    fold_of: Vec<u32>,
    /// For each row of the table, the examples that are copies of it.
    copies: Vec<Vec<usize>>,
}

fn rank(table: &Sample) -> Vec<Vec<Neighbour>> {
    let (mut index, mut lists) = (Index::default(), Vec::new());
    if table.len() <= MOST_RANKED_ROWS {
        index.fill(table.inputs(), 0..table.len() as u32);
        index.search(table.inputs(), RANKED, &mut |nearest| lists.push(nearest.to_vec()));
    }
    lists
}

/// Sums of one hypothesis's losses: over all rows, over the undrawn ones, and of the squares of those.
#[derive(Clone, Copy, Default)]
struct VoteSums {
    all: f64,
    undrawn: f64,
    squares: f64,
}

impl VoteSums {
    /// Puts `loss` in the place of `former` for one row. `is_undrawn` is 0 or 1.
    fn replace(&mut self, former: f64, loss: f64, is_undrawn: f64) {
        self.all += loss - former;
        self.undrawn += is_undrawn * (loss - former);
        self.squares += is_undrawn * (loss - former) * (loss + former);
    }

    fn plus(self, other: Self) -> Self {
        Self {
            all: self.all + other.all,
            undrawn: self.undrawn + other.undrawn,
            squares: self.squares + other.squares,
        }
    }

    fn true_error(self, rows: &Rows, undrawn_rows: f64) -> TrueError {
        let unseen = self.undrawn / undrawn_rows;
        if rows.with_replacement {
            return TrueError { unseen, ..TrueError::exactly(self.all / rows.selection.rows as f64) };
        }
        let spread = (self.squares - self.undrawn * unseen).max(0.0) / (undrawn_rows - 1.0).max(1.0);
        TrueError { variance: spread / undrawn_rows, ..TrueError::exactly(unseen) }
    }
}

impl Voters {
    fn mend(&self, rows: &Rows, ranking: &[Vec<Neighbour>], splits: &Splits, folds: &mut Folds) {
        let table = &rows.population().examples;
        let (mut prediction, mut touched, mut searched) =
            (vec![0.0; table.outputs()], Vec::new(), Vec::new());
        let (mut last_seen, mut unseen_rows) = (vec![usize::MAX; splits.len()], 0.0);
        // Sums over rows: of the whole sample's fit, and of what each fold changes.
        let (mut totals, mut changes) = (VoteSums::default(), vec![VoteSums::default(); splits.len()]);
        // The same of each row's mean loss over the folds.
        let mut means = VoteSums::default();
        for row in 0..table.len() {
            let mut nearest = ranking.get(row).map_or(&[][..], Vec::as_slice);
            let is_unseen = f64::from(self.copies[row].is_empty());
            // Where a list is too short, the drawn rows are searched, further each time.
            let mut loss_with = |copies: &dyn Fn(usize) -> usize, touched: Option<&mut Vec<u32>>| {
                let mut wanted = 2 * self.t + 2;
                let taken = loop {
                    let list = if searched.is_empty() { nearest } else { &searched[..] };
                    if let Some(taken) = poll(table, self.t, list, copies, &mut prediction) {
                        break &list[..taken];
                    }
                    (nearest, wanted) = (&[], wanted.max(2 * searched.len()));
                    let x = Matrix { cells: table.input(row), width: table.width };
                    self.index.search(x, wanted, &mut |found| found.clone_into(&mut searched));
                };
                if let Some(touched) = touched {
                    let folds = taken
                        .iter()
                        .flat_map(|&voter| &self.copies[row_of(voter)])
                        .map(|&copy| self.fold_of[copy]);
                    touched.extend(
                        folds.filter(|&fold| std::mem::replace(&mut last_seen[fold as usize], row) != row),
                    );
                }
                self.loss.of_any(&prediction, table.y[row])
            };
            let with_all = loss_with(&|row| self.copies[row].len(), Some(&mut touched));
            totals.replace(0.0, with_all, is_unseen);
            let mut mean = with_all;
            unseen_rows += is_unseen;
            for fold in touched.drain(..) {
                let left =
                    |row: usize| self.copies[row].iter().filter(|&&copy| self.fold_of[copy] != fold).count();
                let without = loss_with(&left, None);
                changes[fold as usize].replace(with_all, without, is_unseen);
                mean += (without - with_all) / splits.len() as f64;
                // A drawn row is its own nearest neighbour, so every example's loss is written here.
                self.copies[row]
                    .iter()
                    .filter(|&&copy| self.fold_of[copy] == fold)
                    .for_each(|&copy| folds.losses[copy] = without);
            }
            means.replace(0.0, mean, is_unseen);
            searched.clear();
        }
        folds.truths.extend(changes.iter().map(|&change| totals.plus(change).true_error(rows, unseen_rows)));
        folds.refit = totals.true_error(rows, unseen_rows);
        folds.mean_truth_variance = means.true_error(rows, unseen_rows).variance;
    }
}

impl Incremental for Voters {
    fn cross_validate(
        &mut self,
        problem: &dyn Problem,
        sample: &Sample,
        splits: &Splits,
        folds: &mut Folds,
    ) -> bool {
        let rows = problem
            .as_kind::<Rows>()
            .filter(|_| sample.groups.is_empty() && splits.partition(&mut self.fold_of));
        let Some(rows) = rows else { return false };
        let population = rows.population();
        let table = &population.examples;
        self.copies.resize_with(table.len(), Vec::new);
        self.copies.iter_mut().for_each(Vec::clear);
        sample.origin.iter().enumerate().for_each(|(example, &row)| self.copies[row as usize].push(example));
        self.index.fill(
            table.inputs(),
            (0..table.len() as u32).filter(|&row| !self.copies[row as usize].is_empty()),
        );
        folds.start(sample.len());
        RANKING.with_borrow_mut(|ranking| {
            if ranking.0.as_ptr() != Arc::as_ptr(population) {
                *ranking = (Arc::downgrade(population), rank(table));
            }
            self.mend(rows, &ranking.1, splits, folds);
        });
        folds.score_losses(splits);
        true
    }

    fn cost(&self, problem: &dyn Problem, examples: f64, k: f64) -> f64 {
        let (t, rows) = (self.t as f64, problem.rows().unwrap_or(0) as f64);
        let reach = t * rows / examples + 1.0;
        let is_listed = rows <= MOST_RANKED_ROWS as f64 && 2.0 * reach < RANKED as f64;
        let searching = if is_listed {
            0.0
        } else {
            10.0 * CALL + examples.min(rows) * 2.0 * PRODUCT * (1 + problem.width()) as f64
        };
        rows * (searching + (1.0 + k.min(t)) * (CALL + BRANCH * (t + reach.min(RANKED as f64))))
    }
}
