//! Least squares in Chebyshev polynomials, four problems at once.
//!
//! Since 2·TᵢTⱼ = Tᵢ₊ⱼ + Tᵢ₋ⱼ, a Gram matrix of width W is fixed by the sums of only L = 2W − 1 polynomials.

use std::array::from_fn;
use wide::f32x4;

/// The widest system.
pub const MAX_WIDTH: usize = 9;

/// A loop over 0..`count`, written out: the compiler will not unroll the loops over a triangle by itself.
macro_rules! unroll {
    ($count:expr, $body:expr) => {
        each(
            $count,
            #[inline(always)]
            $body,
        )
    };
}

#[inline(always)]
fn each(count: usize, mut body: impl FnMut(usize)) {
    macro_rules! steps {
        ($($i:literal)*) => { $(if $i < count { body($i) })* };
    }
    assert!(count <= MAX_WIDTH);
    steps!(0 1 2 3 4 5 6 7 8);
}

/// Sums over some examples, whose residuals are r.
#[derive(Clone, Copy)]
pub struct Sums<const W: usize, const L: usize> {
    /// ΣTₗ.
    pub plain: [f32x4; L],
    /// Σr·Tⱼ.
    pub weighted: [f32x4; W],
    /// Σr².
    pub squares: f32x4,
}

/// start·Tⱼ(x) for each j.
#[inline(always)]
fn series<const W: usize>(x: f32x4, start: f32x4) -> [f32x4; W] {
    let mut terms = [start; W];
    for j in 1..W {
        terms[j] = if j == 1 { start * x } else { (x + x) * terms[j - 1] - terms[j - 2] };
    }
    terms
}

impl<const W: usize, const L: usize> Sums<W, L> {
    pub const ZERO: Self = Self { plain: [f32x4::ZERO; L], weighted: [f32x4::ZERO; W], squares: f32x4::ZERO };

    /// Takes each example as x and r.
    #[inline(always)]
    pub fn of(examples: &[[f32x4; 2]]) -> Self {
        // One loop would need more registers than there are.
        let mut sums = Self::ZERO;
        for &[x, _] in examples {
            let terms = series::<W>(x, f32x4::ONE);
            for l in 1..L {
                sums.plain[l] += if l < W { terms[l] } else { terms[W - 1] * terms[l + 1 - W] };
            }
        }
        // The later sums come from products, which take fewer additions than the recurrence.
        sums.plain[0] = f32x4::splat(examples.len() as f32);
        for l in W..L {
            sums.plain[l] = sums.plain[l] + sums.plain[l] - sums.plain[L - 1 - l];
        }
        for &[x, residual] in examples {
            for (sum, term) in sums.weighted.iter_mut().zip(series::<W>(x, residual)) {
                *sum += term;
            }
            sums.squares += residual * residual;
        }
        sums
    }

    #[inline(always)]
    pub fn zip(&self, other: &Self, join: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self {
            plain: from_fn(|l| join(self.plain[l], other.plain[l])),
            weighted: from_fn(|j| join(self.weighted[j], other.weighted[j])),
            squares: join(self.squares, other.squares),
        }
    }

    /// Twice an entry of the Gram matrix, for j ≤ i.
    #[inline(always)]
    fn doubled_gram(&self, i: usize, j: usize) -> f32x4 {
        self.plain[i + j] + self.plain[i - j]
    }

    /// The weights with the least Σ(w·T − r)², by an LDLᵀ factorisation.
    #[inline(never)]
    pub fn solve(&self) -> [f32x4; W] {
        let mut lower = [[f32x4::ZERO; W]; W];
        let mut inverse_pivots = [f32x4::ZERO; W];
        let mut weights = self.weighted.map(|sum| sum + sum);
        unroll!(W, |i| {
            let mut unscaled = [f32x4::ZERO; W];
            unroll!(i + 1, |j| {
                unscaled[j] =
                    (0..j).fold(self.doubled_gram(i, j), |rest, p| rest - unscaled[p] * lower[j][p]);
                if j < i {
                    lower[i][j] = unscaled[j] * inverse_pivots[j];
                    weights[i] -= lower[i][j] * weights[j];
                }
            });
            inverse_pivots[i] = 1.0 / unscaled[i];
        });
        unroll!(W, |step| {
            let i = W - 1 - step;
            weights[i] =
                (i + 1..W).fold(weights[i] * inverse_pivots[i], |rest, j| rest - lower[j][i] * weights[j]);
        });
        weights
    }

    /// Σ(w·T − r)² − Σr².
    #[inline(never)]
    pub fn excess_loss(&self, weights: &[f32x4; W]) -> f32x4 {
        let mut total = f32x4::ZERO;
        unroll!(W, |i| {
            let own = self.doubled_gram(i, i) * weights[i] * 0.5 - (self.weighted[i] + self.weighted[i]);
            total += weights[i] * (0..i).fold(own, |sum, j| sum + self.doubled_gram(i, j) * weights[j]);
        });
        total
    }
}
