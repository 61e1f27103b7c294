//! What is added to the curve: deviation·sd(x)·u, where u is now and then an outlier.

use super::piecewise::Piecewise;
use super::quadrature::ramp;
use super::{SQRT_3, Shape, sin_pi};
use crate::random::Stream;
use std::cell::OnceCell;
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};
use std::sync::Arc;
use wide::f64x2;

/// An outlier's noise is this many times as large.
pub const OUTLIER_FACTOR: f64 = 10.0;
/// A floor under each width spares the cases where it is zero.
const FLOOR: f64 = 1e-100;

/// The distribution of u, which has mean 0 and variance 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tails {
    Uniform,
    Gaussian,
    /// With its degrees of freedom.
    Student(f64),
    /// The sum of two uniforms, with the larger one's share of the variance.
    TwoUniforms(f64),
}

pub struct Noise {
    pub deviation: f64,
    /// None where it is 1.
    pub sd: Option<Arc<Shape>>,
    pub tails: Tails,
    /// The probability of an outlier.
    pub outliers: f64,
    /// Up to a factor, the density of T/√(df + T²) for Student's T.
    student: OnceCell<Piecewise>,
}

impl Noise {
    pub fn new(deviation: f64, sd: Option<Arc<Shape>>, tails: Tails, outliers: f64) -> Self {
        Self { deviation, sd, tails, outliers, student: OnceCell::new() }
    }

    /// Whether it is one uniform distribution, the same at every x.
    pub fn is_plain(&self) -> bool {
        self.tails == Tails::Uniform && self.sd.is_none() && self.outliers == 0.0
    }

    /// The standard deviation at x, outliers aside.
    #[inline]
    pub fn deviation_at(&self, x: f64) -> f64 {
        self.deviation * self.sd.as_ref().map_or(1.0, |sd| sd.at(x).abs())
    }

    /// For ordinary examples and for outliers, if there are any: their probability, and the factor on their noise.
    pub fn mixture(&self) -> impl Iterator<Item = (f64, f64)> {
        [(1.0 - self.outliers, 1.0), (self.outliers, OUTLIER_FACTOR)].into_iter().filter(|part| part.0 > 0.0)
    }

    /// E[u²], outliers included.
    pub fn second_moment(&self) -> f64 {
        1.0 + (OUTLIER_FACTOR * OUTLIER_FACTOR - 1.0) * self.outliers
    }

    /// E[u⁴], outliers included, if it is finite.
    pub fn fourth_moment(&self) -> Option<f64> {
        let kurtosis = match self.tails {
            Tails::Uniform => 1.8,
            Tails::Gaussian => 3.0,
            Tails::Student(df) if df > 4.0 => 3.0 + 6.0 / (df - 4.0),
            Tails::Student(_) => return None,
            Tails::TwoUniforms(share) => 1.8 + 2.4 * share * (1.0 - share),
        };
        Some(kurtosis * self.mixture().map(|(chance, it)| chance * it * it * it * it).sum::<f64>())
    }

    /// Over uniform x.
    pub fn variance(&self) -> f64 {
        let mean_square = self.sd.as_ref().map_or(1.0, |sd| sd.variance + sd.mean * sd.mean);
        self.deviation * self.deviation * mean_square * self.second_moment()
    }

    /// Its largest size, if it has one.
    pub fn bound(&self) -> Option<f64> {
        let factor = if self.outliers > 0.0 { OUTLIER_FACTOR } else { 1.0 };
        let deviation = self.deviation * self.sd.as_ref().map_or(1.0, |sd| sd.bound());
        (self.tails == Tails::Uniform || deviation == 0.0).then_some(SQRT_3 * deviation * factor)
    }

    /// The noise at x, from a number that is uniform on (−1, 1) and from two more draws. Its sign is that number's, so
    /// a change of the tails moves each example only a little.
    #[inline]
    pub fn draw(&self, x: f64, uniform: f64, stream: &mut Stream) -> f64 {
        let (radial, lot) = (stream.uniform(), stream.uniform());
        // The polar methods of Box and Muller, and of Bailey.
        let from_radius = |squared: f64| squared.sqrt() * sin_pi(0.5 * uniform);
        let u = match self.tails {
            Tails::Uniform => SQRT_3 * uniform,
            Tails::Gaussian => from_radius(-2.0 * libm::log(radial)),
            Tails::Student(df) => from_radius((df - 2.0) * libm::expm1(-2.0 / df * libm::log(radial))),
            Tails::TwoUniforms(share) => {
                SQRT_3 * (share.sqrt() * uniform + (1.0 - share).sqrt() * (2.0 * radial - 1.0))
            }
        };
        self.deviation_at(x) * u * if lot < self.outliers { OUTLIER_FACTOR } else { 1.0 }
    }

    /// E[max(0, |residual − noise| − ε)] at an x where the noise has this deviation.
    pub fn beyond_tube(&self, residual: f64, deviation: f64, epsilon: f64) -> f64 {
        let part = |(chance, factor): (f64, f64)| {
            let scale = (deviation * factor).max(FLOOR);
            chance
                * (self.positive_part(residual - epsilon, scale)
                    + self.positive_part(-residual - epsilon, scale))
        };
        self.mixture().map(part).sum()
    }

    /// E[max(0, centre + scale·u)].
    fn positive_part(&self, centre: f64, scale: f64) -> f64 {
        let of_uniforms = |share: f64| {
            let [wide, narrow] = [share, 1.0 - share].map(|it| (SQRT_3 * scale * it.sqrt()).max(FLOOR));
            ramp(f64x2::splat(wide), f64x2::splat(narrow))(f64x2::splat(centre)).to_array()[0]
        };
        match self.tails {
            Tails::Uniform => of_uniforms(1.0),
            Tails::TwoUniforms(share) => of_uniforms(share),
            Tails::Gaussian => {
                let z = centre / scale;
                0.5 * (centre * libm::erfc(-z * FRAC_1_SQRT_2)
                    + scale * FRAC_2_PI.sqrt() * libm::exp(-0.5 * z * z))
            }
            Tails::Student(df) => {
                let density = self.student.get_or_init(|| {
                    let mut density = |s: f64| libm::pow(1.0 - s * s, 0.5 * df - 1.0);
                    Piecewise::of(&mut density, &[-1.0, 0.0, 1.0], 1.0).expect("it has a single peak")
                });
                let spread = scale * scale * (df - 2.0);
                let length = (spread + centre * centre).sqrt();
                let s = centre / length;
                (centre * density.integral_to(s) + spread / length * density.at(s) / (df - 1.0))
                    / density.integral_to(1.0)
            }
        }
    }
}
