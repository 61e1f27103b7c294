//! Which mean squared errors exist.
//!
//! An error has tail index α when it exceeds M with probability about M^−α. Its mean square is finite only
//! if α > 2, and the average of its squares has a standard error only if α > 4. A point of Student's t has
//! index df, so an error that needs j far-out points at once has index j·df.

use super::{
    choice::leave_one_out_takes_b,
    contest::{ChoiceMethod, Contest, Distance},
};
use crate::tally::Estimate;
use wide::f32x4;

/// With more outliers than this the index is above 4 for every df allowed.
const MOST_OUTLIERS: usize = 4;

/// At this index or below, a mean square is infinite.
const NO_MEAN: f64 = 2.0;
/// At this index or below, its estimate has no standard error.
pub const NO_ERROR: f64 = 4.0;

/// The estimate of a mean square whose error has this index, or `infinite` if there is no such mean.
pub fn judged(estimate: Estimate, index: f64, infinite: Estimate) -> Estimate {
    match index {
        ..=NO_MEAN => infinite,
        ..=NO_ERROR => estimate.cautioned("the tails are so heavy that the standard error cannot be trusted"),
        _ => estimate,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TailIndices {
    pub a: f64,
    pub b: f64,
    pub c: f64,
}

impl TailIndices {
    pub fn of(contest: &Contest) -> Self {
        let df = contest.distribution.tail_index();
        if df.is_infinite() {
            return Self { a: df, b: df, c: df };
        }
        let n = contest.n;
        let [a_down, a_up] = contest.a.for_size(n).breakdown(n);
        let [b_down, b_up] = contest.b.for_size(n).breakdown(n);
        let (a, b) = (a_down.min(a_up), b_down.min(b_up));
        // C is far out when A and B both are, or when one is and the scoring points go with it.
        let both = a_down.max(b_down).min(a_up.max(b_up)).min(a_down + b_up).min(a_up + b_down);
        let misled = match (contest.selection, contest.score) {
            (ChoiceMethod::Holdout { .. }, Distance::Squared) => a.min(b) + 1,
            (ChoiceMethod::Holdout { k }, Distance::Absolute) => a.min(b) + k.div_ceil(2),
            (ChoiceMethod::LeaveOneOut, _) => outliers_to_mislead_leave_one_out(contest),
        };
        Self { a: df * a as f64, b: df * b as f64, c: df * both.min(misled) as f64 }
    }

    /// The index of anti-CV and of the average, which go wherever either estimator does.
    pub fn either(&self) -> f64 {
        self.a.min(self.b)
    }
}

/// Tries samples with a few points at ±1 and the rest at 0, which is how outliers look from far away.
fn outliers_to_mislead_leave_one_out(contest: &Contest) -> usize {
    let n = contest.n;
    let reduced = [contest.a.for_size(n - 1), contest.b.for_size(n - 1)];
    let misleads = |down: usize, up: usize| {
        let mut sorted = vec![f32x4::ZERO; n];
        sorted[..down].fill(-f32x4::ONE);
        sorted[n - up..].fill(f32x4::ONE);
        let takes_b = leave_one_out_takes_b(contest.score, &reduced, &sorted).any();
        let chosen = if takes_b { &contest.b } else { &contest.a };
        let [to_drag_down, to_drag_up] = chosen.for_size(n).breakdown(n);
        down >= to_drag_down || up >= to_drag_up
    };
    (1..=MOST_OUTLIERS.min(n))
        .find(|&count| (0..=count).any(|down| misleads(down, count - down)))
        .unwrap_or(MOST_OUTLIERS + 1)
}
