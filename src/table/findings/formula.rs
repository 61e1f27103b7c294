//! A few columns from which the target can be computed, such as the parts of a total.

use super::{Finding, Prediction, thinned};
use crate::sample::{Scale, add_scaled, dot};
use crate::table::Kind;

/// A formula leaves less than this share of the target's variance, which allows for rounding.
const EXACT: f64 = 1e-4;
const MOST_TERMS: usize = 4;
/// The search may take wrong columns before the right ones.
const STEPS: usize = 8;
const ROWS: std::ops::Range<usize> = 20..1000;

impl Prediction<'_> {
    /// A weighted sum of the columns or else of their logarithms, which finds products and ratios.
    pub(super) fn formula(&self, rows: &[usize]) -> Option<Finding> {
        let (rows, target) = (thinned(rows, ROWS.end), self.column(self.target));
        let search = |is_logarithmic: bool| {
            let suits = |&at: &usize| {
                self.column(at).kind == Kind::Numbers && (!is_logarithmic || self.column(at).range.0 > 0.0)
            };
            let scaled = |value: f64| if is_logarithmic { libm::log(value) } else { value };
            let values = |at: usize, rows: &[usize]| -> Vec<f64> {
                rows.iter().map(|&row| scaled(self.column(at).values[row])).collect()
            };
            let fit = |columns: &[usize], rows: &[usize]| {
                stepwise(columns.iter().map(|&at| values(at, rows)).collect(), values(self.target, rows))
            };
            Some(self.target).filter(suits)?;
            let candidates: Vec<usize> = self.features.iter().copied().filter(suits).collect();
            let mut columns: Vec<usize> =
                fit(&candidates, &rows).0.iter().map(|&at| candidates[at]).collect();
            let is_whole = |row: &usize| columns.iter().all(|&at| !self.column(at).values[*row].is_nan());
            let rows: Vec<usize> = rows.iter().copied().filter(is_whole).collect();
            if rows.len() < ROWS.start || fit(&columns, &rows).1 > EXACT {
                return None;
            }
            for place in (0..columns.len()).rev() {
                let fewer = [&columns[..place], &columns[place + 1..]].concat();
                if fit(&fewer, &rows).1 <= EXACT {
                    columns = fewer;
                }
            }
            crate::tally::sort_by_number(&mut columns, |&at| at as f64);
            let gap = |&row: &usize| {
                columns.iter().fold(target.values[row], |gap, &at| gap - self.column(at).values[row]).abs()
            };
            let is_sum = rows.iter().all(|row| gap(row) < 0.05 * target.deviation);
            (2..=MOST_TERMS).contains(&columns.len()).then_some(Finding::Formula { columns, is_sum })
        };
        search(false).or_else(|| search(true))
    }
}

/// Forward stepwise regression: the columns that it takes, and the share of the target's variance that they leave.
/// A gap counts as its column's mean.
pub(super) fn stepwise(mut columns: Vec<Vec<f64>>, mut target: Vec<f64>) -> (Vec<usize>, f64) {
    for column in columns.iter_mut().chain([&mut target]) {
        let present: Vec<f64> = column.iter().copied().filter(|it| !it.is_nan()).collect();
        let scale = if present.is_empty() { Scale::UNIT } else { Scale::of(&present) };
        column.iter_mut().for_each(|it| *it = if it.is_nan() { 0.0 } else { scale.standardise(*it) });
    }
    let (total, mut taken) = (dot(&target, &target), Vec::new());
    while taken.len() < STEPS && dot(&target, &target) > EXACT * total {
        let gain =
            |column: &Vec<f64>| dot(column, &target).abs() / (dot(column, column) + 1e-9 * total).sqrt();
        let gains = columns.iter().map(gain).enumerate().filter(|it| !taken.contains(&it.0));
        let Some((best, _)) = gains.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let column = columns[best].clone();
        let size = dot(&column, &column) + 1e-9 * total;
        for other in columns.iter_mut().chain([&mut target]) {
            let weight = dot(other, &column) / size;
            add_scaled(other, -weight, &column);
        }
        taken.push(best);
    }
    (taken, if total > 0.0 { dot(&target, &target) / total } else { 1.0 })
}
