//! Rows that were copied from other rows, or made from them.

use super::{Prediction, chance_of_a_match, repeats_among, thinned};
use crate::sample::dot;
use crate::table::{Column, Kind};
use crate::tally::order_of;

/// So many rows of each class are tested, against so many neighbours, in up to so many columns.
const TESTED_ROWS: usize = 60;
const NEIGHBOURS: usize = 12;
const MOST_COLUMNS: usize = 10;
const MOST_CLASSES: usize = 10;

impl Prediction<'_> {
    /// Columns with few values repeat by chance, so copies must be far commoner than that.
    pub(super) fn duplicates(&self, rows: &[usize]) -> Option<usize> {
        let used = self.features.iter().chain([&self.target]).map(|&at| self.column(at));
        let mut used: Vec<&Column> = used.filter(|column| !column.identifier).collect();
        let count = repeats_among(&used, rows);
        if count < 2 || (count < 5 && count * 50 < rows.len()) {
            return None;
        }
        let chances: Vec<f64> = used.iter().map(|column| chance_of_a_match(column)).collect();
        let by_chance = chances.iter().product::<f64>() * (rows.len() as f64 * rows.len() as f64) / 2.0;
        // Correlated columns match more often than that, but then so do rows that differ in just one.
        let most_varied = order_of(chances.iter().copied()).next()?;
        used.remove(most_varied);
        let near_copies = repeats_among(&used, rows) as f64;
        let chance = chances[most_varied];
        let least_share = (10.0 * chance).max(0.25).min((1.0 + chance) / 2.0);
        (count as f64 > 8.0 * by_chance && count as f64 > near_copies * least_share).then_some(count)
    }

    /// The class in which many rows lie on a straight line between two others, as those that SMOTE makes do.
    /// Columns that depend on each other put rows on lines too, but they do so in every class.
    pub(super) fn interpolated_class(&self, rows: &[usize]) -> Option<usize> {
        let is_continuous = |it: &&Column| {
            it.kind == Kind::Numbers && it.missing() == 0 && it.distinct * 4 > rows.len().min(400)
        };
        let columns = self.features.iter().map(|&at| self.column(at)).filter(is_continuous);
        let (columns, target) = (Vec::from_iter(columns.take(MOST_COLUMNS)), self.column(self.target));
        if !self.has_classes || columns.len() < 2 || target.distinct > MOST_CLASSES {
            return None;
        }
        let codes = target.class_codes();
        let share = |class: usize| {
            let own = rows.iter().filter(|&&row| codes[row] == class as f64);
            let cells: Vec<f64> =
                own.flat_map(|&row| columns.iter().map(move |it| it.values[row] / it.deviation)).collect();
            let tested = thinned(&Vec::from_iter(0..cells.len() / columns.len()), TESTED_ROWS);
            let between = tested.iter().filter(|&&row| lies_between(&cells, columns.len(), row)).count();
            (2 * tested.len() >= TESTED_ROWS).then(|| (class, between as f64 / tested.len() as f64))
        };
        let shares: Vec<(usize, f64)> = (0..target.distinct).filter_map(share).collect();
        let (class, most) = shares.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (most >= 0.2 && shares.iter().any(|other| 6.0 * other.1 < most)).then_some(class)
    }
}

/// Whether two of a row's neighbours lie in opposite directions from it.
fn lies_between(cells: &[f64], width: usize, row: usize) -> bool {
    // In radians. It allows for rounding, as far as chance seldom gives such an angle in this many dimensions.
    let angle = [0.0005, 0.02, 0.05][width.min(4) - 2];
    let own = &cells[row * width..][..width];
    let distance = |other: &[f64]| other.iter().zip(own).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
    let mut others: Vec<(f64, &[f64])> =
        cells.chunks(width).map(|other| (distance(other), other)).filter(|other| other.0 > 0.0).collect();
    if others.len() > NEIGHBOURS {
        others.select_nth_unstable_by(NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
    }
    let direction = |(square, other): &(f64, &[f64])| -> Vec<f64> {
        other.iter().zip(own).map(|(a, b)| (a - b) / square.sqrt()).collect()
    };
    let directions: Vec<Vec<f64>> = others.iter().take(NEIGHBOURS).map(direction).collect();
    directions.iter().any(|a| directions.iter().any(|b| dot(a, b) < 0.5 * angle * angle - 1.0))
}
