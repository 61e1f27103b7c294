//! A list of examples, in buffers that are reused from trial to trial.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Numbers in each input.
    pub width: usize,
    /// The inputs, one after another.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}

impl Sample {
    pub fn len(&self) -> usize {
        self.y.len()
    }

    pub fn resize(&mut self, count: usize, width: usize) {
        self.width = width;
        self.x.resize(count * width, 0.0);
        self.y.resize(count, 0.0);
    }

    pub fn input(&self, index: usize) -> &[f64] {
        &self.x[index * self.width..][..self.width]
    }

    pub fn examples(&self, range: Range<usize>) -> impl Iterator<Item = (&[f64], f64)> {
        range.map(|index| (self.input(index), self.y[index]))
    }

    pub fn example_mut(&mut self, index: usize) -> (&mut [f64], &mut f64) {
        (&mut self.x[index * self.width..][..self.width], &mut self.y[index])
    }

    /// Becomes `source` less the examples in `left_out`.
    pub fn copy_without(&mut self, source: &Sample, left_out: Range<usize>) {
        self.resize(0, source.width);
        for kept in [0..left_out.start, left_out.end..source.len()] {
            self.x.extend_from_slice(&source.x[kept.start * source.width..kept.end * source.width]);
            self.y.extend_from_slice(&source.y[kept]);
        }
    }

    pub fn set(&mut self, index: usize, x: &[f64], y: f64) {
        let (input, label) = self.example_mut(index);
        input.copy_from_slice(x);
        *label = y;
    }
}
