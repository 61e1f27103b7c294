//! Elementary functions on four lanes, from plain arithmetic alone so that every machine gives the same bits.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use wide::{f32x4, u32x4};

const MANTISSA_BITS: u32 = 23;

/// Evaluates a polynomial whose coefficients rise from the constant term. Taking them in pairs halves the
/// chain of steps that wait for each other.
#[inline(always)]
fn polynomial<const N: usize>(x: f32x4, coefficients: [f32; N]) -> f32x4 {
    // A plain loop: the wasm build does not inline an iterator's `reduce`, which is five times slower.
    let mut rest = (N - 1) / 2 * 2;
    let mut sum = if rest + 1 == N {
        f32x4::splat(coefficients[rest])
    } else {
        x * coefficients[N - 1] + coefficients[rest]
    };
    while rest > 0 {
        rest -= 2;
        sum = sum * (x * x) + (x * coefficients[rest + 1] + coefficients[rest]);
    }
    sum
}

/// −ln x for a positive normal x: x = 2ᵉ·m with m in [√½, √2), and ln m = 2·artanh((m − 1)/(m + 1)).
#[inline(always)]
pub fn minus_ln(x: f32x4) -> f32x4 {
    let lowest = u32x4::splat(FRAC_1_SQRT_2.to_bits());
    let offset = x.to_bits() - lowest;
    let exponent = f32x4::from_i32x4(offset.cast_signed() >> MANTISSA_BITS);
    let mantissa = f32x4::from_bits((offset & u32x4::splat((1 << MANTISSA_BITS) - 1)) + lowest);
    let s = (1.0 - mantissa) / (1.0 + mantissa);
    s * polynomial(s * s, [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0]) - exponent * LN_2
}

/// eˣ − 1 for x in [0, 80], accurate near 0.
#[inline(always)]
pub fn exp_minus_one(x: f32x4) -> f32x4 {
    // Adding 1.5·2²³ rounds to a whole number and leaves that number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let shifted = x * LOG2_E + ROUNDER;
    let power = f32x4::from_bits((shifted.to_bits() << MANTISSA_BITS) + u32x4::splat(1f32.to_bits()));
    let rest = x - (shifted - ROUNDER) * LN_2;
    let series = rest * polynomial(rest, [1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0]);
    power * series + (power - 1.0)
}

/// The sine of an angle within ±π/2.
#[inline(always)]
pub fn sin(angle: f32x4) -> f32x4 {
    let series = [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0];
    angle * polynomial(angle * angle, series)
}
