//! Gaussian inputs that say nothing about the label, in single precision and four to a vector.

use crate::random::Stream;
use crate::random::lanes::{LANES, LaneStream};
use crate::sample::Sample;
use wide::f32x4;

#[derive(Default)]
pub struct NoiseSample {
    pub dim: usize,
    /// Only the labels. Schemes and votes need no more.
    pub labels: Sample,
    /// For each four inputs, every example.
    vectors: Vec<f32x4>,
}

impl NoiseSample {
    /// The labels are fair coins, unless exactly `rare` of them are to be 1.
    pub fn draw(&mut self, stream: &mut Stream, count: usize, dim: usize, rare: Option<usize>) {
        (self.dim, self.labels.classes) = (dim, 2);
        self.labels.y.clear();
        self.labels.y.extend(
            (0..count).map(|row| f64::from(rare.map_or_else(|| stream.below(2) == 1, |rare| row < rare))),
        );
        self.vectors.resize(dim.div_ceil(LANES) * count, f32x4::ZERO);
        LaneStream::within(stream).fill_gaussian(&mut self.vectors);
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// The same examples in double precision. Each one's `origin` is its place.
    pub fn sample(&self) -> Sample {
        let mut sample = Sample { origin: self.labels.all().rows(), ..self.labels.clone() };
        sample.resize(self.len(), self.dim);
        for input in 0..self.dim {
            let cells = sample.x[input..].iter_mut().step_by(self.dim);
            cells.zip(self.column(input)).for_each(|(cell, x)| *cell = f64::from(x));
        }
        sample
    }

    pub fn fours(&self) -> impl Iterator<Item = &[f32x4]> {
        self.vectors.chunks_exact(self.len()).take(self.dim.div_ceil(LANES))
    }

    pub fn column(&self, input: usize) -> impl ExactSizeIterator<Item = f32> + Clone {
        self.vectors[input / LANES * self.len()..][..self.len()]
            .iter()
            .map(move |four| four.as_array()[input % LANES])
    }
}
