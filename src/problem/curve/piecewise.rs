//! A function on [−1, 1] as polynomial pieces that match it to about eleven digits. They are quick to evaluate,
//! whatever the function, and they can be integrated exactly.

use super::legendre::{self, RECURRENCE};
use std::array::from_fn;

const TERMS: usize = 12;
const MOST_PIECES: usize = 2048;
/// A piece may be off by this share of the function's scale.
const TOLERANCE: f64 = 1e-11;
/// It may be off by more, as beside the cusp of √|x|, if it is so narrow that the area between them is below this.
const NEGLIGIBLE_AREA: f64 = 1e-14;
/// Each piece is checked on the points of a grid with this many steps.
pub const GRID_STEPS: usize = 512;
const BUCKETS: usize = 128;

#[derive(Debug)]
struct Piece {
    end: f64,
    middle: f64,
    half_width: f64,
    stretch: f64,
    /// Of 1, t, t², …, where t = (x − middle)·stretch runs from −1 to 1.
    coefficients: [f64; TERMS],
    /// The same for the integral from −1 to x, without its constant term, and divided by t.
    integrated: [f64; TERMS],
    integral_to_middle: f64,
}

#[inline]
fn polynomial(c: &[f64; TERMS], t: f64) -> f64 {
    let square = t * t;
    let four = |i: usize| c[i] + c[i + 1] * t + square * (c[i + 2] + c[i + 3] * t);
    four(0) + square * square * (four(4) + square * square * four(8))
}

impl Piece {
    #[inline]
    fn at(&self, x: f64) -> f64 {
        polynomial(&self.coefficients, (x - self.middle) * self.stretch)
    }

    #[inline]
    fn integral_from_middle(&self, x: f64) -> f64 {
        let t = (x - self.middle) * self.stretch;
        t * polynomial(&self.integrated, t)
    }
}

#[derive(Debug)]
pub struct Piecewise {
    pieces: Vec<Piece>,
    /// For each of some equal parts of the interval, the first piece that reaches into it.
    first_in: [u16; BUCKETS],
}

pub fn grid_point(index: usize) -> f64 {
    2.0 * index as f64 / GRID_STEPS as f64 - 1.0
}

impl Piecewise {
    /// Pieces end at each of `edges`, which rise from −1 to 1, and are halved until they fit. None if that takes
    /// too many.
    #[inline(never)]
    pub fn of(function: &mut dyn FnMut(f64) -> f64, edges: &[f64], scale: f64) -> Option<Self> {
        let grid: Vec<(f64, f64)> = (0..=GRID_STEPS).map(grid_point).map(|x| (x, function(x))).collect();
        let rule: Vec<_> = legendre::gauss_rule(TERMS).collect();
        let mut waiting: Vec<[f64; 2]> = edges.windows(2).rev().map(|ends| [ends[0], ends[1]]).collect();
        let (mut pieces, mut integral) = (Vec::new(), 0.0);
        while let Some([start, end]) = waiting.pop() {
            if pieces.len() + waiting.len() >= MOST_PIECES {
                return None;
            }
            let mut piece = interpolating(function, start, end, &rule);
            // At an edge itself, the function may have its neighbour's value.
            let probes = [-1.0, 0.0, 1.0].map(|t| piece.middle + t * (1.0 - 1e-6) * piece.half_width);
            let inside = &grid[grid.partition_point(|it| it.0 <= start)..];
            let known = inside.iter().copied().take_while(|it| it.0 < end);
            let checks = probes.map(|x| (x, function(x))).into_iter().chain(known);
            let miss = checks.fold(0.0, |most: f64, (x, value)| most.max((piece.at(x) - value).abs()));
            let is_close = miss <= TOLERANCE * scale || miss * (end - start) <= NEGLIGIBLE_AREA * scale;
            if is_close || end - start < NEGLIGIBLE_AREA {
                piece.integral_to_middle = integral - piece.integral_from_middle(start);
                integral = piece.integral_to_middle + piece.integral_from_middle(end);
                pieces.push(piece);
            } else {
                waiting.extend([[piece.middle, end], [start, piece.middle]]);
            }
        }
        let first_in = from_fn(|bucket| {
            pieces.partition_point(|piece| piece.end < 2.0 * bucket as f64 / BUCKETS as f64 - 1.0) as u16
        });
        Some(Self { pieces, first_in })
    }

    #[inline]
    fn piece_at(&self, x: f64) -> &Piece {
        let bucket = ((x + 1.0) * (0.5 * BUCKETS as f64)) as usize;
        let mut index = usize::from(self.first_in[bucket.min(BUCKETS - 1)]);
        while x > self.pieces[index].end && index + 1 < self.pieces.len() {
            index += 1;
        }
        &self.pieces[index]
    }

    #[inline]
    pub fn at(&self, x: f64) -> f64 {
        self.piece_at(x).at(x)
    }

    /// The integral from −1 to x.
    // Out of line, it leaves the loops over the sine small enough to be inlined themselves.
    #[inline(never)]
    pub fn integral_to(&self, x: f64) -> f64 {
        let piece = self.piece_at(x);
        piece.integral_to_middle + piece.integral_from_middle(x)
    }

    /// Where the pieces meet, with −1 and 1.
    pub fn edges(&self) -> Vec<f64> {
        [-1.0].into_iter().chain(self.pieces.iter().map(|piece| piece.end)).collect()
    }
}

/// The polynomial through the function's values at the nodes of a Gauss rule.
fn interpolating(function: &mut dyn FnMut(f64) -> f64, start: f64, end: f64, rule: &[(f64, f64)]) -> Piece {
    let (middle, half_width) = (0.5 * (start + end), 0.5 * (end - start));
    // Measured from one of its values, a constant comes out exactly.
    let (base, mut weights) = (function(middle), [0.0; TERMS]);
    for &(t, share) in rule {
        let value = share * (function(middle + t * half_width) - base);
        weights.iter_mut().zip(legendre::series(t)).for_each(|(weight, term)| *weight += value * term);
    }
    let mut coefficients: [f64; TERMS] = in_powers(&weights);
    coefficients[0] += base;
    let integrated = from_fn(|power| coefficients[power] * half_width / (power + 1) as f64);
    let stretch = 1.0 / half_width;
    Piece { end, middle, half_width, stretch, coefficients, integrated, integral_to_middle: 0.0 }
}

/// From weights on the Legendre features to the coefficients of 1, x, x², …
pub fn in_powers<const COUNT: usize>(weights: &[f64; COUNT]) -> [f64; COUNT] {
    let mut powers = [0.0; COUNT];
    let (mut previous, mut current) = (powers, from_fn(|power| f64::from(power == 0)));
    for (weight, (a, b)) in weights.iter().zip(RECURRENCE.iter()) {
        powers = from_fn(|power| powers[power] + weight * current[power]);
        let shifted = |power: usize| power.checked_sub(1).map_or(0.0, |lower| current[lower]);
        (previous, current) = (current, from_fn(|power| a * shifted(power) - b * previous[power]));
    }
    powers
}
