//! From sums to estimates, leaving out those whose expectation does not exist.

use super::contest::{Contest, Distribution};
use super::names;
use super::sums::{Errors, Shares};
use super::tails::{TailIndices, judged};
use crate::tally::{Estimate, Estimates, Measured, Tally};

/// A paired difference rests on the trials in which C's choice differed, and needs this many.
const FEW_SWITCHES: f64 = 30.0;

pub fn of(contest: &Contest, tails: TailIndices, tally: &Tally) -> Estimates {
    let (errors, shares): (Vec<_>, _) = (Errors::each(tally).collect(), Shares::means(tally));
    let (squared, capped) = (&errors[0], &errors[1]);
    let data = match contest.distribution {
        Distribution::Student { .. } => "these heavy tails",
        _ => "Cauchy data",
    };
    let finite = |error: &Measured, index: f64| judged(error.estimate(), index, Estimate::infinite(data));
    let same = contest.a.for_size(contest.n) == contest.b.for_size(contest.n);
    let paired = |estimate: Estimate, switches: f64| match switches {
        ..FEW_SWITCHES if !same && estimate.pair().is_some() => estimate
            .cautioned("C made the other choice in so few trials that the standard error is not reliable"),
        _ => estimate,
    };
    let difference = |gap: &Measured, index: f64| {
        let undefined =
            Estimate::undefined(format!("undefined: one of the two errors is infinite under {data}"));
        judged(gap.estimate(), index.min(tails.c), undefined)
    };
    let trials = shares.prefers_b.trials() as f64;
    let to_b = (shares.prefers_b.value * trials).round();

    let mut estimates = Estimates::default();
    for (error, estimator, mean, index) in
        [(names::A, &contest.a, &squared.a, tails.a), (names::B, &contest.b, &squared.b, tails.b)]
    {
        let label = format!("{}, the {}", error.squared.label(), estimator.in_words());
        estimates.add_labelled(error.squared, label, finite(mean, index));
    }
    estimates.add(names::C.squared, finite(&squared.c, tails.c));
    estimates.add(names::C_MINUS_A.squared, paired(difference(&squared.c_minus_a, tails.a), to_b));
    estimates.add(names::C_MINUS_B.squared, paired(difference(&squared.c_minus_b, tails.b), trials - to_b));
    estimates.add(names::ANTI.squared, finite(&squared.anti, tails.either()));
    estimates.add(names::AVERAGE.squared, finite(&squared.average, tails.either()));
    estimates.add(names::PREFERS_B, shares.prefers_b.share());
    estimates.add(names::B_BETTER, shares.b_better.share());
    estimates.add(names::PICKS_B_CORRECTLY, shares.picks_b_correctly.share());
    estimates.add(names::A.capped, capped.a.estimate().cautioned_if_constant());
    estimates.add(names::B.capped, capped.b.estimate().cautioned_if_constant());
    estimates.add(names::C.capped, capped.c.estimate().cautioned_if_constant());
    estimates.add(names::C_MINUS_A.capped, paired(capped.c_minus_a.estimate(), to_b));
    estimates.add(names::C_MINUS_B.capped, paired(capped.c_minus_b.estimate(), trials - to_b));
    estimates.add(names::ANTI.capped, capped.anti.estimate().cautioned_if_constant());
    estimates.add(names::AVERAGE.capped, capped.average.estimate().cautioned_if_constant());
    estimates
}
