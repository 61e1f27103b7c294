//! A Cholesky factor that grows by one row at a time, as an active set needs, and reuses its buffer.

use crate::sample::{add_scaled, dot};
use wide::{f64x2, f64x4};

#[derive(Default)]
pub struct Cholesky {
    /// The lower triangle row by row, with the reciprocal of each diagonal entry in its place.
    packed: Vec<f64>,
    size: usize,
}

pub fn row_start(row: usize) -> usize {
    row * (row + 1) / 2
}

impl Cholesky {
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn truncate(&mut self, size: usize) {
        self.size = self.size.min(size);
        self.packed.truncate(row_start(self.size));
    }

    /// Appends a row of the matrix, given up to its diagonal, and returns the squared pivot: the part of
    /// `diagonal` that earlier rows do not explain. A pivot below `floor` is raised to it.
    pub fn push(&mut self, before_diagonal: impl Iterator<Item = f64>, diagonal: f64, floor: f64) -> f64 {
        let start = self.packed.len();
        self.packed.extend(before_diagonal);
        let (earlier, row) = self.packed.split_at_mut(start);
        forward(earlier, row);
        let pivot = diagonal - dot(row, row);
        self.packed.push(1.0 / pivot.max(floor).sqrt());
        self.size += 1;
        pivot
    }

    /// Takes one row and column out of the matrix. Rotations fold that column of the factor into the later ones.
    pub fn remove(&mut self, gone: usize) {
        let mut rotations: Vec<(f64, f64)> = Vec::with_capacity(self.size - gone);
        for row in gone + 1..self.size {
            let (from, to) = (row_start(row), row_start(row - 1));
            let mut extra = self.packed[from + gone];
            self.packed.copy_within(from..from + gone, to);
            for (column, &(cos, sin)) in (gone..).zip(&rotations) {
                let entry = self.packed[from + column + 1];
                (self.packed[to + column], extra) = (cos * entry + sin * extra, cos * extra - sin * entry);
            }
            let diagonal = 1.0 / self.packed[from + row];
            let reciprocal = 1.0 / (diagonal * diagonal + extra * extra).sqrt();
            self.packed[to + row - 1] = reciprocal;
            rotations.push((diagonal * reciprocal, extra * reciprocal));
        }
        self.truncate(self.size - 1);
    }

    /// Replaces b with the solution of Lx = b, for as many rows as it has.
    pub fn solve_lower(&self, b: &mut [f64]) {
        forward(&self.packed, b);
    }

    /// The same for four right sides, one in each lane.
    pub fn solve_lower_four(&self, b: &mut [f64x4]) {
        for i in 0..b.len() {
            let row = &self.packed[row_start(i)..=row_start(i) + i];
            b[i] =
                b[..i].iter().zip(row).fold(b[i], |rest, (&solved, &entry)| rest - solved * entry) * row[i];
        }
    }

    /// Entry (i, i) of (LLᵀ)⁻¹: the squared length of column i of L⁻¹, which is zero above its diagonal.
    pub fn inverse_diagonal(&self, i: usize, column: &mut Vec<f64>) -> f64 {
        column.clear();
        for j in i..self.size {
            let row = &self.packed[row_start(j) + i..=row_start(j) + j];
            column.push((f64::from(j == i) - dot(column, row)) * row[j - i]);
        }
        dot(column, column)
    }

    /// Replaces b with the solution of LLᵀx = b.
    pub fn solve(&self, b: &mut [f64]) {
        forward(&self.packed, b);
        for i in (0..b.len()).rev() {
            let row = &self.packed[row_start(i)..=row_start(i) + i];
            b[i] *= row[i];
            let (above, solved) = b.split_at_mut(i);
            add_scaled(above, -solved[0], row);
        }
    }
}

/// Two rows at a time. A processor stalls if it reads as a pair what it has just written singly.
#[inline(always)]
fn forward(mut packed: &[f64], b: &mut [f64]) {
    let (pairs, last) = b.as_chunks_mut::<2>();
    for pair in 0..pairs.len() {
        let i = 2 * pair;
        let (upper, lower);
        (upper, packed) = packed.split_at(i + 1);
        (lower, packed) = packed.split_at(i + 2);
        let (mut above, mut below) = (f64x2::ZERO, f64x2::ZERO);
        for ((&solved, &up), &low) in pairs[..pair].iter().zip(upper.as_chunks().0).zip(lower.as_chunks().0) {
            above += f64x2::from_array(up) * f64x2::from_array(solved);
            below += f64x2::from_array(low) * f64x2::from_array(solved);
        }
        let (above, below) = (above.to_array(), below.to_array());
        let first = pairs[pair][0] - (above[0] + above[1]);
        let second = pairs[pair][1] - (below[0] + below[1] + lower[i] * (first * upper[i]));
        pairs[pair] =
            (f64x2::from_array([first, second]) * f64x2::from_array([upper[i], lower[i + 1]])).to_array();
    }
    if let [last] = last {
        let solved = pairs.as_flattened();
        *last = (*last - dot(solved, packed)) * packed[solved.len()];
    }
}
