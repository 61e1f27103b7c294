//! Examples of the threshold problem, drawn already sorted: x adds up exponential gaps, and it is the
//! folds that are shuffled.

use crate::random::lanes::{LANES, LaneStream};
use crate::resample::EqualFolds;
use crate::sample::Sample;
use crate::tally::order_of;
use bytemuck::cast_slice;
use wide::{f32x4, u32x4};

/// The code of an example with label 0 that is never held out.
const ALWAYS_KEPT: u8 = 254;
/// So many examples with label 0 stand first, so far left that any cut that they make is below 0.
pub const PADDING: usize = 8;

#[derive(Default)]
pub struct CodedSample {
    /// x, times `length`.
    pub places: Vec<f64>,
    pub length: f64,
    /// Twice each example's fold, plus its label.
    pub codes: Vec<u8>,
    /// The codes before they are shuffled, all with label 0.
    unshuffled: Vec<u8>,
    /// 1 where noise flips a label.
    flips: Vec<[u8; LANES]>,
    /// For each example, the place at or before it that the shuffle swaps it with.
    swaps: Vec<u32x4>,
    gaps: Vec<f32x4>,
}

impl CodedSample {
    fn new(count: usize, folds: EqualFolds) -> Self {
        let code = |index| if index < folds.total() { 2 * (index / folds.n) as u8 } else { ALWAYS_KEPT };
        let vectors = count / LANES + 1;
        Self {
            places: vec![f64::MIN / 4.0; PADDING + count],
            length: 0.0,
            codes: vec![ALWAYS_KEPT; PADDING + count],
            unshuffled: (0..count).map(code).collect(),
            flips: vec![[0; LANES]; vectors],
            swaps: vec![u32x4::ZERO; vectors],
            gaps: vec![f32x4::ZERO; vectors],
        }
    }

    /// Draws `count` examples, of which the `folds` are held out in turn. Both are the same in every call.
    pub fn draw(&mut self, mut stream: LaneStream, noise: f64, count: usize, folds: EqualFolds) {
        if self.codes.is_empty() {
            *self = Self::new(count, folds);
        }
        let flip_below = u32x4::splat((noise * 4_294_967_296.0) as u32);
        let mut choices = u32x4::from([1, 2, 3, 4]);
        for (flips, swaps) in self.flips.iter_mut().zip(&mut self.swaps) {
            // The whole part of uniform × choices is the swap, and what is left is a uniform of its own.
            let left;
            (left, *swaps) = stream.float_bits().mul_keep_low_high(choices);
            // The product spreads four bits over four bytes.
            *flips = ((left.simd_lt(flip_below).to_bitmask() * 0x0020_4081) & 0x0101_0101).to_le_bytes();
            choices += u32x4::splat(LANES as u32);
        }
        stream.fill_exponential(&mut self.gaps);
        self.place_and_shuffle();
        let middle = self.places.partition_point(|&place| place <= 0.5 * self.length);
        self.codes[middle..].iter_mut().for_each(|code| *code ^= 1);
        self.codes[PADDING..]
            .iter_mut()
            .zip(self.flips.as_flattened())
            .for_each(|(code, flip)| *code ^= flip);
    }

    /// One loop does both, since each addition must wait for the one before.
    fn place_and_shuffle(&mut self) {
        let (gaps, swaps): (&[f32], &[u32]) = (cast_slice(&self.gaps), cast_slice(&self.swaps));
        let count = self.unshuffled.len();
        let (places, codes) = (&mut self.places[PADDING..][..count], &mut self.codes[PADDING..][..count]);
        let mut length = 0.0;
        for (index, ((&gap, &swap), &code)) in
            gaps[..count].iter().zip(swaps).zip(&self.unshuffled).enumerate()
        {
            length += f64::from(gap);
            places[index] = length;
            codes[index] = codes[swap as usize];
            codes[swap as usize] = code;
        }
        self.length = length + f64::from(gaps[count]);
    }

    /// The examples fold by fold, in random order within each, so that any few are a fair sample.
    pub fn write(&self, sample: &mut Sample) {
        let shuffled =
            |place: f64| (place.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as f64 / 4_294_967_296.0;
        let (places, codes) = (&self.places[PADDING..], &self.codes[PADDING..]);
        let keys = codes.iter().zip(places).map(|(&code, &place)| f64::from(code / 2) + shuffled(place));
        sample.resize(places.len(), 1);
        sample.classes = 2;
        for (slot, index) in order_of(keys).enumerate() {
            (sample.x[slot], sample.y[slot]) = (places[index] / self.length, f64::from(codes[index] % 2));
        }
    }
}
