//! The winner's score after allowing for its having been picked.
//!
//! This is the bootstrap bias correction of Tsamardinos, Greasidou and Borboudakis (2018), with the scores' errors in
//! the place of resampled rows. One draw of noise is added to all the scores to pick a winner, and subtracted to score
//! it. Those two versions are uncorrelated, as a bootstrap sample and the rows that it misses are.

use super::score::{BUCKETS, Score};
use crate::metric::Metric;
use crate::random::{Purpose, Stream};
use crate::sample::dot;
use crate::tally::Estimate;

const DRAWS: usize = 400;

/// The winner's corrected estimate. `scores` has the winner first, and `raw` is its own estimate.
pub fn corrected(
    metric: &Metric,
    scores: &[&Score],
    raw: &Estimate,
    baseline: Option<&Estimate>,
) -> Estimate {
    let (Some((value, se)), Some(ends)) = (raw.pair(), raw.interval()) else { return raw.clone() };
    let optimism = optimism(metric, scores);
    let (perfect, (least, most)) = (metric.perfect(), metric.range);
    let moved = |x: f64, optimism: f64| match metric.is_share() {
        true if metric.higher_is_better => (x - optimism).max(least),
        true => (x + optimism).min(most),
        false if optimism == 0.0 => x,
        false => (perfect + (x - perfect) * libm::exp(optimism)).clamp(least, most),
    };
    let best_first =
        |(low, high): (f64, f64)| if metric.higher_is_better { [high, low] } else { [low, high] };
    let [better, worse] = best_first(ends);
    // The correction is right on average, but the winner may also have had no luck, so that end moves half as far.
    let ends = [moved(better, 0.5 * optimism), moved(worse, optimism)];
    // A winner whose interval holds the baseline's score may be just like the baseline.
    let held = ends.into_iter().chain([value]);
    let is_held = |x: f64| held.clone().any(|end| end <= x) && held.clone().any(|end| end >= x);
    let alike = baseline.filter(|it| it.position().is_some_and(is_held)).and_then(Estimate::interval);
    let held = held.chain(alike.into_iter().flat_map(<[f64; 2]>::from));
    let (low, high) = held.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
    let estimate = Estimate::new(moved(value, optimism), se).with_interval(low, high);
    raw.remark().into_iter().fold(estimate, Estimate::cautioned)
}

/// For a share, in its own units. For a loss, in logarithms, so that a wild model is not taken for a close rival.
fn optimism(metric: &Metric, scores: &[&Score]) -> f64 {
    let on_scale = |score: &&Score| {
        let distance = (score.value - metric.perfect()).abs().max(f64::MIN_POSITIVE);
        let (loss, unit) = if metric.is_share() { (distance, 1.0) } else { (libm::log(distance), distance) };
        let largest = score.buckets.iter().fold(f64::MIN_POSITIVE, |largest, sum| largest.max(sum.abs()));
        let shape: Vec<f64> = score.buckets.iter().map(|sum| sum / largest).collect();
        let factor = score.se / unit / dot(&shape, &shape).sqrt().max(1.0);
        (loss, shape.iter().map(|part| part * factor).collect())
    };
    let models: Vec<(f64, Vec<f64>)> = scores.iter().map(on_scale).collect();
    let (mut stream, mut total) = (Stream::new(0, 0, Purpose::Splitting), 0.0);
    for _ in 0..DRAWS {
        let signs: [f64; BUCKETS] =
            std::array::from_fn(|_| if stream.bits() >> 63 == 0 { 1.0 } else { -1.0 });
        let noise: Vec<f64> = models.iter().map(|model| dot(&model.1, &signs)).collect();
        for way in [1.0, -1.0] {
            let seen = |at: usize, way: f64| models[at].0 + way * noise[at];
            let picked =
                (0..models.len()).fold(0, |best, at| if seen(at, way) < seen(best, way) { at } else { best });
            total += seen(picked, -way) - seen(0, -way);
        }
    }
    total / (2 * DRAWS) as f64
}
