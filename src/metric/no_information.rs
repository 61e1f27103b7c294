//! The mean loss over every pair of one example's prediction and any example's target, without visiting the pairs.

use super::Loss;
use crate::sample::{Sample, Scale, mean};
use crate::tally::sort_numbers;

const MOST_SHIFTS: usize = 16;

impl Loss {
    /// `predictions` holds one for each example.
    pub fn without_information(self, predictions: &[f64], sample: &Sample) -> f64 {
        let (y, count) = (&sample.y, sample.len() as f64);
        let each = || predictions.chunks_exact(predictions.len() / y.len());
        let against = |target: f64| each().map(|prediction| self.of_any(prediction, target)).sum::<f64>();
        let total: f64 = match self {
            Self::Linearised(..) => return self.on_shifted_targets(predictions, y),
            _ if sample.classes > 0 => {
                let mut sizes = vec![0.0; sample.classes];
                y.iter().for_each(|&class| sizes[class as usize] += 1.0);
                sizes.iter().zip(0..).map(|(size, class)| size * against(f64::from(class))).sum()
            }
            Self::Squared => {
                let Scale { mean, deviation } = Scale::of(y);
                count * (against(mean) + count * deviation * deviation)
            }
            Self::Insensitive(epsilon) => beyond_tubes(predictions, y, epsilon),
            _ => y.iter().map(|&target| against(target)).sum(),
        };
        total / (count * count)
    }

    /// A metric that is not a mean has no shortcut, so it is taken on the pairs that a few rotations of `y` make.
    fn on_shifted_targets(self, predictions: &[f64], y: &[f64]) -> f64 {
        let (shifts, mut losses) = (y.len().min(MOST_SHIFTS), Vec::new());
        let shifted = |shift: usize| y.iter().cycle().skip(1 + shift * y.len() / shifts).take(y.len());
        let targets: Vec<f64> = (0..shifts).flat_map(shifted).copied().collect();
        self.of_each(&predictions.repeat(shifts), &targets, &mut losses);
        mean(&losses)
    }
}

fn beyond_tubes(predictions: &[f64], y: &[f64], epsilon: f64) -> f64 {
    let mut sorted = y.to_vec();
    sort_numbers(&mut sorted);
    let mut sums = vec![0.0];
    sorted.iter().for_each(|y| sums.push(sums[sums.len() - 1] + y));
    let both_sides = |prediction: &f64| {
        let (low, high) = (prediction - epsilon, prediction + epsilon);
        let [below, above] = [low, high].map(|edge| sorted.partition_point(|&y| y < edge));
        (below as f64 * low - sums[below]) + (sums[y.len()] - sums[above] - (y.len() - above) as f64 * high)
    };
    predictions.iter().map(both_sides).sum()
}
