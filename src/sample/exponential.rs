//! eˣ in plain arithmetic with no branch, so that a loop of them vectorises and gives the same digits everywhere.

use std::f64::consts::LOG2_E;

/// Adding this leaves the nearest whole number in the last bits.
const SHIFTER: f64 = 6_755_399_441_055_744.0;
/// ln 2 in two parts, the first with few enough bits that its multiples are exact.
const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];

/// To 2 parts in 10¹⁴. Beyond ±700 it stays at its value there.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    let x = if x > -700.0 { x } else { -700.0 };
    let x = if x < 700.0 { x } else { 700.0 };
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
    series * f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_libm() {
        for x in (-70_000..=70_000).map(|step| f64::from(step) / 100.0) {
            assert!((super::exp(x) / libm::exp(x) - 1.0).abs() < 2e-14, "{x}");
        }
        assert_eq!([0.0, f64::MIN].map(super::exp), [1.0, super::exp(-700.0)]);
    }
}
