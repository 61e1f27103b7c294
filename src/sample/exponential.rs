//! eˣ in plain arithmetic with no branch, four at a time, with the same digits everywhere.

use std::f64::consts::LOG2_E;
use wide::{f64x4, u64x4};

/// Adding this leaves the nearest whole number in the last bits.
const SHIFTER: f64 = 6_755_399_441_055_744.0;
/// ln 2 in two parts, the first with few enough bits that its multiples are exact.
const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];

/// To 2 parts in 10¹⁴. Beyond ±700 it stays at its value there.
#[inline(always)]
pub fn exp(x: f64x4) -> f64x4 {
    let x = x.fast_max(f64x4::splat(-700.0)).fast_min(f64x4::splat(700.0));
    let shifted = x * LOG2_E + SHIFTER;
    let r = x - (shifted - SHIFTER) * LN_2[0] - (shifted - SHIFTER) * LN_2[1];
    // Taylor's series to r¹¹, in pairs that need not wait for each other.
    let (square, pair) =
        (r * r, |factorial: f64, next: f64| 1.0 / factorial + r * (1.0 / (factorial * next)));
    let quads = [(1.0, 1.0), (24.0, 5.0), (40_320.0, 9.0)];
    let quad = |(factorial, next): (f64, f64)| {
        pair(factorial, next) + square * pair(factorial * next * (next + 1.0), next + 2.0)
    };
    let series = quad(quads[0]) + square * square * (quad(quads[1]) + square * square * quad(quads[2]));
    series * bytemuck::cast::<_, f64x4>((bytemuck::cast::<_, u64x4>(shifted) + u64x4::splat(1023)) << 52_u32)
}
