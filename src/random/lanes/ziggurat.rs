//! Standard Gaussians by McFarland's modified ziggurat method.
//!
//! Rectangles of equal area are stacked under the density, and a draw is a uniform point across one of these layers.
//! They hold 99.9% of the probability. The other draws come from the gaps beside the layers, by rejection.

use super::{LaneStream, whole};
use libm::{erfc, exp, log};
use std::f64::consts::{FRAC_PI_2, SQRT_2};
use std::hint::black_box;
use std::sync::LazyLock;
use wide::{f32x4, u32x4};

/// A word's top bits pick the layer, and the other 20 give the point and its sign.
const LAYER_BITS: u32 = 12;
const LAYERS: usize = 1 << LAYER_BITS;

struct Ziggurat {
    /// The layers' half-widths over 2³¹, from the bottom up. NaN for the last few, which do not fit under the peak.
    widths: [f32; LAYERS],
    /// Where each layer's top meets the curve, and then the peak.
    corners: Vec<[f64; 2]>,
    /// For each corner, the area of all the gaps below it. The first gap is the tail.
    gap_areas: Vec<f64>,
}

static ZIGGURAT: LazyLock<Ziggurat> = LazyLock::new(|| {
    let area = FRAC_PI_2.sqrt() / LAYERS as f64;
    let (mut width, mut height, mut corners) = (5.0, 0.0, Vec::new());
    let widths = std::array::from_fn(|_| {
        // Narrowing a layer raises its top, until its corner is on the curve.
        let mut wider = f64::INFINITY;
        while wider - width > 1e-9 {
            (wider, width) = (width, (-2.0 * log(height + area / width)).sqrt());
        }
        height += area / width;
        corners.extend((height < 1.0).then_some([width, height]));
        (width / 2_147_483_648.0) as f32
    });
    corners.push([0.0, 1.0]);
    let gaps_below = |(layer, &[x, y]): (usize, &[f64; 2])| {
        let layers = (layer + 1).min(corners.len() - 1);
        x * y + FRAC_PI_2.sqrt() * erfc(x / SQRT_2) - layers as f64 * area
    };
    Ziggurat { widths, gap_areas: corners.iter().enumerate().map(gaps_below).collect(), corners }
});

impl Ziggurat {
    #[cold]
    fn draw_from_gaps(&self, stream: &mut LaneStream) -> f32 {
        let mut uniforms = || stream.bits().to_array().map(|bits| (f64::from(bits) + 0.5) / 4_294_967_296.0);
        let [pick, sign, mut across, mut up] = uniforms();
        let area = pick * self.gap_areas[self.gap_areas.len() - 1];
        let gap = self.gap_areas.partition_point(|&total| total < area);
        let [inner, top] = self.corners[gap];
        loop {
            // A point in the box between two corners, or under an exponential that covers the tail.
            let (x, y) = match gap.checked_sub(1).map(|below| self.corners[below]) {
                Some([outer, bottom]) => (inner + across * (outer - inner), bottom + up * (top - bottom)),
                None => (inner - log(across) / inner, up * across * top),
            };
            if y < exp(-0.5 * x * x) {
                return x.copysign(sign - 0.5) as f32;
            }
            [across, up, _, _] = uniforms();
        }
    }
}

impl LaneStream {
    #[inline(always)]
    pub fn fill_gaussian(&mut self, points: &mut [f32x4]) {
        // Chromium would build a visible constant again in every step.
        let half_step = black_box(u32x4::splat(1 << (LAYER_BITS - 1)));
        let (ziggurat, mut stream, mut sum) = (&*ZIGGURAT, *self, f32x4::ZERO);
        for point in points.iter_mut() {
            let bits = stream.float_bits();
            let widths = (bits >> (32 - LAYER_BITS)).to_array().map(|layer| ziggurat.widths[layer as usize]);
            *point = whole((bits << LAYER_BITS) | half_step) * f32x4::from(widths);
            sum += *point;
        }
        *self = stream;
        if sum.is_nan().any() {
            for point in points.iter_mut().filter(|point| point.is_nan().any()) {
                let missing = point.as_mut_array().iter_mut().filter(|x| x.is_nan());
                missing.for_each(|x| *x = ziggurat.draw_from_gaps(self));
            }
        }
    }
}
