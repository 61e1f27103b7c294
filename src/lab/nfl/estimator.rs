//! Estimators of the centre of a sample: its mean, or a mean of its percentiles.

use super::points::{reduce, sum};
use std::{collections::BTreeMap, fmt, str::FromStr};
use wide::f32x4;

const MOST_PERCENTILES: usize = 101;

#[derive(Clone, Debug, PartialEq)]
pub enum Estimator {
    Mean,
    Percentiles(Vec<f64>),
}

impl FromStr for Estimator {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim() == "mean" {
            return Ok(Self::Mean);
        }
        let percentile = |word: &str| match word {
            "min" | "minimum" => Some(0.0),
            "median" => Some(50.0),
            "max" | "maximum" => Some(100.0),
            // The p is required: without it, 2,5 could be one percentile or two.
            _ => word.strip_prefix('p')?.parse().ok().filter(|a| (0.0..=100.0).contains(a)).map(f64::abs),
        };
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        match words.map(percentile).collect::<Option<Vec<f64>>>() {
            Some(list) if (1..=MOST_PERCENTILES).contains(&list.len()) => Ok(Self::Percentiles(list)),
            _ => Err(format!(
                "mean, a percentile from p0 to p100, or up to {MOST_PERCENTILES} to average, such as p40,p60"
            )),
        }
    }
}

impl fmt::Display for Estimator {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Mean => out.write_str("mean"),
            Self::Percentiles(list) => {
                out.write_str(&list.iter().map(|a| format!("p{a}")).collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl Estimator {
    /// Its name in a sentence, after "the".
    pub fn in_words(&self) -> String {
        match self {
            Self::Mean => "mean".into(),
            Self::Percentiles(list) => match list[..] {
                [0.0] => "minimum".into(),
                [50.0] => "median".into(),
                [100.0] => "maximum".into(),
                [at] if at % 10.0 == 1.0 && at != 11.0 => format!("{at}st percentile"),
                [at] if at % 10.0 == 2.0 && at != 12.0 => format!("{at}nd percentile"),
                [at] if at % 10.0 == 3.0 && at != 13.0 => format!("{at}rd percentile"),
                [at] => format!("{at}th percentile"),
                _ => format!("average of {} percentiles", list.len()),
            },
        }
    }

    /// The estimator for samples of `n` points. Two that are the same function get the same form, so that
    /// rounding cannot break their tie.
    pub fn for_size(&self, n: usize) -> Weights {
        let Self::Percentiles(list) = self else { return Weights::Equal };
        let mut weights = BTreeMap::<usize, f64>::new();
        for percentile in list {
            let position = (n - 1) as f64 * percentile / 100.0;
            let (below, part) = (position as usize, position.fract());
            for (rank, weight) in [(below, 1.0 - part), (below + 1, part)] {
                if weight > 1e-9 {
                    *weights.entry(rank).or_default() += weight / list.len() as f64;
                }
            }
        }
        if weights.values().all(|weight| (weight * n as f64 - 1.0).abs() < 1e-9) {
            Weights::Equal
        } else if weights.keys().eq(&[n - 1]) {
            Weights::Largest
        } else {
            Weights::Ranks(weights.into_iter().map(|(rank, weight)| (rank, weight as f32)).collect())
        }
    }
}

/// The weight that an estimator gives to each rank of the sorted sample.
#[derive(Clone, Debug, PartialEq)]
pub enum Weights {
    Equal,
    Largest,
    Ranks(Vec<(usize, f32)>),
}

impl Weights {
    /// How many ranks of the sorted sample it reads. With none, it needs no sorting.
    pub fn ranks(&self) -> usize {
        if let Self::Ranks(ranks) = self { ranks.len() } else { 0 }
    }

    #[inline(always)]
    pub fn apply(&self, sample: &[f32x4]) -> f32x4 {
        match self {
            Self::Equal => sum(sample) / sample.len() as f32,
            Self::Largest => reduce(sample, sample[0], f32x4::fast_max),
            Self::Ranks(ranks) => ranks.iter().fold(f32x4::ZERO, |sum, &(rank, w)| sum + sample[rank] * w),
        }
    }

    /// The estimate from `sorted`, whose sum is `total`, without its point of rank `left_out`.
    pub fn apply_without(&self, sorted: &[f32x4], total: f32x4, left_out: usize) -> f32x4 {
        let remaining = sorted.len() - 1;
        let at = |rank: usize| sorted[rank + usize::from(rank >= left_out)];
        match self {
            Self::Equal if remaining == 1 => at(0),
            Self::Equal => (total - sorted[left_out]) / remaining as f32,
            Self::Largest => at(remaining - 1),
            Self::Ranks(ranks) => ranks.iter().fold(f32x4::ZERO, |sum, &(rank, w)| sum + at(rank) * w),
        }
    }

    /// How many of `n` points must be far out to drag the estimate down with them, and how many to drag it up.
    pub fn breakdown(&self, n: usize) -> [usize; 2] {
        match self {
            Self::Equal => [1, 1],
            Self::Largest => [n, 1],
            Self::Ranks(ranks) => [ranks[0].0 + 1, n - ranks[ranks.len() - 1].0],
        }
    }
}
