//! What can be proved about ridge regression. docs/maths.md has the derivations.

use crate::learner::Theory;
use crate::learner::linear::Basis;
use crate::problem::Problem;
use crate::problem::curve::Curve;
use crate::problem::linear::Linear;
use crate::resample::EqualFolds;
use crate::tally::{NEVER_SETTLES, names};

const NO_ERROR_BAR: &str = "with λ near 0 and about as many training examples as features, a few extreme \
                            trials make the standard error unreliable";
/// A penalty this small cuts the tails off only beyond the reach of a run.
const NEGLIGIBLE_LAMBDA: f64 = 1e-5;

#[derive(Clone, Copy)]
pub enum KnownProblem<'a> {
    /// A jump or a kink counts as noise, since no polynomial fits it.
    Curve {
        curve: &'a Curve,
        is_noisy: bool,
    },
    Linear {
        noise: f64,
    },
}

impl<'a> KnownProblem<'a> {
    pub fn of(problem: &'a dyn Problem) -> Self {
        match problem.as_kind::<Curve>() {
            Some(curve) => {
                Self::Curve { curve, is_noisy: curve.noise.variance() > 0.0 || !curve.truth.is_smooth() }
            }
            None => Self::Linear { noise: problem.as_kind::<Linear>().map_or(0.0, |linear| linear.noise) },
        }
    }

    pub fn theory(self, basis: Basis, lambda: f64, sizes: EqualFolds) -> Theory {
        let training = sizes.training() as f64;
        // Without noise, what the polynomial cannot fit acts as noise, up to a bound that is far off at high degrees.
        let is_bounded = matches!(self, Self::Curve { is_noisy: false, .. });
        let tails = match self {
            Self::Curve { curve, .. } if basis.width() > 4 => Self::Curve { curve, is_noisy: true },
            _ => self,
        };
        let heavy_tails = match tails.first_infinite_moment(basis.width() as f64, training) {
            ..=2.0 if lambda == 0.0 && !is_bounded => Some(NEVER_SETTLES),
            // A mean of squared losses nears the normal at the usual rate only if they have a third moment.
            ..=6.0 if lambda <= NEGLIGIBLE_LAMBDA => Some(NO_ERROR_BAR),
            _ => None,
        };
        match self {
            Self::Curve { curve, .. } if lambda > 0.0 => {
                let Some(y_bound) = curve.y_bound() else {
                    return Theory { heavy_tails, ..Theory::default() };
                };
                // λ‖w‖² is at most the objective at w = 0, which bounds every prediction and so every residual.
                let longest = basis.longest_on_line();
                let residual = y_bound * (1.0 + longest / lambda.sqrt());
                let uniform = square(2.0 * residual * longest) / (lambda * training);
                Theory { uniform_stability: Some(uniform), heavy_tails, ..Theory::bounded(square(residual)) }
            }
            Self::Curve { curve, .. } if basis.width() == 1 && curve.shift == 0.0 => {
                sample_mean(curve, sizes)
            }
            _ => Theory { heavy_tails, ..Theory::default() },
        }
    }

    /// The power of an unregularised fit's loss whose expectation is the first to be infinite.
    fn first_infinite_moment(self, width: f64, training: f64) -> f64 {
        match self {
            // A smooth target keeps noise-free fits bounded, and one example cannot make a polynomial steep.
            Self::Curve { is_noisy: false, .. } | Self::Linear { noise: 0.0 } => f64::INFINITY,
            Self::Curve { .. } if training == 1.0 => f64::INFINITY,
            // All N inputs fall within δ with probability δ^(N−1), and the loss is then δ^(−2·degree).
            Self::Curve { .. } => (training - 1.0) / (2.0 * (width.min(training) - 1.0)),
            // The smallest singular value is below δ with probability δ^(|N − dim| + 1), and the loss is δ⁻².
            Self::Linear { .. } => 0.5 * ((training - width).abs() + 1.0),
        }
    }
}

fn square(value: f64) -> f64 {
    value * value
}

fn sample_mean(curve: &Curve, sizes: EqualFolds) -> Theory {
    let (training, variance) = (sizes.training() as f64, curve.truth.variance + curve.noise.variance());
    let theory = Theory { loss_bound: curve.y_bound().map(|bound| square(2.0 * bound)), ..Theory::default() }
        .with(names::ERROR_RATE, variance * (1.0 + 1.0 / training));
    let Some(fourth_moment) = curve.fourth_moment().filter(|_| variance > 0.0) else { return theory };
    let var_gen_1 = (fourth_moment - square(variance) * (1.0 - 4.0 / training)) / sizes.n as f64;
    let covariance = square(2.0 * variance / training);
    theory.with_moments(sizes, var_gen_1, covariance).with(names::GAMMA, 2.0 * covariance)
}
