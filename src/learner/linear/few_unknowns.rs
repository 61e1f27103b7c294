//! Normal equations with a few unknowns, where a loop's own upkeep would cost more than its arithmetic.

use super::cholesky::row_start;
use crate::sample::Matrix;
use wide::{f64x2, f64x4};

pub const MOST_UNKNOWNS: usize = 8;
/// With more, the products would fall out of the cache.
const MOST_EXAMPLES: usize = 1024;
/// Sums that are kept in registers at once.
const GROUP: usize = 16;

/// The compiler keeps a triangular loop's values in memory, unless it is written out.
macro_rules! unrolled {
    ($index:ident in $range:expr => $body:expr) => {
        unrolled!(@ $index, $range, $body, 0 1 2 3 4 5 6 7 8)
    };
    (@ $index:ident, $range:expr, $body:expr, $($value:literal)*) => {{$(
        if $value >= $range.start && $value < $range.end {
            let $index: usize = std::convert::identity($value);
            $body;
        }
    )*}};
}

/// Each example's own lower triangle of products, so that any training set's is a plain sum.
#[derive(Default)]
pub struct Products {
    /// In groups, for each example.
    stride: usize,
    cells: Vec<f64>,
}

impl Products {
    /// The columns are the features, a 1 for any further unknown, and y less `offset`. Returns the padded length of a
    /// triangle, or None if it keeps none.
    pub fn load(&mut self, features: Matrix, unknowns: usize, y: &[f64], offset: f64) -> Option<usize> {
        self.stride = 0;
        if unknowns > MOST_UNKNOWNS || y.len() > MOST_EXAMPLES {
            return None;
        }
        self.stride = row_start(unknowns + 1).div_ceil(GROUP);
        self.cells.resize(self.stride * GROUP * y.len(), 0.0);
        for (example, products) in self.cells.chunks_exact_mut(self.stride * GROUP).enumerate() {
            let (x, mut row) = (features.row(example), [1.0; MOST_UNKNOWNS + 2]);
            unrolled!(i in 0..unknowns + 1 => {
                row[i] = if i == unknowns { y[example] - offset } else { x.get(i).copied().unwrap_or(1.0) };
                // An odd row spills one place into the next, or into padding that nothing reads.
                let pairs = products[row_start(i)..][..(i + 2) / 2 * 2].as_chunks_mut().0;
                unrolled!(j in 0..i / 2 + 1 => pairs[j] = (f64x2::from_array([row[2 * j], row[2 * j + 1]]) * row[i]).to_array());
            });
        }
        Some(self.stride * GROUP)
    }

    pub fn is_loaded(&self) -> bool {
        self.stride > 0
    }

    /// sums += sign·(these examples' products).
    pub fn add(&self, examples: &[u32], sign: f64, sums: &mut [f64]) {
        let vectors = |group: &[f64; GROUP]| bytemuck::cast::<_, [f64x4; GROUP / 4]>(*group);
        let groups = self.cells.as_chunks().0;
        for (at, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            let [mut p, mut q, mut r, mut s] = [f64x4::ZERO; GROUP / 4];
            for &example in examples {
                let [a, b, c, d] = vectors(&groups[example as usize * self.stride + at]);
                [p, q, r, s] = [p + a, q + b, r + c, s + d];
            }
            let [a, b, c, d] = vectors(sums);
            *sums = bytemuck::cast([a + p * sign, b + q * sign, c + r * sign, d + s * sign]);
        }
    }
}

/// Solves the equations whose lower triangle is `sums`, with the right side as its last row and `penalties` added to
/// its diagonal. False if a squared pivot is not above `floor`.
pub fn solve(sums: &[f64], penalties: &[f64], floor: f64, weights: &mut [f64]) -> bool {
    type Solver = fn(&[f64], &[f64], f64, &mut [f64]) -> bool;
    const SOLVERS: [Solver; MOST_UNKNOWNS + 1] =
        [ldl::<0>, ldl::<1>, ldl::<2>, ldl::<3>, ldl::<4>, ldl::<5>, ldl::<6>, ldl::<7>, ldl::<8>];
    SOLVERS[weights.len()](sums, penalties, floor, weights)
}

/// By LDLᵀ, which needs no square roots.
fn ldl<const N: usize>(sums: &[f64], penalties: &[f64], floor: f64, weights: &mut [f64]) -> bool {
    let (sums, penalties, mut is_sound) = (&sums[..row_start(N) + N], &penalties[..N], true);
    let (mut lower, mut right) = ([[0.0; N]; N], [0.0; N]);
    for i in 0..N {
        right[i] = sums[row_start(N) + i];
        unrolled!(j in 0..N => if j <= i { lower[i][j] = sums[row_start(i) + j] });
    }
    unrolled!(k in 0..N => {
        let pivot = lower[k][k] + penalties[k];
        is_sound &= pivot > floor;
        let (reciprocal, column): (_, [f64; N]) = (1.0 / pivot, std::array::from_fn(|i| lower[i][k]));
        for i in k + 1..N {
            let factor = column[i] * reciprocal;
            unrolled!(j in k + 1..N => if j <= i { lower[i][j] -= factor * column[j] });
            (lower[i][k], right[i]) = (factor, right[i] - factor * right[k]);
        }
        right[k] *= reciprocal;
    });
    for i in (0..N).rev() {
        unrolled!(j in 0..N => if j < i { right[j] -= lower[i][j] * right[i] });
    }
    weights.copy_from_slice(&right);
    is_sound
}
