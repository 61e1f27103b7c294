//! The difference between two hypotheses' losses, summarised over test examples.

#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    pub mean: f64,
    pub mean_square: f64,
    pub mean_abs: f64,
    /// The largest size met. Unless every example was visited, a lower bound on the supremum.
    pub max: f64,
}

impl Gap {
    /// From two hypotheses' losses on the same, equally likely examples.
    pub fn between(a: &[f64], b: &[f64]) -> Self {
        let (mut gap, chance) = (Self::default(), 1.0 / a.len() as f64);
        a.iter().zip(b).for_each(|(a, b)| gap.add(chance, a - b));
        gap
    }

    /// Examples of total probability `weight` on which the losses differ by `difference`.
    pub fn add(&mut self, weight: f64, difference: f64) {
        self.add_ramp(weight, difference, difference);
    }

    /// Examples over which the difference runs evenly from `from` to `to`.
    #[inline]
    pub fn add_ramp(&mut self, weight: f64, from: f64, to: f64) {
        let sizes = from.abs() + to.abs();
        self.mean += weight * 0.5 * (from + to);
        self.mean_square += weight * (from * from + from * to + to * to) * (1.0 / 3.0);
        self.mean_abs += weight * 0.5 * if from * to < 0.0 { (from * from + to * to) / sizes } else { sizes };
        let largest = if from.abs() > to.abs() { from.abs() } else { to.abs() };
        if largest > self.max {
            self.max = largest;
        }
    }

    /// The mean square about `centre`, the exact difference of the two error rates.
    pub fn mean_square_about(&self, centre: f64) -> f64 {
        (self.mean_square - centre * (2.0 * self.mean - centre)).max(0.0)
    }
}
