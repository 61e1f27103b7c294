//! From sums to estimates, leaving out those whose expectation does not exist.

use super::contest::{Contest, Distribution};
use super::sums::{CAPPED, SHARES};
use super::tails::{TailIndices, judged};
use crate::tally::{Estimate, Estimates, Moments};

/// A paired difference rests on the trials in which C's choice differed, and needs this many.
const FEW_SWITCHES: f64 = 30.0;

/// `groups` holds the columns of `sums`.
pub fn of(contest: &Contest, tails: TailIndices, groups: &[Moments]) -> Estimates {
    fn columns<const N: usize>(groups: &[Moments]) -> [&Moments; N] {
        std::array::from_fn(|column| &groups[column])
    }
    let [a, b, c, c_minus_a, c_minus_b, anti, average] = columns(groups);
    let [capped_a, capped_b, capped_c, capped_c_minus_a, capped_c_minus_b, capped_anti, capped_average] =
        columns(&groups[CAPPED..]);
    let [prefers_b, b_better, correctly] = columns(&groups[SHARES..]);
    let trials = a.count as f64;
    let hits = |share: &Moments| (share.mean[0] * trials).round();
    let mean = |column: &Moments| column.measured(0).estimate();
    let data = match contest.distribution {
        Distribution::Student { .. } => "these heavy tails",
        _ => "Cauchy data",
    };
    let squared = |column: &Moments, index: f64| judged(mean(column), index, Estimate::infinite(data));
    let same = contest.a.for_size(contest.n) == contest.b.for_size(contest.n);
    let paired = |estimate: Estimate, switches: f64| match switches {
        ..FEW_SWITCHES if !same => {
            estimate.cautioned("C so seldom chose otherwise that the standard error is rough")
        }
        _ => estimate,
    };
    let difference = |column: &Moments, index: f64| {
        let undefined = Estimate::undefined(&format!("undefined: one of the two is infinite under {data}"));
        judged(mean(column), index.min(tails.c), undefined)
    };
    let (to_b, to_a) = (hits(prefers_b), trials - hits(prefers_b));
    let share = |column| Estimate::share(hits(column), trials);
    let (name_a, name_b) = (contest.a.in_words(), contest.b.in_words());

    let mut estimates = Estimates::default();
    let mut add = |name, label: &str, estimate| estimates.add(name, label, estimate);
    add("mse_a", &format!("Mean squared error of A, the {name_a}"), squared(a, tails.a));
    add("mse_b", &format!("Mean squared error of B, the {name_b}"), squared(b, tails.b));
    add("mse_c", "Mean squared error of C, cross-validation’s choice", squared(c, tails.c));
    add("c_minus_a", "C’s less A’s, paired", paired(difference(c_minus_a, tails.a), to_b));
    add("c_minus_b", "C’s less B’s, paired", paired(difference(c_minus_b, tails.b), to_a));
    add("mse_anti", "Mean squared error of anti-CV, the other choice", squared(anti, tails.either()));
    add("mse_average", "Mean squared error of (A + B)/2", squared(average, tails.either()));
    add("prefers_b", "Share of trials in which C takes B", share(prefers_b));
    add("b_better", "Share in which B is nearer the truth", share(b_better));
    add("picks_b_correctly", "Share in which both happen", share(correctly));
    add("capped_a", "Capped error of A, E[min(error², 1)]", mean(capped_a));
    add("capped_b", "Capped error of B", mean(capped_b));
    add("capped_c", "Capped error of C", mean(capped_c));
    add("capped_c_minus_a", "C’s capped error less A’s, paired", paired(mean(capped_c_minus_a), to_b));
    add("capped_c_minus_b", "C’s capped error less B’s, paired", paired(mean(capped_c_minus_b), to_a));
    add("capped_anti", "Capped error of anti-CV", mean(capped_anti));
    add("capped_average", "Capped error of (A + B)/2", mean(capped_average));
    estimates
}
