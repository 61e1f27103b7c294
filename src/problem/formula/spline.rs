//! The natural cubic spline through values that are equally spaced on [−1, 1].

#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    pub values: Vec<f64>,
    /// At each knot, a sixth of the second derivative, with the knots one unit apart.
    bends: Vec<f64>,
}

impl Spline {
    pub const MOST_VALUES: usize = 17;

    pub fn through(values: Vec<f64>) -> Self {
        // Thomas's algorithm on bᵢ₋₁ + 4bᵢ + bᵢ₊₁ = the second difference of the values, with no bend at the ends.
        let last = values.len() - 1;
        let (mut bends, mut factors) = (vec![0.0; last + 1], vec![0.0; last + 1]);
        for i in 1..last {
            factors[i] = 1.0 / (4.0 - factors[i - 1]);
            bends[i] = factors[i] * (values[i - 1] - 2.0 * values[i] + values[i + 1] - bends[i - 1]);
        }
        for i in (1..last).rev() {
            bends[i] -= factors[i] * bends[i + 1];
        }
        Self { values, bends }
    }

    pub fn at(&self, x: f64) -> f64 {
        let last = self.values.len() - 1;
        let along = 0.5 * (x + 1.0) * last as f64;
        let left = (along as usize).min(last - 1);
        let part =
            |knot: usize, share: f64| share * (self.values[knot] + (share * share - 1.0) * self.bends[knot]);
        part(left, (left + 1) as f64 - along) + part(left + 1, along - left as f64)
    }

    pub fn knots(&self) -> impl Iterator<Item = f64> {
        let last = self.values.len() - 1;
        (1..last).map(move |knot| 2.0 * knot as f64 / last as f64 - 1.0)
    }
}
