//! How many standard errors wide an interval must be, on each side, to have a given level.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2, SQRT_2};

/// Where an increasing function reaches `level`, between zero and `high`.
#[inline(never)]
fn solve(level: f64, mut high: f64, function: impl Fn(f64) -> f64) -> f64 {
    let mut low = 0.0;
    for _ in 0..52 {
        let middle = (low + high) / 2.0;
        *(if function(middle) < level { &mut low } else { &mut high }) = middle;
    }
    (low + high) / 2.0
}

pub fn normal(level: f64) -> f64 {
    solve(level, 8.0, normal_within)
}

/// The chance that a standard normal lies within ±`z`.
pub fn normal_within(z: f64) -> f64 {
    libm::erf(z / SQRT_2)
}

pub fn student_within(t: f64, freedom: usize) -> f64 {
    within_angle(libm::atan(t / (freedom as f64).sqrt()), freedom)
}

pub fn student(level: f64, freedom: usize) -> f64 {
    let df = freedom as f64;
    if freedom > 1000 {
        // Abramowitz and Stegun 26.7.5.
        let z = normal(level);
        let square = z * z;
        return z
            * (1.0
                + (square + 1.0) / (4.0 * df)
                + ((5.0 * square + 16.0) * square + 3.0) / (96.0 * df * df));
    }
    df.sqrt() * libm::tan(solve(level, FRAC_PI_2, |angle| within_angle(angle, freedom)))
}

/// The chance that |t| ≤ √freedom·tan(angle): Abramowitz and Stegun 26.7.3 and 26.7.4.
#[inline(never)]
fn within_angle(angle: f64, freedom: usize) -> f64 {
    let (sine, cosine) = libm::sincos(angle);
    let odd = freedom % 2 == 1;
    let (mut term, mut sum) = (if odd { cosine } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd { FRAC_2_PI * (angle + sine * sum) } else { sine * sum }
}
