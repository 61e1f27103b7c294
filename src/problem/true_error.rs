//! A hypothesis's true error rate. It is exact, unless it is a mean over the undrawn rows of a table.

#[derive(Clone, Copy, Debug, Default)]
pub struct TrueError {
    pub rate: f64,
    /// The sampling variance of `rate`: s² over the number of undrawn rows, and 0 where `rate` is exact.
    pub variance: f64,
    /// The mean loss on what the trial did not draw. It differs from `rate` only where rows are drawn with
    /// replacement, and is NaN if every row was drawn.
    pub unseen: f64,
}

impl TrueError {
    pub fn exactly(rate: f64) -> Self {
        Self { rate, variance: 0.0, unseen: rate }
    }

    /// From the loss on each undrawn row.
    #[inline(never)]
    pub fn of_losses(losses: &[f64]) -> Self {
        let count = losses.len() as f64;
        let rate = losses.iter().sum::<f64>() / count;
        let squares: f64 = losses.iter().map(|loss| (loss - rate) * (loss - rate)).sum();
        Self { rate, variance: squares / (count * (count - 1.0).max(1.0)), unseen: rate }
    }

    /// One hypothesis's true error minus another's, from their losses on the same undrawn rows.
    pub fn of_difference(a: &[f64], b: &[f64]) -> Self {
        Self::of_losses(&a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>())
    }

    /// An unbiased estimate of the squared distance from `value` to the exact error rate.
    pub fn squared_distance(self, value: f64) -> f64 {
        (value - self.rate) * (value - self.rate) - self.variance
    }
}
