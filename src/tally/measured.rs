//! Arithmetic on means that carries their errors and covariances along: the delta method.

use super::{Estimate, Moments};
use std::ops::{Add, Div, Mul, Sub};

/// Below this many trials there is no standard error worth the name.
pub(super) const FEWEST_TRIALS: u64 = 10;
/// Below this many a standard error is itself too rough to lean on.
const FEW_TRIALS: u64 = 30;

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
    #[inline(never)]
    pub(super) fn mean_of(group: &'a Moments, index: usize) -> Self {
        Self { value: group.mean[index], slopes: vec![Slope { group, index, slope: 1.0 }] }
    }

    /// Applies a function whose value and derivative here are given.
    #[inline(never)]
    fn mapped(&self, value: f64, derivative: f64) -> Self {
        let slopes = self.slopes.iter().map(|part| Slope { slope: part.slope * derivative, ..*part });
        Self { value, slopes: slopes.collect() }
    }

    #[inline(never)]
    fn joined(&self, other: &Self, value: f64, along_self: f64, along_other: f64) -> Self {
        let mut result = self.mapped(value, along_self);
        result.slopes.extend(other.mapped(value, along_other).slopes);
        result
    }

    pub fn sqrt(&self) -> Self {
        let root = self.value.max(0.0).sqrt();
        self.mapped(root, 0.5 / root)
    }

    #[inline(never)]
    pub fn trials(&self) -> u64 {
        self.slopes.iter().map(|part| part.group.count).min().unwrap_or(0)
    }

    /// Worked out in units of the largest term, since the square of a tiny error would vanish.
    fn standard_error(&self) -> f64 {
        let size = |part: &Slope| part.slope * part.group.unit[part.index];
        let largest = self.slopes.iter().map(|part| size(part).abs()).fold(f64::MIN_POSITIVE, f64::max);
        let mut total = 0.0;
        for a in &self.slopes {
            for b in self.slopes.iter().filter(|b| std::ptr::eq(a.group, b.group)) {
                let count = a.group.count as f64;
                let covariance = a.group.product(a.index, b.index) / (count * (count - 1.0));
                total += size(a) / largest * (size(b) / largest) * covariance;
            }
        }
        if total < 0.0 { 0.0 } else { largest * total.sqrt() }
    }

    pub fn estimate(&self) -> Estimate {
        let dominated = self.slopes.iter().any(|part| part.group.mean_is_dominated(part.index));
        let is_short = self.slopes.iter().any(|part| part.group.mean_may_miss_tail(part.index));
        judged(self.value, self.standard_error(), self.trials(), is_short, dominated)
    }

    /// For the plain mean of a value that is 0 or 1: the share of trials in which it was 1.
    pub fn share(&self) -> Estimate {
        let trials = self.trials() as f64;
        Estimate::share((self.value * trials).round(), trials)
    }

    /// For a share that was adjusted by other means, whose errors it carries too.
    pub fn adjusted_share(&self) -> Estimate {
        let trials = self.trials() as f64;
        let share = Estimate::share(self.value * trials, trials);
        Estimate { se: share.se.map(|se| se.max(self.standard_error())), ..share }
    }

    /// For a plain mean: the largest value that went into it.
    pub fn largest(&self) -> f64 {
        self.slopes[0].group.max[self.slopes[0].index]
    }

    /// For a plain mean: the variance, from trial to trial, of the value that went into it.
    pub fn variance(&self) -> Estimate {
        let Slope { group, index, .. } = self.slopes[0];
        let (count, squares) = (group.count as f64, group.product(index, index).max(0.0));
        let in_own_units = |number: f64| number * group.unit[index] * group.unit[index];
        let (variance, fourth) = (squares / (count - 1.0).max(1.0), group.fourths[index] / count);
        let se = ((fourth - variance * variance * (count - 3.0) / (count - 1.0)).max(0.0) / count).sqrt();
        judged(
            in_own_units(variance),
            in_own_units(se),
            group.count,
            group.variance_may_miss_tail(),
            group.variance_is_dominated(index),
        )
    }
}

/// `is_short` says that this value needs more than `FEW_TRIALS`.
fn judged(value: f64, se: f64, trials: u64, is_short: bool, dominated: bool) -> Estimate {
    let estimate = Estimate::new(value, se);
    if trials == 0 {
        Estimate::undefined("not measured yet: it needs more trials")
    } else if !value.is_finite() {
        Estimate::undefined("undefined: nothing has varied yet")
    } else if trials < FEWEST_TRIALS || !se.is_finite() {
        Estimate::unsupported(value)
    } else if trials < FEW_TRIALS || is_short && !dominated {
        estimate.cautioned("there are few trials, so the standard error is only a rough guide")
    } else if dominated {
        estimate.cautioned(super::estimate::DOMINATED)
    } else {
        estimate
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
operator!(Div, div, |a, b| a / b, 1.0 / b, -a / b / b);
