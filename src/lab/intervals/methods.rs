//! The ways of putting an error bar on a cross-validation. All-pairs and within-fold are from Bayle,
//! Bayle, Janson and Mackey, "Cross-validation Confidence Intervals for Test Error" (2020).

use crate::resample::EqualFolds;
use crate::study::Rounding;
use crate::tally::{Quantity, names, quantile};
use crate::validate::Folds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    FoldScores,
    AllPairs,
    WithinFold,
    Holdout,
    Nested,
}

impl Method {
    pub const ALL: [Self; 5] =
        [Self::FoldScores, Self::AllPairs, Self::WithinFold, Self::Holdout, Self::Nested];

    pub fn name(self) -> &'static str {
        ["cv_t", "all_pairs", "within_fold", "holdout", "nested"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Usual (t)", "Per example", "Per example, in folds", "One holdout", "Nested"][self as usize]
    }

    /// As the subject of a sentence.
    pub fn in_words(self) -> &'static str {
        ["the usual", "the per-example", "the within-fold", "the holdout", "the nested"][self as usize]
    }

    #[inline(never)]
    pub fn coverage(self, truth: Truth) -> Quantity {
        (if truth == Truth::Refit { names::COVER_REFIT } else { names::COVER })
            .of(self.name(), self.in_words())
    }

    pub fn width(self) -> Quantity {
        names::WIDTH.of(self.name(), self.in_words())
    }

    /// A variance within one fold needs two examples there. An inner fit needs a third fold to train on.
    pub fn exists_at(self, sizes: EqualFolds) -> bool {
        match self {
            Self::FoldScores | Self::AllPairs => true,
            Self::WithinFold | Self::Holdout => sizes.n >= 2,
            Self::Nested => sizes.n >= 2 && sizes.k >= 3,
        }
    }
}

/// The error rate that an interval is meant to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Truth {
    /// The mean over the fold models that were scored: all k, or the first for one holdout.
    Folds,
    /// That of the model refitted on all m examples.
    Refit,
}

impl Truth {
    pub const ALL: [Self; 2] = [Self::Folds, Self::Refit];
}

#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub centre: f64,
    pub half_width: f64,
    /// One for each [`Truth`].
    pub truths: [f64; 2],
}

impl Interval {
    /// `rounding` lets an interval of no width hold a truth that equals its centre.
    pub fn holds(&self, truth: Truth, rounding: Rounding) -> bool {
        (self.centre - self.truths[truth as usize]).abs() <= self.half_width + rounding.near(self.centre)
    }
}

/// How many standard errors an interval reaches on each side.
#[derive(Clone, Copy)]
pub struct CriticalValues {
    normal: f64,
    student: f64,
    sizes: EqualFolds,
}

impl CriticalValues {
    pub fn new(level: f64, sizes: EqualFolds) -> Self {
        Self { normal: quantile::normal(level), student: quantile::student(level, sizes.k - 1), sizes }
    }

    /// The intervals that one run gives: all of [`Method::ALL`] but the last. One that does not exist has no width.
    pub fn intervals(self, folds: &Folds) -> [Interval; 4] {
        let (k, n, m) = (self.sizes.k as f64, self.sizes.n as f64, self.sizes.total() as f64);
        let squares = |values: &[f64], mean: f64| values.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>();
        let in_fold = |index: usize| squares(&folds.losses[self.sizes.fold(index)], folds.scores[index]);
        let cv = folds.scores.iter().sum::<f64>() / k;
        let (between, within) = (squares(&folds.scores, cv), (0..self.sizes.k).map(in_fold).sum::<f64>());
        let freedom = (n - 1.0).max(1.0);

        let truths = [folds.error_rates().sum::<f64>() / k, folds.refit.rate];
        let about_cv = |half_width| Interval { centre: cv, half_width, truths };
        [
            about_cv(self.student * (between / (k - 1.0) / k).sqrt()),
            about_cv(self.normal * (within + n * between).sqrt() / m),
            about_cv(self.normal * (within / (k * freedom) / m).sqrt()),
            Interval {
                centre: folds.scores[0],
                half_width: self.normal * (in_fold(0) / freedom / n).sqrt(),
                truths: [folds.truths[0].rate, folds.refit.rate],
            },
        ]
    }

    /// From a centre and a standard error of its own, with the truths of a k-fold interval.
    pub fn normal_about(self, (centre, se): (f64, f64), like: Interval) -> Interval {
        Interval { centre, half_width: self.normal * se, ..like }
    }

    /// The coverage of the fold models' error if the scores were Gaussian, with this variance ratio.
    pub fn gaussian_coverage(self, method: Method, ratio: f64) -> f64 {
        let k = self.sizes.k as f64;
        match method {
            // Correlated folds also agree more closely, which shrinks their spread by (k − ratio)/(k − 1).
            Method::FoldScores => {
                let shrinkage = ((k - ratio).max(0.0) / ((k - 1.0) * ratio)).sqrt();
                quantile::student_within(self.student * shrinkage, self.sizes.k - 1)
            }
            Method::AllPairs | Method::WithinFold => quantile::normal_within(self.normal / ratio.sqrt()),
            Method::Holdout | Method::Nested => quantile::normal_within(self.normal),
        }
    }
}
