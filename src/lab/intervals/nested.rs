//! The nested interval of Bates, Hastie and Tibshirani, "Cross-validation: what does it estimate and how well does it
//! do it?", with the constants of their R package. It measures how far cross-validation strays by cross-validating it.

use crate::learner::Fallible;
use crate::random::{Purpose, Stream};
use crate::resample::{EqualFolds, KFold, Scheme, Split, Splits};
use crate::sample::{Indices, Sample, zeroed};
use crate::tally::mean_and_variance;
use crate::validate::Validator;

pub struct Nested {
    repeats: usize,
    sizes: EqualFolds,
    splits: Splits,
    /// The rows of two folds.
    pair: Vec<u32>,
    /// For each fold, the sum of its inner losses.
    inner: Vec<f64>,
}

/// What the interval needs of all the folds of all the repeats.
#[derive(Default)]
pub struct NestedSums {
    folds: f64,
    inner: f64,
    outer: f64,
    excess: f64,
    /// Of the single inner losses, about the first, so that equal ones leave exactly nothing.
    origin: Option<f64>,
    offsets: f64,
    squares: f64,
}

impl NestedSums {
    pub fn add_inner(&mut self, losses: &[f64]) {
        let origin = *self.origin.get_or_insert(losses[0]);
        for offset in losses.iter().map(|loss| loss - origin) {
            self.offsets += offset;
            self.squares += offset * offset;
        }
    }

    pub fn add_fold(&mut self, mean_inner: f64, outer: &[f64]) {
        let (mean_outer, variance) = mean_and_variance(outer);
        self.folds += 1.0;
        self.inner += mean_inner;
        self.outer += mean_outer;
        self.excess += (mean_inner - mean_outer) * (mean_inner - mean_outer) - variance / outer.len() as f64;
    }

    /// The interval's centre, and its standard error.
    pub fn finish(&self, sizes: EqualFolds) -> (f64, f64) {
        let (k, m, training) = (sizes.k as f64, sizes.total() as f64, sizes.training() as f64);
        let [inner, outer, excess] = [self.inner, self.outer, self.excess].map(|sum| sum / self.folds);
        let count = self.folds * training;
        let deviation =
            ((self.squares - self.offsets * self.offsets / count).max(0.0) / (count - 1.0)).sqrt();
        // The inflation times the deviation, which is defined even where no loss varies.
        let inflated = (excess.max(0.0) * training).sqrt().max(deviation).min(deviation * k.sqrt());
        let shrunk = 1.0 - 2.0 / k;
        (inner - (inner - outer) * (1.0 + shrunk * shrunk.sqrt()), inflated / m.sqrt())
    }
}

impl Nested {
    /// It needs k of at least 3 and n of at least 2.
    pub fn new(repeats: usize, sizes: EqualFolds) -> Self {
        let (splits, pair, inner) = Default::default();
        Self { repeats, sizes, splits, pair, inner }
    }

    /// The examples that an inner fit sees.
    pub fn training(&self) -> usize {
        self.sizes.training() - self.sizes.n
    }

    /// The fit without folds f and g serves both.
    pub fn fits(&self) -> u64 {
        let k = self.sizes.k as u64;
        self.repeats as u64 * k * (k + 1) / 2
    }

    pub fn cost(&self, validator: &Validator) -> f64 {
        let total = self.sizes.total();
        validator.preparing_cost(total) + self.fits() as f64 * validator.split_cost(total, 2 * self.sizes.n)
    }

    /// The interval's centre, and its standard error.
    pub fn measure(
        &mut self,
        validator: &mut Validator,
        sample: &Sample,
        seed: u64,
        trial: u64,
    ) -> Fallible<(f64, f64)> {
        let (EqualFolds { k, n }, mut sums) = (self.sizes, NestedSums::default());
        let mut stream = Stream::new(seed, trial, Purpose::Splitting);
        validator.prepare(sample, seed, trial);
        for _ in 0..self.repeats {
            KFold { k }.split(sample, &mut stream, &mut self.splits);
            zeroed(&mut self.inner, k);
            for f in 0..k {
                for g in f + 1..k {
                    self.splits.get(f).test.clone_into(&mut self.pair);
                    self.pair.extend(self.splits.get(g).test);
                    let losses = validator
                        .score(sample, [Split { train: Indices::AllBut(&self.pair), test: &self.pair }])?;
                    sums.add_inner(losses);
                    self.inner[g] += losses[..n].iter().sum::<f64>();
                    self.inner[f] += losses[n..].iter().sum::<f64>();
                }
                sums.add_fold(
                    self.inner[f] / self.sizes.training() as f64,
                    validator.score(sample, [self.splits.get(f)])?,
                );
            }
        }
        Ok(sums.finish(self.sizes))
    }
}
