//! Random streams, keyed by seed and trial and never by worker, so that any trial can be replayed.

pub mod lanes;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The parts of one trial draw from separate streams, so that each is independent of the others.
#[derive(Clone, Copy)]
pub enum Purpose {
    Examples,
    Replacement,
    Ladder,
    /// What a randomised learner draws.
    Fitting,
    Splitting,
}

#[derive(Clone)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    #[inline(never)]
    pub fn new(seed: u64, trial: u64, purpose: Purpose) -> Self {
        // The seed is scrambled first, or seed 2's trials would be seed 1's in another order.
        let key = Xoshiro256PlusPlus::seed_from_u64(seed ^ ((purpose as u64) << 56)).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(key ^ trial))
    }

    /// A stream of its own for each name, whatever other names are in use.
    pub fn named(&self, name: &str) -> Self {
        // Fowler, Noll and Vo's hash.
        let mix = |key: u64, byte: u8| (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(Xoshiro256PlusPlus::seed_from_u64(name.bytes().fold(self.clone().bits(), mix)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of 0 to `count` − 1. Counts are under 2¹⁸, so the product fits and the bias is below one part in 10⁸.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (((self.bits() >> 18) * count as u64) >> 46) as usize
    }

    /// Makes the first `count` items a uniformly random choice of them all, in random order.
    pub fn shuffle(&mut self, items: &mut [u32], count: usize) {
        for place in 0..count {
            items.swap(place, place + self.below(items.len() - place));
        }
    }

    /// Uniform on (0, 1).
    pub fn uniform(&mut self) -> f64 {
        ((self.bits() >> 12) as i64 as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// Two independent uniforms on (−1, 1), of 32 bits each, from one draw.
    #[inline]
    pub fn signed_pair(&mut self) -> (f64, f64) {
        let bits = self.bits();
        let centred = |half: u64| (f64::from(half as i32) + 0.5) / 2_147_483_648.0;
        (centred(bits >> 32), centred(bits))
    }

    pub fn fill_signed_pairs(&mut self, first: &mut [f64], second: &mut [f64]) {
        // A copy of the state can live in registers.
        let mut local = self.clone();
        for (first, second) in first.iter_mut().zip(second) {
            (*first, *second) = local.signed_pair();
        }
        *self = local;
    }
}
