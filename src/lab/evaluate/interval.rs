//! The interval around a score: the first-order one, widened only where these predictions show that it would miss.

use super::cautions::Diagnostics;
use super::out_of_fold::OutOfFold;
use super::score::{Score, WIDENING};
use super::{Model, Protocol, allowance};
use crate::metric::{Guessing, Metric, SensitiveTo};
use crate::tally::quantile::{normal, student};

/// In logarithms. One wild row would otherwise stretch an interval a millionfold.
const LONGEST_STRETCH: f64 = 3.0;
/// The most that the spread between fits may be, in standard errors of the score.
const MOST_SPREAD: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct ScoreInterval {
    pub se: f64,
    pub low: f64,
    pub high: f64,
    /// The fits differ so much that their own spread is too roughly known to make an interval from.
    pub is_unstable: bool,
}

impl ScoreInterval {
    /// `units` is the number that a share of 0 or 1 rests on.
    pub fn first_order(metric: &Metric, score: &Score, level: f64, units: f64) -> ScoreInterval {
        let (value, se, reach) = (score.value, score.se, student(level, score.freedom.round() as usize));
        if metric.is_share() {
            // As many independent trials as would give this error.
            let spread = value * (1.0 - value);
            let at_edge = spread < 1e-12;
            let trials = if at_edge { units.max(1.0) / (WIDENING * WIDENING) } else { spread / (se * se) };
            let [low, high] = wilson(value, trials, reach);
            return ScoreInterval {
                se: if at_edge { (high - low) / (2.0 * reach) } else { se },
                low,
                high,
                is_unstable: false,
            };
        }
        // A loss is skewed, so the interval is symmetric in the logarithm of the distance from a perfect score.
        let distance = value - metric.perfect();
        let stretch = libm::exp((reach * se / distance.abs().max(f64::MIN_POSITIVE)).min(LONGEST_STRETCH));
        let ends = [1.0 / stretch, stretch].map(|factor| metric.perfect() + distance * factor);
        ScoreInterval { se, low: ends[0].min(ends[1]), high: ends[0].max(ends[1]), is_unstable: false }
    }

    pub fn of(
        metric: &Metric,
        score: &Score,
        held: &OutOfFold,
        model: &Model,
        protocol: &Protocol,
        diagnostics: &Diagnostics,
    ) -> ScoreInterval {
        let (value, z, units) = (score.value, normal(protocol.level), diagnostics.behind(metric));
        let confusion = diagnostics.confusion.as_ref();
        let sign = if metric.higher_is_better { 1.0 } else { -1.0 };
        // How far an interval reaches towards a better score, and towards a worse one.
        let reaches = |it: ScoreInterval| {
            let (below, above) = ((value - it.low).max(0.0), (it.high - value).max(0.0));
            if metric.higher_is_better { [above, below] } else { [below, above] }
        };
        let first = ScoreInterval::first_order(metric, score, protocol.level, units);
        let (mut se, [mut better, mut worse]) = (first.se, reaches(first));

        if metric.sensitive_to == SensitiveTo::Noise {
            // Small first-order terms go with a score that is worse than the truth, so only one end needs this.
            let second_order = (value - metric.perfect()) * allowance::learnt_noise(held, units);
            let whole = Score { se: libm::hypot(se / WIDENING, second_order), ..score.clone() };
            better =
                better.max(reaches(ScoreInterval::first_order(metric, &whole, protocol.level, units))[0]);
        }
        if let Guessing::Scores(guessed) = metric.guessing
            && model.learns()
        {
            // A learner does much worse than guessing only through the noise that its fits share.
            better = better.max(guessed - value + 0.5 * se);
        }
        worse *= allowance::for_tail(diagnostics.tail_length(metric), held.y.len());
        // The baseline's recalls always add up to 1.
        if let Some([up, down]) = confusion
            .and_then(|it| allowance::class_by_class(metric, it, protocol))
            .filter(|_| !model.is_baseline())
        {
            (better, worse, se) = (better.max(up), worse.max(down), se.max((up + down) / (2.0 * z)));
        }
        if let (SensitiveTo::Threshold(_), None, Some(pooled)) =
            (&metric.sensitive_to, protocol.positive, confusion)
        {
            worse += allowance::pooling_gain(score, held, pooled);
        }
        if metric.is_share() && !model.is_baseline() {
            // An almost perfect ranking has a tiny standard error, yet the next row may be ranked badly.
            worse = worse.max(1.0 / units.max(1.0));
        }
        // A score with no error, such as the baseline's balanced error, is the same on any rows.
        if protocol.is_forward() && se > 0.0 {
            // The interval follows the trend, but a learning curve flattens, so the worse end follows less far.
            let gain = sign * allowance::over_time(score);
            (better, worse) = (better + gain.max(0.0), (worse - gain + 0.2 * gain.max(0.0)).max(0.0));
            worse += (value - metric.perfect()).abs() * allowance::recent_bias(held);
        }
        // The fit to all the rows is one more fit, and may differ from these as they do from each other.
        let by_rates =
            confusion.and_then(|it| allowance::between_thresholds(metric, score, held, it, protocol));
        let (spread, counted) = match by_rates {
            Some(spread) => (spread, WIDENING),
            None if protocol.is_forward() => (0.0, 1.0),
            None => (allowance::between_folds(metric, score, held, model), 1.0),
        };
        let (is_unstable, spread) = (spread > MOST_SPREAD * se, spread.min(MOST_SPREAD * se));
        let with_spread = |reach: f64, spread: f64| reach.max(libm::hypot(reach / counted, spread));
        (better, worse, se) =
            (with_spread(better, z * spread), with_spread(worse, z * spread), with_spread(se, spread));
        if !metric.is_share() {
            better = better.min((value - metric.perfect()).abs() * (1.0 - libm::exp(-LONGEST_STRETCH)));
        }
        if let Guessing::AtMost(most) = metric.guessing
            && model.is_baseline()
        {
            // The mean of the rows comes close to the best constant, and cannot beat it.
            better = (most - value).max(0.0);
        }
        let ends = [value + sign * better, value - sign * worse]
            .map(|end| end.clamp(metric.range.0, metric.range.1));
        ScoreInterval { se, low: ends[0].min(ends[1]), high: ends[0].max(ends[1]), is_unstable }
    }
}

pub fn wilson(share: f64, trials: f64, reach: f64) -> [f64; 2] {
    let weight = reach * reach / trials;
    let half = (weight * ((share * (1.0 - share)).max(0.0) + weight / 4.0)).sqrt();
    [-half, half].map(|half| (share + weight / 2.0 + half) / (1.0 + weight))
}
