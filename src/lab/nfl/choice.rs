//! How cross-validation chooses between A and B.

use super::{contest::Distance, estimator::Weights, points::sum};
use wide::f32x4;

/// Absolute scores often tie exactly, and a tie goes to A. A lead within rounding error of zero is a tie.
const ROUNDING: f32 = 1e-6;

/// B's lead over A, summed over the points scored so far.
#[derive(Default)]
struct Lead {
    total: f32x4,
    size: f32x4,
}

impl Lead {
    /// Adds half of score(A) − score(B), in a form that loses no digits to a far-off point.
    #[inline(always)]
    fn add(&mut self, score: Distance, a: f32x4, b: f32x4, point: f32x4) {
        let (gap, past_halfway) = (b - a, point - (a + b) * 0.5);
        let lead = match score {
            Distance::Squared => gap * past_halfway,
            Distance::Absolute => {
                let half = gap.abs() * 0.5;
                past_halfway.fast_min(half).fast_max(-half) ^ (gap & f32x4::splat(-0.0))
            }
        };
        self.total += lead;
        self.size += lead.abs();
    }

    #[inline(always)]
    fn favours_b(&self) -> f32x4 {
        self.total.simd_gt(self.size * ROUNDING)
    }
}

/// The lanes in which B scores strictly lower than A on the validation points.
#[inline(always)]
pub fn holdout_takes_b(score: Distance, a: f32x4, b: f32x4, validation: &[f32x4]) -> f32x4 {
    let mut lead = Lead::default();
    for &point in validation {
        lead.add(score, a, b, point);
    }
    lead.favours_b()
}

/// The same when each point in turn scores the estimates from the others. The weights are for n − 1 points.
pub fn leave_one_out_takes_b(score: Distance, [a, b]: &[Weights; 2], sorted: &[f32x4]) -> f32x4 {
    let total = sum(sorted);
    let mut lead = Lead::default();
    for (rank, &point) in sorted.iter().enumerate() {
        lead.add(score, a.apply_without(sorted, total, rank), b.apply_without(sorted, total, rank), point);
    }
    lead.favours_b()
}
