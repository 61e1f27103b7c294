//! What a polynomial leaves of any curve, in four lanes: a table with one cubic for each short cell of x.

use super::chebyshev::MAX_WIDTH;
use crate::problem::curve::Shape;
use std::array::from_fn;
use std::cell::OnceCell;
use std::sync::Arc;
use wide::f32x4;

const CELLS: usize = 256;
/// A cubic may miss by this share of a typical residual.
const TOLERANCE: f64 = 1e-6;

pub struct Remainder {
    truth: Arc<Shape>,
    /// The polynomial's coefficients of 1, x, x², …
    powers: [f64; MAX_WIDTH],
    typical_residual: f64,
    /// For each cell, the coefficients of 1, t, t² and t³, where t runs from −½ to ½. They are NaN where no cubic
    /// fits, as at a jump.
    cubics: OnceCell<Box<[f32x4; CELLS]>>,
}

impl Remainder {
    pub fn new(truth: Arc<Shape>, powers: [f64; MAX_WIDTH], typical_residual: f64) -> Self {
        Self { truth, powers, typical_residual, cubics: OnceCell::new() }
    }

    pub fn at(&self, x: f64) -> f64 {
        self.truth.at(x) - self.powers.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
    }

    fn cubic(&self, cell: usize) -> f32x4 {
        const WIDTH: f64 = 2.0 / CELLS as f64;
        // Close to Chebyshev's nodes.
        const NEAR: f64 = 0.19;
        const FAR: f64 = 0.46;
        let middle = (cell as f64 + 0.5) * WIDTH - 1.0;
        let at = |t: f64| self.at(middle + t * WIDTH);
        let [near, far] = [NEAR, FAR].map(|t| {
            let (right, left) = (at(t), at(-t));
            [0.5 * (right + left), 0.5 * (right - left) / t]
        });
        let [square, cube] = [0, 1].map(|part| (far[part] - near[part]) / (FAR * FAR - NEAR * NEAR));
        let [constant, slope] = [near[0] - square * NEAR * NEAR, near[1] - cube * NEAR * NEAR];
        // A piece of the curve may be narrower than a cell.
        let pieces = self.truth.edges.windows(2).map(|ends| (0.5 * (ends[0] + ends[1]) - middle) / WIDTH);
        let fits =
            [-0.499_999, 0.0, 0.499_999].into_iter().chain(pieces.filter(|t| t.abs() < 0.5)).all(|t| {
                (constant + t * (slope + t * (square + t * cube)) - at(t)).abs()
                    <= TOLERANCE * self.typical_residual
            });
        f32x4::from_array([constant, slope, square, cube].map(|it| if fits { it as f32 } else { f32::NAN }))
    }

    /// Adds the remainder at each example's x to its residual.
    #[inline(always)]
    pub fn add_to(&self, examples: &mut [[f32x4; 2]]) {
        // Adding 1.5·2²³ rounds to a whole number and leaves that number in the low bits.
        const ROUNDER: f32 = 12_582_912.0;
        const HALF: f32 = 0.5 * CELLS as f32;
        let cubics = self.cubics.get_or_init(|| Box::new(from_fn(|cell| self.cubic(cell))));
        for [x, residual] in examples {
            let along = *x * HALF + (HALF - 0.5);
            let rounded = along + ROUNDER;
            let t = along - (rounded - ROUNDER);
            let cells: [u32; 4] = rounded.to_bits().to_array();
            let cubic = |lane: usize| cubics[cells[lane] as usize % CELLS];
            let [constant, slope, square, cube] = f32x4::transpose([cubic(0), cubic(1), cubic(2), cubic(3)]);
            let value = constant + t * slope + t * t * (square + t * cube);
            *residual += if value.is_nan().any() { self.exactly(*x) } else { value };
        }
    }

    #[cold]
    fn exactly(&self, x: f32x4) -> f32x4 {
        f32x4::from_array(x.to_array().map(|x| self.at(f64::from(x)) as f32))
    }
}
