//! Sums and sums of squares of what each trial measures.

use super::simulator::{Decisions, Simulator};
use crate::random::lanes::{groups_of, trials_of};
use crate::tally::{Moments, record};
use std::ops::Range;
use wide::f32x4;

record! {
    /// Tallied twice: squared, then capped.
    pub Errors { a, b, c, c_minus_a, c_minus_b, anti, average }
}
record! { pub Shares { prefers_b, b_better, picks_b_correctly } }

const ERRORS: usize = Errors::FIELDS;
/// Single precision adds up only this many groups before handing over to double, so nothing drifts.
const BATCH: usize = 128;

/// Keeps fourth powers within single precision. Only an error with no finite mean square ever gets this far.
const LARGEST_SQUARE: f32 = 1e16;

/// For each column, the sum of its values and of their squares.
type ColumnSums = [[f64; 2]; 2 * ERRORS + Shares::FIELDS];

/// Products across columns would cost more than the trial does, so each difference has a column of its own.
pub fn sum_trials(simulator: &mut Simulator, trials: Range<u64>) -> Vec<Moments> {
    let mut sums = ColumnSums::default();
    let mut batch = [Decisions::default(); BATCH];
    let groups = groups_of(&trials);
    for first in groups.clone().step_by(BATCH) {
        let batch = &mut batch[..(groups.end - first).min(BATCH as u64) as usize];
        simulator.run_from(first, batch);
        for end in [0, batch.len() - 1] {
            silence_outside(&mut batch[end], first + end as u64, &trials);
        }
        add_batch(&mut sums, batch);
    }
    let records = [Errors::NAME, Errors::NAME, Shares::NAME].into_iter().zip(sums.chunks(ERRORS));
    records.map(|(record, sums)| Moments::of_sums(record, trials.end - trials.start, sums)).collect()
}

/// A trial in which both estimates are 0 and C takes A adds nothing to any column.
fn silence_outside(decisions: &mut Decisions, group: u64, trials: &Range<u64>) {
    for (lane, _) in trials_of(group).enumerate().filter(|(_, trial)| !trials.contains(trial)) {
        for lanes in [&mut decisions.a, &mut decisions.b, &mut decisions.takes_b] {
            lanes.as_mut_array()[lane] = 0.0;
        }
    }
}

/// A few columns at a time, so that their running sums stay in registers.
#[inline(never)]
fn add_batch(sums: &mut ColumnSums, batch: &[Decisions]) {
    for (sums, most) in sums.chunks_exact_mut(ERRORS).zip([LARGEST_SQUARE, 1.0]) {
        let square = |x: f32x4| (x * x).fast_min(f32x4::splat(most));
        add_columns(&mut sums[..5], batch, |Decisions { a, b, takes_b }| {
            let (a, b) = (square(a), square(b));
            let c = takes_b.select(b, a);
            [a, b, c, c - a, c - b]
        });
        add_columns(&mut sums[5..], batch, |Decisions { a, b, takes_b }| {
            [square(takes_b.select(a, b)), square((a + b) * 0.5)]
        });
    }
    add_columns(&mut sums[2 * ERRORS..], batch, |Decisions { a, b, takes_b }| {
        let b_better = b.abs().simd_lt(a.abs()) & f32x4::ONE;
        [takes_b & f32x4::ONE, b_better, takes_b & b_better]
    });
}

#[inline(always)]
fn add_columns<const N: usize>(
    sums: &mut [[f64; 2]],
    batch: &[Decisions],
    values: impl Fn(Decisions) -> [f32x4; N],
) {
    let mut partial = [[f32x4::ZERO; 2]; N];
    for &decisions in batch {
        for ([sum, squares], value) in partial.iter_mut().zip(values(decisions)) {
            *sum += value;
            *squares += value * value;
        }
    }
    for (total, lanes) in sums.as_flattened_mut().iter_mut().zip(partial.as_flattened()) {
        *total += lanes.to_array().map(f64::from).iter().sum::<f64>();
    }
}
