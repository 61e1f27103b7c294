//! The vector samplers have the right distributions, tails included, and independent streams.

use crate::random::lanes::functions::{exp_minus_one, minus_ln, sin};
use crate::random::lanes::{LaneSource, LaneStream};
use wide::f32x4;

const DRAWS_A_TRIAL: usize = 16;

fn draws(seed: u64, group: u64) -> [f32x4; DRAWS_A_TRIAL] {
    let mut points = [f32x4::ZERO; DRAWS_A_TRIAL];
    LaneSource::new(seed).stream(group).fill_gaussian(&mut points);
    points
}

/// Checks the share of draws beyond each (cut, probability), on both sides.
fn assert_tails(groups: u64, cuts: &[(f64, f64)], fill: impl Fn(&mut LaneStream, &mut [f32x4])) {
    let mut source = LaneSource::new(11);
    let mut points = [f32x4::ZERO; DRAWS_A_TRIAL];
    let mut counts = vec![[0u64; 2]; cuts.len()];
    for group in 0..groups {
        fill(&mut source.stream(group), &mut points);
        for x in points.iter().flat_map(|lanes| lanes.to_array()) {
            assert!(x.is_finite());
            for (count, _) in counts.iter_mut().zip(cuts).take_while(|(_, cut)| f64::from(x.abs()) > cut.0) {
                count[usize::from(x > 0.0)] += 1;
            }
        }
    }
    let total = (groups * 4 * DRAWS_A_TRIAL as u64) as f64;
    for (sides, &(cut, share)) in counts.iter().zip(cuts) {
        for &count in sides {
            let z = (count as f64 - total * share) / (total * share * (1.0 - share)).sqrt();
            assert!(z.abs() < 4.5, "{count} beyond {cut}, expected {}", total * share);
        }
    }
}

fn gaussian_tails(cuts: &[f64]) -> Vec<(f64, f64)> {
    cuts.iter().map(|&cut| (cut, libm::erfc(cut / 2f64.sqrt()) / 2.0)).collect()
}

#[test]
fn gaussian_body_is_right() {
    let cuts: Vec<f64> = (0..30).map(|i| 0.001 + f64::from(i) / 10.0).collect();
    assert_tails(200_000, &gaussian_tails(&cuts), LaneStream::fill_gaussian);
}

#[test]
fn gaussian_tails_are_right_to_five_sigma() {
    assert_tails(3_000_000, &gaussian_tails(&[3.0, 3.5, 4.0, 4.2, 4.4, 4.6, 5.0]), LaneStream::fill_gaussian);
}

/// The layers are narrowest at the peak, so a mistake in the gaps between them would show most here.
#[test]
fn gaussian_peak_is_right() {
    assert_tails(500_000, &gaussian_tails(&[0.005, 0.02, 0.04, 0.06, 0.08, 0.12]), LaneStream::fill_gaussian);
}

#[test]
fn exponential_tails_are_right() {
    // Every other draw is negated, which makes the distribution symmetric.
    let cuts = [0.001, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0].map(|cut| (cut, libm::exp(-cut) / 2.0));
    assert_tails(100_000, &cuts, |stream, points| {
        stream.fill_exponential(points);
        points.iter_mut().step_by(2).for_each(|point| *point = -*point);
    });
}

#[test]
fn student_quantiles_match_scipy() {
    let shares = [0.4, 0.25, 0.1, 0.01, 1e-3, 1e-4, 1e-5];
    for (df, quantiles) in [
        (1.0, [0.3249197, 1.0, 3.077684, 31.82052, 318.3088, 3183.099, 31830.99]),
        (2.5, [0.2814595, 0.7850137, 1.730251, 5.353111, 13.82219, 34.86797, 87.64329]),
        (6.0, [0.2648345, 0.7175582, 1.439756, 3.142668, 5.207626, 8.024793, 12.03165]),
        (1000.0, [0.2534145, 0.6747352, 1.282399, 2.330083, 3.098402, 3.732852, 4.285438]),
    ] {
        let cuts: Vec<_> = quantiles.into_iter().zip(shares).collect();
        assert_tails(150_000, &cuts, |stream, points| stream.fill_student(df, points));
    }
}

/// Values and squares are uncorrelated within a trial, between neighbouring trials, seeds and eras.
#[test]
fn streams_are_independent() {
    const GROUPS: u64 = 40_000;
    let mut products = [[[0.0; 2]; DRAWS_A_TRIAL]; 7];
    for group in 0..GROUPS {
        let own = draws(1, group);
        let rotated = |by: usize| std::array::from_fn(|i| own[(i + by) % DRAWS_A_TRIAL]);
        let next_lane = own.map(|lanes| f32x4::from(std::array::from_fn(|i| lanes.as_array()[(i + 1) % 4])));
        let far = draws(1, group + (1 << 30));
        let others =
            [rotated(1), rotated(2), rotated(3), next_lane, draws(1, group + 1), draws(2, group), far];
        for (sums, other) in products.iter_mut().zip(others) {
            for ((sum, x), y) in sums.iter_mut().zip(own).zip(other) {
                sum[0] += f64::from((x * y).reduce_add());
                sum[1] += f64::from(((x * x - 1.0) * (y * y - 1.0)).reduce_add()) / 2.0;
            }
        }
    }
    for sum in products.as_flattened().as_flattened() {
        assert!((sum / (4.0 * GROUPS as f64).sqrt()).abs() < 4.5);
    }
}

/// The largest of 16 draws and their sum are right only if all 16 are independent.
#[test]
fn a_trial_s_draws_are_jointly_independent() {
    let below = |cut: f64| 1.0 - libm::erfc(cut / 2f64.sqrt()) / 2.0;
    let (mut source, mut points) = (LaneSource::new(3), [f32x4::ZERO; DRAWS_A_TRIAL]);
    let (cuts, groups, mut counts) = ([0.5, 1.0, 2.0, 3.0], 250_000, [[0.0; 2]; 4]);
    for group in 0..groups {
        source.stream(group).fill_gaussian(&mut points);
        let largest = points.into_iter().fold(points[0], f32x4::max);
        let scaled_sum = points.into_iter().sum::<f32x4>() / 4.0;
        for (counts, cut) in counts.iter_mut().zip(cuts) {
            for (count, values) in counts.iter_mut().zip([largest, scaled_sum]) {
                *count += f64::from(values.simd_lt(f32x4::splat(cut as f32)).to_bitmask().count_ones());
            }
        }
    }
    let trials = 4.0 * groups as f64;
    for (counts, cut) in counts.into_iter().zip(cuts) {
        for (count, share) in counts.into_iter().zip([libm::pow(below(cut), 16.0), below(cut)]) {
            let z = (count - trials * share) / (trials * share * (1.0 - share)).sqrt();
            assert!(z.abs() < 4.5, "{count} below {cut}, expected {}", trials * share);
        }
    }
}

#[test]
fn a_stream_does_not_depend_on_those_before_it() {
    let mut source = LaneSource::new(5);
    for group in [7, 2_400_000_000, 0, 1 << 30, 7] {
        assert_eq!(source.stream(group).bits(), LaneSource::new(5).stream(group).bits());
    }
}

/// The largest error of a function on lanes, which `error` works out from the input and the output.
fn worst(function: fn(f32x4) -> f32x4, inputs: impl Iterator<Item = f64>, error: fn(f64, f64) -> f64) -> f64 {
    let output = |x: f32| f64::from(function(f32x4::splat(x)).to_array()[0]);
    inputs.map(|x| error(f64::from(x as f32), output(x as f32)).abs()).fold(0.0, f64::max)
}

#[test]
fn logarithm_is_accurate_from_the_smallest_uniform_to_one() {
    let inputs = (1..400_000).map(|i| (-f64::from(i) / 10_000.0).exp2());
    assert!(worst(minus_ln, inputs, |x, output| output / -x.ln() - 1.0) < 4e-7);
    assert_eq!(minus_ln(f32x4::ONE), f32x4::ZERO);
}

#[test]
fn exponential_is_accurate_near_zero_and_far_out() {
    let inputs = (-200_000..63_000).map(|i| (f64::from(i) / 10_000.0).exp2());
    assert!(worst(exp_minus_one, inputs, |x, output| (output / x.exp_m1() - 1.0) / (1.0 + x)) < 6e-7);
}

#[test]
fn sine_is_accurate() {
    let inputs = (-15_708..=15_708).map(|i| f64::from(i) / 10_000.0);
    assert!(worst(sin, inputs, |x, output| output - x.sin()) < 4e-7);
}
