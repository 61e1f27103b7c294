//! Single features that should not be features: they give the target away, or they are not about the row at all.

use super::formula::stepwise;
use super::{Finding, Prediction, order_by, shuffled};
use crate::sample::{Scale, mean};
use crate::table::text::among;
use crate::table::{Column, Kind};
use crate::tally::sort_numbers;

/// A feature gives the target away if rows that are next to each other in it differ in the target by less than
/// this share of what random pairs do: for classes, and for the ranks of numbers.
const GIVEAWAY: [f64; 2] = [0.04, 0.01];
/// The most batches that are looked for along an identifier, and what each must add to twice the log likelihood.
const MOST_BATCHES: usize = 8;
const CLEAR_GAIN: f64 = 14.0;

impl Prediction<'_> {
    /// `truth` is that of these rows.
    pub(super) fn about_feature(&self, at: usize, rows: &[usize], truth: &[f64]) -> Option<Finding> {
        let column = self.column(at);
        if names_folds(column) {
            Some(Finding::Folds(at))
        } else if holds_weights(column) {
            Some(Finding::Weights(at))
        } else if self.gives_away(column, rows, truth) {
            Some(Finding::Giveaway(at))
        } else {
            self.names_rows(column, rows).then_some(Finding::Identifier(at))
        }
    }

    fn gives_away(&self, feature: &Column, rows: &[usize], truth: &[f64]) -> bool {
        let differ = |a: usize, b: usize| match (truth[a] - truth[b]).abs() {
            gap if self.has_classes => f64::from(gap > 0.0),
            gap => (gap - 1.0).max(0.0) * (gap - 1.0).max(0.0),
        };
        let (shuffled, sorted) = (shuffled(rows.len()), order_by(feature, rows));
        let value =
            |at: usize| Some(feature.values[rows[at]]).filter(|value| !value.is_nan()).unwrap_or(f64::MAX);
        let has_order = feature.kind == Kind::Numbers && feature.distinct * 4 > rows.len();
        let pairs = sorted.windows(2).filter(|pair| has_order || value(pair[0]) == value(pair[1]));
        let (count, near) =
            pairs.fold((0.0, 0.0), |(count, sum), pair| (count + 1.0, sum + differ(pair[0], pair[1])));
        let at_random =
            count * shuffled.windows(2).map(|pair| differ(pair[0], pair[1])).sum::<f64>() / rows.len() as f64;
        let boundaries =
            if has_order && self.has_classes { self.column(self.target).distinct as f64 - 1.0 } else { 0.0 };
        let is_enough = count >= 20.0 && 2.0 * count >= rows.len() as f64 && at_random >= 10.0 + boundaries;
        is_enough && near - boundaries <= GIVEAWAY[usize::from(!self.has_classes)] * at_random
    }

    /// An income is also a long whole number that differs from row to row. But two incomes can be the same by chance,
    /// incomes vary by more than half, and a target follows them smoothly, where it jumps from batch to batch.
    fn names_rows(&self, column: &Column, rows: &[usize]) -> bool {
        let (count, (low, high)) = ((self.table.rows - column.missing()) as f64, column.range);
        let is_candidate = column.kind == Kind::Numbers
            && rows.iter().filter(|&&row| !column.values[row].is_nan()).count() >= 50
            && column.distinct as f64 >= 0.9 * count
            && !(column.identifier || column.suggests_times())
            && column.is_whole();
        if !is_candidate {
            return false;
        }
        if column.distinct as f64 == count && count * count / (2.0 * (high - low)) >= 10.0 {
            return true;
        }
        let outcomes = self.outcomes_along(column, rows);
        let size = outcomes.len() as f64;
        let power = |power: usize| {
            (0..outcomes.len()).map(|at| libm::pow(at as f64 / size - 0.5, power as f64)).collect()
        };
        let smooth = stepwise((1..=3).map(power).collect(), outcomes.clone()).1;
        let is_code = low >= 1e4 && high < 1.5 * low && is_uniform(column);
        let jumps =
            |(cuts, left): (usize, f64)| size * libm::log(smooth / left) > CLEAR_GAIN * (cuts + 1) as f64;
        (is_code && -size * libm::log(smooth) > 1.5 * CLEAR_GAIN)
            || (high >= 1e3 && left_by_batches(&outcomes).into_iter().enumerate().any(jumps))
    }
}

fn names_folds(column: &Column) -> bool {
    let words = column.words();
    let is_fold = |word: &String| among("fold folds kfold foldid", word);
    let is_filler = |word: &String| among("cv k test no nr num number id index", word);
    words.iter().any(is_fold) && words.iter().all(|it| is_fold(it) || is_filler(it)) && column.distinct <= 100
}

/// A plain `weight` may be in kilograms. Sample weights are near 1, or take a few values, or vary widely.
fn holds_weights(column: &Column) -> bool {
    let is_weight = |word: &String| among("weight weights wt wgt", word);
    let is_filler = |word: &String| among("sample sampling survey case row class instance obs", word);
    let could_be_physical = || {
        let centre = mean(&column.values.iter().copied().filter(|it| !it.is_nan()).collect::<Vec<_>>());
        centre > 2.5 && column.distinct > 10 && column.deviation < 0.5 * centre
    };
    let is_named = match &column.words()[..] {
        [word] => among("sampleweight fnlwgt", word) || (is_weight(word) && !could_be_physical()),
        [first, second] => is_filler(first) && is_weight(second),
        _ => false,
    };
    is_named && column.kind == Kind::Numbers && column.range.0 >= 0.0
}

/// By the test of Kolmogorov and Smirnov, at 1%.
fn is_uniform(column: &Column) -> bool {
    let mut values: Vec<f64> = column.values.iter().copied().filter(|it| !it.is_nan()).collect();
    sort_numbers(&mut values);
    let (count, (low, high)) = (values.len() as f64, column.range);
    let gap =
        |(rank, value): (usize, &f64)| ((value - low) / (high - low) - (rank as f64 + 0.5) / count).abs();
    values.iter().enumerate().map(gap).all(|gap| gap < 1.63 / count.sqrt())
}

/// The share of the variance that is left after cutting the values into two stretches, then three, and so on.
fn left_by_batches(values: &[f64]) -> Vec<f64> {
    const SHORTEST: usize = 8;
    let (scale, mut sums) = (Scale::of(values), vec![0.0]);
    values.iter().for_each(|&value| sums.push(sums[sums.len() - 1] + scale.standardise(value)));
    let explained =
        |from: usize, to: usize| (sums[to] - sums[from]) * (sums[to] - sums[from]) / (to - from) as f64;
    let (mut edges, mut left) = (vec![0, values.len()], 1.0);
    let cut = |_| {
        let cuts = edges.windows(2).flat_map(|ends| {
            let gain = |at| explained(ends[0], at) + explained(at, ends[1]) - explained(ends[0], ends[1]);
            (ends[0] + SHORTEST..ends[1].saturating_sub(SHORTEST)).map(move |at| (at, gain(at)))
        });
        let (at, gain) = cuts.max_by(|a, b| a.1.total_cmp(&b.1))?;
        edges.insert(edges.partition_point(|&edge| edge < at), at);
        left -= gain / values.len() as f64;
        Some(f64::max(left, f64::EPSILON))
    };
    (1..MOST_BATCHES).map_while(cut).collect()
}
