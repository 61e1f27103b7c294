//! Examples of the threshold problem, drawn already sorted: x adds up exponential gaps, and it is the
//! folds that are shuffled.

use crate::random::lanes::{LANES, LaneStream};
use crate::sample::Sample;
use crate::tally::order_of;
use wide::{f32x4, u32x4};

/// The fold of an example that is never held out.
const ALWAYS_KEPT: u8 = u8::MAX;
/// So many examples with label 0 stand first, so far left that any cut that they make is below 0.
pub const PADDING: usize = 8;

/// `count` examples, of which `folds` sets of `size` are held out in turn.
#[derive(Clone, Copy, PartialEq)]
pub struct Deal {
    pub count: usize,
    pub folds: usize,
    pub size: usize,
}

#[derive(Default)]
pub struct Row {
    /// x, times `length`.
    pub places: Vec<f64>,
    pub length: f64,
    pub labels: Vec<u8>,
    pub folds: Vec<u8>,
    /// The folds before they are shuffled, and the deal that they are for.
    pack: (Vec<u8>, Option<Deal>),
    gaps: Vec<f32x4>,
    flips: Vec<u32x4>,
    shuffles: Vec<u32x4>,
}

impl Row {
    pub fn draw(&mut self, mut stream: LaneStream, noise: f64, deal: Deal) {
        let vectors = deal.count / LANES + 1;
        self.gaps.resize(vectors, f32x4::ZERO);
        self.flips.resize(vectors, u32x4::ZERO);
        self.shuffles.resize(vectors, u32x4::ZERO);
        for (flip, shuffle) in self.flips.iter_mut().zip(&mut self.shuffles) {
            (*flip, *shuffle) = (stream.bits(), stream.bits());
        }
        stream.fill_exponential(&mut self.gaps);
        self.place_and_deal(deal);
        self.label(noise);
    }

    fn place_and_deal(&mut self, deal: Deal) {
        self.folds.resize(PADDING + deal.count, ALWAYS_KEPT);
        self.places.resize(PADDING + deal.count, f64::MIN / 4.0);
        let dealt = &mut self.folds[PADDING..];
        if self.pack.1.replace(deal) != Some(deal) {
            let fold =
                |index| if index < deal.folds * deal.size { (index / deal.size) as u8 } else { ALWAYS_KEPT };
            self.pack.0 = (0..deal.count).map(fold).collect();
        }
        dealt.copy_from_slice(&self.pack.0);
        let gaps: &[f32] = bytemuck::cast_slice(&self.gaps);
        let shuffles: &[u32] = bytemuck::cast_slice(&self.shuffles);
        let mut length = 0.0;
        for (index, ((place, &gap), &bits)) in
            self.places[PADDING..].iter_mut().zip(gaps).zip(shuffles).enumerate()
        {
            length += f64::from(gap);
            *place = length;
            dealt.swap(index, ((u64::from(bits) * (index as u64 + 1)) >> 32) as usize);
        }
        self.length = length + f64::from(gaps[deal.count]);
    }

    fn label(&mut self, noise: f64) {
        self.labels.resize(PADDING + LANES * self.flips.len(), 0);
        let flip_below = u32x4::splat((noise * 4_294_967_296.0) as u32);
        for (labels, bits) in self.labels[PADDING..].as_chunks_mut().0.iter_mut().zip(&self.flips) {
            // The product spreads four bits over four bytes.
            *labels = ((bits.simd_lt(flip_below).to_bitmask() * 0x0020_4081) & 0x0101_0101).to_le_bytes();
        }
        self.labels.truncate(self.places.len());
        let middle = self.places.partition_point(|&place| place <= 0.5 * self.length);
        let (eights, rest) = self.labels[middle..].as_chunks_mut();
        eights
            .iter_mut()
            .for_each(|eight| *eight = (u64::from_le_bytes(*eight) ^ (u64::MAX / 255)).to_le_bytes());
        rest.iter_mut().for_each(|label| *label ^= 1);
    }

    /// The examples fold by fold, in random order within each, so that any few are a fair sample.
    pub fn write(&self, sample: &mut Sample) {
        let shuffled =
            |place: f64| (place.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as f64 / 4_294_967_296.0;
        let (places, labels) = (&self.places[PADDING..], &self.labels[PADDING..]);
        let keys =
            self.folds[PADDING..].iter().zip(places).map(|(&fold, &place)| f64::from(fold) + shuffled(place));
        sample.resize(places.len(), 1);
        sample.classes = 2;
        for (slot, index) in order_of(keys).enumerate() {
            (sample.x[slot], sample.y[slot]) = (places[index] / self.length, f64::from(labels[index]));
        }
    }
}
