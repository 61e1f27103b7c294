//! The vector samplers have the right distributions, tails included, and independent streams.

use crate::random::lanes::{LaneSource, LaneStream};
use bytemuck::cast_slice_mut;
use wide::f32x4;

const DRAWS_A_TRIAL: usize = 16;

fn gaussian(stream: &mut LaneStream, points: &mut [f32x4]) {
    stream.fill_gaussian(cast_slice_mut(points));
}

fn draws(seed: u64, group: u64) -> [f32x4; DRAWS_A_TRIAL] {
    let mut points = [f32x4::ZERO; DRAWS_A_TRIAL];
    gaussian(&mut LaneSource::new(seed).stream(group), &mut points);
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
    assert_tails(200_000, &gaussian_tails(&cuts), gaussian);
}

#[test]
fn gaussian_tails_are_right_to_five_sigma() {
    assert_tails(3_000_000, &gaussian_tails(&[3.0, 3.5, 4.0, 4.5, 5.0]), gaussian);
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

#[test]
fn a_stream_does_not_depend_on_those_before_it() {
    let mut source = LaneSource::new(5);
    for group in [7, 2_400_000_000, 0, 1 << 30, 7] {
        assert_eq!(source.stream(group).bits(), LaneSource::new(5).stream(group).bits());
    }
}
