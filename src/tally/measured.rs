//! Arithmetic on means that carries their errors and covariances along: the delta method.

use super::{Estimate, Moments};
use std::ops::{Add, Div, Mul, Sub};

/// Below this many trials a standard error is itself too rough to lean on.
const FEW_TRIALS: u64 = 30;
/// One trial with more than this share of the spread means heavy tails, or only a handful of events.
const DOMINANT_SHARE: f64 = 0.2;

#[derive(Clone, Copy)]
struct Slope<'a> {
    group: &'a Moments,
    index: usize,
    slope: f64,
}

/// A smooth function of means, with its slope along each of them.
#[derive(Clone)]
pub struct Measured<'a> {
    pub value: f64,
    slopes: Vec<Slope<'a>>,
}

impl<'a> Measured<'a> {
    pub(super) fn mean_of(group: &'a Moments, index: usize) -> Self {
        Self { value: group.mean[index], slopes: vec![Slope { group, index, slope: 1.0 }] }
    }

    /// Applies a function whose value and derivative here are given.
    fn mapped(&self, value: f64, derivative: f64) -> Self {
        let slopes = self.slopes.iter().map(|part| Slope { slope: part.slope * derivative, ..*part });
        Self { value, slopes: slopes.collect() }
    }

    fn joined(&self, other: &Self, value: f64, along_self: f64, along_other: f64) -> Self {
        let mut result = self.mapped(value, along_self);
        result.slopes.extend(other.mapped(value, along_other).slopes);
        result
    }

    pub fn sqrt(&self) -> Self {
        let root = self.value.max(0.0).sqrt();
        self.mapped(root, 0.5 / root)
    }

    fn variance(&self) -> f64 {
        let mut total = 0.0;
        for a in &self.slopes {
            for b in self.slopes.iter().filter(|b| std::ptr::eq(a.group, b.group)) {
                total += a.slope * b.slope * a.group.covariance_of_means(a.index, b.index);
            }
        }
        total
    }

    pub fn estimate(&self) -> Estimate {
        let trials = self.slopes.iter().map(|part| part.group.count).min().unwrap_or(0);
        if trials == 0 {
            return Estimate::undefined("not measured yet: it needs more trials");
        }
        if !self.value.is_finite() {
            return Estimate::undefined("undefined: nothing has varied yet");
        }
        let variance = self.variance();
        if !variance.is_finite() {
            return Estimate::without_error(self.value, "too few trials for a standard error");
        }
        let estimate = Estimate::new(self.value, variance.max(0.0).sqrt());
        if trials < FEW_TRIALS {
            estimate.cautioned("so few trials that the standard error is itself rough")
        } else if self.slopes.iter().any(|part| part.group.largest_share(part.index) > DOMINANT_SHARE) {
            estimate.cautioned("a few extreme trials dominate, so the standard error cannot be trusted")
        } else {
            estimate
        }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $value:expr, $along_a:expr, $along_b:expr) => {
        impl<'a> $name<&Measured<'a>> for &Measured<'a> {
            type Output = Measured<'a>;
            fn $method(self, other: &Measured<'a>) -> Measured<'a> {
                let ($a, $b) = (self.value, other.value);
                self.joined(other, $value, $along_a, $along_b)
            }
        }
        impl<'a> $name<f64> for &Measured<'a> {
            type Output = Measured<'a>;
            fn $method(self, $b: f64) -> Measured<'a> {
                let $a = self.value;
                self.mapped($value, $along_a)
            }
        }
        operator!(@owned $name, $method, Measured<'a>, &Measured<'a>, |a, b| (&a).$method(b));
        operator!(@owned $name, $method, &Measured<'a>, Measured<'a>, |a, b| a.$method(&b));
        operator!(@owned $name, $method, Measured<'a>, Measured<'a>, |a, b| (&a).$method(&b));
        operator!(@owned $name, $method, Measured<'a>, f64, |a, b| (&a).$method(b));
    };
    (@owned $name:ident, $method:ident, $left:ty, $right:ty, |$a:ident, $b:ident| $body:expr) => {
        impl<'a> $name<$right> for $left {
            type Output = Measured<'a>;
            fn $method(self, $b: $right) -> Measured<'a> {
                let $a = self;
                $body
            }
        }
    };
}

operator!(Add, add, |a, b| a + b, 1.0, 1.0);
operator!(Sub, sub, |a, b| a - b, 1.0, -1.0);
operator!(Mul, mul, |a, b| a * b, b, a);
operator!(Div, div, |a, b| a / b, 1.0 / b, -a / (b * b));
