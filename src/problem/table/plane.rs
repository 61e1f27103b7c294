//! The two axes on which a table is drawn, and the slice of its feature space that they stand for.

use super::{Population, Rows, boundary};
use crate::problem::{Hypothesis, Stage, traced};
use crate::sample::{Matrix, Sample, Scale};

const CURVE_POINTS: usize = 241;

pub struct Plane {
    /// The feature along x.
    across: usize,
    /// The feature along y, for classes with more than one feature. Otherwise y is the target.
    up: Option<usize>,
    /// Each feature's least-squares fit on the shown ones, which is its value on the slice.
    slopes: Vec<[f64; 2]>,
    /// The inputs that stand for text values are not standardised until here.
    scales: Vec<Scale>,
    ranges: [(f64, f64); 2],
}

/// The mean square of what a linear fit on the target, or the class means, explain of a variable.
fn explained(examples: &Sample, value: impl Fn(usize) -> f64) -> f64 {
    let mut groups = vec![(0.0, 0.0); examples.outputs()];
    for (row, &y) in examples.y.iter().enumerate() {
        let (group, weight) = if examples.classes == 0 { (0, y) } else { (y as usize, 1.0) };
        groups[group] = (groups[group].0 + weight * value(row), groups[group].1 + weight * weight);
    }
    groups.iter().filter(|group| group.1 > 0.0).map(|(sum, weight)| sum * sum / weight).sum()
}

fn best(candidates: impl Iterator<Item = usize>, merit: impl Fn(usize) -> f64) -> Option<usize> {
    candidates.map(|at| (merit(at), at)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

impl Plane {
    /// Shows the feature that says most about the target, and for classes the one that adds most to it.
    pub fn new(population: &Population) -> Plane {
        let (examples, features) = (&population.examples, 0..population.examples.width);
        let scales: Vec<Scale> =
            features.clone().map(|at| Scale::of(&examples.inputs().column(at).collect::<Vec<_>>())).collect();
        let value = |row: usize, feature: usize| scales[feature].standardise(examples.input(row)[feature]);
        // Numbers make better axes than 0 and 1 do.
        let is_number = |at: &usize| examples.inputs().column(*at).any(|value| value != 0.0 && value != 1.0);
        let shown = |at: &usize| is_number(at) || features.clone().filter(is_number).nth(1).is_none();
        let correlation = |a: usize, b: usize| {
            (0..population.examples.len()).map(|row| value(row, a) * value(row, b)).sum::<f64>()
                / population.examples.len() as f64
        };
        let first =
            best(features.clone().filter(shown), |at| explained(examples, |row| value(row, at))).unwrap_or(0);
        let second =
            best(features.clone().filter(shown).filter(|&at| at != first && examples.classes > 0), |at| {
                let shared = correlation(first, at);
                explained(examples, |row| value(row, at) - shared * value(row, first))
                    / (1.001 - shared * shared)
            });
        let (across, up) = match second {
            Some(second) if population.sources[second].0 < population.sources[first].0 => {
                (second, Some(first))
            }
            _ => (first, second),
        };
        let shared = up.map_or(0.0, |up| correlation(across, up).clamp(-0.999, 0.999));
        let slopes = features.map(|at| {
            let (a, b) = (correlation(at, across), up.map_or(0.0, |up| correlation(at, up)));
            match at {
                _ if at == across => [1.0, 0.0],
                _ if Some(at) == up => [0.0, 1.0],
                _ => [a - shared * b, b - shared * a].map(|part| part / (1.0 - shared * shared)),
            }
        });
        let mut plane = Plane { across, up, slopes: slopes.collect(), scales, ranges: Default::default() };
        plane.ranges = [0, 1].map(|axis| {
            let places = (0..population.examples.len()).map(|row| plane.place(population, row)[axis]);
            let (low, high) =
                places.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
            let margin = if high > low { 0.06 * (high - low) } else { 1.0 };
            (low - margin, high + margin)
        });
        plane
    }

    pub fn place(&self, population: &Population, row: usize) -> [f64; 2] {
        let restored =
            |feature: usize| population.sources[feature].1.restore(population.examples.input(row)[feature]);
        [restored(self.across), self.up.map_or(population.examples.y[row], restored)]
    }

    pub fn nearest_row(&self, population: &Population, to: [f64; 2]) -> usize {
        let closeness = |row: usize| {
            let place = self.place(population, row);
            let [x, y] = [0, 1].map(|axis| (place[axis] - to[axis]) / self.span(axis));
            -(x * x + y * y)
        };
        best(0..population.examples.len(), closeness).unwrap_or(0)
    }

    /// A fit on this slice: its curve, or the boundaries between its classes.
    pub fn sketch(&self, population: &Population, hypothesis: &Hypothesis) -> Vec<[f64; 2]> {
        let predict = |places: &[[f64; 2]]| -> Vec<f64> {
            let standardised = |feature: usize, value: f64| {
                self.scales[feature].standardise(population.sources[feature].1.standardise(value))
            };
            let mut cells = Vec::new();
            for at in places {
                let shown =
                    [standardised(self.across, at[0]), self.up.map_or(0.0, |up| standardised(up, at[1]))];
                let inputs = self.slopes.iter().zip(&self.scales);
                cells.extend(
                    inputs.map(|(slope, scale)| scale.restore(slope[0] * shown[0] + slope[1] * shown[1])),
                );
            }
            let predictions = hypothesis.predictions(Matrix { cells: &cells, width: self.slopes.len() });
            let value = |prediction: &[f64]| {
                let likeliest = best(0..population.examples.classes, |class| prediction[class]);
                likeliest.map_or(prediction[0], |class| class as f64)
            };
            predictions.chunks_exact(population.examples.outputs()).map(value).collect()
        };
        if population.examples.classes == 0 {
            let places = traced(self.ranges[0], CURVE_POINTS, |_| 0.0);
            return places.iter().zip(predict(&places)).map(|(at, value)| [at[0], value]).collect();
        }
        let stretched = |at: &[f64; 2]| [0, 1].map(|axis| self.ranges[axis].0 + at[axis] * self.span(axis));
        boundary::trace(&|places| predict(&Vec::from_iter(places.iter().map(stretched))))
            .iter()
            .map(stretched)
            .collect()
    }

    fn span(&self, axis: usize) -> f64 {
        self.ranges[axis].1 - self.ranges[axis].0
    }

    pub fn stage(&self, rows: &Rows) -> Stage {
        let name = |feature: usize| rows.table.columns[rows.population().sources[feature].0].name.clone();
        let units = if rows.needs.standardised_target { ", standardised" } else { "" };
        Stage {
            x_label: name(self.across),
            y_label: self.up.map_or_else(|| format!("{}{units}", rows.target().name), name),
            x_range: self.ranges[0],
            y_range: self.ranges[1],
            truth: Vec::new(),
        }
    }
}
