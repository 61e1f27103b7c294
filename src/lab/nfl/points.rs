//! Summing and sorting four samples at once, one in each lane.

use wide::f32x4;

#[inline(always)]
pub fn sum(points: &[f32x4]) -> f32x4 {
    reduce(points, f32x4::ZERO, |sum, x| sum + x)
}

/// Folds four points at a time, pairwise, so that most steps need not wait for the one before.
#[inline(always)]
pub fn reduce(points: &[f32x4], start: f32x4, join: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
    let (fours, rest) = points.as_chunks();
    let joined = fours.iter().fold(start, |all, &[a, b, c, d]| join(all, join(join(a, b), join(c, d))));
    rest.iter().fold(joined, |all, &x| join(all, x))
}

/// Sorts every lane at once with Batcher's merge exchange, whose comparisons do not depend on the data.
pub fn sort_lanes(points: &mut [f32x4]) {
    let n = points.len();
    let top = n.next_power_of_two() / 2;
    let mut run = top;
    while run > 0 {
        let (mut reach, mut start, mut gap) = (top, 0, run);
        loop {
            while start + gap < n {
                let (low, high) = points[start..].split_at_mut(gap);
                for (low, high) in low[..run].iter_mut().zip(high) {
                    (*low, *high) = (low.fast_min(*high), low.fast_max(*high));
                }
                start += 2 * run;
            }
            if reach == run {
                break;
            }
            (gap, reach, start) = (reach - run, reach / 2, run);
        }
        run /= 2;
    }
}
