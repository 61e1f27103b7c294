//! A mean difference over its standard error, as each test forms it.

use super::quantile;

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistic {
    pub centre: f64,
    pub se: f64,
}

/// The mean, and the variance with divisor count − 1.
#[inline(never)]
pub fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0))
}

impl Statistic {
    fn of_mean(values: &[f64], share_of_variance: f64) -> Self {
        let (centre, variance) = mean_and_variance(values);
        Self { centre, se: (variance * share_of_variance).sqrt() }
    }

    /// Student's, which takes the folds' differences to be independent.
    pub fn plain(folds: &[f64]) -> Self {
        Self::of_mean(folds, 1.0 / folds.len() as f64)
    }

    /// Nadeau and Bengio's, on the folds of one or more k-fold runs. It allows for their shared training sets.
    pub fn corrected(folds: &[f64], k: usize) -> Self {
        Self::of_mean(folds, 1.0 / folds.len() as f64 + 1.0 / (k - 1) as f64)
    }

    /// Dietterich's, on the folds of 2-fold runs, laid end to end.
    pub fn of_halves(halves: &[f64]) -> Self {
        let variances = halves.chunks_exact(2).map(|run| mean_and_variance(run).1);
        Self { centre: halves[0], se: (variances.sum::<f64>() / (halves.len() / 2) as f64).sqrt() }
    }

    /// Bayle, Bayle, Janson and Mackey's, on each example's difference.
    pub fn all_pairs(examples: &[f64]) -> Self {
        let count = examples.len() as f64;
        Self::of_mean(examples, (count - 1.0) / (count * count))
    }

    /// False if the differences are equal but for rounding, which is `rounding` in the losses that they come from.
    pub fn has_variance(self, rounding: f64) -> bool {
        self.se > rounding + 1e-13 * self.centre.abs()
    }

    /// Two-sided, by Student's distribution. None without a variance.
    pub fn p_value(self, freedom: usize) -> Option<f64> {
        let beyond = || 1.0 - quantile::student_within(self.centre.abs() / self.se, freedom);
        self.has_variance(0.0).then(|| beyond().max(0.0))
    }
}
