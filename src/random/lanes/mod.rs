//! Random numbers for four trials at once, one in each SIMD lane.
//!
//! A lane's stream depends only on the seed and its trial's number, so any range of trials can be run
//! and any one replayed.

pub mod functions;
mod ziggurat;

use functions::{exp_minus_one, minus_ln, sin};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;
use wide::{f32x4, u32x4};

pub const LANES: usize = 4;

/// Trials come in groups, one trial to a lane.
pub fn trials_of(group: u64) -> Range<u64> {
    group * LANES as u64..(group + 1) * LANES as u64
}

/// The groups that hold any of these trials.
pub fn groups_of(trials: &Range<u64>) -> Range<u64> {
    trials.start / LANES as u64..trials.end.div_ceil(LANES as u64)
}

pub struct LaneSource {
    seed: u64,
    /// Lanes count in 32 bits, so each era of 2³² trials has keys of its own.
    era: u64,
    keys: [u32x4; 4],
}

impl LaneSource {
    pub fn new(seed: u64) -> Self {
        Self::for_era(seed, 0)
    }

    fn for_era(seed: u64, era: u64) -> Self {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut keys = [u32x4::ZERO; 4];
        for _ in 0..=era {
            keys = keys.map(|_| u32x4::splat(generator.next_u32()));
        }
        Self { seed, era, keys }
    }

    #[inline(always)]
    pub fn stream(&mut self, group: u64) -> LaneStream {
        let first = group * LANES as u64;
        if first >> 32 != self.era {
            *self = Self::for_era(self.seed, first >> 32);
        }
        let trials = u32x4::splat(first as u32) + u32x4::from_array([0, 1, 2, 3]);
        let [a, b, c, d] = self.keys;
        // Every word depends on two keys, so no seed's words are another's at shifted trial numbers.
        let base = scramble(trials + a);
        LaneStream([scramble(base ^ b), scramble(base ^ c), scramble(base ^ d), base])
    }
}

/// MurmurHash3's finaliser: a bijection in which every input bit affects every output bit.
#[inline(always)]
fn scramble(x: u32x4) -> u32x4 {
    let x = (x ^ (x >> 16)) * u32x4::splat(0x85eb_ca6b);
    let x = (x ^ (x >> 13)) * u32x4::splat(0xc2b2_ae35);
    x ^ (x >> 16)
}

#[inline(always)]
fn rotate(x: u32x4, bits: u32) -> u32x4 {
    (x << bits) | (x >> (32 - bits))
}

/// Four generators of Blackman and Vigna's xoshiro128++.
#[derive(Clone, Copy)]
pub struct LaneStream([u32x4; 4]);

impl LaneStream {
    /// Four streams for the use of one trial.
    pub fn within(stream: &mut super::Stream) -> Self {
        Self([(); 4].map(|()| bytemuck::cast([stream.bits(), stream.bits()])))
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u32x4 {
        let first = self.0[0];
        rotate(self.float_bits(), 7) + first
    }

    /// The next word of xoshiro128+, its authors' cheaper choice for floats. Its lowest four bits follow a linear rule,
    /// so they may only be a number's last digits.
    #[inline(always)]
    pub fn float_bits(&mut self) -> u32x4 {
        let [a, b, c, d] = self.0;
        let (c, e) = (c ^ a, d ^ b);
        self.0 = [a ^ e, b ^ c, c ^ (b << 9), rotate(e, 11)];
        a + d
    }

    /// Uniform on [0, 1).
    pub fn uniform(&mut self) -> f32x4 {
        whole(self.bits() >> 8) * (1.0 / 16_777_216.0)
    }

    /// Fills with standard exponentials.
    #[inline]
    pub fn fill_exponential(&mut self, points: &mut [f32x4]) {
        // A copy of the state can live in registers, and two short loops overlap better than one long one.
        let mut stream = *self;
        points.fill_with(|| (whole(stream.float_bits() >> 1) + 0.5) * (1.0 / 2_147_483_648.0));
        *self = stream;
        points.iter_mut().for_each(|point| *point = minus_ln(*point));
    }

    /// Fills with Student's t by Bailey's polar transform; `df` is at least 1.
    #[inline(never)]
    pub fn fill_student(&mut self, df: f32, points: &mut [f32x4]) {
        for point in points {
            // The angle takes 23 bits of its word. The uniform takes the rest too, so that the tails reach far.
            let (coarse, direction) = (self.bits(), self.bits());
            let fine = whole((direction & u32x4::splat(0x1fe)) | u32x4::ONE) * (1.0 / 512.0);
            let uniform = (whole(coarse >> 1) + fine) * (1.0 / 2_147_483_648.0);
            let steps = whole((direction & u32x4::splat(!0x1ff)) | u32x4::splat(0x100));
            let radius = (exp_minus_one(minus_ln(uniform) * (2.0 / df)) * df).sqrt();
            *point = radius * sin(steps * (FRAC_PI_2 / 2_147_483_648.0));
        }
    }
}

#[inline(always)]
fn whole(bits: u32x4) -> f32x4 {
    f32x4::from_i32x4(bits.cast_signed())
}
