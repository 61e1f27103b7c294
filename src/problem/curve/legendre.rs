//! The features √(2j+1)·P_j(x), which are orthonormal for x uniform on [−1, 1].

use std::f64::consts::PI;
use std::sync::LazyLock;
use wide::f64x4;

pub const MAX_FEATURES: usize = 101;

/// φ_{j+1} = a·x·φ_j − b·φ_{j−1}, as (a, b).
pub static RECURRENCE: LazyLock<[(f64, f64); MAX_FEATURES]> = LazyLock::new(|| {
    let coupling = |j: f64| if j == 0.0 { 0.0 } else { j / (4.0 * j * j - 1.0).sqrt() };
    std::array::from_fn(|j| (1.0 / coupling(j as f64 + 1.0), coupling(j as f64) / coupling(j as f64 + 1.0)))
});

/// φ_0(x), φ_1(x), …
pub fn series(x: f64) -> impl Iterator<Item = f64> {
    RECURRENCE.iter().scan((0.0, 1.0), move |(previous, current), (a, b)| {
        (*previous, *current) = (*current, a * x * *current - b * *previous);
        Some(*previous)
    })
}

/// Appends w·φ(x) for each x, by Clenshaw's recurrence, four at a time.
pub fn evaluate(weights: &[f64], inputs: &[f64], values: &mut Vec<f64>) {
    let steps = &RECURRENCE[..weights.len()];
    for some in inputs.chunks(4) {
        let x = f64x4::from_array(std::array::from_fn(|lane| *some.get(lane).unwrap_or(&0.0)));
        let (mut sum, mut owed) = (f64x4::ZERO, f64x4::ZERO);
        for (&weight, &(a, b)) in weights.iter().zip(steps).rev() {
            (sum, owed) = (x * a * sum + (weight - owed), sum * b);
        }
        values.extend(sum.to_array().into_iter().take(some.len()));
    }
}

/// A Gauss rule between each two edges, for products of a shape's pieces and of polynomials of this degree. The weights
/// add up to 1.
pub fn composite_rule(edges: &[f64], degree: usize) -> Vec<(f64, f64)> {
    let (mut nodes, mut rules) = (Vec::new(), Vec::<Vec<(f64, f64)>>::new());
    for ends in edges.windows(2) {
        // A polynomial's turns are evenly spread in this angle.
        let angle = libm::acos(ends[0]) - libm::acos(ends[1]);
        let count = 10 + degree.min((0.7 * degree as f64 * angle).ceil() as usize);
        if rules.iter().all(|rule| rule.len() != count) {
            rules.push(gauss_rule(count).collect());
        }
        let (middle, half) = (0.5 * (ends[0] + ends[1]), 0.5 * (ends[1] - ends[0]));
        let rule = rules.iter().filter(|rule| rule.len() == count).flatten();
        nodes.extend(rule.map(|(t, weight)| (middle + t * half, weight * half)));
    }
    nodes
}

/// Gauss–Legendre nodes, with weights that add up to 1. Newton's method on P_count, using only `libm`.
pub fn gauss_rule(count: usize) -> impl Iterator<Item = (f64, f64)> {
    let order = count as f64;
    (0..count).map(move |i| {
        let mut x = -libm::cos(PI * (i as f64 + 0.75) / (order + 0.5));
        let mut slope = 0.0;
        for _ in 0..4 {
            let (below, value) = (1..count).fold((1.0, x), |(previous, current), j| {
                (current, ((2 * j + 1) as f64 * x * current - j as f64 * previous) * (1.0 / (j + 1) as f64))
            });
            slope = order * (below - x * value) / (1.0 - x * x);
            x -= value / slope;
        }
        (x, 1.0 / ((1.0 - x * x) * slope * slope))
    })
}
