//! True errors on the curve when its targets are shifted, and their noise is not one uniform.

use super::quadrature::{cell_rule, ramp, smooth_rule};
use super::{Curve, RANGE, SQRT_3};
use crate::metric::Loss;
use crate::problem::{Hypothesis, Problem};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI};
use wide::f64x2;

/// By standard deviations.
#[derive(Clone, Copy)]
pub enum Noise {
    TwoUniforms(f64, f64),
    Gaussian(f64),
}

impl Noise {
    fn deviation(self) -> f64 {
        match self {
            Self::TwoUniforms(a, b) => (a * a + b * b).sqrt(),
            Self::Gaussian(deviation) => deviation,
        }
    }

    /// E[max(0, |miss − noise| − ε)].
    fn beyond_tube(self, miss: f64, epsilon: f64) -> f64 {
        // A floor under each width spares the cases where it is zero.
        const FLOOR: f64 = 1e-100;
        let centres = [miss - epsilon, -miss - epsilon];
        let [above, below] = match self {
            Self::TwoUniforms(a, b) => {
                let [wide, narrow] = [a.max(b), a.min(b)].map(|it| f64x2::splat((SQRT_3 * it).max(FLOOR)));
                ramp(wide, narrow)(f64x2::from_array(centres)).to_array()
            }
            Self::Gaussian(deviation) => centres.map(|centre| {
                let z = centre / deviation.max(FLOOR);
                0.5 * (centre * libm::erfc(-z * FRAC_1_SQRT_2)
                    + deviation * FRAC_2_PI.sqrt() * libm::exp(-0.5 * z * z))
            }),
        };
        above + below
    }
}

/// x is uniform, and y = sin(πx) + shift + noise.
pub struct ShiftedCurve {
    /// With uniform noise of the same variance, which is all that a squared loss sees of it.
    pub plain: Curve,
    shift: f64,
    noise: Noise,
}

impl ShiftedCurve {
    pub fn new(shift: f64, noise: Noise) -> Self {
        Self { plain: Curve::new(noise.deviation()), shift, noise }
    }

    pub fn error_rate(&self, fit: &Hypothesis, loss: Loss) -> f64 {
        let Self { plain, shift, noise } = self;
        let mean_miss = match (fit, loss) {
            (Hypothesis::Other(_), _) => {
                let steps = fit.as_steps(RANGE).unwrap_or_default().into_owned();
                return self.error_rate(&Hypothesis::Steps(steps), loss);
            }
            (Hypothesis::Steps(steps), _) => {
                let drops = steps.cuts.iter().zip(steps.values.windows(2));
                let gained: f64 =
                    drops.map(|(cut, values)| 0.5 * (cut + 1.0) * (values[0] - values[1])).sum();
                steps.values[steps.cuts.len()] + gained
            }
            (_, Loss::Insensitive(epsilon)) => {
                let loss = |miss| noise.beyond_tube(miss - shift, epsilon);
                return plain.cells.borrow_mut().mean(fit, cell_rule, &loss);
            }
            (Hypothesis::Polynomial(weights), _) => weights[0],
            _ => plain.smooth.borrow_mut().mean(fit, smooth_rule, &|miss| miss),
        };
        plain.error_rate(fit, loss) + shift * (shift - 2.0 * mean_miss)
    }
}

/// Folds a number back into [−1, 1), like a clock.
pub fn wrap(x: f64) -> f64 {
    x - 2.0 * (0.5 * (x + 1.0)).floor()
}
