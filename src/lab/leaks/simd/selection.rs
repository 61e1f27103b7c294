//! The inputs most correlated with the label, over all the examples and over each training set.
//!
//! One pass sums every input, and each fold's examples are then subtracted while they are in the cache.

use crate::lab::leaks::noise::NoiseSample;
use crate::random::lanes::LANES;
use crate::resample::Splits;
use wide::f32x4;

#[derive(Default)]
pub struct Selector {
    /// For all the examples and then for each fold's training set, each input's squared correlation times a
    /// constant.
    merits: Vec<f32x4>,
    labels: Vec<f32x4>,
    /// For the same sets, 1/size and the mean label.
    means: Vec<[f32x4; 2]>,
    ranked: Vec<u64>,
    /// Those that all the examples favour.
    overall: Vec<usize>,
}

impl Selector {
    pub fn measure(&mut self, noise: &NoiseSample, splits: &Splits, keep: usize) {
        let (y, fours) = (&noise.labels.y, noise.dim.div_ceil(LANES));
        let held_out: Vec<&[u32]> =
            [&[][..]].into_iter().chain(splits.iter().map(|split| split.test)).collect();
        let ones: f64 = y.iter().sum();
        self.labels.clear();
        self.labels.extend(y.iter().map(|&label| f32x4::splat(label as f32)));
        self.means.clear();
        self.means.extend(held_out.iter().map(|rows| {
            let (size, left_out) =
                ((y.len() - rows.len()) as f64, rows.iter().map(|&row| y[row as usize]).sum::<f64>());
            [1.0 / size, (ones - left_out) / size].map(|mean| f32x4::splat(mean as f32))
        }));
        self.merits.resize(held_out.len() * fours, f32x4::ZERO);
        for (four, values) in noise.fours().enumerate() {
            let [mut sum, mut squares, mut products] = [f32x4::ZERO; 3];
            for (&x, &label) in values.iter().zip(&self.labels) {
                (sum, squares, products) = (sum + x, squares + x * x, products + x * label);
            }
            for (set, (rows, &[share, mean_label])) in held_out.iter().zip(&self.means).enumerate() {
                let (mut sum, mut squares, mut products) = (sum, squares, products);
                for &row in *rows {
                    let x = values[row as usize];
                    (sum, squares, products) =
                        (sum - x, squares - x * x, products - x * self.labels[row as usize]);
                }
                let (covariance, variance) = (products - mean_label * sum, squares - share * sum * sum);
                self.merits[set * fours + four] =
                    covariance * covariance / variance.fast_max(f32x4::splat(1e-12));
            }
        }
        let mut overall = std::mem::take(&mut self.overall);
        overall.clear();
        self.rank(0, noise.dim, keep, 0.0);
        overall.extend(self.ranked.iter().map(|&key| key as u32 as usize));
        self.overall = overall;
    }

    fn merits(&self, set: usize) -> &[f32x4] {
        let fours = self.merits.len() / self.means.len();
        &self.merits[set * fours..][..fours]
    }

    /// Leaves the best `keep` in `ranked`, knowing that so many reach `least`.
    fn rank(&mut self, set: usize, dim: usize, keep: usize, least: f32) {
        let mut ranked = std::mem::take(&mut self.ranked);
        ranked.clear();
        for (four, merits) in self.merits(set).iter().enumerate() {
            let mut lanes = merits.simd_ge(f32x4::splat(least)).to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                let key = u64::from(!merits.as_array()[lane].to_bits()) << 32 | (four * LANES + lane) as u64;
                if four * LANES + lane < dim {
                    ranked.push(key);
                }
            }
        }
        // Sorted, they are summed in one order, however the library selects.
        ranked.select_nth_unstable(keep - 1);
        ranked.truncate(keep);
        ranked.sort_unstable();
        self.ranked = ranked;
    }

    /// The inputs kept without a fold, or with none left out, the best first. Each has a factor of 1.
    pub fn kept(&mut self, fold: Option<usize>, dim: usize, inputs: &mut Vec<(usize, f32)>) {
        let set = fold.map_or(0, |fold| fold + 1);
        let merit =
            |selector: &Self, input: usize| selector.merits(set)[input / LANES].as_array()[input % LANES];
        let least = self.overall.iter().map(|&input| merit(self, input)).fold(f32::MAX, f32::min);
        self.rank(set, dim, self.overall.len(), least);
        inputs.clear();
        inputs.extend(self.ranked.iter().map(|&key| (key as u32 as usize, 1.0)));
    }
}
